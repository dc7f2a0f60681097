// A fleet's folder. It holds only which runs belong to it, and their budget: all else is in those runs' ledgers.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import {
  Allowance,
  checkBounds,
  FORMAT,
  type Project,
  type Run,
  readRun,
  refuseIfBroken,
  suggest,
  validate,
  writeWhole,
} from "@bounded-loops/core/internal";
import * as z from "zod";
import type { Budget } from "./schedule.ts";

const USUAL_JOBS = 4;
const Jobs = z.int().min(1).max(256);

export const FleetPlan = z.object({
  format: z.literal(FORMAT),
  id: z.string(),
  budget: z.object({ jobs: Jobs, ceiling: Allowance, each: Allowance, has_default_cap: z.boolean().optional() }),
  /** Set if it runs on Temporal. */
  workflow: z.string().optional(),
  /** Each has a run, or else the reason why it could not have one. */
  repositories: z.array(
    z.object({ name: z.string(), source: z.string(), run: z.string().optional(), refused: z.string().optional() }),
  ),
});
export type FleetPlan = z.infer<typeof FleetPlan>;

export interface BudgetRequest {
  jobs?: number;
  maxTokens?: number;
  maxCostUsd?: number | "none";
}

export function settleBudget(past: Partial<Budget> & Pick<Budget, "each">, asked: BudgetRequest): Budget {
  const { max_tokens, max_cost_usd } = checkBounds({
    max_tokens: asked.maxTokens,
    max_cost_usd: asked.maxCostUsd === "none" ? null : asked.maxCostUsd,
  });
  const dropsDefault = past.has_default_cap && max_cost_usd !== undefined;
  return {
    jobs: validate(Jobs, asked.jobs ?? past.jobs ?? USUAL_JOBS, () => "--jobs"),
    ceiling: {
      tokens: max_tokens ?? past.ceiling?.tokens ?? null,
      cost_usd: max_cost_usd === undefined ? (past.ceiling?.cost_usd ?? null) : max_cost_usd,
    },
    each: dropsDefault ? { ...past.each, cost_usd: null } : past.each,
    has_default_cap: dropsDefault ? undefined : past.has_default_cap,
  };
}

const fleetsDir = ({ dir }: Project) => path.join(dir, "fleets");
export const fleetDir = (project: Project, id: string): string => path.join(fleetsDir(project), id);
const planFile = (project: Project, id: string) => path.join(fleetDir(project, id), "fleet.json");

export const makeFleetsDir = (project: Project): void => writeWhole(path.join(fleetsDir(project), ".gitignore"), "*\n");

export const saveFleet = (project: Project, plan: FleetPlan): void =>
  writeWhole(planFile(project, plan.id), `${JSON.stringify(plan, null, 2)}\n`);

/** Finds a fleet by its id. Without one, it is the latest. */
export function findFleet(project: Project, given: string | undefined): FleetPlan {
  const writtenMs = (id: string) => statSync(planFile(project, id)).mtimeMs;
  const ids = (existsSync(fleetsDir(project)) ? readdirSync(fleetsDir(project)) : [])
    .filter((id) => existsSync(planFile(project, id)))
    .sort((a, b) => writtenMs(b) - writtenMs(a));
  const id = given ?? ids[0];
  if (id === undefined) throw new Refusal(`there are no fleets in ${project.root} yet`);
  if (!ids.includes(id)) throw new Refusal(`there is no fleet ${id}. ${suggest(id, ids)}`);
  const file = planFile(project, id);
  return validate(FleetPlan, JSON.parse(readFileSync(file, "utf8")), (keys) => `${file}: ${keys.join(".")}`);
}

export const runDirsOf = ({ runsDir }: Project, { repositories }: FleetPlan): string[] =>
  repositories.flatMap(({ run }) => (run === undefined ? [] : path.join(runsDir, run)));

/** What a fleet has left follows from what each of its runs has spent, so none may be missing. */
export function readMember(dir: string): Run {
  if (!existsSync(dir))
    throw new Refusal(
      `run ${path.basename(dir)} was removed, so what its fleet has spent is unknown. Start a new fleet.`,
    );
  return refuseIfBroken(readRun(dir));
}
