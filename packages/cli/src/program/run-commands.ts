import { type Command, Option } from "@commander-js/extra-typings";
import { mayDetach } from "./may-detach.ts";
import {
  keepOption,
  keyOption,
  projectCommand,
  RESULT_ARGUMENT,
  RUN_ARGUMENT,
  withDecisionOptions,
  withResumeOptions,
  yesOption,
} from "./options.ts";
import type { Finish } from "./program.ts";
import { count, repeated } from "./values.ts";

const LIVE_RUN_ARGUMENT = "a run's id or folder (default: a live run, else the latest)";

export function defineRunCommands(program: Command, finish: Finish): void {
  program.commandsGroup("Runs:");
  const onRun = (name: string, description: string) => projectCommand(program, name, description);

  onRun("runs", "list the project's runs")
    .argument("[dir]", "a project, or a loop package to list the runs of")
    .option("--show <run>", "show one run, as bl status does")
    .option("--limit <count>", "list only this many, the latest first", count)
    .action(async (dir, options) => (await import("../commands/runs.ts")).runs(dir, options));

  onRun("logs", "show what a run's workers and gates printed")
    .argument("[run]", LIVE_RUN_ARGUMENT)
    .option("-f, --follow", "go on showing it as it comes, until the run ends")
    .option("--lap <number>", "only that lap; 0 is the check before any work", count)
    .option("--node <id>", "in a graph or a list: only that node")
    .action(async (run, options) => (await import("../commands/logs.ts")).logs(run, options));

  onRun("stop", "stop a live run, keeping its work")
    .argument("[run]", LIVE_RUN_ARGUMENT)
    .action(async (run, options) => (await import("../commands/control.ts")).stop(run, options));

  onRun("steer", "add guidance to a live run's next prompt")
    .argument("<text>", "what to tell the worker")
    .argument("[run]", LIVE_RUN_ARGUMENT)
    .action(async (text, run, options) => (await import("../commands/control.ts")).steer(text, run, options));

  withResumeOptions(
    program
      .command("resume")
      .summary("continue a run; what it has spent still counts")
      .description("Continue a run. What it has spent still counts, and it keeps the settings that no flag changes.")
      .argument("[run]", RUN_ARGUMENT)
      .addOption(keepOption())
      .addOption(yesOption()),
  ).action(async (run, options) =>
    finish(await mayDetach(options, async (flags) => (await import("../commands/resume.ts")).resume(run, flags))),
  );

  withDecisionOptions(onRun("approve", "approve or reject a paused run"))
    .argument("[run]", RUN_ARGUMENT)
    .action(async (run, options) => finish(await (await import("../commands/control.ts")).approve(run, options)));

  onRun("verify", "check a run's record: chain, completeness and signature")
    .argument("[run]", "a run's id or folder, a ledger, or an exported receipt (default: the latest run)")
    .option("--expect-head <hex>", "the ledger head that you kept elsewhere")
    .option("--key <file>", "the signer's public key, for someone else's run")
    .option("--rerun", "run the gate again on the recorded result")
    .option("--env <name>", "with --rerun: forward a variable to the gate (repeatable)", repeated)
    .option("-y, --yes", "with --rerun: start without asking")
    .action(async (run, options) => finish(await (await import("../commands/verify.ts")).verify(run, options)));

  onRun("receipt", "print a run's receipt, or export it for a reviewer")
    .argument("[run]", RESULT_ARGUMENT)
    .addOption(
      new Option("--format <format>", "md, the review for a colleague (the default), or json")
        .choices(["md", "json"] as const)
        .conflicts("export"),
    )
    .option("--export <file>", "write it signed, with all that a reviewer needs to run the gate again")
    .option("--include <glob>", "with --export: also carry these untracked files; can be repeated", repeated)
    .option("--redact", "leave out paths and output")
    .option("--write", "write receipt.json and receipt.md in the run's folder again")
    .addOption(keyOption())
    .action(async (run, options) => (await import("../commands/receipt.ts")).receipt(run, options));

  onRun("prune", "remove finished runs and cached trees")
    .argument("[dir]", "the project (default: this one)")
    .option("--older-than <days>", "only runs that ended at least this long ago", count)
    .option("--keep <runs>", "keep this many of the latest", count)
    // The Python package's name for --workspace.
    .addOption(new Option("--storage-root <dir>").hideHelp())
    .option("-y, --yes", "remove them; without this, it only lists them")
    .action(async (dir, options) => finish((await import("../commands/runs.ts")).prune(dir, options)));
}
