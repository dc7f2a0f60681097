// Makes the gate and the runners of a recorded plan again.

import { type Plan, type Settings, type Spec, workersOf } from "../model/plan.ts";
import type { BaseFiles } from "../model/protection.ts";
import type { Runner } from "../plugin/contract.ts";
import { loadPricer, type Pricer } from "../plugin/prices.ts";
import type { Built, KindRequest } from "../plugin/registry.ts";
import { showPath } from "../system/input/validate.ts";
import type { Engine } from "./config/engine.ts";
import { customizingFor } from "./customizations.ts";

export const recordedRequest = (spec: Spec, part: string): KindRequest => ({
  spec,
  where: (keys: readonly PropertyKey[]) => `the run's ${showPath([part, ...keys])}`,
});
const hostFor = ({ env }: Engine, plan: Plan, packageDir?: string) => ({
  env,
  packageDir,
  inputs: plan.package?.inputs ?? {},
});

export const buildGate = (engine: Engine, plan: Plan, packageDir?: string) =>
  engine.registry.gate(recordedRequest(plan.gate.spec, "gate"), hostFor(engine, plan, packageDir));

/** `base` is the one before any worker's edits. */
export const buildWorkers = (engine: Engine, plan: Plan, settings: Settings, base: BaseFiles, packageDir?: string) =>
  Promise.all(
    workersOf(settings).map(({ runner, agent }) =>
      engine.registry.runner(recordedRequest(runner.spec, "runner"), {
        ...hostFor(engine, plan, packageDir),
        customizing: customizingFor(engine, plan, base, agent),
      }),
    ),
  );

export const buildReviewers = (engine: Engine, plan: Plan, packageDir?: string) =>
  Promise.all(
    (plan.reviewers ?? []).map(({ spec }) =>
      engine.registry.runner(recordedRequest(spec, "reviewer"), hostFor(engine, plan, packageDir)),
    ),
  );

/** The price list is large, so it is loaded only for runners that report their tokens call by call. */
export async function pricerFor({ config }: Engine, runners: readonly Built<Runner>[]): Promise<Pricer | undefined> {
  const isNeeded = runners.some(({ made }) => made.meters === "tokens" || made.meters === "cost");
  return isNeeded ? loadPricer(config.prices) : undefined;
}
