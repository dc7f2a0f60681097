// A fleet's outcome: a row for each repository, and a patch for each result that passed.
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { isLocked, readRun } from "@bounded-loops/core/internal/ledger";
import type { Allowance } from "@bounded-loops/core/internal/model";
import {
  asGitSeesIt,
  diffOf,
  type RunSummary,
  refuseUnlessVerified,
  runDirOf,
  summarize,
  type TestEvidence,
  testEvidenceOf,
} from "@bounded-loops/core/internal/runs";
import { explain, type Project, writeAtomically } from "@bounded-loops/core/internal/system";
import { type FleetPlan, filesDir, fleetDir, makeFilesDir } from "./plan.ts";

type Spent = Pick<RunSummary["spent"], "tokens" | "cost_usd">;

interface Row extends Pick<RunSummary, "reason" | "laps">, TestEvidence {
  /** Absent unless its run has ended. */
  cause?: RunSummary["cause"];
  name: string;
  source: string;
  /** Besides a run's own statuses: WAITING, for its turn; and REFUSED, if no run could be created. */
  status: RunSummary["status"] | "WAITING" | "REFUSED";
  run_id: string | null;
  ledger_path: string | null;
  ledger_head: string | null;
  spent: Spent;
  patch: string | null;
}

export interface FleetOutcome {
  fleet_id: string;
  /** DONE only if every repository is. */
  status: "DONE" | "HALT" | "PAUSE" | "ERROR" | "RUNNING" | "INTERRUPTED";
  budget: Allowance;
  spent: Spent;
  repositories: Row[];
}

/** The first of these that any row has is the fleet's status. */
const PRECEDENCE: [FleetOutcome["status"], Row["status"][]][] = [
  ["RUNNING", ["RUNNING", "WAITING"]],
  ["INTERRUPTED", ["INTERRUPTED"]],
  ["ERROR", ["ERROR", "BROKEN", "REFUSED"]],
  ["HALT", ["HALT", "KILLED"]],
  ["PAUSE", ["PAUSE"]],
];

export async function outcomeOf(project: Project, plan: FleetPlan): Promise<FleetOutcome> {
  const repositories: Row[] = [];
  for (const each of plan.repositories) repositories.push(await rowOf(project, plan, each));
  const sum = (measure: keyof Spent) => ({
    amount: repositories.reduce((total, { spent }) => total + spent[measure].amount, 0),
    complete: repositories.every(({ spent }) => spent[measure].complete),
  });
  const [status = "DONE"] = PRECEDENCE.find(([, of]) => repositories.some((row) => of.includes(row.status))) ?? [];
  const spent = { tokens: sum("tokens"), cost_usd: sum("cost_usd") };
  return { fleet_id: plan.id, status, budget: plan.budget.ceiling, spent, repositories };
}

async function rowOf(project: Project, plan: FleetPlan, repository: FleetPlan["repositories"][number]): Promise<Row> {
  const { name, source, run: id, refused = "" } = repository;
  const folder = fleetDir(project, plan.id);
  const patch = path.join(filesDir(project, plan.id), "patches", `${name}.patch`);
  const without = (status: Row["status"], reason: string): Row => {
    const none = { amount: 0, complete: id === undefined };
    const about = { run_id: id ?? null, ledger_path: null, ledger_head: null, patch: null };
    return { name, source, status, reason, laps: 0, spent: { tokens: none, cost_usd: none }, ...about };
  };
  if (repository.pending) return without(isLocked(folder) ? "WAITING" : "INTERRUPTED", "it has not been prepared yet");
  if (id === undefined) return without("REFUSED", refused);
  try {
    const run = readRun(runDirOf(project, id));
    const { status, reason, cause, laps, run_id, ledger_path, ledger_head, spent } = summarize(run);
    const hasPatch = status === "DONE" && run.state.tree !== run.state.plan.base;
    if (hasPatch) refuseUnlessVerified(project, run, {});
    else rmSync(patch, { force: true });
    if (hasPatch && !existsSync(patch)) {
      makeFilesDir(project);
      writeAtomically(patch, await asGitSeesIt(project, run, (work) => buffer(diffOf(work, "patch"))));
    }
    const isWaiting = !run.state.ending && run.chain.lines === 1 && (isLocked(folder) || plan.workflow !== undefined);
    return {
      name,
      source,
      ...(isWaiting ? { status: "WAITING", reason: "it has not had its turn" } : { status, reason }),
      ...{ cause: cause ?? undefined, laps, run_id, ledger_path, ledger_head },
      ...testEvidenceOf(run.state),
      spent: { tokens: spent.tokens, cost_usd: spent.cost_usd },
      patch: hasPatch ? patch : null,
    };
  } catch (error) {
    return without("BROKEN", explain(error));
  }
}
