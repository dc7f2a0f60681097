import { type Command, InvalidArgumentError, Option, type OptionValues } from "@commander-js/extra-typings";
import { inputOption, jsonOption, LOOP_ARGUMENT, RUN_ARGUMENT, withGateOptions, workspaceOption } from "./options.ts";
import type { Finish } from "./program.ts";
import { costCap, count, repeated } from "./values.ts";

const upTo = (most: number) => (text: string) => {
  const value = count(text);
  if (value < 1 || value > most) throw new InvalidArgumentError(`Expected a number from 1 to ${most}.`);
  return value;
};

const mutantsOption = () =>
  new Option("--mutants <count>", "the most hollow or untrue copies to try (default: 20)").argParser(upTo(10_000));

const LOOPS_ARGUMENT = "their folders or names (default: the loop in this folder";

export function defineAuditCommands(program: Command, finish: Finish): void {
  withGateOptions(
    program
      .command("audit")
      .summary("test a gate before spending on it")
      .description(
        "Test a gate: is it stable, does it reject hollow or untrue work, and does it accept harmless changes?",
      )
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

/** A bare 5 or 1 could be meant either way, so anything but a fraction needs its percent sign. */
function share(text: string): number {
  const [, digits = "", sign] = /^(\d+(?:[.,]\d+)?|\.\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const value = Number(digits.replace(",", ".")) / (sign ? 100 : 1);
  if (digits && (sign ? value <= 1 : value < 1)) return value;
  throw new InvalidArgumentError("Expected a share, such as 5%, 100% or 0.05.");
}

const withBar = <Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) =>
  command
    .option("--min-agreement <share>", "the bar for agreement with the labels, such as 90%", share)
    .option("--max-false-accepts <share>", "the bar for bad work that passes", share)
    .option("--max-false-rejects <share>", "the bar for good work that fails", share);

export function defineCalibrateCommands(program: Command, finish: Finish): void {
  withGateOptions(
    withBar(
      program
        .command("calibrate")
        .summary("score a gate against labelled cases")
        .description(
          "Score a gate against cases labelled good or bad. With no bar stated, it must get all of them right.",
        )
        .argument("<loop>", LOOP_ARGUMENT)
        .argument("<cases>", "a folder with good/ and bad/ in it, or a CSV or TSV sheet of labels"),
    )
      .option("--attempts", "judge each case as a worker's edit of the loop's files, not on its own")
      .option("--at <input>", "the input or file that a case stands for, if the loop has several")
      .addOption(inputOption())
      .option("--max-tokens <count>", "the most tokens that reviewers may use, over all cases", count)
      .option(
        "--max-cost-usd <dollars>",
        "the most that reviewers may cost, over all cases, or none (default: 10)",
        costCap,
      ),
  ).action(async (loop, cases, options) =>
    finish(await (await import("../commands/calibrate.ts")).calibrate(loop, cases, options)),
  );
}

/** The commands under `bl graph` that score gates on real runs. */
export function defineLabelCommands(graph: Command, finish: Finish): void {
  graph
    .command("label")
    .description("record whether work that a gate judged was really good or bad")
    .argument("<label>", "good or bad: of the work, whatever the gate said")
    .option("--run <run>", RUN_ARGUMENT)
    .option("--node <id>", "the node, if the run has several")
    .option("--attempt <number>", "its attempt (default: the latest)", count)
    .option("--lap <number>", "the lap, where 0 is the untouched base (default: the latest)", count)
    .option("--note <text>", "why")
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (word, options) => (await import("../commands/metrics.ts")).label(word, options));

  withBar(
    graph
      .command("metrics")
      .description("score gates against the labels recorded on runs")
      .option("--run <run>", "a run's id or folder (default: all of the project's runs)")
      .option("--node <id>", "only this node, or the single loop of this name"),
  )
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (options) => finish((await import("../commands/metrics.ts")).metrics(options)));
}
