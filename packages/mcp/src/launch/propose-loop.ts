// From a loop's request to a prepared run, its preview, and the digest that its token signs.

import { Refusal } from "@bounded-loops/core";
import { isGraph, readAnyRun, readRun } from "@bounded-loops/core/internal/ledger";
import { type Plan, usualBounds } from "@bounded-loops/core/internal/model";
import {
  checksFor,
  type Engine,
  improveJob,
  type Job,
  packageJob,
  readLoopPackage,
  untilJob,
} from "@bounded-loops/core/internal/prepare";
import {
  decideRun,
  findRunDir,
  type PreparedRun,
  prepareResume,
  prepareRun,
  refuseIdleResume,
} from "@bounded-loops/core/internal/runs";
import { treeIdOf } from "@bounded-loops/core/internal/workspace";
import { Failure } from "../failure.ts";
import { showPreview } from "./preview.ts";
import {
  FILES_CHANGED,
  type LaunchHost,
  launchDigest,
  type Proposal,
  refuseReleaseOfProposals,
  requestOf,
} from "./proposal.ts";
import type { LoopRequest, RequestOf } from "./protocol.ts";

export async function proposeLoop(host: LaunchHost, engine: Engine, launch: LoopRequest): Promise<Proposal> {
  if (launch.kind === "resume") {
    const run = readAnyRun(findRunDir(engine.project, launch.run_id));
    if (isGraph(run)) throw new Refusal(`run ${launch.run_id} is a graph's. graph_resume resumes it.`);
    const { id, ending, settings } = run.state;
    const { allow } = launch;
    if (ending?.status === "DONE" && !allow?.length)
      throw new Refusal(`run ${id} is DONE already. bl_status has its receipt.`);
    refuseReleaseOfProposals([run.state], allow, `bl resume ${id}`);
    const prepared = await prepareResume(engine, run, {
      ...requestOf(engine, launch),
      answer: launch.answer,
      setup: launch.setup,
      allow,
    });
    refuseIdleResume(prepared);
    refuseIfNeedsApproval(prepared, ending?.cause === "approval" ? `bl approve ${id}` : `bl resume ${id}`);
    const preview = showPreview({ ...launch, hasDrifted: ending?.cause === "drift" }, prepared.preview, {
      bounds: settings.bounds,
    });
    return {
      preview,
      digest: launchDigest(engine, launch, preview, run.chain.head),
      run: watched(host, prepared),
    };
  }

  const job =
    launch.kind === "until"
      ? untilJob(engine, { ...launch, heldOut: launch.held_out })
      : packageJob(engine, readLoopPackage(host.findLoop(engine.project, launch.loop)), {
          inputs: launch.inputs,
          set: launch.set,
          gateOverride: launch.gate_override,
        });
  const command = launch.kind === "run" ? `bl run ${launch.loop}` : "bl until";
  if (job.needsApproval) throw needsApprovalError(job.name, command);
  return proposeJob(host, engine, launch, job, command);
}

export function proposeImprove(host: LaunchHost, engine: Engine, launch: RequestOf<"improve">): Promise<Proposal> {
  const job = improveJob(engine, { ...launch, heldOut: launch.held_out, checks: checksFor(engine, launch.checks) });
  return proposeJob(host, engine, launch, job, "bl improve");
}

/** `command` is what the person can type instead, if the job is not for an agent to start. */
export async function proposeJob(
  host: LaunchHost,
  engine: Engine,
  launch: RequestOf<"run" | "until" | "do" | "improve">,
  job: Job,
  command: string,
): Promise<Proposal> {
  const request = { ...requestOf(engine, launch), runId: launch.run_id };
  const prepared = await prepareRun(engine, job, request);
  const trees = await treesOf(engine, prepared.draft.job);
  refuseIfNeedsApproval(prepared, command);
  const preview = showPreview(launch, prepared.preview, { bounds: usualBounds(job.bounds), job, trees });
  function check(plan: Plan) {
    if (plan.base !== trees.base || plan.package?.tree !== trees.package) throw new Refusal(FILES_CHANGED);
  }
  const earlier = job.earlier && Array.from(job.earlier.base.diff(job.earlier.result));
  const digest = launchDigest(engine, launch, preview, { ...job, earlier });
  return { preview, digest, run: watched(host, prepared, check) };
}

/** The person has seen and answered the question already, so there is nothing to preview. */
export function proposeLoopDecision(engine: Engine, { run_id, head, decision, by }: RequestOf<"decide">): Proposal {
  const { project } = engine;
  const run = readRun(findRunDir(project, run_id));
  if (run.chain.head !== head) throw new Refusal(`run ${run_id} has moved on since the person was asked. Ask again.`);
  return {
    preview: { widens: [] },
    digest: head,
    async run(onStarted) {
      await decideRun({ project, identity: by, openEngine: async () => engine }, run, decision);
      onStarted(run_id);
    },
  };
}

/** `check` sees the files as they were stored, before any command has run. If it throws, the run is removed. */
const watched =
  (host: LaunchHost, prepared: PreparedRun, check?: (plan: Plan) => void): Proposal["run"] =>
  (onStarted) =>
    host.runPrepared(prepared, (event, state) => {
      if (event.type === "run.started") check?.(event.plan);
      if (event.type === "run.started" || event.type === "run.resumed") onStarted(state.id);
    });

async function treesOf({ project }: Engine, { source, package: loop }: Job) {
  return {
    base: await treeIdOf(project, source.files, source.format),
    package: loop ? await treeIdOf(project, loop.files, source.format) : undefined,
  };
}

const needsApprovalError = (name: string, command: string) =>
  new Failure(
    "RequiresInteractiveApproval",
    `${name} ends in a person's approval, which no agent can give. Ask the person to type: ${command}`,
  );

/** A task is the exception, since its review is what it was asked for. */
function refuseIfNeedsApproval({ preview }: PreparedRun, command: string): void {
  if (preview.needsApproval && !preview.taskKind) throw needsApprovalError(preview.name, command);
}
