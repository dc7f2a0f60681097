// Flags that several commands share. The help lists each under the heading that it is given here.
import { type Command, Option, type OptionValues } from "@commander-js/extra-typings";
import { costCap, count, keyAndValue, portAndFile, repeated, seconds, size } from "./values.ts";

export const RUN_ARGUMENT = "a run's id or folder (default: the latest run)";
export const RESULT_ARGUMENT = "a run's id or folder, or an exported receipt (default: the latest run)";
export const LOOP_ARGUMENT = "a loop's folder, or the name of an installed or catalog loop";

/** Commander's own heading, for the flags that have no other. */
const OTHERS = "Options:";
const GRAPH = "For a graph:";
const TEMPORAL = "On Temporal:";

export const jsonOption = () => new Option("--json", "print one JSON document");
export const keyOption = () => new Option("--key <file>", "for an exported receipt: the signer's public key");
export const yesOption = () => new Option("-y, --yes", "start without asking");
const runIdOption = () => new Option("--run-id <id>", "the new run's name");
export const keepOption = () => new Option("--keep-workspace", "leave the worker's tree in place afterwards");
export const workspaceOption = () =>
  new Option("--workspace <dir>", "the project root, if not the one found from here");
/** A command on the project, with the two flags that every such command takes. */
export const projectCommand = (parent: Command, name: string, description: string) =>
  parent.command(name).description(description).addOption(workspaceOption()).addOption(jsonOption());

export const isolationOption = (byDefault = "; auto unless BOUNDED_LOOPS_ISOLATION is set") =>
  new Option("--isolation <mode>", `whether to sandbox${byDefault}`).choices(["auto", "required", "none"] as const);
export const inputOption = () =>
  new Option("--input <port=file>", "your own file in place of the sample (repeatable)").argParser(portAndFile);
export const setOption = () =>
  new Option("--set <key=value>", "change one of the loop's settings, which bl show lists (repeatable)").argParser(
    keyAndValue,
  );

const shareOption = () =>
  new Option("--share <path>", "let a file, folder, socket or device into the sandbox (repeatable)").argParser(
    repeated,
  );
export const buildOption = () =>
  new Option("--build <command>", "run this before each check, if the tests load build output");
const memoryOption = (byDefault: string) =>
  new Option("--max-memory <size>", `end a command that uses more, such as 8G${byDefault}`).argParser(size);
const scratchOption = (byDefault: string) =>
  new Option("--max-scratch <size>", `end a command that fills more disk space${byDefault}`).argParser(size);
const [DEFAULT_MEMORY, DEFAULT_SCRATCH] = [" (default: 3/4 of the machine's)", " (default: 3/4 of what is free)"];
export const knownFailureOption = () =>
  new Option("--known-failure <name>", "a test that fails at lap 0 and may go on failing (repeatable)").argParser(
    repeated,
  );
export const noControlOption = () =>
  new Option("--no-control", "do not compare lap 0 with a run of the gate as your shell would run it");

/** The flags of anything that runs a gate and no worker. */
export function withGateOptions<Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) {
  return command
    .option("-y, --yes", "agree to a loop's setup command, and to pay for a reviewer, without being asked")
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .optionsGroup("Running the gate:")
    .option("--gate-timeout <time>", "the longest that one check may take (default: the loop's own, else 10m)", seconds)
    .addOption(memoryOption(DEFAULT_MEMORY))
    .addOption(scratchOption(DEFAULT_SCRATCH))
    .option("--gate-network", "let the gate use the network, for tests that need a local database")
    .option("--env <name>", "forward a variable to the gate (repeatable)", repeated)
    .addOption(shareOption())
    .addOption(buildOption())
    .addOption(isolationOption())
    .optionsGroup(OTHERS);
}

