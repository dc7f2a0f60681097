import { Command } from "@commander-js/extra-typings";
import { buildOption, isolationOption, jsonOption, knownFailureOption } from "./options.ts";
import { count, repeated, seconds } from "./values.ts";

/** The post-tool hook reads the command that the agent typed with this too. */
export const armCommand = () =>
  new Command("arm")
    .description("keep this conversation working until a gate passes")
    .argument("[gate...]", "a command that must exit 0, in quotes")
    .option("--gate <kind>", "a typed gate, such as gitleaks (repeatable)", repeated)
    .option("--scope <glob>", "allow only edits to these files (repeatable)", repeated)
    .option("--forbid <glob>", "protect these files too (repeatable)", repeated)
    .option("--allow <glob>", "let the agent edit these protected files (repeatable)", repeated)
    .addOption(knownFailureOption())
    .option("--max-blocks <stops>", "the most stops to block, up to 8 (default: 5)", count)
    .option("--dir <dir>", "where the gate runs, if not here")
    .option("--gate-timeout <time>", "the longest that one check may take, up to the default of 10m", seconds)
    .option("--gate-network", "let the gate use the network")
    .option("--env <name>", "forward a variable to the gate (repeatable)", repeated)
    .addOption(buildOption())
    .addOption(isolationOption());

export type ArmFlags = ReturnType<ReturnType<typeof armCommand>["opts"]>;

// main.ts answers the hooks themselves, before any of this is loaded.
const ABOUT_HOOKS =
  'Gate the agent in your editor. Hooks are advisory, and only bl until is a guarantee. The plugins run "bl hook stop|pre-tool|post-tool HOST", with the event on standard input.';

export function defineHookCommands(program: Command): void {
  program.commandsGroup("For agents:");

  const hook = program.command("hook").summary("gate the agent in your editor").description(ABOUT_HOOKS);
  hook.addCommand(
    armCommand()
      .copyInheritedSettings(hook)
      .action(async (gates, options) => (await import("../commands/hook.ts")).arm(gates, options)),
  );
  hook
    .command("disarm")
    .description("let this conversation stop without a pass")
    .argument("<reason>", "why, or the question for the person")
    .action(async () => (await import("../commands/hook.ts")).disarm());

  const commands = () => import("../commands/trust.ts");
  const trust = program
    .command("trust")
    .description(
      "let a repository's config run plugins, define runners and give access, and an editor's hooks run gates in it",
    )
    .argument("[dir]", "a folder in it", ".")
    .addOption(jsonOption())
    .action(async (dir, options) => (await commands()).trust(dir, options));
  trust
    .command("revoke")
    .description("stop trusting a repository")
    .argument("[dir]", "a folder in it", ".")
    .action(async (dir) => (await commands()).revoke(dir, trust.opts()));
  trust
    .command("list")
    .description("list the trusted repositories")
    .action(async () => (await commands()).list(trust.opts()));
}
