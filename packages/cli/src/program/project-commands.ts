import { Argument, type Command, Option } from "@commander-js/extra-typings";
import { jsonOption, projectCommand } from "./options.ts";
import type { Finish } from "./program.ts";

export function defineProjectCommands(program: Command, finish: Finish): void {
  program.commandsGroup("This project and machine:");
  const define = (name: string, description: string) => projectCommand(program, name, description);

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

  define("init", "make the .bounded-loops folder, with a config that holds the checks and the agent it finds")
    .argument("[dir]", "where to start looking for the project root")
    .action(async (dir, options) => (await import("../commands/init.ts")).init(dir, options));

  define("where", "show the project root, and where records, trees and the key are kept")
    .argument("[dir]", "where to start looking for the project root")
    .action(async (dir, options) => (await import("../commands/project.ts")).where(dir, options));

  define("gates", "list the kinds of gate, and how to install what they lack").action(async (options) =>
    (await import("../commands/doctor.ts")).gates(options),
  );
}

export function defineScaffoldCommands(program: Command): void {
  program
    .command("new")
    .description("start a loop or a plugin from a template")
    .argument("[template]", "one of those that --list shows")
    .argument("[dest]", "the folder to make")
    .option("--name <name>", "its name (default: the folder's)")
    .option("--list", "list the templates")
    .option("-i, --interactive", "ask a few questions, and write the kind of loop that fits; takes only the folder")
    .addOption(jsonOption())
    .action(async (template, dest, options) => {
      if (options.interactive && !options.list) {
        const { interactive } = await import("../commands/new-interactive.ts");
        return interactive([template ?? [], dest ?? []].flat(), options);
      }
      const command = await import("../commands/new.ts");
      return options.list ? command.list(options) : command.fromTemplate(template, dest, options);
    });

  program
    .command("loop")
    .description("start a loop by naming its gate, with bl loop new")
    .command("new")
    .description("start a loop by naming its gate")
    .argument("<name>", "the loop's name")
    .option("--gate <gate>", "command, pytest, jsonschema, or another loop template without its -basic", "command")
    .option("--dest <dir>", "the folder to make (default: ./NAME)")
    .addOption(jsonOption())
    .action(async (name, options) => (await import("../commands/new.ts")).loop(name, options));

  program
    .command("schema")
    .description("print the JSON Schema of a manifest, for your editor")
    .addArgument(new Argument("<manifest>", "which file it describes").choices(["graph", "loop", "bounds"] as const))
    .addOption(jsonOption())
    .action(async (name) => (await import("../commands/schema.ts")).schema(name));
}
