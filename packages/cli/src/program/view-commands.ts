import { type Command, InvalidArgumentError, Option, type OptionValues } from "@commander-js/extra-typings";
import { jsonOption, RUN_ARGUMENT, workspaceOption } from "./options.ts";
import { repeated } from "./values.ts";

function port(text: string): number {
  if (/^\d+$/.test(text.trim()) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Expected a port from 0 to 65535.");
}

const runOption = () => new Option("--run <run>", RUN_ARGUMENT);

const withServerOptions = <Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) =>
  command
    .option("--port <port>", "the port on 127.0.0.1 (default: the same one for each project, if it is free)", port)
    .option("--no-browser", "only print the link")
    .addOption(workspaceOption());

const withReportOptions = <Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) =>
  command
    .option("--out <file>", `where to write it (default: ${command.name()}.html in the run's folder)`)
    .option("--unredacted", "write it even for a run that was started with --redact")
    .addOption(workspaceOption())
    .addOption(jsonOption());

const serving = () => import("../commands/monitor.ts");
const writing = () => import("../commands/report.ts");

export function defineViewCommands(program: Command): void {
  program.commandsGroup("Runs:");

  withServerOptions(program.command("monitor").description("watch, steer and approve runs in a browser"))
    .argument("[run]", "a run's id or folder to open (default: the list of runs)")
    .action(async (run, options) => (await serving()).monitor(run, options));

  withReportOptions(program.command("report").description("write a run as one HTML file, with a replay"))
    .argument("[run]", RUN_ARGUMENT)
    .action(async (run, options) => (await writing()).report("report", run, options));
}

export function defineGraphViewCommands(graph: Command): void {
  graph.commandsGroup("In a browser:");
  for (const [name, purpose] of Object.entries({ console: "to approve or reject", watch: "to follow it live" })) {
    withServerOptions(graph.command(name).description(`open the monitor on one run, ${purpose}`))
      .addOption(runOption())
      .action(async (options) => (await serving()).monitorRun(options.run, options));
  }
  withReportOptions(graph.command("arena").description("write a run as one HTML file, as bl report does"))
    .addOption(runOption())
    // Scripts written for the Python package pass it. The ledger holds all that a report needs.
    .addOption(new Option("--loop-roots <dir>").argParser(repeated).hideHelp())
    .action(async (options) => (await writing()).report("arena", options.run, options));
}
