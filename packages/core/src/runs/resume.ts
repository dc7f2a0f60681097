import { isDeepStrictEqual } from "node:util";
import { drive } from "../engine/driver.ts";
import { Ledger } from "../ledger/ledger.ts";
import { isLocked } from "../ledger/lock.ts";
import { type Run, refuseIfBroken } from "../ledger/read.ts";
import { widening } from "../model/authority.ts";
import { changeCaps } from "../model/default-cap.ts";
import type { FileTree } from "../model/file-tree.ts";
import type { Plan } from "../model/plan.ts";
import type { RunState } from "../model/state.ts";
import { describeUse } from "../model/text/use.ts";
import { showPlugin } from "../plugin/load.ts";
import { buildOf, sharesOf } from "../prepare/access.ts";
import { egressUnder } from "../prepare/authority.ts";
import { chooseRunner } from "../prepare/choose-runner.ts";
import { type Engine, withPlugins } from "../prepare/config/engine.ts";
import type { SettingsRequest } from "../prepare/job/job.ts";
import { buildGate, buildReviewers, recorded } from "../prepare/parts.ts";
import { type Preview, preview } from "../prepare/preview.ts";
import { registriesOf } from "../prepare/registries.ts";
import { checkBounds, type NodeRequest, type Resolved, resolveSettings } from "../prepare/settings.ts";
import { CommandLine } from "../system/command-line.ts";
import { validate } from "../system/input/validate.ts";
import { cleaner } from "../system/redact.ts";
import { Refusal } from "../system/refusal.ts";
import { type Store, storeOf } from "../workspace/git/store.ts";
import { withScratch } from "../workspace/scratch.ts";
import { recordedBase, unpackPackage } from "../workspace/tree/recorded.ts";
import { checkGuidance } from "./control.ts";
import { reopen, runningNow } from "./reopen.ts";
import type { Prepared } from "./start.ts";

/** Prepares to go on with a run. What it has spent stays spent; a bound rises only if the request raises it. */
export async function prepareResume(
  base: Engine,
  run: Run,
  request: SettingsRequest & { answer?: string; setup?: string },
): Promise<Prepared> {
  const { dir, state } = refuseIfBroken(run);
  if (isLocked(dir)) throw runningNow(state.id);
  const engine = await withPlugins(base, state.plan.plugins);
  const clean = cleaner(engine.env);
  const answer = request.answer === undefined ? undefined : clean(checkGuidance(request.answer));
  const { resolved, preview, tree } = await resolveResume(engine, storeOf(run), state, request);
  return {
    preview: { ...preview, used: describeUse(state) },
    start: (options = {}) =>
      reopen(
        run,
        (past) => new Ledger(dir, past, options.onEvent),
        async (ledger, tornBytes) => {
          ledger.append({
            type: "run.resumed",
            terms: resolved.settings,
            answer,
            torn_bytes: tornBytes || undefined,
          });
          // A stop that was left for the last session is not meant for this one.
          ledger.collect(
            (message) => message.type !== "stop.requested" && ledger.append({ ...message, text: clean(message.text) }),
          );
          return drive({ engine, ledger, sandbox: resolved.sandbox, base: tree }, options);
        },
        engine,
      ),
  };
}

/** Settles a recorded loop's settings for another session, alone or in a graph. `tree` is its base. */
export function resolveResume(
  engine: Engine,
  store: Store,
  { plan, settings }: Pick<RunState, "plan" | "settings">,
  request: NodeRequest & { setup?: string },
): Promise<{ resolved: Resolved; preview: Preview; tree: FileTree }> {
  return withScratch(engine.project, async (scratch) => {
    const packageDir = await unpackPackage(store, plan, scratch);
    const reviewers = await buildReviewers(engine, plan, packageDir);
    const tree = store.readTree(plan.base);
    const baseFiles = recordedBase(store, plan, tree);
    const runner = chooseRunner(engine, recorded(settings.runner.spec, "runner"), request);
    // A network that was open stays so for the worker that had it.
    const staysOpen = !settings.egress && runner.spec.kind === settings.runner.spec.kind;
    const own = settings.egress && {
      posture: settings.egress.registries ? undefined : ("allowlist" as const),
      allowlist: settings.egress.listed,
    };
    const egress = egressUnder(engine, plan.contract, request, own);
    const isUnasked = egress.posture === undefined && egress.listed.length === 0;
    const caps = request.hasBudget && settings.default_cap ? changeCaps(settings, { max_cost_usd: null }) : settings;
    const build = buildOf(request) ?? settings.build;
    const setup = request.setup === undefined ? settings.setup : validate(CommandLine, request.setup, () => "--setup");
    if (request.setup !== undefined && plan.contract && plan.contract.authority.network !== "open")
      throw new Refusal("a setup command has the network, which this loop's contract does not allow");
    const isReplayed = settings.runner.demonstration && isDeepStrictEqual(runner.spec, settings.runner.spec);
    const isFromCatalog = Boolean(plan.package && engine.isShipped?.(plan.package.digest));
    const asked = {
      runner,
      ...changeCaps(caps, checkBounds(request.bounds)),
      // The record does not say whose gate it has, so only a run that had no sandbox goes on without one.
      isShipped: settings.sandbox === "none" && isFromCatalog && isReplayed && !build && !setup,
      isolation: request.isolation ?? settings.isolation,
      sandbox: request.sandbox,
      gateNetwork: request.gateNetwork ?? settings.gate_network,
      egress: staysOpen && isUnasked ? { ...egress, posture: "open" as const } : egress,
      registries: async () => settings.egress?.registries ?? registriesOf(baseFiles, engine.env),
      share: [...(settings.share ?? []), ...sharesOf(engine, request)],
      build,
      setup,
      control: Boolean(settings.control) && request.control !== false,
      contract: plan.contract,
      reviewers,
      env: [...settings.env, ...(request.env ?? [])],
    };
    const resolved = await resolveSettings(engine, asked, { packageDir, inputs: plan.package?.inputs ?? {} });
    const wider = plan.contract && widening(settings, resolved.settings);
    if (wider)
      throw new Refusal(`this would ${wider}, and a resume never widens a contract's authority. Start a new run.`);
    const { made: gate, plugins } = await buildGate(engine, plan, packageDir);
    refuseOtherJudge(engine, plan, plugins);
    return {
      resolved,
      tree,
      preview: preview(
        engine,
        { plan: { ...plan, setup: setup ?? plan.setup }, gate, reviewers, baseFiles, packageDir: plan.package?.dir },
        resolved,
      ),
    };
  });
}

/** The receipt names the gate's plugins as they were at the start, so no other version may finish the run. */
function refuseOtherJudge({ named }: Engine, plan: Plan, judges: string[]): void {
  const installed = Array.from(named.values(), showPlugin);
  const other = judges.find((judge) => installed.includes(judge) && !plan.gate.plugins.includes(judge));
  if (!other) return;
  throw new Refusal(
    `this run's gate came from ${plan.gate.plugins.join(", ")}, but ${other} is installed now. Install what it began with, or start a new run.`,
  );
}
