import { type Command, Option, type OptionValues } from "@commander-js/extra-typings";
import { defineLabelCommands } from "./audit-commands.ts";
import { mayDetach } from "./may-detach.ts";
import {
  allowLocalOption,
  jobsOption,
  jsonOption,
  projectCommand,
  providersOption,
  RUN_ARGUMENT,
  withDecisionOptions,
  withResumeOptions,
  withSideFiles,
  withStartOptions,
} from "./options.ts";
import type { Finish } from "./program.ts";
import { costCap, count, portAndFile, repeated } from "./values.ts";
import { defineGraphViewCommands } from "./view-commands.ts";

const GRAPH_ARGUMENT = "a manifest, its folder, a name that bl graph list shows, or - for standard input";
const CAPS_NOTE =
  "The caps on time, tokens and cost are ceilings for the whole run. The other bounds are for each loop.";

const runOption = () => new Option("--run <run>", "the same as the argument");
/** For scripts that add --yes to every command. These never ask. */
const ignoredYesOption = () => new Option("-y, --yes").hideHelp();
const loopRootsOption = () =>
  new Option("--loop-roots <dir>", "another folder of loop packages or graphs (repeatable)").argParser(repeated);

const withSourceOptions = <Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) =>
  withSideFiles(
    command
      .option("--connections <file>", "the models available to the manifest's connection slots")
      .option("--audit-plan <file>", "what the audit nodes must cover before any effect")
      .addOption(loopRootsOption())
      .option("--input <node.port=file>", "your own file for a loop package's input (repeatable)", portAndFile),
  );

const withCeilings = <Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) =>
  command
    .option("--max-tokens <count>", "the most tokens for the whole run", count)
    .option(
      "--max-cost-usd <dollars>",
      "the most money for the whole run, or none (default: 10 for each node)",
      costCap,
    );

