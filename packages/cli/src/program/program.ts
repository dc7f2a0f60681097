import { Command } from "@commander-js/extra-typings";
import type { ExitCode } from "../exit.ts";
import { defineFleetCommands } from "./fleet-commands.ts";
import { defineGraphCommands } from "./graph-commands.ts";
import { configureHelp, defineHelpCommand } from "./help.ts";
import { defineHookCommands } from "./hook-commands.ts";
import { defineLoopCommands } from "./loop-commands.ts";
import { defineMcpCommands } from "./mcp-commands.ts";
import { defineProjectCommands } from "./project-commands.ts";
import { defineRunCommands } from "./run-commands.ts";
import { defineScaffoldCommands } from "./scaffold-commands.ts";
import { defineStartCommands } from "./start-commands.ts";
import { addUsageHints } from "./usage-errors.ts";
import { defineViewCommands } from "./view-commands.ts";

/** Takes a command's exit code. */
export type Finish = (code: ExitCode) => void;

/** Every command and flag. A command's module is imported when it runs, so these files import nothing heavy. */
export function buildProgram(version: string, finish: Finish): Command {
  const program = new Command("bl")
    .description("Run an agent until a check that it cannot edit passes, within limits fixed beforehand.")
    .version(`bl ${version}`)
    .exitOverride();
  configureHelp(program);
  for (const define of [
    defineStartCommands,
    defineRunCommands,
    defineLoopCommands,
    defineScaffoldCommands,
    defineGraphCommands,
    defineViewCommands,
    defineFleetCommands,
    defineMcpCommands,
    defineHookCommands,
    defineProjectCommands,
  ])
    define(program, finish);
  defineHelpCommand(program);
  addUsageHints(program);
  return program;
}
