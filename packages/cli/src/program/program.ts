import { Command } from "@commander-js/extra-typings";
import type { ExitCode } from "../exit.ts";
import { defineFleetCommands } from "./fleet-commands.ts";
import { defineGraphCommands } from "./graph-commands.ts";
import { addUsageHints, configureHelp, defineHelpCommand } from "./help.ts";
import { defineHookCommands } from "./hook-commands.ts";
import { defineLoopCommands } from "./loop-commands.ts";
import { projectCommand } from "./options.ts";
import { defineProjectCommands, defineScaffoldCommands } from "./project-commands.ts";
import { defineRunCommands } from "./run-commands.ts";
import { defineStartCommands } from "./start-commands.ts";
import { defineViewCommands } from "./view-commands.ts";

/** Takes a command's exit code. One that fails only by throwing does not call it. */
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

function defineMcpCommands(program: Command, finish: Finish): void {
  program.commandsGroup("For agents:");

  program
    .command("mcp")
    .description("serve loops and graphs to an agent, over MCP on standard input and output")
    .option("--workspace <dir>", "serve only this project")
    .action(async (options) => (await import("../commands/mcp.ts")).mcp(options));

  projectCommand(program, "capabilities", "say what this bl can do here, for an agent or a program").action(
    async (options) => finish(await (await import("../commands/capabilities.ts")).capabilities(options)),
  );

  // The server starts this for each preview and run.
  program
    .command("mcp-launch", { hidden: true })
    .action(async () => (await import("../commands/mcp-launch.ts")).mcpLaunch());
}