export function defineGraphCommands(program: Command, finish: Finish): void {
  program.commandsGroup("Graphs:");
  const graph = program
    .command("graph")
    .description("run gated nodes side by side, with approvals and effects")
    .helpCommand(false);
  const define = (name: string, description: string) => graph.command(name).description(description);
  const reading = (name: string, description: string) => projectCommand(graph, name, description);
  const inspect = () => import("../commands/graph/inspect.ts");
  const running = () => import("../commands/graph/run.ts");

  graph.commandsGroup("Running a graph:");
  reading("list", "list the project's saved graphs, and the shipped ones").action(async (options) =>
    (await inspect()).list(options),
  );

  withStartOptions(
    withSourceOptions(
      define("run", `Preview a graph or, with --execute, run it. ${CAPS_NOTE}`).summary(
        "preview a graph or, with --execute, run it",
      ),
    )
      .argument("[graph]", `${GRAPH_ARGUMENT}. With none, --execute tests the sandbox`)
      .option("--execute", "agree to the preview, and run it")
      .addOption(ignoredYesOption())
      .option("--out <dir>", "the run's folder (default: among the project's runs)")
      .addOption(jobsOption())
      .addOption(allowLocalOption()),
  ).action(async (file, options) => {
    if (file === undefined) finish(await (await import("../commands/graph/built-in.ts")).probe(options));
    else finish(await mayDetach(options, async (flags) => (await running()).run(file, flags)));
  });

  reading("demo", "run a small demonstration, which needs no agent and no sandbox")
    .option("--out <dir>", "the run's folder (default: among the project's runs)")
    .action(async (options) => finish(await (await import("../commands/graph/built-in.ts")).demo(options)));

  withCeilings(withSideFiles(withDecisionOptions(reading("approve", "approve or reject a waiting node, and continue"))))
    .argument("[run]", RUN_ARGUMENT)
    .addOption(runOption())
    .addOption(allowLocalOption())
    .action(async (run, options) => {
      const { approve, locateGraph } = await running();
      finish(await approve(locateGraph(run ?? options.run, options), options));
    });

  withResumeOptions(
    define("resume", `Continue a graph's run, without asking. ${CAPS_NOTE}`)
      .summary("continue a graph's run, without asking")
      .argument("[run]", RUN_ARGUMENT)
      .addOption(runOption())
      .addOption(ignoredYesOption()),
  ).action(async (run, options) => {
    const { resume, locateGraph } = await running();
    finish(await mayDetach({ ...options, yes: true }, (flags) => resume(locateGraph(run ?? flags.run, flags), flags)));
  });

  reading("status", "show each node of a run")
    .argument("[run]", RUN_ARGUMENT)
    .addOption(runOption())
    .action(async (run, options) => (await import("../commands/status.ts")).status(run ?? options.run, options));

  reading("artifacts", "list a run's artifacts")
    .argument("[run]", RUN_ARGUMENT)
    .addOption(runOption())
    .option("--node <id>", "only that node's")
    .option("--show <node.port>", "print one")
    .action(async (run, options) =>
      (await import("../commands/graph/artifacts.ts")).artifacts(run ?? options.run, options),
    );

  graph.commandsGroup("Writing a graph:");
  reading("lint", "check a manifest, and print its digest")
    .argument("<graph>", GRAPH_ARGUMENT)
    .addOption(loopRootsOption())
    .action(async (file, options) => finish(await (await inspect()).lint(file, options)));

  withCeilings(withSourceOptions(reading("plan", "show the order of the nodes, and the worst case")))
    .argument("<graph>", GRAPH_ARGUMENT)
    .option("--runner <name>", "the worker for slots that have no connection")
    .option("--agent-cmd <command>", "any command as that worker")
    .option("--model <name>", "the model that it is to use")
    .option("--mermaid", "print it as a Mermaid flowchart")
    .action(async (file, options) => finish(await (await inspect()).plan(file, options)));

  reading("providers", "list the agent CLIs that a local_cli connection can name")
    .addOption(providersOption())
    .action(async (options) => (await inspect()).providers(options));

  reading("digest", "print the digest that pins a loop package or a graph")
    .argument("<package>", "a loop package, a graph's folder, or a manifest")
    .action(async (given, options) => (await inspect()).digest(given, options));

  define("advise", "say whether a job is worth a worker for each part")
    .argument("[parts...]", "a file or folder for each part, or one folder that holds them")
    .option("--parts <count>", "how many parts there are, if they are not files", count)
    .option("--tokens-each <count>", "how much a worker would read for each of those", count)
    .option("--independent", "each part can be done and judged without seeing another")
    .option("--high-value", "the result is worth 3 to 10 times the tokens")
    .option("--context <count>", "the tokens that one agent can hold", count, 200_000)
    .addOption(jsonOption())
    .action(async (files, options) => (await import("../commands/graph/advise.ts")).graphAdvise(files, options));

  graph.commandsGroup("This machine:");
  define("init", "Choose the network that workers get on this machine, in loops and graphs alike.")
    .summary("choose the network that workers get on this machine")
    .option("--egress <mode>", "open or allowlist (default: allowlist if a host is listed)")
    .option("--allow-host <host>", "a host that workers may reach (repeatable)", repeated)
    // The Python package's names for those two.
    .addOption(new Option("--posture <mode>").conflicts("egress").hideHelp())
    .addOption(new Option("--allowlist <host>").argParser(repeated).conflicts("allowHost").hideHelp())
    .option("--config <file>", "where to write (default: ~/.bounded-loops/egress.json)")
    // Scripts written for the Python package pass it. Nothing that is saved depends on it.
    .addOption(new Option("--connector <kind>").choices(["local_cli", "byok"]).hideHelp())
    .option("-y, --yes", "replace the file if it exists")
    .addOption(jsonOption())
    .action(async (options) => (await import("../commands/graph/init.ts")).graphInit(options));

  graph.commandsGroup("Scoring gates:");
  defineLabelCommands(graph, finish);
  defineGraphViewCommands(graph);
}
