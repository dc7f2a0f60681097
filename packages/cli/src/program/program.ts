import { Command } from "@commander-js/extra-typings";
import type { ExitCode } from "../exit.ts";
import { showExamples } from "./examples.ts";
import { defineFleetCommands } from "./fleet-commands.ts";
import { defineGraphCommands } from "./graph-commands.ts";
import { defineHookCommands } from "./hook-commands.ts";
import { defineLoopCommands } from "./loop-commands.ts";
import { defineMcpCommands } from "./mcp-commands.ts";
import { defineProjectCommands } from "./project-commands.ts";
import { defineRunCommands } from "./run-commands.ts";
import { defineScaffoldCommands } from "./scaffold-commands.ts";
import { adviseOnSlips } from "./slips.ts";
import { defineStartCommands } from "./start-commands.ts";
import { defineViewCommands } from "./view-commands.ts";

/** Takes a command's exit code. */
export type Finish = (code: ExitCode) => void;

const EXIT_CODES = "Exit codes:\n  0 DONE; 1 HALT, KILLED or a failed check; 2 refused; 3 PAUSE; 4 ERROR";

/** A description that serves as its own summary is written as a phrase. */
const asSentence = (text: string) => text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");

/** Every command and flag. A command's module is imported when it runs, so these files import nothing heavy. */
export function buildProgram(version: string, finish: Finish): Command {
  const program = new Command("bl")
    .description("Run an agent until a check that it cannot edit passes, within limits fixed beforehand.")
    .version(`bl ${version}`)
    .exitOverride()
    .configureHelp({
      // With the arguments beside each name, most summaries would take two lines.
      subcommandTerm: (command) => command.name(),
      commandDescription: (command) => asSentence(command.description()),
    })
    .showHelpAfterError("Add --help to see what a command takes.")
    .addHelpText("afterAll", ({ command }) => showExamples(command))
    .addHelpText("after", `\n${EXIT_CODES}`);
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
  adviseOnSlips(program);
  return program.helpCommand("help [command]", "show what a command takes, with examples");
}
