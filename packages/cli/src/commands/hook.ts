// Commands for an agent. They only validate: the plugin's post-tool hook sees them run, and acts.

import { draftInPlace } from "@bounded-loops/core/internal/engine";
import { describeProtection } from "@bounded-loops/core/internal/protect";
import { HANDOVER } from "../hooks/conversation.ts";
import { readRequest } from "../hooks/request.ts";
import type { ArmFlags } from "../program/hook-commands.ts";
import { facts } from "../terminal/layout.ts";
import { print } from "../terminal/print.ts";

export async function arm(commands: string[], flags: ArmFlags): Promise<void> {
  const { engine, job } = await readRequest(".", commands, flags);
  const { outline, baseFiles, hints } = await draftInPlace(engine, job);
  print(
    ...facts({ gate: outline.gate.label, protected: describeProtection(outline.protection, baseFiles), note: hints }),
    `${HANDOVER}, which runs the gate and answers ARMED. Without that answer, this conversation has no hooks, and no gate applies.`,
  );
}

export function disarm(): void {
  print(`${HANDOVER}, which disarms the gate and tells the person that it has not passed.`);
}
