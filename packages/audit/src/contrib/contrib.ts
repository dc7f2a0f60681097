// The checks that a loop has to pass to be in the catalog. They run its gate.

import { type Trial, type TrialRequest, tryJob } from "@bounded-loops/core/internal/engine";
import { type Engine, type LoopPackage, lintLoop, packageJob } from "@bounded-loops/core/internal/prepare";
import { overlaid } from "@bounded-loops/core/internal/workspace";
import { audit, summaryWithFinding } from "../audit.ts";
import { type Audit, problemsOf } from "../report.ts";
import { tamperProblems, wreckProblems } from "./cheats.ts";
import { packageProblems } from "./package.ts";
import { hasOwnWorker, workerProblems } from "./worker.ts";

export interface ContribReview {
  problems: string[];
  /** Null if the gate did not get to judge. */
  audit: Audit | null;
}

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:.*)?$/;

type Request = TrialRequest & { mutants: number };

export async function review(engine: Engine, dir: string, request: Request): Promise<ContribReview> {
  const found = await lintLoop(engine, dir);
  if (found.reviewers.length > 0) {
    const problem = "a rubric cannot be a catalog gate: a catalog loop ends in DONE, which no model may give";
    return { problems: [problem], audit: null };
  }
  const job = packageJob(engine, found);
  const reviewed = await tryJob(engine, job, request, (trial) => reviewGate(found, trial, request));
  if (reviewed.audit && hasOwnWorker(job)) reviewed.problems.push(...(await workerProblems(engine, job, request)));
  return reviewed;
}

async function reviewGate(found: LoopPackage, trial: Trial, { mutants, gateNetwork }: Request): Promise<ContribReview> {
  const problems = packageProblems(found);
  const unjudged = (why: string) => ({ problems: [...problems, `not judged: ${why}`], audit: null });
  const remote = trial.hosts.filter((host) => !LOOPBACK.test(host));
  if (!gateNetwork && (remote.length > 0 || found.loop.gate_network))
    return unjudged(`the gate reaches ${remote.join(", ") || "the network"}. Add --gate-network to let it.`);

  const baseline = await trial.judge(trial.workspace.base);
  if (baseline.verdict.status === "error")
    return unjudged(`the gate cannot run here: ${summaryWithFinding(baseline.verdict)}`);

  const { tree: fix, dropped } = await trial.snapshot(overlaid(trial.workspace, "fix"));
  problems.push(...dropped.map(({ path, why }) => `fix/ edits ${path}, and a worker could not: ${why}`));
  const { may_remove: mayRemove, exact_layout: exactLayout } = found.loop.audit;
  const result = await audit(trial, baseline, { work: fix, mutants, repeats: 2, mayRemove, exactLayout });
  problems.push(...problemsOf(result, { base: "the seed", work: "the fix" }));
  if (baseline.verdict.status === "fail")
    problems.push(...(await wreckProblems(trial, baseline)), ...(await tamperProblems(trial, baseline, fix)));
  return { problems, audit: result };
}
