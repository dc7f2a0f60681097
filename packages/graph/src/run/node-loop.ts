// The loop inside an attempt. It is driven by the same driver and lap rule as a lone loop.

import { afterOneLap, driveLaps } from "@bounded-loops/core/internal/engine";
import {
  type Artifact,
  FILE,
  FORMAT,
  isSentBack,
  lastJudgement,
  latestAttempt,
  MEASURES,
  type Plan,
  type RunState,
  reviewerOf,
  reviewOf,
  type Settings,
  unpricedIn,
} from "@bounded-loops/core/internal/model";
import { rebasePlan } from "@bounded-loops/core/internal/prepare";
import { evidenceDigest } from "../kinds/approval.ts";
import { type AttemptContext, type AttemptResult, failed, succeeded } from "../kinds/kind.ts";
import { attemptsSharingCaps, ownCap } from "../schedule/reserve.ts";
import { artifactAt, withArtifact } from "./artifacts.ts";

/** What a kind adds to its loop when an attempt begins. */
export interface Start {
  files?: Record<string, string>;
  task?: Plan["task"];
  plan?: Partial<Pick<Plan, "held_out" | "old_failures">>;
}

/** Thrown on a worker that has done its lap. The attempt stays in progress, for any worker to continue. */
export class BetweenLaps extends Error {}

/** Begins the attempt's loop or takes it up again, and drives it to an ending. */
export async function driveLoop(work: AttemptContext, start: Start = {}): Promise<RunState> {
  const { engine, ledger, node, nodeState, signal, onLog } = work;
  const agreed = settingsOf(work);
  const sandbox = work.sandboxFor(agreed.isolation);
  const settings = { ...agreed, sandbox: sandbox.name };
  const past = latestAttempt(nodeState)?.loop;
  const { plan, base } = past ? { plan: past.plan, base: undefined } : await planOf(work, start);
  const journal = ledger.journalOf(node.id);
  async function drive() {
    const yieldsAt = engine.remote ? afterOneLap(journal.state) : undefined;
    await driveLaps({ engine, ledger: journal, sandbox, base }, { signal, onLog, yieldsAt }, (ending) =>
      journal.append({ type: "run.ended", ...ending }),
    );
    if (!journal.state.ending) throw new BetweenLaps();
  }

  if (!past) {
    journal.append({ type: "run.started", format: FORMAT, run_id: ledger.state.id, plan, terms: settings });
    await drive();
  } else if (
    past.ending?.status !== "DONE" &&
    (past.ending?.cause !== "approval" || isSentBack(ledger.state, nodeState))
  ) {
    journal.append({ type: "run.resumed", terms: settings, answer: nodeState.answer });
    await drive();
  }

  const { decision } = nodeState;
  if (journal.state.ending?.cause === "approval" && decision?.evidence === evidenceDigest(work)) {
    journal.append({ type: "run.resumed", terms: settings });
    journal.append({
      type: "approval.decided",
      tree: journal.state.tree,
      decision: decision.decision,
      by: decision.by,
      reason: decision.reason,
    });
    await drive();
  }
  return journal.state;
}

/** The node's settings, with the caps that the scheduler has reserved for this attempt. */
function settingsOf({ ledger, node, nodeState }: AttemptContext): Settings {
  const settings = ledger.state.settings.nodes[node.id];
  const allowance = latestAttempt(nodeState)?.allowance;
  if (!settings || !allowance) throw new Error(`${node.id} has no settings for a loop`);
  const bounds = { ...settings.bounds, max_tokens: allowance.tokens, max_cost_usd: allowance.cost_usd };
  if (!settings.default_cap) return { ...settings, bounds };
  const earlier = attemptsSharingCaps(ledger.state, nodeState).filter((each) => each !== latestAttempt(nodeState));
  const spent = unpricedIn({ turns: earlier.flatMap(({ loop }) => loop?.turns ?? []) });
  return {
    ...settings,
    bounds,
    default_cap: { unpriced_tokens: Math.max(0, settings.default_cap.unpriced_tokens - spent) },
  };
}

