import { Command, Option } from "@commander-js/extra-typings";
import type { FleetLoop } from "../commands/fleet.ts";
import { jsonOption, queueOption, remoteOption, withEngineOptions, workspaceOption, yesOption } from "./options.ts";
import type { Finish } from "./program.ts";
import { costCap, count, repeated } from "./values.ts";

/** It reads the flags of `bl until` and `bl do`, so it comes after those are defined. */
export function defineFleetCommands(program: Command, finish: Finish): void {
  program.commandsGroup("Many repositories and machines:");
  const onFleet = <Name extends string>(name: Name, description: string, ...others: string[]) =>
    new Option(`--${name} [fleet]` as const, `${description} (default: the latest)`).conflicts([
      ...others,
      "id",
      "engine",
    ]);

  withEngineOptions(
    program
      .command("fleet")
      .summary("run one loop or task over many repositories, under one budget")
      .description(
        "Run one loop or task over many repositories. Caps before the -- are for the whole fleet, and those after it for each repository.",
      )
      .usage("<list> [options] -- (until <gate...> | do <task...>) [its options]")
      .argument("[list]", "a file with a folder or a git URL on each line")
      .argument("[loop...]", "after --: until or do, with its arguments and flags")
      .option(
        "--max-cost-usd <dollars>",
        "the most money for the whole fleet, or none (default: 10 for each repository)",
        costCap,
      )
      .option("--max-tokens <count>", "the most tokens for the whole fleet", count)
      .option("--jobs <count>", "how many repositories at once (default: 4)", count)
      .option("--id <id>", "the fleet's name")
      .addOption(onFleet("status", "show a fleet's table", "resume", "stop"))
      .addOption(onFleet("stop", "stop a fleet, keeping its work", "resume"))
      .addOption(onFleet("resume", "continue a fleet"))
      .addOption(yesOption()),
  )
    .addOption(new Option("--detach", "submit it, and do not wait for it to end").helpGroup("On Temporal:"))
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (list, [command, ...words], options) => {
      const loop = command === "until" || command === "do" ? parseLoop(program, command, words) : undefined;
      finish(await (await import("../commands/fleet.ts")).fleet(list, loop, options));
    });

  program
    .command("worker")
    .description("execute the runs sent to a Temporal task queue")
    .addOption(remoteOption())
    .addOption(queueOption())
    .option("--jobs <count>", "how many laps at once (default: 4)", count)
    .option("--env <name>", "a variable that runs may ask for (repeatable)", repeated)
    .addOption(
      new Option("--isolation <mode>", "required: refuse any run that has no sandbox").choices([
        "auto",
        "required",
      ] as const),
    )
    .addOption(new Option("--workspace <dir>", "where it keeps its copies of runs, its config and its plugins"))
    .action(async (options) => (await import("../commands/worker.ts")).worker(options));

  program
    .command("worker-order", { hidden: true })
    .action(async () => (await import("../remote/order.ts")).takeOrder());
}

function parseLoop(program: Command, name: FleetLoop["command"], words: string[]): FleetLoop {
  const loop = new Command(`bl fleet LIST -- ${name}`).argument("[words...]").exitOverride();
  for (const option of program.commands.find((each) => each.name() === name)?.options ?? []) loop.addOption(option);
  loop.parse(words, { from: "user" });
  return { command: name, words: loop.args, flags: loop.opts() };
}
