// A fleet's folder. It holds only which runs belong to it, and their budget: all else is in those runs' ledgers.
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { type Run, readRun, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import { Allowance, FORMAT } from "@bounded-loops/core/internal/model";
import { checkBounds, type SettingsRequest, type UntilRequest } from "@bounded-loops/core/internal/prepare";
import { runDirOf, type TaskOptions } from "@bounded-loops/core/internal/runs";
import { entriesOf, type Project, suggest, validate, writeAtomically } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { RepositorySource } from "./list.ts";
import type { FleetBudget } from "./schedule.ts";

const DEFAULT_JOBS = 4;
const Jobs = z.int().min(1).max(256);

const GatesOrTask = z.union([z.object({ gates: z.array(z.unknown()) }), z.object({ task: z.string() })]);

/** What was asked for. Preparing a run checks each part of it, as it did when the fleet was first shown. */
const Loop = z.object({
  request: z.custom<UntilRequest | TaskOptions>((value) => GatesOrTask.safeParse(value).success),
  terms: z.custom<SettingsRequest & { redact?: boolean }>((value) => z.object({}).safeParse(value).success),
});
export type Loop = z.infer<typeof Loop>;

export const FleetPlan = z.object({
  format: z.literal(FORMAT),
  id: z.string(),
  budget: z.object({ jobs: Jobs, ceiling: Allowance, each: Allowance, has_default_cap: z.boolean().optional() }),
  /** Set if it runs on Temporal. */
  workflow: z.string().optional(),
  /** Kept for as long as any repository is pending. */
  loop: Loop.optional(),
  /** Each has a run, or the reason why it could not have one, or else is `pending`: still to be prepared from there. */
  repositories: z.array(
    z.object({
      name: z.string(),
      source: z.string(),
      run: z.string().optional(),
      refused: z.string().optional(),
      pending: RepositorySource.optional(),
    }),
  ),
});
export type FleetPlan = z.infer<typeof FleetPlan>;

export interface BudgetRequest {
  jobs?: number;
  maxTokens?: number;
  maxCostUsd?: number | "none";
}

export function resolveBudget(
  past: Partial<FleetBudget> & Pick<FleetBudget, "each">,
  asked: BudgetRequest,
): FleetBudget {
  const { max_tokens, max_cost_usd } = checkBounds({
    max_tokens: asked.maxTokens,
    max_cost_usd: asked.maxCostUsd === "none" ? null : asked.maxCostUsd,
  });
  const dropsDefault = past.has_default_cap && max_cost_usd !== undefined;
  return {
    jobs: validate(Jobs, asked.jobs ?? past.jobs ?? DEFAULT_JOBS, () => "--jobs"),
    ceiling: {
      tokens: max_tokens ?? past.ceiling?.tokens ?? null,
      cost_usd: max_cost_usd === undefined ? (past.ceiling?.cost_usd ?? null) : max_cost_usd,
    },
    each: dropsDefault ? { ...past.each, cost_usd: null } : past.each,
    has_default_cap: dropsDefault ? undefined : past.has_default_cap,
  };
}

/** A fleet's clones and patches. Test runners pass over any path that has .git in it, so these are not in the records. */
export const filesDir = ({ dir }: Project, id = ""): string => path.join(dir, "fleets", id);

/** Its plan, lock and inbox. Version 0.1 kept those among its files. */
export const fleetDir = (project: Project, id: string): string =>
  existsSync(path.join(filesDir(project, id), "fleet.json"))
    ? filesDir(project, id)
    : path.join(project.recordsDir, "fleets", id);
const planFile = (project: Project, id: string) => path.join(fleetDir(project, id), "fleet.json");

export const makeFilesDir = (project: Project): void =>
  writeAtomically(path.join(filesDir(project), ".gitignore"), "*\n");

export const saveFleet = (project: Project, plan: FleetPlan): void =>
  writeAtomically(planFile(project, plan.id), `${JSON.stringify(plan, null, 2)}\n`);

/** Finds a fleet by its id. Without one, it is the latest. */
export function findFleet(project: Project, given: string | undefined): FleetPlan {
  const writtenMs = (id: string) => statSync(planFile(project, id)).mtimeMs;
  const ids = [
    ...new Set(
      [path.join(project.recordsDir, "fleets"), filesDir(project)].flatMap(entriesOf).map((dir) => path.basename(dir)),
    ),
  ]
    .filter((id) => existsSync(planFile(project, id)))
    .sort((a, b) => writtenMs(b) - writtenMs(a));
  const id = given ?? ids[0];
  if (id === undefined) throw new Refusal(`there are no fleets in ${project.root} yet`);
  if (!ids.includes(id)) throw new Refusal(`there is no fleet ${id}. ${suggest(id, ids)}`);
  const file = planFile(project, id);
  return validate(FleetPlan, JSON.parse(readFileSync(file, "utf8")), (keys) => `${file}: ${keys.join(".")}`);
}

export const runDirsOf = (project: Project, { repositories }: FleetPlan): string[] =>
  repositories.flatMap(({ run }) => (run === undefined ? [] : runDirOf(project, run)));

/** What a fleet has left follows from what each of its runs has spent, so none may be missing. */
export function readMember(dir: string): Run {
  if (!existsSync(dir))
    throw new Refusal(
      `run ${path.basename(dir)} was removed, so what its fleet has spent is unknown. Start a new fleet.`,
    );
  return refuseIfBroken(readRun(dir));
}
