import type { Command } from "@commander-js/extra-typings";
import { defineAuditCommands } from "./audit-commands.ts";
import { defineCalibrateCommands } from "./calibrate-commands.ts";
import { defineCatalogCommands } from "./catalog-commands.ts";
import { inputOption, jsonOption, LOOP_ARGUMENT, withGateOptions, workspaceOption } from "./options.ts";
import type { Finish } from "./program.ts";

export function defineLoopCommands(program: Command, finish: Finish): void {
  program.commandsGroup("Loop packages:");

  withGateOptions(
    program
      .command("check")
      .summary("run only a loop's gate")
      .description(
        "Run only a loop's gate, on its sample or on your own files. It exits 0 for a pass, 1 for a fail, 4 for an error.",
      )
      .argument("<loop>", LOOP_ARGUMENT)
      .addOption(inputOption()),
  ).action(async (loop, options) => finish(await (await import("../commands/check.ts")).check(loop, options)));

  defineCatalogCommands(program, finish);

  program
    .command("list")
    .description("list the loop packages in a folder")
    .argument("[dir]", "where to look (default: here, and the project's installed loops)")
    .addOption(jsonOption())
    .action(async (dir, options) => finish((await import("../commands/list.ts")).list(dir, options)));

  program
    .command("show")
    .description("show a loop's gate, worker, inputs and bounds")
    .argument("<loop>", LOOP_ARGUMENT)
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (loop, options) => finish(await (await import("../commands/show.ts")).show(loop, options)));

  program
    .command("spec")
    .description("print a loop's contract on one page, to paste into an agent's brief")
    .argument("<loop>", LOOP_ARGUMENT)
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (loop, options) => finish(await (await import("../commands/spec.ts")).spec(loop, options)));

  defineAuditCommands(program, finish);
  defineCalibrateCommands(program, finish);

  withGateOptions(
    program.command("wreck").description("show a loop's result without its gate").argument("<loop>", LOOP_ARGUMENT),
  ).action(async (loop, options) => finish(await (await import("../commands/wreck.ts")).wreck(loop, options)));
}
