// One order on a worker: take the seat, do the work with the local driver's own code, and report the new events.
import { type Bounds, Refusal } from "@bounded-loops/core";
import { afterOneLap, driveLaps } from "@bounded-loops/core/internal/engine";
import {
  GraphLedger,
  type GraphRun,
  isGraph,
  Ledger,
  type Run,
  readAnyRun,
  refuseIfBroken,
} from "@bounded-loops/core/internal/ledger";
import { ancestorsOf, type Ending, type GraphState, nodeIn } from "@bounded-loops/core/internal/model";
import { type Engine, withPlugins } from "@bounded-loops/core/internal/prepare";
import { SharedRecord } from "@bounded-loops/core/internal/runs";
import { cleaner } from "@bounded-loops/core/internal/system";
import { storeOf } from "@bounded-loops/core/internal/workspace";
import { brokeredKeysOf, brokerFor, driveNode, recordCommand, withGraphKinds, withPrices } from "@bounded-loops/graph";
import { admit, type Policy, requirePassthrough, sandboxesUnder } from "./admit.ts";
import { takeCopy } from "./copies.ts";
import { tellGraph, tellLoop } from "./letters.ts";
import { checkOrder } from "./order.ts";
import { outlineOf } from "./outline.ts";
import type { Order, Report } from "./protocol.ts";

/** Temporal warns of a payload over 512 kB, and refuses one over 2 MB. */
const REPORT_BYTES = 400_000;

interface Post {
  engine: Engine;
  policy: Policy;
  /** Stops the run. */
  signal: AbortSignal;
  /** Called before a loop is driven with plugins loaded. */
  onPlugins?(bounds: Bounds): void;
}

export async function performOrder(post: Post, given: Order): Promise<Report> {
  const order = checkOrder(given);
  const copy = takeCopy(post.engine.project, order);
  let isKept = false;
  try {
    const record = new SharedRecord(copy.dir, copy.store, { url: post.policy.url, record: order.record });
    record.hold(order.lease);
    // Work is decided on only once no earlier worker can add to it. Anything else takes its seat as it writes.
    if (order.do === "lap" || order.do === "node") record.claim();
    const past = refuseIfBroken(readAnyRun(copy.dir));
    await (isGraph(past) ? onGraph(post, past, record, order) : onLoop(post, past, record, order));
    if (order.do === "tell") record.claim();

    const { run, ...page } = pageAfter(copy.dir, order.seen);
    const node = order.do === "node" && isGraph(run) ? nodeIn(run.state, order.node) : undefined;
    isKept = !run.state.ending && !node?.held;
    return { ...page, isBetweenLaps: order.do === "node" && isGraph(run) && isUnderWay(run.state, order.node) };
  } finally {
    copy.release(isKept);
  }
}

async function onLoop(post: Post, past: Run, record: SharedRecord, order: Order): Promise<void> {
  if (order.do === "lap") past.state.clockMs += order.waitedMs;
  const ledger = new Ledger(past.dir, past);
  try {
    ledger.useRemote(record);
    if (order.do === "tell") for (const letter of order.letters) tellLoop(ledger, letter);
    if (ledger.state.ending) return;
    const end = (ending: Ending) => ledger.append({ type: "run.ended", ...ending });
    if (order.do === "record" && order.command.do === "end") end(order.command.ending);
    if (order.do === "lap") await driveLap(post, ledger, end).catch((error) => end(refusalIn(post, error)));
  } finally {
    ledger.close();
  }
}

