// From a list and a loop to a fleet's plan and its preview. Nothing is written yet.
import { existsSync } from "node:fs";
import { Refusal } from "@bounded-loops/core";
import { FORMAT } from "@bounded-loops/core/internal/model";
import {
  checkBounds,
  type Engine,
  type Preview,
  type SettingsRequest,
  withOptionalFailures,
} from "@bounded-loops/core/internal/prepare";
import { newRunLocation } from "@bounded-loops/core/internal/runs";
import { explain } from "@bounded-loops/core/internal/system";
import { withScratch } from "@bounded-loops/core/internal/workspace";
import { type ListedRepository, showRepository } from "./list.ts";
import { type BudgetRequest, type FleetPlan, fleetDir, type Loop, resolveBudget } from "./plan.ts";
import { prepareMember } from "./record.ts";

const ID_CHARS = 64;
/** How many repositories are tried for a preview, before the fault is taken to be the loop's. */
const MAX_TRIED = 3;

export interface FleetRequest extends BudgetRequest {
  id?: string;
  loop: Loop["request"];
  settings: SettingsRequest & { redact?: boolean };
}

export interface PreparedFleet {
  plan: FleetPlan;
  /** What one repository's run would be. The others differ in what is protected and shared, and in the checks that a task finds. */
  sample: { name: string; preview: Preview };
}

export async function prepareFleet(
  engine: Engine,
  listed: ListedRepository[],
  request: FleetRequest,
): Promise<PreparedFleet> {
  const { project } = engine;
  const { id } = newRunLocation(project, request.id);
  if (id.length > ID_CHARS) throw new Refusal(`a fleet's id is up to ${ID_CHARS} characters long`);
  if (existsSync(fleetDir(project, id)))
    throw new Refusal(`fleet ${id} exists already. Resume it (bl fleet --resume ${id}), or choose another id.`);
  const { max_tokens = null, max_cost_usd } = checkBounds(request.settings.bounds);
  const asked = resolveBudget({ each: { tokens: max_tokens, cost_usd: max_cost_usd ?? null } }, request);
  const hasDefaultCap = max_cost_usd === undefined && request.maxCostUsd === undefined;
  // Under the fleet's caps, a worker that cannot keep them is refused now.
  const bounds = {
    ...request.settings.bounds,
    max_tokens: max_tokens ?? asked.ceiling.tokens,
    max_cost_usd: hasDefaultCap ? undefined : (max_cost_usd ?? asked.ceiling.cost_usd),
  };

  const loop = { request: request.loop, terms: withOptionalFailures({ ...request.settings, bounds }) };
  const repositories = listed.map(({ name, source }) => ({ name, source: showRepository(source), pending: source }));
  const plan: FleetPlan = { format: FORMAT, id, budget: asked, loop, repositories };
  const sample = await previewPending(engine, plan);
  const each = { ...asked.each, cost_usd: sample.preview.bounds.max_cost_usd };
  const budget = hasDefaultCap ? { ...asked, each, has_default_cap: true } : asked;
  return { plan: { ...plan, budget }, sample };
}

/** The preview of the first repository that is still to be prepared, and can be. */
export function previewPending(
  engine: Engine,
  { id, loop, repositories }: FleetPlan,
): Promise<PreparedFleet["sample"]> {
  const listed = repositories.flatMap(({ name, pending }) => (pending ? { name, source: pending } : []));
  return withScratch(engine.project, async (scratch) => {
    const problems: string[] = [];
    for (const each of listed.slice(0, MAX_TRIED)) {
      try {
        if (loop)
          return { name: each.name, preview: (await prepareMember(engine, { id, loop }, each, scratch)).preview };
      } catch (error) {
        problems.push(`${each.name}: ${explain(error)}`);
      }
    }
    throw new Refusal(problems[0] ?? "the list is empty");
  });
}
