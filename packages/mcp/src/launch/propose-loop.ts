// From a loop's order to a prepared run, what an agent is shown of it, and the seal that its token is made over.
import { Refusal } from "@bounded-loops/core";
import { isGraph, readAnyRun } from "@bounded-loops/core/internal/ledger";
import { type Plan, usualBounds } from "@bounded-loops/core/internal/model";
import {
  type Engine,
  type Job,
  packageJob,
  readLoopPackage,
  treeIdOf,
  untilJob,
} from "@bounded-loops/core/internal/prepare";
import { findRunDir, type PreparedRun, prepareResume, prepareRun } from "@bounded-loops/core/internal/runs";
import { Failure } from "../failure.ts";
import type { LoopOrder } from "./order.ts";
import { FILES_CHANGED, type Host, type Proposal } from "./proposal.ts";
import { requestOf } from "./request.ts";
import { sealOf } from "./seal.ts";
import { showPreview } from "./shown.ts";

export async function proposeLoop(host: Host, engine: Engine, order: LoopOrder): Promise<Proposal> {
  const request = requestOf(engine, order);
  if (order.kind === "resume") {
    const run = readAnyRun(findRunDir(engine.project, order.run_id));
    if (isGraph(run)) throw new Refusal(`run ${order.run_id} is a graph's. graph_resume goes on with it.`);
    const { id, ending, settings } = run.state;
    if (ending?.status === "DONE") throw new Refusal(`run ${id} is DONE already. bl_status has its receipt.`);
    const prepared = await prepareResume(engine, run, { ...request, answer: order.answer, setup: order.setup });
    refuseIfForAPerson(prepared, ending?.cause === "approval" ? `bl approve ${id}` : `bl resume ${id}`);
    const preview = showPreview({ ...order, hasDrifted: ending?.cause === "drift" }, prepared.preview, {
      bounds: settings.bounds,
    });
    return { preview, seal: sealOf(engine, order, preview, run.chain.head), run: watched(host, prepared) };
  }

  const job =
    order.kind === "until"
      ? untilJob(engine, { ...order, heldOut: order.held_out })
      : packageJob(engine, readLoopPackage(host.findLoop(engine.project, order.loop)), {
          inputs: order.inputs,
          gateOverride: order.gate_override,
        });
  const command = order.kind === "run" ? `bl run ${order.loop}` : "bl until";
  if (job.needsApproval) throw forAPerson(job.name, command);
  const trees = await treesOf(engine, job);
  const prepared = await prepareRun(engine, job, { ...request, runId: order.run_id });
  refuseIfForAPerson(prepared, command);
  const preview = showPreview(order, prepared.preview, { bounds: usualBounds(job.bounds), job, trees });
  function check(plan: Plan) {
    if (plan.base !== trees.base || plan.package?.tree !== trees.package) throw new Refusal(FILES_CHANGED);
  }
  return { preview, seal: sealOf(engine, order, preview, job), run: watched(host, prepared, check) };
}

/** `check` sees the files as they were stored, before any command has run. If it throws, the run is removed. */
const watched =
  (host: Host, prepared: PreparedRun, check?: (plan: Plan) => void): Proposal["run"] =>
  (onStarted) =>
    host.carryOut(prepared, (event, state) => {
      if (event.type === "run.started") check?.(event.plan);
      if (event.type === "run.started" || event.type === "run.resumed") onStarted(state.id);
    });

async function treesOf({ project }: Engine, { source, package: loop }: Job) {
  return {
    base: await treeIdOf(project, source.files, source.format),
    package: loop ? await treeIdOf(project, loop.files, source.format) : undefined,
  };
}

const forAPerson = (name: string, command: string) =>
  new Failure(
    "RequiresInteractiveApproval",
    `${name} ends in a person's approval, which no agent can give. Ask the person to type: ${command}`,
  );

function refuseIfForAPerson({ preview }: PreparedRun, command: string): void {
  if (preview.needsApproval) throw forAPerson(preview.name, command);
}