async function driveLap(post: Post, ledger: Ledger, end: (ending: Ending) => void): Promise<void> {
  const { engine: base, policy, signal } = post;
  const { state } = ledger;
  const engine = await withPlugins(base, state.plan.plugins);
  const sandbox = sandboxesUnder(engine, policy, [state.settings]).for(state.settings.isolation);
  await admit(engine, policy, storeOf(ledger), state, sandbox);
  if (engine.named.size > 0) post.onPlugins?.(state.settings.bounds);
  // The record names the sandbox that was used, which need not be the one that the submitter has.
  if (sandbox.name !== state.settings.sandbox && state.stop === undefined)
    ledger.append({ type: "run.resumed", terms: { ...state.settings, sandbox: sandbox.name } });
  const isNextLap = afterOneLap(state);
  await driveLaps(
    { engine, ledger, sandbox },
    { signal, yieldsAt: (step) => step.do === "wait" || isNextLap(step) },
    end,
  );
}

async function onGraph(post: Post, past: GraphRun, record: SharedRecord, order: Order): Promise<void> {
  const ledger = new GraphLedger(past.dir, past);
  try {
    ledger.useRemote(record);
    if (order.do === "tell") for (const letter of order.letters) tellGraph(ledger, letter);
    if (ledger.state.ending) return;
    if (order.do === "record") {
      const { command } = order;
      if (command.do === "end") ledger.append({ type: "run.ended", ...command.ending });
      else recordCommand(ledger, command);
    }
    if (order.do !== "node") return;
    await driveNodeLap(post, ledger, order.node).catch((error) => {
      const ending = refusalIn(post, error);
      ledger.append({
        type: "node.held",
        node: order.node,
        ending: { ...ending, reason: `${order.node}: ${ending.reason}` },
      });
    });
  } finally {
    ledger.close();
  }
}

async function driveNodeLap(post: Post, ledger: GraphLedger, id: string): Promise<void> {
  const { engine: base, policy, signal } = post;
  const { state } = ledger;
  const { node, effect } = nodeIn(state, id);
  // The last worker may have finished, and only its answer been lost.
  if (!isUnderWay(state, id)) return;

  // The gates of these run here too, if their edits have to be merged.
  const editors = ancestorsOf(state, id).flatMap((each) => (each.node.edits ? each.node : []));
  const plugins = [node, ...editors].flatMap(({ loop }) => loop?.plugins ?? []);
  const engine = await withPlugins(withGraphKinds(withPrices(base, state.settings)), plugins);
  const theirs = editors
    .flatMap((each) => state.settings.nodes[each.id]?.env ?? [])
    .filter((name) => name in engine.env);
  requirePassthrough(policy, [...brokeredKeysOf(node, state.settings), ...theirs]);

  const sandboxes = sandboxesUnder(engine, policy, Object.values(state.settings.nodes));
  const settings = state.settings.nodes[id];
  if (node.loop && settings) {
    const loop = { plan: node.loop, settings };
    await admit(engine, policy, storeOf(ledger), loop, sandboxes.for(settings.isolation));
    if (engine.named.size > 0) post.onPlugins?.(settings.bounds);
  }
  const broker = brokerFor(engine, state.settings, effect ? [] : [node]);
  await driveNode({ engine, ledger, broker, sandboxes }, id, { signal });
}

function isUnderWay(state: GraphState, id: string): boolean {
  const { status, held } = nodeIn(state, id);
  return status === "RUNNING" && !held && state.open.has(id);
}

/** What this worker lacks is for a person to fix. Any other failure is for the workflow, which tries again. */
function refusalIn({ engine }: Post, error: unknown): Ending {
  if (!(error instanceof Refusal)) throw error;
  return { status: "ERROR", cause: "engine", reason: cleaner(engine.env)(`on a worker: ${error.message}`) };
}

function pageAfter(dir: string, seen: number) {
  const events: Report["events"] = [];
  let [line, bytes] = [0, 0];
  const run = readAnyRun(dir, (event) => {
    if (++line <= seen || bytes > REPORT_BYTES) return;
    const outline = outlineOf(event);
    bytes += Buffer.byteLength(JSON.stringify(outline));
    if (bytes <= REPORT_BYTES || events.length === 0) events.push(structuredClone(outline));
  });
  return { run, events, hasMore: seen + events.length < run.chain.lines };
}
