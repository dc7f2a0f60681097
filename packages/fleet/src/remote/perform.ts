// One request on a worker: take the lease, do the work with the local driver's code, and report the new events.
import { type Bounds, Refusal } from "@bounded-loops/core";
import { afterOneLap, driveLaps } from "@bounded-loops/core/internal/engine";
import { GraphLedger, isGraph, Ledger, readAnyRun, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import { ancestorsOf, type Ending, type GraphState, nextStep, nodeIn } from "@bounded-loops/core/internal/model";
import { type Engine, withPlugins } from "@bounded-loops/core/internal/prepare";
import { SharedRecord } from "@bounded-loops/core/internal/runs";
import { cleaner } from "@bounded-loops/core/internal/system";
import { storeOf } from "@bounded-loops/core/internal/workspace";
import {
  brokeredKeysOf,
  brokerFor,
  driveNode,
  nextCommand,
  recordCommand,
  withGraphKinds,
  withPrices,
} from "@bounded-loops/graph";
import { takeCopy } from "./copies.ts";
import { checkCanRun, refuseUnlisted, sandboxesUnder, type WorkerPolicy } from "./policy.ts";
import type { WorkerReport, WorkerRequest } from "./protocol.ts";
import { checkRequest, deliverToGraph, deliverToLoop } from "./request.ts";
import { isReasonStripped, stripEvent } from "./strip.ts";

/** Temporal warns of a payload over 512 kB, and refuses one over 2 MB. */
const REPORT_BYTES = 400_000;

interface WorkerContext {
  engine: Engine;
  policy: WorkerPolicy;
  /** Stops the run. */
  signal: AbortSignal;
  /** Called before a loop is driven with plugins loaded. */
  onPlugins?(bounds: Bounds): void;
}

export async function performRequest(context: WorkerContext, given: WorkerRequest): Promise<WorkerReport> {
  const request = checkRequest(given);
  const copy = takeCopy(context.engine.project, request);
  let isKept = false;
  try {
    const record = new SharedRecord(copy.dir, copy.store, { url: context.policy.url, record: request.record });
    record.hold(request.lease);
    // Work starts only once no earlier worker can still write. Other requests take the lease as they write.
    if (request.do === "lap" || request.do === "node") record.claim();
    const past = refuseIfBroken(readAnyRun(copy.dir));
    if (request.do === "lap") past.state.clockMs += request.waitedMs;
    const ledger = isGraph(past) ? new GraphLedger(past.dir, past) : new Ledger(past.dir, past);
    try {
      ledger.useRemote(record);
      await (ledger instanceof Ledger ? onLoop(context, ledger, request) : onGraph(context, ledger, request));
    } finally {
      ledger.close();
    }
    if (request.do === "tell") record.claim();

    const { run, ...page } = pageAfter(copy.dir, request.seen);
    const node = request.do === "node" && isGraph(run) ? nodeIn(run.state, request.node) : undefined;
    isKept = !run.state.ending && !node?.held;
    return { ...page, isBetweenLaps: request.do === "node" && isGraph(run) && isInProgress(run.state, request.node) };
  } finally {
    copy.release(isKept);
  }
}

async function onLoop(context: WorkerContext, ledger: Ledger, request: WorkerRequest): Promise<void> {
  if (request.do === "tell") for (const message of request.letters) deliverToLoop(ledger, message);
  if (ledger.state.ending) return;
  const end = (ending: Ending) => ledger.append({ type: "run.ended", ...ending });
  const step = nextStep(ledger.state, ledger.now());
  // A workflow is not told which tests fail, so it cannot know that a halt has a better lap to go back to.
  const goesBack = request.do === "record" && ["revert", "switch"].includes(step.do);
  if (request.do === "record" && request.command.do === "end" && !goesBack) end(inFull(request.command.ending, step));
  if (request.do === "lap" || goesBack)
    await driveLap(context, ledger, end).catch((error) => end(refusalIn(context, error)));
}

async function driveLap(context: WorkerContext, ledger: Ledger, end: (ending: Ending) => void): Promise<void> {
  const { engine: base, policy, signal } = context;
  const { state } = ledger;
  const engine = await withPlugins(base, state.plan.plugins);
  const sandbox = sandboxesUnder(engine, policy, [state.settings]).for(state.settings.isolation);
  await checkCanRun(engine, policy, storeOf(ledger), state, sandbox);
  if (engine.named.size > 0) context.onPlugins?.(state.settings.bounds);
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

async function onGraph(context: WorkerContext, ledger: GraphLedger, request: WorkerRequest): Promise<void> {
  if (request.do === "tell") for (const message of request.letters) deliverToGraph(ledger, message);
  if (ledger.state.ending) return;
  if (request.do === "record") {
    const { command } = request;
    if (command.do === "end")
      ledger.append({
        type: "run.ended",
        ...inFull(command.ending, nextCommand(ledger.state, ledger.state.clockMs, new Set())),
      });
    else recordCommand(ledger, command);
  }
  if (request.do !== "node") return;
  await driveNodeLap(context, ledger, request.node).catch((error) => {
    const ending = refusalIn(context, error);
    ledger.append({
      type: "node.held",
      node: request.node,
      ending: { ...ending, reason: `${request.node}: ${ending.reason}` },
    });
  });
}

async function driveNodeLap(context: WorkerContext, ledger: GraphLedger, id: string): Promise<void> {
  const { engine: base, policy, signal } = context;
  const { state } = ledger;
  const { node, effect } = nodeIn(state, id);
  // The last worker may have finished, and only its answer been lost.
  if (!isInProgress(state, id)) return;

  // The gates of these run here too, if their edits have to be merged.
  const editors = ancestorsOf(state, id).flatMap((each) => (each.node.edits ? each.node : []));
  const plugins = [node, ...editors].flatMap(({ loop }) => loop?.plugins ?? []);
  const engine = await withPlugins(withGraphKinds(withPrices(base, state.settings)), plugins);
  const theirs = editors
    .flatMap((each) => state.settings.nodes[each.id]?.env ?? [])
    .filter((name) => name in engine.env);
  refuseUnlisted(policy, [...brokeredKeysOf(node, state.settings), ...theirs]);

  const sandboxes = sandboxesUnder(engine, policy, Object.values(state.settings.nodes));
  const settings = state.settings.nodes[id];
  if (node.loop && settings) {
    const loop = { plan: node.loop, settings };
    await checkCanRun(engine, policy, storeOf(ledger), loop, sandboxes.for(settings.isolation));
    if (engine.named.size > 0) context.onPlugins?.(settings.bounds);
  }
  const broker = brokerFor(engine, state.settings, effect ? [] : [node]);
  await driveNode({ engine, ledger, broker, sandboxes }, id, { signal });
}

/** A workflow lacks the words for some endings. `own` is the same decision, made here on the whole ledger. */
const inFull = (ending: Ending, own: { do: string; ending?: Ending }): Ending =>
  isReasonStripped(ending) && own.ending?.cause === ending.cause ? own.ending : ending;

function isInProgress(state: GraphState, id: string): boolean {
  const { status, held } = nodeIn(state, id);
  return status === "RUNNING" && !held && state.open.has(id);
}

/** What this worker lacks is for a person to fix. Any other failure is for the workflow, which tries again. */
function refusalIn({ engine }: WorkerContext, error: unknown): Ending {
  if (!(error instanceof Refusal)) throw error;
  return { status: "ERROR", cause: "engine", reason: cleaner(engine.env)(`on a worker: ${error.message}`) };
}

function pageAfter(dir: string, seen: number) {
  const events: WorkerReport["events"] = [];
  let [line, bytes] = [0, 0];
  const run = readAnyRun(dir, (event) => {
    if (++line <= seen || bytes > REPORT_BYTES) return;
    const outline = stripEvent(event);
    bytes += Buffer.byteLength(JSON.stringify(outline));
    if (bytes <= REPORT_BYTES || events.length === 0) events.push(structuredClone(outline));
  });
  return { run, events, hasMore: seen + events.length < run.chain.lines };
}
