// Carries out the steps that the lap rule decides on. Each records what happened, and decides nothing.

import { setTimeout as sleep } from "node:timers/promises";
import { keepText, readText } from "../ledger/blobs.ts";
import { isNarrowedEnough } from "../model/assess.ts";
import type { Judgement } from "../model/judgement.ts";
import type { Step } from "../model/lap-rule.ts";
import { briefing } from "../model/text/briefing.ts";
import { mayRead } from "../prepare/authority.ts";
import { describeProtection } from "../protect/describe.ts";
import { withDeadline } from "../system/process/deadline.ts";
import type { Directory } from "../workspace/directory.ts";
import { fail } from "./check/check.ts";
import { digestsOf, recordJudgement, restoreJudgement } from "./judge/record-judgement.ts";
import type { JudgeRequest } from "./judge/request.ts";
import { failedInRun } from "./judge/test-edits.ts";
import { checkDependencyChanges } from "./judge/uninstalled.ts";
import { reviewed } from "./review/review.ts";
import type { Session } from "./session.ts";
import { readSources } from "./sources.ts";
import { releaseEdits } from "./turn/release.ts";
import { layOutWorkTree, recoverLap, takeSnapshot } from "./turn/work-tree.ts";
import { takeTurn } from "./worker-turn.ts";

export type Action = Exclude<Step, { do: "end" }>;

/** What every turn of a session starts from. */
interface TurnStart {
  directory: Directory;
  setup: Directory | undefined;
  task: string;
  memory: string;
  protectedFiles: string[];
  instructions: string[];
}

const INSTRUCTIONS = ["AGENTS.md", "CLAUDE.md"];
const OUT_OF_TIME = "the time bound was reached";

export function performer(session: Session): (step: Action) => Promise<void> {
  const { ledger, log, workspace, judge, reviewSetup, clean, signal: stopped } = session;
  const { state, dir } = ledger;
  let rejudged: Judgement | undefined;
  let turnStart: TurnStart | undefined;

  /** A record of 0.1.0 does not list lap 0's tests, and spells their names otherwise, so its base is judged again. */
  async function lapZero(signal: AbortSignal): Promise<Judgement | undefined> {
    const { baseline } = state;
    const isOld =
      baseline?.failing === undefined && baseline?.verdict.counts?.some(({ failed, partial }) => failed || partial);
    if (!isOld || baseline?.verdict.status !== "fail") return baseline && restoreJudgement(dir, baseline);
    const again = rejudged ?? (await judge.judge({ tree: workspace.base, lap: 0, baseline: undefined, signal }));
    if (signal.aborted || again.verdict.status !== "fail") return restoreJudgement(dir, baseline);
    rejudged = again;
    return again;
  }

  async function judgeLap(lap: number, signal: AbortSignal) {
    const { plan, baseline } = state;
    const tree = lap === 0 ? plan.base : state.tree;
    const beganMs = ledger.now().clockMs;
    const previous = state.laps.findLast(({ judgement }) => judgement)?.judgement ?? baseline;
    const given: JudgeRequest = {
      tree: workspace.tree(tree),
      lap,
      baseline: await lapZero(signal),
      previous: previous && restoreJudgement(dir, previous),
      acceptsNarrowed: (judgement) => isNarrowedEnough(state, { ...digestsOf(judgement), narrowed: true }),
      examines: true,
      signal,
    };
    const checking = { workspace, gate: reviewSetup.gate.made, settings: state.settings };
    const isIdle = plan.task_kind && lap > 0 && (tree === plan.base || tree === plan.start);
    const exact = isIdle
      ? { verdict: fail("unchanged", "nothing has changed, so the task is not done"), tests: baseline?.tests }
      : await checkDependencyChanges(await judge.judge(given), checking, given.tree);
    const judgement = await reviewed(reviewSetup, exact, given);
    // A gate that was cut short has judged nothing, and runs again when the lap rule next allows it.
    if (signal.aborted || "deferred" in judgement) return;
    const duration_ms = ledger.now().clockMs - beganMs;
    ledger.append({ type: "lap.judged", lap, tree, ...recordJudgement(dir, judgement, clean), duration_ms });
    log.note(lap, `${judgement.verdict.status}: ${judgement.verdict.summary}`);
  }

  async function readSourcesStep(signal: AbortSignal) {
    const readings = await readSources(session, signal);
    if (!signal.aborted) ledger.append({ type: "sources.read", readings });
  }

  async function prepare(lap: number, signal: AbortSignal) {
    const { plan, base, baseFiles } = workspace;
    const installed = await judge.installer.install(base, lap, signal);
    if (signal.aborted) return;
    if ("status" in installed) throw new Error(installed.summary);
    turnStart = {
      directory: await layOutWorkTree(workspace, state.tree, installed),
      setup: installed.setup,
      task: readText(dir, plan.task),
      memory: readText(dir, plan.memory),
      protectedFiles: describeProtection(plan.protection, baseFiles, plan.repository?.subfolder),
      instructions: session.runner.made.customizations
        ? []
        : INSTRUCTIONS.filter((name) => baseFiles.version(name) && mayRead(plan)(name)),
    };
  }

  async function workLap(lap: number, withinMs: number, signal: AbortSignal) {
    // Creating the work tree takes time, so the lap rule is asked again before a turn starts.
    if (!turnStart) return prepare(lap, signal);
    const brief = briefing(state, { ...turnStart, lap, withinMs });
    const prompt = `## Task\n\n${turnStart.task.trimEnd()}\n\n${brief}`;
    ledger.append({
      type: "lap.started",
      lap,
      briefing: keepText(dir, brief),
      prompt_bytes: Buffer.byteLength(prompt),
    });
    const { turn, spend, output, summary } = await takeTurn(session, { ...turnStart, lap, prompt, signal });
    const problem = turn.outcome === "finished" ? turn.warning : `${turn.outcome}: ${turn.reason}`;
    if (problem) log.note(lap, problem);
    try {
      const snapshot = await takeSnapshot(workspace, turnStart.directory, state.tree, failedInRun(ledger, workspace));
      ledger.append({
        type: "lap.worked",
        lap,
        turn,
        spend,
        output: output ? keepText(dir, output) : undefined,
        summary,
        ...snapshot,
      });
    } catch (error) {
      // The edits stay in the work tree for a resume, but the spend would be lost unless it is recorded now.
      ledger.append({ type: "lap.spent", lap, spend });
      throw error;
    }
  }

  return (step) => {
    switch (step.do) {
      case "judge":
        return withDeadline(stopped, step.withinMs, OUT_OF_TIME, (signal) => judgeLap(step.lap, signal));
      case "work":
        return withDeadline(stopped, step.withinMs, OUT_OF_TIME, (signal) => workLap(step.lap, step.withinMs, signal));
      case "read":
        return withDeadline(stopped, step.withinMs, OUT_OF_TIME, readSourcesStep);
      case "recover":
        return recoverLap(ledger, workspace, step.lap, failedInRun(ledger, workspace));
      case "release":
        return releaseEdits(ledger, workspace, failedInRun(ledger, workspace));
      case "wait":
        // In short intervals, because a timer does not count the time that a laptop sleeps.
        return sleep(Math.min(step.forMs, 10_000), undefined, { signal: stopped }).catch(() => {});
    }
  };
}
