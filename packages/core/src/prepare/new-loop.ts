// From a job to all that a new loop needs in order to start. Nothing is written.

import { isDeepStrictEqual } from "node:util";
import { declaredBounds, resolveCaps } from "../model/default-cap.ts";
import { passedThrough } from "../plugin/named-variables.ts";
import { Refusal } from "../system/refusal.ts";
import { buildOf, isControlled, sharesOf } from "./access.ts";
import { egressUnder } from "./authority.ts";
import { chooseRunner } from "./choose-runner.ts";
import type { Engine } from "./config/engine.ts";
import { draftPlan, type PlanDraft } from "./draft.ts";
import { defaultBounds, withDefaults, withDefaultWorker } from "./job/defaults.ts";
import type { Job } from "./job/job.ts";
import { knownFailuresOf } from "./known-failures.ts";
import { type Preview, preview } from "./preview.ts";
import { hasShippedGate } from "./require-sandbox.ts";
import { refuseUnwritable } from "./review-artifacts.ts";
import { checkBounds, type NodeRequest, type Resolved } from "./settings.ts";
import { chooseFallbacks, type ResolvedWorkers, resolveWorkers } from "./workers.ts";

/** Works out a loop's plan and settings, whether it is to run alone or in a graph. `engine` must have the job's plugins. */
export async function resolveJob(
  engine: Engine,
  job: Job,
  given: NodeRequest & { redact?: boolean },
): Promise<ResolvedWorkers & { draft: PlanDraft; preview: Preview }> {
  const request = withDefaultWorker(engine, job, withDefaults(engine, job, given));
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
  // A recorded fix is for the seed, and would put the sample in place of the user's own file.
  const ownRunner = onOwnFiles && job.runner?.spec.kind === "stub" ? undefined : job.runner;
  const runner = chooseRunner(engine, ownRunner, request);
  const requested = {
    runner,
    ...caps,
    isShipped: hasShippedGate(job, request) && isDeepStrictEqual(runner.spec, job.runner?.spec),
    isolation: request.isolation,
    sandbox: request.sandbox,
    gateNetwork: request.gateNetwork ?? job.gateNetwork,
    egress: egressUnder(engine, draft.outline.contract, request, job.egress),
    plan: draft.outline,
    baseFiles: draft.baseFiles,
    agent: request,
    share: sharesOf(engine, request),
    build,
    knownFailures: knownFailuresOf(request),
    control: isControlled(engine, job, draft.gate.made, request),
    contract: draft.outline.contract,
    reviewers: draft.reviewers,
    env: [...(request.env ?? []), ...agreedVariables(engine, job.wantedEnv, request.env ?? [])],
  };
  const others = { fallbacks: chooseFallbacks(engine, runner, request), race: request.race };
  const resolved = await resolveWorkers(engine, requested, others, { packageDir: job.package?.dir, inputs });
  if (onOwnFiles && resolved.runner.demonstration)
    throw new Refusal(
      `${resolved.runner.label} replays work on the sample, so it cannot work on your --input. Use an agent.`,
    );
  const workers = [resolved, ...resolved.fallbacks];
  for (const worker of workers) refuseWithoutAccount(engine, worker);
  const protects = [...new Set(workers.flatMap((each) => each.runner.protects ?? []))];
  if (protects.length > 0) draft.outline.protection.rules.push({ role: "agent", globs: protects });

  return {
    ...resolved,
    draft,
    preview: preview(
      engine,
      { ...draft, plan: draft.outline, gate: draft.gate.made, packageDir: job.package?.dir },
      resolved,
    ),
  };
}

/** Whatever --env or --share lets in may hold an account that the runner could not see, and so may an open machine. */
function refuseWithoutAccount({ remote }: Engine, { runner, settings }: Resolved): void {
  const mayFindOne = settings.sandbox === "none" || settings.env.length > 0 || settings.share !== undefined;
  if (runner.lacksAccount && !mayFindOne && remote !== "submitter")
    throw new Refusal(`${runner.label} cannot start: ${runner.account}. Set that up, or choose another agent.`);
}

/** A package can ask for a variable, but only the user can allow it. */
function agreedVariables({ env }: Engine, wanted: readonly string[], given: readonly string[]): readonly string[] {
  const agreed = [...given, ...passedThrough(env)];
  const unapproved = wanted.filter((name) => !agreed.includes(name));
  if (unapproved.length === 0) return wanted;
  throw new Refusal(
    `this loop asks for ${unapproved.join(", ")}. To agree, add ${unapproved.map((name) => `--env ${name}`).join(" ")}`,
  );
}
