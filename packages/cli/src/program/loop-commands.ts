import { type Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { defineAuditCommands, defineCalibrateCommands } from "./audit-commands.ts";
import {
  inputOption,
  jsonOption,
  LOOP_ARGUMENT,
  projectCommand,
  setOption,
  withGateOptions,
  workspaceOption,
} from "./options.ts";
import type { Finish } from "./program.ts";
import { count } from "./values.ts";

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
      .addOption(inputOption())
      .addOption(setOption()),
  ).action(async (loop, options) => finish(await (await import("../commands/check.ts")).check(loop, options)));

  defineCatalogCommands(program);

  program
    .command("list")
    .description("list the loop packages in a folder")
    .argument("[dir]", "where to look (default: here, and the project's installed loops)")
    .addOption(jsonOption())
    .action(async (dir, options) => (await import("../commands/list.ts")).list(dir, options));

  projectCommand(program, "show", "show a loop's gate, worker, inputs, settings and bounds")
    .argument("<loop>", LOOP_ARGUMENT)
    .action(async (loop, options) => (await import("../commands/show.ts")).show(loop, options));

  projectCommand(program, "spec", "print a loop's contract on one page, to paste into an agent's brief")
    .argument("<loop>", LOOP_ARGUMENT)
    .action(async (loop, options) => (await import("../commands/show.ts")).spec(loop, options));

  defineAuditCommands(program, finish);
  defineCalibrateCommands(program, finish);

  withGateOptions(
    program.command("wreck").description("show a loop's result without its gate").argument("<loop>", LOOP_ARGUMENT),
  ).action(async (loop, options) => finish(await (await import("../commands/check.ts")).wreck(loop, options)));
}

function digest(text: string): string {
  const hex = /^(?:sha256:)?([\da-f]{64})$/.exec(text.trim().toLowerCase())?.[1];
  if (!hex) throw new InvalidArgumentError("Expected sha256: and 64 hex digits, as bl show prints it.");
  return `sha256:${hex}`;
}

const withFilters = <Args extends unknown[]>(command: Command<Args>) =>
  command
    .option("--role <role>", "only loops for this role")
    .option("--gate <kind>", "only loops with this kind of gate")
    .option("--rung <rung>", "only loops on this rung: L1, L2 or L3")
    .option("--keyless", "only loops that run without an API key")
    .addOption(jsonOption());

function defineCatalogCommands(program: Command): void {
  const loops = program.command("loops").description("list, search and install the catalog's loops");

  withFilters(loops.command("list").description("list the catalog")).action(async (options) =>
    (await import("../commands/loops.ts")).list(options),
  );

  withFilters(loops.command("search").description("find loops for a task").argument("<text...>", "the task, in words"))
    .option("--limit <count>", "the most loops to show (default: 8)", count)
    .action(async (words, options) => (await import("../commands/loops.ts")).search(words, options));

  loops
    .command("install")
    .description("copy a loop into the project, and verify its digest")
    .argument("<loop>", "a catalog loop's name, a folder or a git URL")
    .option("--dest <dir>", "the folder to put it in (default: .bounded-loops/loops)")
    .option("--overwrite", "replace a copy that is there")
    .option("--digest <sha256>", "the digest it must have; needed for a folder or a URL", digest)
    .option("--ref <ref>", "the branch, tag or commit of a git URL")
    .option("--path <dir>", "the loop's folder within a git URL")
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (loop, options) => (await import("../commands/install.ts")).install(loop, options));
}
