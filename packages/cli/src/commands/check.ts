import { Refusal } from "@bounded-loops/core";
import { tryJob } from "@bounded-loops/core/internal/engine";
import { describeAt, showCount, showMoney, showTotal, someOf } from "@bounded-loops/core/internal/model";
import { notesOnInputs, packageJob, readLoopPackage } from "@bounded-loops/core/internal/prepare";
import { overlaid } from "@bounded-loops/core/internal/workspace";
import { findLoop } from "../catalog.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { engineFor } from "../plugins.ts";
import { type GateFlags, trialRequestFrom } from "../run-flags.ts";
import { logStream, oneLine, printNote, printResult, printTo, styled } from "../terminal/print.ts";
import { detailOf, withInputNames } from "../terminal/result.ts";

export async function check(
  loop: string,
  flags: GateFlags & { input?: Record<string, string>; set?: Record<string, string> },
): Promise<ExitCode> {
  const engine = await engineFor(flags);
  const job = packageJob(engine, readLoopPackage(findLoop(engine.project, loop)), {
    inputs: flags.input,
    set: flags.set,
  });
  for (const note of notesOnInputs(job)) printNote(note);
  const request = { ...trialRequestFrom(flags), isPackageOnly: true, onNote: printNote };
  const {
    verdict,
    review,
    examinations = [],
    spent,
  } = await tryJob(engine, job, request, async (trial) => ({
    ...(await trial.judge(trial.workspace.base)),
    spent: trial.workspace.plan.reviewers && trial.spent(),
  }));
  const named = withInputNames(verdict, job);
  const isPass = named.status === "pass";
  // Exit 0 would let a script act on a model's opinion.
  const unverified = examinations.filter((each) => each.unverified).map(describeAt);
  const needsPerson = unverified.length > 0 || (review !== undefined && (isPass || review.doubt !== undefined));
  const mark = needsPerson
    ? styled("yellow", "✗ [PAUSE] ")
    : styled(isPass ? "green" : "red", `${isPass ? "✓" : "✗"} [${named.status.toUpperCase()}] `);
  const document = {
    subcommand: "check",
    loop: job.name,
    ...named,
    review,
    spent,
    needs_person: review || needsPerson ? needsPerson : undefined,
  };
  printResult(flags, document, () => [
    ...(isPass ? [] : detailOf(verdict, job)),
    [mark, oneLine(named.summary)],
    ...(needsPerson
      ? [`A person has to decide: ${oneLine(review?.doubt ?? (unverified.join("; ") || "it was judged by a model"))}`]
      : []),
    ...(spent
      ? [`Used: tokens ${showTotal(spent.tokens, showCount)}; cost ${showTotal(spent.cost_usd, showMoney)}`]
      : []),
  ]);
  return needsPerson ? EXIT.paused : { pass: EXIT.done, fail: EXIT.failed, error: EXIT.error }[named.status];
}

/** Shows a loop without its gate. The package's wreck/ folder is a plausible but wrong attempt. */
export async function wreck(loop: string, options: GateFlags): Promise<ExitCode> {
  const engine = await engineFor(options);
  const job = packageJob(engine, readLoopPackage(findLoop(engine.project, loop)));
  const request = { ...trialRequestFrom(options), isPackageOnly: true };
  const { verdict } = await tryJob(engine, job, request, async ({ workspace, judge, snapshot }) => {
    const attempt = overlaid(workspace, "wreck");
    const changed = Array.from(workspace.base.diff(attempt), ({ path }) => path);
    if (changed.length === 0) throw new Refusal(`${job.name} has no wreck/ folder with an attempt in it`);
    printTo(
      logStream(options),
      styled("bold", "Without a gate"),
      `The worker changes ${someOf(changed)} and says: "Done. Everything passes."`,
      "Nothing checks, so that is the result: success, exit 0.",
      "",
    );
    return judge((await snapshot(attempt)).tree, await judge(workspace.base));
  });
  printResult(options, { subcommand: "wreck", loop: job.name, ...verdict }, () => [
    styled("bold", "The same work, with the gate"),
    ...detailOf(verdict, job, 10),
    [
      styled(verdict.status === "pass" ? "green" : "red", `[${verdict.status.toUpperCase()}] `),
      oneLine(verdict.summary),
    ],
  ]);
  // The demonstration succeeds only if the gate rejects the attempt.
  return { fail: EXIT.done, pass: EXIT.failed, error: EXIT.error }[verdict.status];
}
