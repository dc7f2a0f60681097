import { type Command, Option, type OptionValues } from "@commander-js/extra-typings";
import { mayDetach } from "./may-detach.ts";
import {
  inputOption,
  jsonOption,
  keepOption,
  keyOption,
  LOOP_ARGUMENT,
  noControlOption,
  RESULT_ARGUMENT,
  RUN_ARGUMENT,
  setOption,
  withStartOptions,
  workspaceOption,
  yesOption,
} from "./options.ts";
import type { Finish } from "./program.ts";
import { count, repeated } from "./values.ts";

const redactOption = () =>
  new Option("--redact [level]", "keep paths and output out of the receipt; paths and strict are the same").choices([
    "off",
    "paths",
    "strict",
  ] as const);

/** The flags of a run on the user's own repository. */
const withRepositoryOptions = <Args extends unknown[], Flags extends OptionValues>(command: Command<Args, Flags>) =>
  withStartOptions(
    command
      .option("--scope <glob>", "keep only edits to these files (repeatable)", repeated)
      .option("--forbid <glob>", "protect these files too (repeatable)", repeated)
      .option("--allow <glob>", "let the agent edit these protected files (repeatable)", repeated)
      .option("--held-out <glob>", "checks that the agent never sees (repeatable)", repeated)
      .option("--unlent <glob>", "ignored or untracked files to leave out of the trees (repeatable)", repeated)
      .option("--setup <command>", "install dependencies with this, and again when a lockfile changes")
      .addOption(noControlOption())
      .addOption(redactOption())
      .addOption(keepOption())
      .addOption(yesOption()),
  );

export function defineStartCommands(program: Command, finish: Finish): void {
  program.commandsGroup("Start here:");

  withRepositoryOptions(
    program
      .command("until")
      .summary("run an agent on this repository until a command passes")
      .description(
        "Run an agent on a copy of this repository until every gate passes. Your files change only with bl apply.",
      )
      .argument("[gate...]", "a command that must exit 0, in quotes")
      .option("--task <text>", "what the agent is to do (default: make the gate pass)")
      .addOption(new Option("--task-file <file>", "the task, from a file").conflicts("task"))
      .option("--gate <kind>", "a typed gate, such as gitleaks or 'semgrep config=rules.yml' (repeatable)", repeated)
      .option("--save <dir>", "also write the loop out as a package, for bl run"),
  ).action(async (gates, options) =>
    finish(await mayDetach(options, async (flags) => (await import("../commands/until.ts")).until(gates, flags))),
  );

  withRepositoryOptions(
    program
      .command("do")
      .summary("run an agent on any task, and gather evidence for your review")
      .description(
        "Run an agent on a copy of this repository until it has done a task and a test shows it. The result waits for you: see bl review.",
      )
      .argument("[task...]", "what the agent is to do")
      .option("--task-file <file>", "the task, from a file")
      .option("--list <file>", "a to-do list: each open item is a task, and makes a commit of its own")
      .option(
        "--check <command>",
        "a command that must go on passing (repeatable; default: the project's own)",
        repeated,
      )
      .option("--refactor", "ask for no new test")
      .addOption(
        new Option("--test-first", "one agent writes failing tests, and another the code").conflicts([
          "list",
          "refactor",
        ]),
      )
      .addOption(
        new Option("--review-tests", "as --test-first, but wait for you once the tests are written").conflicts([
          "list",
          "refactor",
        ]),
      )
      .addOption(
        new Option("--from <run>", "go on from a result that you have not applied").conflicts([
          "list",
          "testFirst",
          "reviewTests",
        ]),
      ),
  ).action(async (words, options) =>
    finish(await mayDetach(options, async (flags) => (await import("../commands/do.ts")).doTask(words, flags))),
  );

  withRepositoryOptions(
    program
      .command("improve")
      .summary("run an agent to lower or raise a number")
      .description(
        "Run an agent on a copy of this repository to lower or raise the number that a command prints. Only gains beyond the noise are kept, and only while the checks pass.",
      )
      .argument("<command...>", "a command that prints the number, in quotes")
      .addOption(new Option("--lower", "a lower number is better").conflicts("higher"))
      .option("--higher", "a higher number is better")
      .option("--metric <name>", "the number beside this name, or time to time the command (default: the last number)")
      .option("--goal <number>", "stop at this number, such as 90 or 200ms")
      .option(
        "--check <command>",
        "a command that must go on passing (repeatable; default: the project's own)",
        repeated,
      )
      .option("--task <text>", "what the agent is to try")
      .addOption(new Option("--task-file <file>", "the task, from a file").conflicts("task")),
  ).action(async (words, options) =>
    finish(await mayDetach(options, async (flags) => (await import("../commands/improve.ts")).improve(words, flags))),
  );

  program
    .command("review")
    .summary("see a waiting run's evidence and change, and decide")
    .description(
      "Show a run's evidence and change. On a terminal, then accept and apply it, send it back with a note, or reject it.",
    )
    .argument("[run]", RUN_ARGUMENT)
    .addOption(workspaceOption())
    .action(async (run, options) => finish(await (await import("../commands/review.ts")).review(run, options)));

  program
    .command("diff")
    .description("show what a run changed")
    .argument("[run]", RESULT_ARGUMENT)
    .option("--node <id>", "in a graph: only that node's work")
    .option("--dropped", "show the edits that were dropped, instead")
    .addOption(
      new Option("--lap <number>", "only what that lap changed, even if it was put back")
        .argParser(count)
        .conflicts("dropped"),
    )
    .option("--stat", "only count the changed lines of each file")
    .addOption(keyOption())
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (run, options) => (await import("../commands/diff.ts")).diff(run, options));

  program
    .command("apply")
    .summary("write a run's result to your files")
    .description(
      "Write a DONE run's result to your files. If they have changed since, it is merged with them, and written only if the gate passes on that.",
    )
    .argument("[run]", RESULT_ARGUMENT)
    .option("--branch <name>", "commit it to a new branch, and leave your files alone")
    .option("--pr", "commit it to a new branch, push that, and open a pull request with gh")
    .option("-m, --message <text>", "with --branch or --pr: make one commit, with this message")
    .addOption(
      new Option("--to <dir>", "write the changed files into a new folder instead").conflicts(["branch", "pr"]),
    )
    .option("--no-check", "write a merged result without running the gate on it")
    .option("--env <name>", "forward a further variable to the gate (repeatable)", repeated)
    .option("--node <id>", "in a graph: only that node's work")
    .option("--unfinished", "take the work of a run that is not DONE")
    .addOption(keyOption())
    .option("-y, --yes", "agree to run someone else's gate, or to push uncommitted work, without being asked")
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (run, options) => finish(await (await import("../commands/apply.ts")).apply(run, options)));

  program
    .command("status")
    .summary("show a run's status")
    .description("Show a run's status. It exits 0 whatever that is.")
    .argument("[run]", RUN_ARGUMENT)
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (run, options) => (await import("../commands/status.ts")).status(run, options));

  withStartOptions(
    program
      .command("run")
      .summary("run a loop package")
      .description("Run a loop package. Its own worker and bounds replace the defaults, and flags take precedence.")
      .argument("<loop>", LOOP_ARGUMENT)
      .addOption(inputOption())
      .addOption(setOption())
      .option("--gate-override <command>", "a command in place of the package's gate")
      .option("--resume", "continue the run named by --run-id")
      .addOption(redactOption())
      .addOption(keepOption())
      .addOption(yesOption()),
  ).action(async (loop, options) =>
    finish(await mayDetach(options, async (flags) => (await import("../commands/run.ts")).run(loop, flags))),
  );
}
