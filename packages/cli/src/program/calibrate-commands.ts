import { type Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { inputOption, jsonOption, LOOP_ARGUMENT, RUN_ARGUMENT, withGateOptions, workspaceOption } from "./options.ts";
import type { Finish } from "./program.ts";
import { costCap, count } from "./values.ts";

/** A bare 5 or 1 could be meant either way, so anything but a fraction needs its percent sign. */
function share(text: string): number {
  const [, digits = "", sign] = /^(\d+(?:[.,]\d+)?|\.\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const value = Number(digits.replace(",", ".")) / (sign ? 100 : 1);
  if (digits && (sign ? value <= 1 : value < 1)) return value;
  throw new InvalidArgumentError("Expected a share, such as 5%, 100% or 0.05.");
}

const withBar = <Args extends unknown[], Options extends Record<string, unknown>>(command: Command<Args, Options>) =>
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
    .action(async (word, options) => finish((await import("../commands/label.ts")).label(word, options)));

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
