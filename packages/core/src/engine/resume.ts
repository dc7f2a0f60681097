import { isDeepStrictEqual } from "node:util";
import { registriesOf } from "../egress/registries.ts";
import { validate } from "../input/validate.ts";
import type { TermsRequest } from "../job/job.ts";
import { Ledger } from "../ledger/ledger.ts";
import { isLocked } from "../ledger/lock.ts";
import { type Run, refuseIfBroken } from "../ledger/read.ts";
import { cleaner } from "../ledger/redact.ts";
import { widening } from "../model/authority.ts";
import { changeCaps } from "../model/default-cap.ts";
import type { Plan } from "../model/plan.ts";
import type { RunState } from "../model/state.ts";
import { describeUse } from "../model/use.ts";
import { CommandLine } from "../plugin/command-line.ts";
import { showPlugin } from "../plugin/load.ts";
import { Refusal } from "../refusal.ts";
import { checkGuidance } from "../runs/control.ts";
import { reopen, runningNow } from "../runs/reopen.ts";
import type { FileTree } from "../workspace/file-tree.ts";
import { recordedBase, unpackPackage } from "../workspace/recorded.ts";
import { withScratch } from "../workspace/scratch.ts";
import { type Store, storeOf } from "../workspace/store.ts";
import { buildOf, sharesOf } from "./access.ts";
import { egressUnder } from "./authority.ts";
import { chooseRunner } from "./choose-runner.ts";
import { drive } from "./driver.ts";
import { type Engine, withPlugins } from "./engine.ts";
import { buildGate, buildReviewers, recorded } from "./parts.ts";
import { type Preview, preview } from "./preview.ts";
import type { Prepared } from "./start.ts";
import { checkBounds, type NodeRequest, type Settled, settleTerms } from "./terms.ts";

/** Prepares to go on with a run. What it has spent stays spent; a bound rises only if the request raises it. */
export async function prepareResume(
  base: Engine,
  run: Run,
  request: TermsRequest & { answer?: string; setup?: string },
): Promise<Prepared> {
  const { dir, state } = refuseIfBroken(run);
  if (isLocked(dir)) throw runningNow(state.id);
  const engine = await withPlugins(base, state.plan.plugins);
  const clean = cleaner(engine.env);
  const answer = request.answer === undefined ? undefined : clean(checkGuidance(request.answer));
  const { settled, preview, tree } = await settleAgain(engine, storeOf(run), state, request);
  return {
    preview: { ...preview, used: describeUse(state) },
    start: (options = {}) =>
      reopen(
        run,
        (past) => new Ledger(dir, past, options.onEvent),
        async (ledger, tornBytes) => {
          ledger.append({ type: "run.resumed", terms: settled.terms, answer, torn_bytes: tornBytes || undefined });
          // A stop that was left for the last sitting is not meant for this one.
          ledger.collect(
            (letter) => letter.type !== "stop.requested" && ledger.append({ ...letter, text: clean(letter.text) }),
          );
          return drive({ engine, ledger, sandbox: settled.sandbox, base: tree }, options);
        },
        engine,
      ),
  };
}

/** Settles a recorded loop's terms for another sitting, alone or in a graph. `tree` is its base. */
export function settleAgain(
  engine: Engine,
  store: Store,
  { plan, terms }: Pick<RunState, "plan" | "terms">,
  request: NodeRequest & { setup?: string },
): Promise<{ settled: Settled; preview: Preview; tree: FileTree }> {
  return withScratch(engine.project, async (scratch) => {
    const packageDir = await unpackPackage(store, plan, scratch);
    const reviewers = await buildReviewers(engine, plan, packageDir);
    const tree = store.readTree(plan.base);
    const baseFiles = recordedBase(store, plan, tree);
    const runner = chooseRunner(engine, recorded(terms.runner.spec, "runner"), request);
    // A network that was open stays so for the worker that had it.
    const staysOpen = !terms.egress && runner.spec.kind === terms.runner.spec.kind;
    const own = terms.egress && {
      posture: terms.egress.registries ? undefined : ("allowlist" as const),
      allowlist: terms.egress.listed,
    };
    const egress = egressUnder(engine, plan.contract, request, own);
    const isUnasked = egress.posture === undefined && egress.listed.length === 0;
    const caps = request.hasBudget && terms.default_cap ? changeCaps(terms, { max_cost_usd: null }) : terms;
    const build = buildOf(request) ?? terms.build;
    const setup = request.setup === undefined ? terms.setup : validate(CommandLine, request.setup, () => "--setup");
    if (request.setup !== undefined && plan.contract && plan.contract.authority.network !== "open")
      throw new Refusal("a setup command has the network, which this loop's contract does not allow");
    const isReplayed = terms.runner.demonstration && isDeepStrictEqual(runner.spec, terms.runner.spec);
    const isFromCatalog = Boolean(plan.package && engine.isShipped?.(plan.package.digest));
    const asked = {
      runner,
      ...changeCaps(caps, checkBounds(request.bounds)),
      // The record does not say whose gate it has, so only a run that had no sandbox goes on without one.
      isShipped: terms.sandbox === "none" && isFromCatalog && isReplayed && !build && !setup,
      isolation: request.isolation ?? terms.isolation,
      sandbox: request.sandbox,
      gateNetwork: request.gateNetwork ?? terms.gate_network,
      egress: staysOpen && isUnasked ? { ...egress, posture: "open" as const } : egress,
      registries: async () => terms.egress?.registries ?? registriesOf(baseFiles, engine.env),
      share: [...(terms.share ?? []), ...sharesOf(engine, request)],
      build,
      setup,
      control: Boolean(terms.control) && request.control !== false,
      contract: plan.contract,
      reviewers,
      env: [...terms.env, ...(request.env ?? [])],
    };
    const settled = await settleTerms(engine, asked, { packageDir, inputs: plan.package?.inputs ?? {} });
    const wider = plan.contract && widening(terms, settled.terms);
    if (wider)
      throw new Refusal(`this would ${wider}, and a resume never widens a contract's authority. Start a new run.`);
    const { made: gate, plugins } = await buildGate(engine, plan, packageDir);
    refuseOtherJudge(engine, plan, plugins);
    return {
      settled,
      tree,
      preview: preview(
        engine,
        { plan: { ...plan, setup: setup ?? plan.setup }, gate, reviewers, baseFiles, packageDir: plan.package?.dir },
        settled,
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
