import { isDeepStrictEqual } from "node:util";
import { removeAll } from "../disk.ts";
import { registriesOf } from "../egress/registries.ts";
import { defaultBounds, withDefaults } from "../job/defaults.ts";
import type { Job, TermsRequest } from "../job/job.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { Run } from "../ledger/read.ts";
import { declaredBounds, settleCaps } from "../model/default-cap.ts";
import { FORMAT } from "../model/events.ts";
import type { Judgement } from "../model/state.ts";
import { passedThrough } from "../plugin/named-variables.ts";
import { Refusal } from "../refusal.ts";
import { createRun, placeRun } from "../runs/create.ts";
import { Storeroom } from "../workspace/storeroom.ts";
import { buildOf, isControlled, sharesOf } from "./access.ts";
import { refuseUnwritable } from "./artifact-reach.ts";
import { egressUnder } from "./authority.ts";
import { chooseRunner } from "./choose-runner.ts";
import { type Draft, draftPlan } from "./draft.ts";
import { drive } from "./driver.ts";
import { type Engine, withPlugins } from "./engine.ts";
import { type Preview, preview } from "./preview.ts";
import { hasShippedGate } from "./require-sandbox.ts";
import { checkBounds, type NodeRequest, type Settled, settleTerms } from "./terms.ts";
import type { RunOptions } from "./watch.ts";

/** A run that is ready to go, once a person has seen its preview. Nothing has been written or spent. */
export interface Prepared {
  preview: Preview;
  start(options?: RunOptions): Promise<Run>;
}

/** A run that stopped before any spend, for want of a flag. `needs` is the access that the flag would give. */
export type NeedsFlag = Refusal & { needs: NonNullable<Judgement["needs"]> };

export const isNeedsFlag = (error: unknown): error is NeedsFlag => error instanceof Refusal && "needs" in error;

export async function prepareRun(
  base: Engine,
  job: Job,
  request: TermsRequest & { runId?: string; redact?: boolean },
): Promise<Prepared> {
  const engine = await withPlugins(base, job.plugins);
  const { id, dir } = placeRun(engine.project, request.runId);
  const { draft, settled, preview } = await settleJob(engine, job, request);
  return {
    preview,
    async start(options = {}) {
      const { begun: course, lock } = createRun(engine.project, dir, () => {
        const room = new Storeroom(dir, job.source);
        const { plan, base: tree } = draft.lay(room);
        const ledger = new Ledger(dir, undefined, options.onEvent);
        ledger.append({ type: "run.started", format: FORMAT, run_id: id, plan, terms: settled.terms });
        return { engine, ledger, sandbox: settled.sandbox, base: tree, store: room.store };
      });
      const run = await drive(course, options).finally(() => {
        course.ledger.close();
        lock.release();
      });
      // A record of what a reviewer spent is never thrown away.
      const { ending, turns, baseline } = run.state;
      if (turns.length > 0 || (ending?.cause !== "already_passing" && ending?.cause !== "needs_flag")) return run;
      removeAll(dir);
      if (ending.cause === "needs_flag")
        throw Object.assign(new Refusal(ending.reason), { needs: baseline?.needs ?? {} });
      throw new Refusal(`${ending.reason}. Add a test that fails until it is, and run this again.`);
    },
  };
}

/** Works out a loop's plan and terms, whether it is to run alone or in a graph. `engine` must have the job's plugins. */
export async function settleJob(
  engine: Engine,
  job: Job,
  given: NodeRequest & { redact?: boolean },
): Promise<{ draft: Draft; settled: Settled; preview: Preview }> {
  const request = withDefaults(engine, job, given);
  const isTool = job.mustFinish && !job.reply;
  const caps = settleCaps(
    defaultBounds(engine, job),
    request.hasBudget || isTool ? { max_cost_usd: null } : {},
    declaredBounds(job.bounds),
    checkBounds(request.bounds),
  );
  const build = buildOf(request);
  const laterCommands = [...(job.laterCommands ?? []), ...(build ? [build] : [])];
  const draft = await draftPlan(engine, { ...job, laterCommands }, request.redact);
  await refuseUnwritable(draft.gate, draft.outline.protection, draft.baseFiles, job.repository?.subfolder);
  const inputs = job.package?.inputs ?? {};
  const onOwnFiles = Object.values(inputs).some((input) => input.file);
  // A recorded fix is for the seed, and would put the sample in place of the person's own file.
  const ownRunner = onOwnFiles && job.runner?.spec.kind === "stub" ? undefined : job.runner;
  const runner = chooseRunner(engine, ownRunner, request);
  const asked = {
    runner,
    ...caps,
    isShipped: hasShippedGate(job, request) && isDeepStrictEqual(runner.spec, job.runner?.spec),
    isolation: request.isolation,
    sandbox: request.sandbox,
    gateNetwork: request.gateNetwork ?? job.gateNetwork,
    egress: egressUnder(engine, draft.outline.contract, request, job.egress),
    registries: () => registriesOf(draft.baseFiles, engine.env),
    share: sharesOf(engine, request),
    build,
    control: isControlled(engine, job, draft.gate.made, request),
    contract: draft.outline.contract,
    reviewers: draft.reviewers,
    env: [...(request.env ?? []), ...agreedVariables(engine, job.wantedEnv, request.env ?? [])],
  };
  const settled = await settleTerms(engine, asked, { packageDir: job.package?.dir, inputs });
  if (onOwnFiles && settled.runner.demonstration)
    throw new Refusal(
      `${settled.runner.label} replays work on the sample, so it cannot work on your --input. Use an agent.`,
    );

  return {
    draft,
    settled,
    preview: preview(
      engine,
      { ...draft, plan: draft.outline, gate: draft.gate.made, packageDir: job.package?.dir },
      settled,
    ),
  };
}

/** A package can ask for a variable, but only the person can hand it over. */
function agreedVariables({ env }: Engine, wanted: readonly string[], given: readonly string[]): readonly string[] {
  const agreed = [...given, ...passedThrough(env)];
  const withheld = wanted.filter((name) => !agreed.includes(name));
  if (withheld.length === 0) return wanted;
  throw new Refusal(
    `this loop asks for ${withheld.join(", ")}. To agree, add ${withheld.map((name) => `--env ${name}`).join(" ")}`,
  );
}
