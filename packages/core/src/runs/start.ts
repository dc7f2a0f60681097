import { isDeepStrictEqual } from "node:util";
import { drive } from "../engine/driver.ts";
import type { RunOptions } from "../engine/supervise.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { Run } from "../ledger/read.ts";
import { declaredBounds, resolveCaps } from "../model/default-cap.ts";
import { FORMAT } from "../model/events.ts";
import type { RecordedJudgement } from "../model/state.ts";
import { passedThrough } from "../plugin/named-variables.ts";
import { buildOf, isControlled, sharesOf } from "../prepare/access.ts";
import { egressUnder } from "../prepare/authority.ts";
import { chooseRunner } from "../prepare/choose-runner.ts";
import { type Engine, withPlugins } from "../prepare/config/engine.ts";
import { draftPlan, type PlanDraft } from "../prepare/draft.ts";
import { defaultBounds, withDefaults } from "../prepare/job/defaults.ts";
import type { Job, SettingsRequest } from "../prepare/job/job.ts";
import { type Preview, preview } from "../prepare/preview.ts";
import { registriesOf } from "../prepare/registries.ts";
import { hasShippedGate } from "../prepare/require-sandbox.ts";
import { refuseUnwritable } from "../prepare/review-artifacts.ts";
import { checkBounds, type NodeRequest, type Resolved, resolveSettings } from "../prepare/settings.ts";
import { removeAll } from "../system/disk.ts";
import { Refusal } from "../system/refusal.ts";
import { BaseWriter } from "../workspace/base-writer.ts";
import { createRun, placeRun } from "./create.ts";

/** A run that is ready to go, once a person has seen its preview. Nothing has been written or spent. */
export interface Prepared {
  preview: Preview;
  start(options?: RunOptions): Promise<Run>;
}

/** A run that stopped before any spend, for want of a flag. `needs` is the access that the flag would give. */
export type NeedsFlag = Refusal & { needs: NonNullable<RecordedJudgement["needs"]> };

export const isNeedsFlag = (error: unknown): error is NeedsFlag => error instanceof Refusal && "needs" in error;

export async function prepareRun(
  base: Engine,
  job: Job,
  request: SettingsRequest & { runId?: string; redact?: boolean },
): Promise<Prepared> {
  const engine = await withPlugins(base, job.plugins);
  const { id, dir } = placeRun(engine.project, request.runId);
  const { draft, resolved, preview } = await resolveJob(engine, job, request);
  return {
    preview,
    async start(options = {}) {
      const { begun: context, lock } = createRun(engine.project, dir, () => {
        const room = new BaseWriter(dir, job.source);
        const { plan, base: tree } = draft.lay(room);
        const ledger = new Ledger(dir, undefined, options.onEvent);
        ledger.append({ type: "run.started", format: FORMAT, run_id: id, plan, terms: resolved.settings });
        return { engine, ledger, sandbox: resolved.sandbox, base: tree, store: room.store };
      });
      const run = await drive(context, options).finally(() => {
        context.ledger.close();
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

/** Works out a loop's plan and settings, whether it is to run alone or in a graph. `engine` must have the job's plugins. */
export async function resolveJob(
  engine: Engine,
  job: Job,
  given: NodeRequest & { redact?: boolean },
): Promise<{ draft: PlanDraft; resolved: Resolved; preview: Preview }> {
  const request = withDefaults(engine, job, given);
  const isTool = job.mustFinish && !job.reply;
  const caps = resolveCaps(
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
  const resolved = await resolveSettings(engine, asked, { packageDir: job.package?.dir, inputs });
  if (onOwnFiles && resolved.runner.demonstration)
    throw new Refusal(
      `${resolved.runner.label} replays work on the sample, so it cannot work on your --input. Use an agent.`,
    );

  return {
    draft,
    resolved,
    preview: preview(
      engine,
      { ...draft, plan: draft.outline, gate: draft.gate.made, packageDir: job.package?.dir },
      resolved,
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