async function planOf(
  { engine, store, ledger, node, inputs, tree }: AttemptContext,
  { files = {}, task, plan }: Start,
) {
  if (!node.loop) throw new Error(`${node.id} has no loop`);
  let base = store.readTree((node.loop.repository && tree) || node.loop.base);
  for (const [port, artifact] of Object.entries(inputs)) {
    const path = node.inputs[port];
    if (path) base = withArtifact(ledger.dir, store, base, path, artifact);
  }
  base = base.with(
    Object.entries(files).map(([path, text]) => [path, { mode: FILE, oid: store.put("blob", Buffer.from(text)) }]),
  );
  return { base, plan: await rebasePlan(engine, store, { ...node.loop, ...plan, task: task ?? node.loop.task }, base) };
}

/** What a loop's ending means for its node. Whatever a person can fix holds the node, and does not fail it. */
export function resultOfLoop(work: AttemptContext, loop: RunState): AttemptResult {
  const { ledger, node, nodeState } = work;
  const { ending, obstacle, plan, settings } = loop;
  if (!ending) throw new Error(`the loop of ${node.id} has not ended`);
  const said = lastJudgement(loop)?.verdict.summary;
  const approved = loop.approval ? `approved by ${loop.approval.by}: ` : "";
  if (ending.status === "DONE") return collectOutputs(work, loop, approved + (said ?? ending.reason));
  if (ending.cause === "approval" && reviewerOf(ledger.state, node))
    return collectOutputs(work, loop, said ?? ending.reason);
  if (ending.cause === "approval") return { asks: "approval", evidence: evidenceDigest(work) };
  if (ending.cause === "already_passing")
    return failed(
      "artifact_unverified",
      `${ending.reason}. Add a test that fails until it is, or set must_fail_first: false`,
    );
  if (plan.must_finish && !plan.reply && obstacle?.kind === "failed") return failed("worker_fault", obstacle.reason);

  // The other tasks go on while this one waits for an answer or a flag.
  const isOwnProblem = loop.laps.length > 0 && ["blocked", "needs_flag", "gate", "unmetered"].includes(ending.cause);
  if (isOwnProblem && reviewOf(ledger.state, node)) return failed("gate_rejected", ending.reason);

  const spent = MEASURES.find(({ cause }) => cause === ending.cause);
  const own = spent && ownCap(ledger.state, nodeState, spent);
  const isOwnSpent = spent && typeof own === "number" && (settings.bounds[spent.cap] ?? 0) > own - spent.grain;
  const isUnpricedSpent = ending.cause === "tokens" && settings.bounds.max_tokens === null;
  if (isOwnSpent || isUnpricedSpent) return failed("budget_spent", ending.reason);
  if (ending.status !== "HALT" || spent || ending.cause === "unmetered")
    return { held: { ...ending, reason: `${node.id}: ${ending.reason}` } };
  if (!plan.must_finish) return failed("gate_rejected", [ending.reason, said].filter(Boolean).join(": "));
  return said
    ? failed("gate_rejected", said)
    : failed("worker_fault", `its ${plan.reply ? "turn" : "command"} was cut short: ${ending.reason}`);
}

function collectOutputs({ ledger, store, node }: AttemptContext, loop: RunState, reason: string): AttemptResult {
  const paths = Object.entries(node.outputs).flatMap(([port, path]) => (path === null ? [] : { port, path }));
  const tree = paths.length > 0 ? store.readTree(loop.tree) : undefined;
  const artifacts: Record<string, Artifact> = {};
  for (const { port, path } of paths) {
    // A package's optional input that was never given is not an output that went missing.
    if (!tree || (!tree.at(path) && loop.plan.package?.inputs[port]?.path === path)) continue;
    const made = artifactAt(ledger.dir, store, tree, path);
    if (typeof made === "string")
      return failed("artifact_unverified", `its output ${port} cannot be passed on: ${made}`);
    artifacts[port] = made;
  }
  const cause = loop.plan.gate.spec.kind === "graph-outputs" ? "structural" : "passed";
  return succeeded(cause, reason, { artifacts, tree: node.edits ? loop.tree : undefined });
}
