// Arms and disarms. `bl hook arm` cannot do that itself: it does not know which conversation ran it, and the host may
// have sandboxed it. This hook knows, and runs after the host's permission prompt.
import { mkdirSync } from "node:fs";
import path from "node:path";
import { CommandLine, Refusal } from "@bounded-loops/core";
import { fixBase } from "@bounded-loops/core/internal/engine";
import { describeVerdict, inline, plural } from "@bounded-loops/core/internal/model";
import { messageOf } from "@bounded-loops/core/internal/system";
import { interruption } from "../interruption.ts";
import { armCommand } from "../program/hook-commands.ts";
import { disarm, disarmAbandoned, readArmed, saveArmed } from "./armed.ts";
import { REQUEST } from "./conversation.ts";
import type { Reply, ToolCall } from "./hosts.ts";
import { readRequest } from "./request.ts";

export async function afterTool(folder: string, { handedOver, cwd }: ToolCall): Promise<Reply | undefined> {
  if (!handedOver || !REQUEST.test(handedOver)) return undefined;
  const [program = "", group, action, ...words] = CommandLine.safeParse(handedOver).data ?? [];
  if (path.basename(program) !== "bl" || group !== "hook" || !["arm", "disarm"].includes(action ?? "")) {
    const fix = "Run it as a command of its own, with no cd, pipe or redirection. To arm another folder, add --dir.";
    return { toAgent: `bounded-loops: nothing was armed or disarmed. ${fix}` };
  }
  if (action === "disarm") return giveUp(folder, words.join(" "));
  return arm(folder, cwd, words).catch((error) => toBoth(`bounded-loops: NOT ARMED: ${messageOf(error)}`));
}

const toBoth = (message: string): Reply => ({ toAgent: message, toPerson: message });

async function arm(folder: string, from: string, words: string[]): Promise<Reply> {
  const command = armCommand()
    .exitOverride()
    .configureOutput({ writeOut() {} })
    .parse(words, { from: "user" });
  const earlier = readArmed(folder);
  // Arming again would reset the count, and treat any edited test as the original.
  if (earlier) throw new Refusal(`this conversation has already armed ${earlier.plan.gate.label}.`);
  const { engine, job, ...settings } = await readRequest(from, command.processedArgs[0], command.opts());

  disarm(folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  disarmAbandoned();
  try {
    const { plan, baseline, failing } = await fixBase(engine, job, folder, {
      ...settings.request,
      signal: interruption(),
    });
    if (baseline.status === "error") throw new Refusal(`the gate could not judge: ${baseline.summary}`);
    saveArmed(folder, { ...settings, plan, baseline, failing, blocks: 0 });
    const armed = `bounded-loops: ARMED ${inline(plan.gate.label)} in ${settings.cwd}. It can block ${plural(settings.maxBlocks, "stop")}.`;
    if (baseline.status === "pass")
      return toBoth(`${armed} It passes already, so it can show that nothing broke, but not that the task was done.`);
    return { toPerson: armed, toAgent: `${armed} It says now:\n\n${describeVerdict(baseline)}` };
  } catch (error) {
    disarm(folder);
    throw error;
  }
}

function giveUp(folder: string, reason: string): Reply {
  const armed = readArmed(folder);
  if (!armed) return { toAgent: "bounded-loops: this conversation has no gate armed." };
  disarm(folder);
  return toBoth(`bounded-loops: NOT PASSED. The agent disarmed ${inline(armed.plan.gate.label)}: ${inline(reason)}`);
}
