// From a recorded loop to all that it needs to resume. Nothing is written.

import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { widening } from "../model/authority.ts";
import { changeCaps } from "../model/default-cap.ts";
import type { FileTree } from "../model/file-tree.ts";
import { amendedPlan } from "../model/fold.ts";
import type { Plan, Settings, WorkerSettings } from "../model/plan.ts";
import type { RunState } from "../model/state.ts";
import { showPlugin } from "../plugin/load.ts";
import type { KindRequest } from "../plugin/registry.ts";
import { CommandLine } from "../system/command-line.ts";
import { isWithin } from "../system/disk.ts";
import { validate } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import type { Store } from "../workspace/git/store.ts";
import { withScratch } from "../workspace/scratch.ts";
import { firstBase, recordedBase, unpackPackage } from "../workspace/tree/recorded.ts";
import { buildOf, sharesOf } from "./access.ts";
import { egressUnder } from "./authority.ts";
import { chooseRunner } from "./choose-runner.ts";
import type { Engine } from "./config/engine.ts";
import { askedOfAgent } from "./customizations.ts";
import { fromTopOf } from "./job/until.ts";
import { knownFailuresOf } from "./known-failures.ts";
import { buildGate, buildReviewers, recordedRequest } from "./parts.ts";
import { type Preview, preview } from "./preview.ts";
import { checkBounds, type NodeRequest } from "./settings.ts";
import { chooseFallbacks, type ResolvedWorkers, resolveWorkers } from "./workers.ts";

/** Resolves a recorded loop's settings for another session, alone or in a graph. */
export function resolveResume(
  engine: Engine,
  store: Store,
  { plan, settings }: Pick<RunState, "plan" | "settings">,
  request: NodeRequest & { setup?: string; allow?: readonly string[] },
): Promise<ResolvedWorkers & { preview: Preview; base: FileTree }> {
  return withScratch(engine.project, async (scratch) => {
    const packageDir = await unpackPackage(store, plan, scratch);
    const reviewers = await buildReviewers(engine, plan, packageDir);
    const base = store.readTree(plan.base);
    const baseFiles = recordedBase(store, plan, base);
    const runner = chooseRunner(
      engine,
      { ...recordedRequest(settings.runner.spec, "runner"), isRecorded: true },
      request,
    );
    /** The egress of a worker that takes the place of `before`. A network that was open stays so for the kind that had it. */
    function egressAfter(before: WorkerSettings, { spec }: KindRequest) {
      const own = before.egress && {
        posture: before.egress.registries ? undefined : ("allowlist" as const),
        allowlist: before.egress.listed,
      };
      const egress = egressUnder(engine, plan.contract, request, own);
      const isUnasked = egress.posture === undefined && egress.listed.length === 0;
      const staysOpen = !before.egress && spec.kind === before.runner.spec.kind;
      return staysOpen && isUnasked ? { ...egress, posture: "open" as const } : egress;
    }
    const caps = request.hasBudget && settings.default_cap ? changeCaps(settings, { max_cost_usd: null }) : settings;
    const build = buildOf(request) ?? settings.build;
    const setup = request.setup === undefined ? settings.setup : validate(CommandLine, request.setup, () => "--setup");
    if (request.setup !== undefined && plan.contract && plan.contract.authority.network !== "open")
      throw new Refusal("a setup command has the network, which this loop's contract does not allow");
    const isReplayed = settings.runner.demonstration && isDeepStrictEqual(runner.spec, settings.runner.spec);
    const isFromCatalog = Boolean(plan.package && engine.isShipped?.(plan.package.digest));
    const requested = {
      runner,
      ...changeCaps(caps, checkBounds(request.bounds)),
      // The record does not say whose gate it has, so only a run that had no sandbox goes on without one.
      isShipped: settings.sandbox === "none" && isFromCatalog && isReplayed && !build && !setup,
      isolation: request.isolation ?? settings.isolation,
      sandbox: request.sandbox,
      gateNetwork: request.gateNetwork ?? settings.gate_network,
      egress: egressAfter(settings, runner),
      plan,
      baseFiles: firstBase(store, plan, baseFiles),
      agent: { ...request, agentDefaults: settings.agent },
      registries: settings.egress?.registries,
      share: [...(settings.share ?? []), ...sharesOf(engine, request)],
      build,
      setup,
      allow: releasedBy(engine, plan, settings, request.allow),
      knownFailures: knownFailuresOf(request, settings.known_failures),
      control: Boolean(settings.control) && request.control !== false,
      contract: plan.contract,
      reviewers,
      env: [...settings.env, ...(request.env ?? [])],
    };
    const fallbacks = request.fallbacks
      ? chooseFallbacks(engine, runner, request).map((each) => ({
          ...each,
          egress: egressAfter(settings, each.runner),
        }))
      : (settings.fallbacks ?? []).map((before) => {
          const own = recordedRequest(before.runner.spec, "fallback");
          const agent = { agentDefaults: askedOfAgent({ ...request, agentDefaults: before.agent }) };
          const registries = before.egress?.registries;
          return { name: before.runner.label, runner: own, egress: egressAfter(before, own), agent, registries };
        });
    const others = { fallbacks, race: request.race ?? settings.race };
    const resolved = await resolveWorkers(engine, requested, others, {
      packageDir,
      inputs: plan.package?.inputs ?? {},
    });
    const wider = plan.contract && widening(settings, resolved.settings);
    if (wider)
      throw new Refusal(`this would ${wider}, and a resume never widens a contract's authority. Start a new run.`);
    const { made: gate, plugins } = await buildGate(engine, plan, packageDir);
    refuseChangedGatePlugin(engine, plan, plugins);
    return {
      ...resolved,
      base,
      preview: preview(
        engine,
        { plan: amendedPlan(plan, resolved.settings), gate, reviewers, baseFiles, packageDir: plan.package?.dir },
        resolved,
      ),
    };
  });
}

/** The receipt names the gate's plugins as they were at the start, so no other version may finish the run. */
function refuseChangedGatePlugin({ named }: Engine, plan: Plan, plugins: string[]): void {
  const installed = Array.from(named.values(), showPlugin);
  const other = plugins.find((plugin) => installed.includes(plugin) && !plan.gate.plugins.includes(plugin));
  if (!other) return;
  throw new Refusal(
    `this run's gate came from ${plan.gate.plugins.join(", ")}, but ${other} is installed now. Install what it began with, or start a new run.`,
  );
}

/** The globs that resumes have released, as they read from the top of the tree. */
function releasedBy({ project, cwd }: Engine, plan: Plan, { allow }: Settings, typed: readonly string[] = []) {
  if (typed.length === 0) return allow;
  if (plan.contract)
    throw new Refusal("a resume never widens a contract's authority, so it takes no --allow. Start a new run.");
  const root = path.resolve(project.root, plan.repository?.root ?? "");
  const here = plan.repository && isWithin(root, cwd) ? path.relative(root, cwd) : "";
  const fromTop = (glob: string) => {
    if (isWithin(root, glob)) return `/${path.relative(root, glob)}`;
    return glob.startsWith("/") ? glob : fromTopOf(here, glob);
  };
  return [...new Set([...(allow ?? []), ...typed.map(fromTop)])];
}