/** The settings of a run. A resume has no defaults: it keeps the settings that no flag changes. */
function withSettings<Args extends unknown[], Flags extends OptionValues>(
  command: Command<Args, Flags>,
  isNew: boolean,
) {
  const byDefault = (value: string) => (isNew ? ` (default: ${value})` : "");
  return command
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .addOption(knownFailureOption())
    .optionsGroup("Worker:")
    .option("--runner <name>", "the agent, such as claude-code or codex; bl doctor lists them")
    .option("--agent-cmd <command>", "any command as the worker; it gets the prompt on standard input")
    .option("--model <name>", "the model that the agent is to use")
    .option(
      "--runner-option <key=value>",
      "an option of the runner's own, such as a plugin's (repeatable)",
      keyAndValue,
    )
    .option(
      "--fallback <runner[:model]>",
      "an agent that takes over after a stall, and stands in during a usage limit (repeatable), or none",
      repeated,
    )
    .option("--race <count>", "run this many workers at once, within the same bounds; the first pass wins", count)
    .option("--mcp <name>", "start this MCP server of the agent's, in the sandbox (repeatable)", repeated)
    .option("--sub-agents", "let the agent use its sub-agents and yours, within the bounds")
    .option("--bare-agent", "give the agent no instructions or skills of yours or the project's")
    .optionsGroup(isNew ? "Bounds:" : "New bounds, which count what is spent:")
    .option("--max-iterations <laps>", `the most laps${byDefault("10")}`, count)
    .option("--max-wallclock <time>", `the most time, such as 20m or 2h${byDefault("1h for a loop")}`, seconds)
    .option("--max-tokens <count>", "the most tokens, cached ones included, such as 500k", count)
    .option("--max-cost-usd <dollars>", `the most money, or none${byDefault("10")}`, costCap)
    .option("--stall-window <laps>", `halt after this many laps without progress${byDefault("3")}`, count)
    .option("--gate-timeout <time>", `the longest that one gate check may take${byDefault("10m")}`, seconds)
    .option("--turn-timeout <time>", "end a turn that takes longer, judge its work, and go on", seconds)
    .addOption(memoryOption(isNew ? DEFAULT_MEMORY : ""))
    .addOption(scratchOption(isNew ? DEFAULT_SCRATCH : ""))
    .optionsGroup(isNew ? "Sandbox:" : "Changes to the sandbox:")
    .addOption(isolationOption(isNew ? undefined : ""))
    .option("--gate-network", "let the gate use the network, for tests that need a local database")
    .addOption(
      new Option(
        "--egress <mode>",
        `the worker's network${isNew ? "; by default an agent's provider and your registries" : ""}`,
      ).choices(["open", "allowlist"] as const),
    )
    .option("--allow-host <host>", "another host that the worker may reach (repeatable)", repeated)
    .option("--env <name>", "forward a variable to the worker and the gate (repeatable)", repeated)
    .addOption(shareOption())
    .addOption(buildOption())
    .optionsGroup("Unattended:")
    .option("--detach", "go on in the background; bl logs -f follows it")
    .option("--no-detach", "stay in the foreground, whatever the config says")
    .option("--notify <command>", "run this at each ending or pause, with the --json document on its input")
    .option("--no-notify", "do not run the config's notify command")
    .optionsGroup(OTHERS);
}

export const jobsOption = () =>
  new Option("--jobs <count>", "how many nodes may run at once (default: 4)").argParser(count).helpGroup(GRAPH);
export const allowLocalOption = () =>
  new Option("--allow-local <host:port>", "a local server that its HTTPS calls may reach (repeatable)")
    .argParser(repeated)
    .helpGroup(GRAPH);
export const providersOption = () => new Option("--providers <file>", "a TOML file of more agent CLIs");

/** The side files that may be given whenever a graph is started or resumed. */
export function withSideFiles<Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) {
  return command
    .optionsGroup("A graph's side files:")
    .option("--admitted <file>", "the HTTPS endpoints that may be sent prompts")
    .option("--inputs <file>", "a prompt for each node, by id")
    .addOption(providersOption())
    .option("--budget-file <file>", "ceilings and prices; flags take precedence")
    .optionsGroup(OTHERS);
}

export function withResumeOptions<Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) {
  const own = command
    .option("--answer <text>", "an answer to the worker's question, or a hint")
    .addOption(
      new Option("--last-pass", "go back to the last lap that passed, if later ones failed").conflicts("answer"),
    )
    .option("--setup <command>", "from now on, install the dependencies with this")
    .option("--allow <glob>", "release protected files, and take their dropped edits (repeatable)", repeated)
    .addOption(noControlOption());
  return withSideFiles(
    withSettings(own, false)
      .optionsGroup(GRAPH)
      .option("--node <id>", "the node that the answer, worker, bounds and --allow are for")
      .option("--retry <id>", "give a failed node, or an item of a list, its attempts again (repeatable)", repeated)
      .addOption(jobsOption())
      .addOption(allowLocalOption()),
  );
}

export function withDecisionOptions<Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) {
  return command
    .addOption(
      new Option("--decision <decision>", "what you decide")
        .choices(["approved", "rejected"] as const)
        .default("approved" as const),
    )
    .option("--reason <text>", "why; it is kept in the record")
    .optionsGroup(GRAPH)
    .option("--drop <item>", "in a list: leave this item out, by its number or node (repeatable)", repeated)
    .option("--node <id>", "the node to decide on, if several wait")
    .option("--evidence <digest>", "decide only if its evidence still has this digest")
    .optionsGroup(OTHERS);
}

export const remoteOption = () =>
  new Option("--remote <url>", "the git remote that holds the runs (default: BOUNDED_LOOPS_REMOTE)");
export const queueOption = () =>
  new Option("--task-queue <name>", "the task queue (default: BOUNDED_LOOPS_TASK_QUEUE, else bounded-loops)");

/** The flags of anything that can be sent to Temporal. */
export function withEngineOptions<Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) {
  return command
    .optionsGroup(TEMPORAL)
    .addOption(new Option("--engine <name>", "where it runs (default: local)").choices(["local", "temporal"] as const))
    .addOption(remoteOption())
    .addOption(queueOption())
    .option("--heartbeat-timeout <time>", "how long bl worker may be silent (default: 1m)", seconds)
    .optionsGroup(OTHERS);
}

export const withStartOptions = <Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) =>
  withEngineOptions(withSettings(command.addOption(runIdOption()), true));
