import { type Command, Option } from "@commander-js/extra-typings";
import { jsonOption, workspaceOption } from "./options.ts";
import type { Finish } from "./program.ts";

export function defineProjectCommands(program: Command, finish: Finish): void {
  program.commandsGroup("This project and machine:");
  const define = (name: string, description: string) =>
    program.command(name).description(description).addOption(workspaceOption()).addOption(jsonOption());

  define("doctor", "check git, the sandbox, agents, logins and tools, with the fix for each").action(async (options) =>
    finish(await (await import("../commands/doctor.ts")).doctor(options)),
  );

  define("preflight", "check that an agent could start, without spending anything")
    .option("--runner <name>", "exit 1 unless this agent is installed and has a login or key")
    // The Python package's name for --runner.
    .addOption(new Option("--profile <name>").conflicts("runner").hideHelp())
    .action(async ({ runner, profile, ...options }) =>
      finish(await (await import("../commands/doctor.ts")).preflight(runner ?? profile, options)),
    );

  define("init", "make the .bounded-loops folder, with a config file to fill in")
    .argument("[dir]", "where to start looking for the project root")
    .action(async (dir, options) => finish((await import("../commands/project.ts")).init(dir, options)));

  define("where", "show the project root, and where records, trees and the key are kept")
    .argument("[dir]", "where to start looking for the project root")
    .action(async (dir, options) => finish((await import("../commands/project.ts")).where(dir, options)));

  define("gates", "list the kinds of gate, and how to install what they lack").action(async (options) =>
    finish(await (await import("../commands/gates.ts")).gates(options)),
  );
}
