// What a person can do to a run on Temporal. Each is a signal, which a worker adds to the ledger.

import { Refusal } from "@bounded-loops/core";
import { type AnyRun, isGraph, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import { checkGuidance, linkOf, recordedReason, requireAwaitingApproval } from "@bounded-loops/core/internal/runs";
import { cleaner, type Project } from "@bounded-loops/core/internal/system";
import { send, type WorkflowMessage } from "@bounded-loops/fleet";
import { decisionOn, isOnRecord } from "@bounded-loops/graph";
import type { ApproveFlags, ResumeFlags } from "../commands/graph/run.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { identity } from "../identity.ts";
import { interruption } from "../interruption.ts";
import { requestFrom } from "../run-flags.ts";
import { showGraphProgress } from "../terminal/graph-progress.ts";
import { logStream, printTo } from "../terminal/print.ts";
import { showProgress } from "../terminal/progress.ts";
import { reportResult } from "../terminal/result.ts";
import { reconnect } from "./connect.ts";
import { type Following, followRun } from "./follow.ts";

const GRACE_PERIOD_MS = 60_000;

async function post(project: Project, run: AnyRun, message: WorkflowMessage) {
  const link = linkOf(project, refuseIfBroken(run));
  const cluster = await reconnect(project, link);
  await send(cluster, run, link, message);
  return (options: Following) => followRun(project, cluster, run, options);
}

export async function stopRemote(project: Project, run: AnyRun): Promise<AnyRun> {
  if (run.state.ending) return run;
  const follow = await post(project, run, { type: "stop.requested", reason: "stopped with bl stop" });
  const after = await follow({ signal: AbortSignal.timeout(GRACE_PERIOD_MS) });
  if (!after.state.ending) throw new Error(`run ${run.state.id} was asked to stop, but no worker has ended it yet`);
  return after;
}

export async function steerRemote(project: Project, run: AnyRun, given: string): Promise<void> {
  const link = linkOf(project, run);
  const message = { type: "guidance.given", text: cleaner(process.env)(checkGuidance(given)) } as const;
  const { id, ending } = run.state;
  if (ending || !(await (await reconnect(project, link)).signal(link.record, message)))
    throw new Refusal(`run ${id} is not running. Give it guidance with: bl resume ${id} --answer "..."`);
}

/** The message for a decision, with its evidence. */
function decisionMessage(run: AnyRun, asked: Pick<ApproveFlags, "node" | "evidence" | "decision" | "reason" | "drop">) {
  const { node, evidence, decision, reason, drop } = asked;
  const request = { node, evidence, decision, reason, drop, by: identity() };
  if (isGraph(run)) {
    const { decision: made, idempotent } = decisionOn(run, request);
    return { message: { type: "node.decided", ...made } as const, idempotent };
  }
  const { tree } = run.state;
  requireAwaitingApproval(run);
  const made = { tree, decision, by: request.by, reason: recordedReason(reason) };
  return { message: { type: "approval.decided", ...made } as const, idempotent: false };
}

/** Decides on a single loop's pass, and waits for that to be recorded. */
export async function decideRemote(
  project: Project,
  run: AnyRun,
  given: Pick<ApproveFlags, "decision" | "reason">,
): Promise<void> {
  const follow = await post(project, run, decisionMessage(run, given).message);
  const after = await follow({ signal: AbortSignal.timeout(GRACE_PERIOD_MS) });
  if (after.chain.head === run.chain.head)
    throw new Refusal("the decision was sent, but no worker has recorded it yet");
}

export async function approveRemote(project: Project, seen: AnyRun, flags: ApproveFlags): Promise<ExitCode> {
  const { message, idempotent } = decisionMessage(seen, flags);
  const about = message.type === "node.decided" ? { node_id: message.node, decision: flags.decision, idempotent } : {};
  if (idempotent) {
    printTo(logStream(flags), `That was ${message.decision} already, by ${message.by}.`);
    return reportResult(seen, "approve", { ...flags, detach: true }, about);
  }
  if (Object.values(requestFrom(flags).bounds ?? {}).some((bound) => bound !== undefined))
    throw new Refusal(`on Temporal, raise a ceiling separately, with: bl resume ${seen.state.id}`);

  const isRecorded = (run: AnyRun) => holds(run, message);
  const follow = await post(project, seen, message);
  // A run that was already running is followed by another process.
  const after = await withProgress(seen, flags, (options) =>
    follow({ ...options, until: seen.state.ending ? undefined : isRecorded }),
  );
  if (!isRecorded(after)) throw new Refusal(`the decision is not recorded yet. Check with: bl status ${seen.state.id}`);
  const wasSuperseded = message.type === "node.decided" && isGraph(after) && !isOnRecord(after, message);
  const code = reportResult(after, "approve", flags, wasSuperseded ? { ...about, idempotent: true } : about);
  return after.state.ending ? code : EXIT.done;
}

function holds(run: AnyRun, message: ReturnType<typeof decisionMessage>["message"]): boolean {
  if (message.type === "approval.decided") {
    const made = isGraph(run) ? undefined : run.state.approval;
    return made?.tree === message.tree && made.decision === message.decision;
  }
  // A choice of tasks that does not work is recorded, and then no longer counts.
  if (isGraph(run) && isOnRecord(run, message)) return true;
  const made = isGraph(run) ? run.state.nodes.get(message.node)?.decision : undefined;
  return made?.evidence === message.evidence && made.decision === message.decision;
}

/** Follows a run that has not ended, and starts its workflow again if that has gone. */
export async function rejoin(project: Project, run: AnyRun, flags: ResumeFlags): Promise<ExitCode> {
  const { id } = run.state;
  const { fleet } = linkOf(project, run);
  if (fleet !== undefined)
    throw new Refusal(`run ${id} has not ended, and uses its fleet's budget. Use: bl fleet --resume ${fleet}`);
  const { bounds, runId, redact, ...settings } = requestFrom(flags);
  const { answer, retry, jobs, allowLocal } = flags;
  if (Object.values({ ...bounds, ...settings, answer, retry, jobs, allowLocal }).some((given) => given !== undefined))
    throw new Refusal(`run ${id} is running now, so its settings cannot change. End it first with bl stop.`);
  const follow = await post(project, run, { type: "look" });
  return reportResult(flags.detach ? run : await withProgress(run, flags, follow), "resume", flags);
}

function withProgress(run: AnyRun, flags: { json?: boolean }, follow: (options: Following) => Promise<AnyRun>) {
  const progress = (isGraph(run) ? showGraphProgress : showProgress)(logStream(flags));
  // The display was chosen for this kind of run, so the event types match.
  return follow({ onEvent: progress.onEvent as Following["onEvent"], signal: interruption() }).finally(progress.end);
}
