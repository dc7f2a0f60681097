import { type Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { inputOption, withGateOptions } from "./options.ts";
import type { Finish } from "./program.ts";
import { count, repeated } from "./values.ts";

const upTo = (most: number) => (text: string) => {
  const value = count(text);
  if (value < 1 || value > most) throw new InvalidArgumentError(`Expected a number from 1 to ${most}.`);
  return value;
};

const mutantsOption = () =>
  new Option("--mutants <count>", "the most hollowed-out copies to try (default: 20)").argParser(upTo(10_000));

const LOOPS_ARGUMENT = "their folders or names (default: the loop in this folder";

export function defineAuditCommands(program: Command, finish: Finish): void {
  withGateOptions(
    program
      .command("audit")
      .summary("test a gate before spending on it")
      .description("Test a gate: is it stable, does it reject hollowed-out work, and does it accept harmless changes?")
      .argument("[loop]", "a loop's folder or name (default: the loop in this folder)")
      .addOption(inputOption())
      .option("--until <command>", "instead, a command on this repository (repeatable)", repeated)
      .option("--gate <kind>", "or a typed gate on this repository (repeatable)", repeated)
      .option("--run [run]", "instead, the gate and result of a DONE run (default: the latest)")
      .option("--scope <glob>", "with --until: the files to hollow out (repeatable)", repeated)
      .option("--forbid <glob>", "with --until: protect these files too (repeatable)", repeated)
      .option("--allow <glob>", "with --until: unprotect these files (repeatable)", repeated)
      .option("--held-out <glob>", "with --until: checks that the agent never sees (repeatable)", repeated)
      .option("--setup <command>", "with --until: install dependencies with this")
      .addOption(mutantsOption())
      .option("--repeats <count>", "how often to judge the same files (default: 3)", upTo(100))
      .addOption(
        new Option("--may-remove <what>", "what the rule lets a worker take away (default: nothing)").choices([
          "nothing",
          "faults",
          "anything",
        ] as const),
      )
      .option("--exact-layout", "the gate is about layout, so try no reformatting"),
  ).action(async (loop, options) => finish(await (await import("../commands/audit.ts")).audit(loop, options)));

  withGateOptions(
    program
      .command("lint")
      .summary("check loop packages for mistakes")
      .description("Check loop packages for mistakes. Only with --contrib does it run their gates.")
      .argument("[loop...]", `${LOOPS_ARGUMENT}; with --contrib, else the whole catalog)`)
      .option("--contrib", "also run each gate, and check the catalog's requirements")
      .addOption(mutantsOption()),
  ).action(async (given, options) =>
    finish(
      options.contrib
        ? await (await import("../commands/audit-loops.ts")).auditLoops("lint", given, options)
        : await (await import("../commands/lint.ts")).lint(given, options),
    ),
  );

  withGateOptions(
    program
      .command("audit-loops")
      .description("the same as lint --contrib")
      .argument("[loop...]", `${LOOPS_ARGUMENT}, else the whole catalog)`)
      .addOption(mutantsOption()),
  ).action(async (given, options) =>
    finish(await (await import("../commands/audit-loops.ts")).auditLoops("audit-loops", given, options)),
  );
}
