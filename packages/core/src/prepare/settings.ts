// From what was asked for to the settings of a run, refusing what this machine or this runner cannot enforce.

import * as z from "zod";
import { Bounds, flagOf } from "../model/bounds.ts";
import type { Contract } from "../model/contract.ts";
import { askedBounds, type Caps } from "../model/default-cap.ts";
import type { Isolation, Settings } from "../model/plan.ts";
import type { BaseFiles } from "../model/protection.ts";
import type { Host, Runner } from "../plugin/contract.ts";
import { loadPricer, priceAdvice } from "../plugin/prices.ts";
import { type Built, type KindRequest, missingProgram } from "../plugin/registry.ts";
import type { AskedEgress } from "../sandbox/egress/policy.ts";
import { chooseSandbox, type Sandbox } from "../sandbox/sandbox.ts";
import { validate } from "../system/input/validate.ts";
import { redactor } from "../system/redact.ts";
import { Refusal } from "../system/refusal.ts";
import { listedUnder, refuseExcessAccess } from "./authority.ts";
import type { Engine } from "./config/engine.ts";
import {
  type AgentRequest,
  agentSettings,
  askedOfAgent,
  type CustomizedPlan,
  customizingFor,
  describeCustomizations,
  refuseUngrantedServers,
} from "./customizations.ts";
import { resolveEgress } from "./egress.ts";
import type { SettingsRequest } from "./job/job.ts";
import { VariableName } from "./package/manifest.ts";
import { registriesOf } from "./registries.ts";
import { isolationOf, requireSandbox } from "./require-sandbox.ts";

export const checkBounds = (bounds: Partial<Bounds> = {}): Partial<Bounds> =>
  validate(Bounds.partial().strict(), bounds, ([key]) => flagOf(String(key)));

/** What is asked of a loop, with what a graph may add if the loop is one of its nodes. */
export interface NodeRequest extends SettingsRequest {
  sandbox?: Sandbox;
  /** True if the whole run's cost is capped, or the cap was lifted, so that the loop needs no default one. */
  hasBudget?: boolean;
}

export interface RequestedSettings extends Caps {
  runner: KindRequest;
  isolation: Isolation | undefined;
  gateNetwork: boolean;
  egress: AskedEgress;
  plan: CustomizedPlan;
  /** The base before any worker, as in `Plan.first_base`. */
  baseFiles: BaseFiles;
  agent: AgentRequest;
  /** The hosts from which the project gets its packages, if they are known already. */
  registries?: string[];
  /** Absolute paths. */
  share: readonly string[];
  build: string[] | undefined;
  setup?: string[];
  allow?: string[];
  knownFailures: Settings["known_failures"];
  control: boolean;
  env: readonly string[];
  /** What `isolation` resolves to, if that is known already. */
  sandbox?: Sandbox;
  /** What the plan holds these settings to. */
  contract?: Contract;
  reviewers?: readonly Built<Runner>[];
  /** True if the gate and the worker are a shipped loop's own, which need no sandbox. */
  isShipped: boolean;
}

export interface Resolved {
  settings: Settings;
  runner: Runner & { fromDocumentation: boolean; has?: string[] };
  reviewers: Runner[];
  sandbox: Sandbox;
}

export async function resolveSettings(
  engine: Engine,
  requested: RequestedSettings,
  host: Omit<Host, "gate" | "env">,
): Promise<Resolved> {
  const { env, project, registry } = engine;
  const customizing = customizingFor(engine, requested.plan, requested.baseFiles, askedOfAgent(requested.agent));
  const { made: runner, spec, ...kind } = await registry.runner(requested.runner, { ...host, env, customizing });
  const { plugins, programs, fromDocumentation } = kind;
  const { contract, reviewers: built = [] } = requested;
  const reviewers = built.map(({ made }) => made);
  const missing = missingProgram([...programs, ...built.flatMap((each) => each.programs)], env);
  // Programs and variables are needed where the work is done, and each worker checks for them again.
  const isHere = engine.remote !== "submitter";
  if (missing && isHere) throw new Refusal(missing);
  refuseSecrets(engine, [spec, requested.build, requested.setup]);
  for (const each of [runner, ...reviewers]) await refuseUnkeepableCaps(engine, each, askedBounds(requested));

  const forwarded = [...new Set(validate(z.array(VariableName), requested.env, () => "--env"))];
  const unset = forwarded.find((name) => env[name] === undefined);
  if (unset && isHere) throw new Refusal(`${unset} is to be forwarded, but it is not set. Export it first.`);

  const isolation = isolationOf(engine, requested.isolation);
  const sandbox = requested.sandbox ?? chooseSandbox(isolation, project.cacheDir, env);
  const settings: Settings = {
    runner: { spec, label: runner.label, plugins, demonstration: runner.demonstration ?? false },
    bounds: requested.bounds,
    default_cap: requested.default_cap,
    isolation,
    sandbox: sandbox.name,
    gate_network: requested.gateNetwork,
    egress: await resolveEgress(
      listedUnder(contract, requested.egress, sandbox),
      runner,
      sandbox,
      async () => requested.registries ?? registriesOf(requested.baseFiles, env),
    ),
    env: forwarded,
    share: requested.share.length > 0 ? [...new Set(requested.share)] : undefined,
    build: requested.build,
    setup: requested.setup,
    allow: requested.allow,
    known_failures: requested.knownFailures,
    control: requested.control || undefined,
    agent: agentSettings(requested.agent, runner),
  };
  refuseUngrantedServers(engine, runner, settings);
  if (contract) refuseExcessAccess(contract, settings, sandbox);
  if (!requested.isShipped) await requireSandbox(engine, isolation, sandbox);
  const has = describeCustomizations(engine, runner, settings, customizing);
  return { settings, runner: { ...runner, fromDocumentation, has }, reviewers, sandbox };
}

/** Commands go into the ledger word for word, since a resume runs them from there. */
export function refuseSecrets({ env }: Engine, value: object | null): void {
  const text = JSON.stringify(value);
  const masked = redactor(env)(text);
  if (masked !== text)
    throw new Refusal(`a secret would be recorded in the ledger: ${masked}. Pass it in a variable, with --env NAME.`);
}

export async function refuseUnkeepableCaps(
  { config }: Engine,
  { meters, model, label }: Runner,
  bounds: Pick<Bounds, "max_tokens" | "max_cost_usd">,
): Promise<void> {
  if (meters === "nothing" && (bounds.max_tokens !== null || bounds.max_cost_usd !== null)) {
    throw new Refusal(
      `${label} does not report what it spends, so a cap on tokens or cost could not be kept. Bound it by laps and time.`,
    );
  }
  if (meters !== "tokens" || bounds.max_cost_usd === null) return;
  if (model === undefined)
    throw new Refusal(`${label} reports no cost, so a cost cap needs a model to price by. Name one with --model.`);
  const price = (await loadPricer(config.prices))({ model, input: 1, output: 1 });
  if (price === undefined)
    throw new Refusal(`the price of ${model} is unknown, so a cost cap could not be kept. ${priceAdvice(model)}`);
}
