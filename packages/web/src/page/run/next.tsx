import { nextCommands, nextGraphCommands } from "@bounded-loops/core/internal/model";
import { Command, Disclosure } from "../parts/blocks.tsx";
import type { Folded } from "./position.ts";

export function Next({ run: { kind, state }, argument }: { run: Folded; argument: string }) {
  const commands = kind === "loop" ? nextCommands(state, argument) : nextGraphCommands(state, argument);
  return commands.length === 0 ? null : (
    <Disclosure title="Next, in a terminal">
      {commands.map((each) => (
        <Command key={each.command} {...each} />
      ))}
    </Disclosure>
  );
}
