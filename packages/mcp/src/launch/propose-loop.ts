// From a loop's request to a prepared run, its preview, and the digest that its token signs.

import { Refusal } from "@bounded-loops/core";
import { isGraph, readAnyRun } from "@bounded-loops/core/internal/ledger";
import { type Plan, usualBounds } from "@bounded-loops/core/internal/model";
import { type Engine, type Job, packageJob, readLoopPackage, untilJob } from "@bounded-loops/core/internal/prepare";
import {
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
import type { LoopRequest } from "./protocol.ts";

export async function proposeLoop(host: LaunchHost, engine: Engine, launch: LoopRequest): Promise<Proposal> {
  const request = requestOf(engine, launch);
  if (launch.kind === "resume") {
    const run = readAnyRun(findRunDir(engine.project, launch.run_id));
    if (isGraph(run)) throw new Refusal(`run ${launch.run_id} is a graph's. graph_resume resumes it.`);
    const { id, ending, settings } = run.state;
    const { allow } = launch;
    if (ending?.status === "DONE" && !allow?.length)
      throw new Refusal(`run ${id} is DONE already. bl_status has its receipt.`);
    refuseReleaseOfProposals([run.state], allow, `bl resume ${id}`);
    const prepared = await prepareResume(engine, run, {
      ...request,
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
          gateOverride: launch.gate_override,
        });
  const command = launch.kind === "run" ? `bl run ${launch.loop}` : "bl until";
  if (job.needsApproval) throw needsApprovalError(job.name, command);
  const trees = await treesOf(engine, job);
  const prepared = await prepareRun(engine, job, { ...request, runId: launch.run_id });
  refuseIfNeedsApproval(prepared, command);
  const preview = showPreview(launch, prepared.preview, { bounds: usualBounds(job.bounds), job, trees });
  function check(plan: Plan) {
    if (plan.base !== trees.base || plan.package?.tree !== trees.package) throw new Refusal(FILES_CHANGED);
  }
  return { preview, digest: launchDigest(engine, launch, preview, job), run: watched(host, prepared, check) };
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

function refuseIfNeedsApproval({ preview }: PreparedRun, command: string): void {
  if (preview.needsApproval) throw needsApprovalError(preview.name, command);
}
