import { statSync } from "node:fs";
import { isLocked } from "../../ledger/lock.ts";
import { type AnyRun, ledgerFile, type Run } from "../../ledger/read.ts";
import type { Bounds } from "../../model/bounds.ts";
import type { Dropped, Ending, Examination, Proof, Proposal, TestSummary } from "../../model/events.ts";
import { type Improvement, improvementOf } from "../../model/improvement.ts";
import { type Total, totalOf } from "../../model/spend.ts";
import { lapsUsed, lastJudgement, latestTests, type RunState } from "../../model/state.ts";
import { spendByWorker, type WorkerSpend } from "../../model/text/workers.ts";
import { isRemote } from "../remote/link.ts";
import { type Application, appliedOf } from "./applied.ts";

/** A run in brief. This is what `--json` prints. */
export interface RunSummary {
  /** Beside the endings: RUNNING; INTERRUPTED, when its process died; and BROKEN, when its ledger was altered. */
  status: Ending["status"] | "RUNNING" | "INTERRUPTED" | "BROKEN";
  reason: string;
  cause: Ending["cause"] | null;
  /** Worker turns started, over all resumes and all candidates. */
  laps: number;
  run_id: string;
  name: string;
  /** The first line of the task, if the user named one. */
  task?: string;
  ledger_path: string;
  ledger_head: string;
  started_at: string;
  updated_at: string;
  base_tree: string;
  result_tree: string;
  /** The lap that the result is of, if later ones were put back. */
  result_lap?: number;
  /** Of `bl improve`: the number before and after, and by lap. */
  improvement?: Improvement;
  spent: { seconds: number; tokens: Total; cost_usd: Total };
  /** The spend of each worker, if the run has had a fallback or a race. */
  workers?: WorkerSpend[];
  /** In a race: the candidate whose work the result is. */
  candidate?: number;
  bounds: Bounds;
  /** The large files that the result adds, if there are any. */
  large_files?: { path: string; bytes: number }[];
  /** How the latest lap's tests compare with lap 0's, where the gate names them. */
  tests?: TestSummary;
  /** Of a task: the tests that need its change, and the optional checks that failed at lap 0. */
  proof?: Proof;
  checks_set_aside?: string[];
  /** The worker's closing message, which nothing has checked. */
  summary?: string;
  /** The changes to old tests, and the doubts about the pass, that only a person can accept. */
  proposals?: Proposal[];
  doubts?: Examination[];
  /** The worker's edits that the result lacks. */
  left_out?: Dropped[];
  /** Where this result has been applied, oldest first. */
  applied?: Application[];
  /** True if any of its work was replayed from a recording. */
  demonstration: boolean;
}

/** A run that ends just after it was read has released its lock too, and must not be taken for one that died. */
const hasGrown = ({ dir, chain }: AnyRun): boolean =>
  chain.status === "intact" && (statSync(ledgerFile(dir), { throwIfNoEntry: false })?.size ?? 0) > chain.bytes;

/** A run's status. `doing` is the reason to give while it is live. */
export function statusOf(run: AnyRun, doing: string): Pick<RunSummary, "status" | "reason" | "cause"> {
  const { dir, state, chain } = run;
  if (chain.status === "broken")
    return { status: "BROKEN", reason: `the ledger was altered: ${chain.problem}`, cause: null };
  if (state.ending) return state.ending;
  if (isLocked(dir) || isRemote(dir) || hasGrown(run)) return { status: "RUNNING", reason: doing, cause: null };
  return { status: "INTERRUPTED", reason: "its process ended before the run did", cause: null };
}

export type TestEvidence = Pick<
  RunSummary,
  "improvement" | "tests" | "proof" | "checks_set_aside" | "summary" | "proposals" | "doubts" | "left_out"
>;

export const testEvidenceOf = (state: RunState): TestEvidence => ({
  improvement: improvementOf(state),
  tests: latestTests(state),
  proof: lastJudgement(state)?.proof,
  checks_set_aside: state.baseline?.verdict.set_aside,
  summary: state.summary,
  proposals: lastJudgement(state)?.proposals,
  doubts: state.doubts?.all,
  left_out: state.leftOut.size > 0 ? Array.from(state.leftOut, ([path, why]) => ({ path, why })) : undefined,
});

export function summarize(run: Run): RunSummary {
  const { dir, state, chain } = run;
  return {
    ...statusOf(run, `lap ${lapsUsed(state)}`),
    laps: lapsUsed(state),
    run_id: state.id,
    name: state.plan.name,
    task: state.plan.title,
    ledger_path: ledgerFile(dir),
    ledger_head: chain.head,
    started_at: state.startedAt,
    updated_at: state.updatedAt,
    base_tree: state.plan.base,
    result_tree: state.tree,
    result_lap: state.laps.at(-1)?.revertedTo,
    spent: { seconds: state.clockMs / 1000, tokens: totalOf(state, "tokens"), cost_usd: totalOf(state, "cost_usd") },
    workers: spendByWorker(state),
    candidate: state.race?.current,
    bounds: state.settings.bounds,
    large_files: state.net.large,
    ...testEvidenceOf(state),
    applied: appliedOf(run),
    demonstration: state.settingsHistory.some(({ runner }) => runner.demonstration),
  };
}
