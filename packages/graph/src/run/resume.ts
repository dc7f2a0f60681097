import { isDeepStrictEqual } from "node:util";
import { Refusal } from "@bounded-loops/core";
import { GraphLedger, type GraphRun, isLocked, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import {
  awaitsReview,
  ceilingsOf,
  type Decision,
  type GraphSettings,
  type GraphState,
  maySendBack,
  type NodeState,
  openQuestion,
  reviewOf,
  type Settings,
} from "@bounded-loops/core/internal/model";
import {
  type Engine,
  type Preview,
  requireSandbox,
  resolveResume,
  type SettingsRequest,
  withOptionalFailures,
  withPlugins,
} from "@bounded-loops/core/internal/prepare";
import { checkGuidance, findNode, reopen, runningNow } from "@bounded-loops/core/internal/runs";
import { cleaner } from "@bounded-loops/core/internal/system";
import { storeOf } from "@bounded-loops/core/internal/workspace";
import { sandboxesOf } from "../compile/isolation.ts";
import { isAtLeast } from "../compile/rules.ts";
import { withBounds, worstCaseOf } from "../compile/worst-case.ts";
import { withPrices } from "../connections/budget.ts";
import { readmitted, refuseUncallable } from "../connections/preflight.ts";
import { refuseOtherPrompts } from "../connections/side-files.ts";
import { refuseReserved, refuseReservedWorker, withGraphKinds } from "../kinds/plugin.ts";
import { driveGraph, type GraphContext, type GraphOptions } from "./driver.ts";
import { goBack, withLastPass } from "./last-pass.ts";
import { answersFor, canContinue, failuresIn, mayReopen, refuseUnreleasable, retriable } from "./retries.ts";
import {
  brokerFor,
  commandBounds,
  confined,
  type GraphPreview,
  type GraphRequest,
  hasBudget,
  lapBounds,
  refuseUnboundedSpend,
  wholeRunSettings,
} from "./settings.ts";

export interface ResumeRequest extends GraphRequest {
  /** The one node that the worker, the bounds and the answer are for. Caps are then its own, and not ceilings. */
  node?: string;
  answer?: string;
  /** For the loops that work on the repository. */
  setup?: string;
  /** Protected files to release in `node`, whose dropped edits to them are then taken. */
  allow?: readonly string[];
  /** Failed nodes that are to have their attempts again. */
  retry?: readonly string[];
  /** Takes `node` back to the last of its laps that passed. */
  lastPass?: boolean;
  /** Recorded before anything runs. */
  decision?: Decision;
}

export interface PreparedGraphResume extends Omit<GraphContext, "ledger"> {
  preview: GraphPreview;
  settings: GraphSettings;
  run: GraphRun;
  answers: Record<string, string>;
  decision: Decision | undefined;
  /** The failed nodes that go on. `afresh` gives one all its attempts again. */
  reopened: { node: string; afresh: boolean }[];
  /** The node that goes back to its last pass. */
  back: string | undefined;
}

/** A change to one of these settings lets a loop that halted go on. */
const EXTENDING = ["bounds", "runner", "fallbacks", "race", "known_failures", "allow"] as const;

const CEILINGS = ["max_tokens", "max_cost_usd", "max_wallclock_s"] as const;

/** Where the nodes share their caps, what is asked for one of them raises a ceiling that would be in its way. */
const raisedCeilings = ({ plan, settings }: GraphState, { bounds = {} }: ResumeRequest): ResumeRequest["bounds"] =>
  Object.fromEntries(
    CEILINGS.filter((key) => plan.shares_caps && (bounds[key] ?? 0) > (settings[key] ?? Number.POSITIVE_INFINITY)).map(
      (key) => [key, bounds[key]],
    ),
  );

/** Prepares to continue a graph. What it has spent stays spent, and a node that failed stays so unless it is given more. */
export async function prepareGraphResume(
  base: Engine,
  run: GraphRun,
  request: ResumeRequest,
): Promise<PreparedGraphResume> {
  const { dir, state } = refuseIfBroken(run);
  if (isLocked(dir)) throw runningNow(state.id);
  const { plan } = state;
  const only = request.node === undefined ? undefined : findNode(run, request.node);
  if (request.allow?.length) refuseUnreleasable(state, only);
  const back = request.lastPass ? withLastPass(only) : undefined;
  const ofWhole = only ? { ...request, bounds: raisedCeilings(state, request) } : request;
  const whole = wholeRunSettings(state.settings, ofWhole);
  const engine = await withPlugins(
    withGraphKinds(withPrices(base, whole)),
    plan.nodes.flatMap(({ loop }) => loop?.plugins ?? []),
  );
  refuseOtherPrompts(run, request.prompts, engine.env);
  const sandboxes = sandboxesOf(engine, request.isolation);
  const retried = (request.retry ?? [])
    .flatMap((id) => failuresIn(state, findNode(run, id)))
    .map((each) => retriable(state, each));
  const clean = cleaner(engine.env);
  const answers = request.answer === undefined ? {} : answersFor(state, only, clean(checkGuidance(request.answer)));

  const isSentBack = (each: NodeState) =>
    (maySendBack(state, each) && each.node.id in answers) ||
    (awaitsReview(state, each) &&
      (retried.includes(each) || (request.setup !== undefined && (!only || only === each))));

  // A rejection ends the run, so it must not wait for a key or a program that only later nodes need.
  const mayRepair = state.round < plan.repair_budget;
  const ahead = [...state.nodes.values()].filter(
    (each) =>
      request.decision?.decision !== "rejected" &&
      (mayRepair || state.failed.size > 0 || each.status !== "SUCCEEDED" || isSentBack(each)),
  );
  // A variable that some node has already is not handed to the others by being named again.
  const located = new Set(Object.values(state.settings.nodes).flatMap(({ env }) => env));
  const env = request.env?.filter((name) => only || !located.has(name));
  const settings = { ...whole, nodes: { ...state.settings.nodes } };
  const previews = new Map<string, Preview>();
  for (const each of ahead) {
    const { node } = each;
    const past = readmitted(state.settings.nodes[node.id], request.admitted?.value);
    if (!node.loop || !past) continue;
    const own = { ...requestFor(each, only, { ...request, env }), isolation: request.isolation ?? past.isolation };
    const asked = { ...confined(node, own, sandboxes), hasBudget: hasBudget(whole, ofWhole) };
    const resolved = await resolveResume(engine, storeOf(run), { plan: node.loop, settings: past }, asked).catch(
      named(node.id),
    );
    refuseReservedWorker(resolved.settings.runner.spec, past.runner.spec);
    refuseReserved(resolved.settings.fallbacks);
    await refuseUnboundedSpend(engine, node, resolved, whole).catch(named(node.id));
    settings.nodes[node.id] = resolved.settings;
    if (each.status !== "SUCCEEDED") await refuseUncallable(engine, node, settings).catch(named(node.id));
    previews.set(node.id, resolved.preview);
  }
  // The gate of a node that is done runs again on the trees that later nodes pass on.
  for (const { node } of ahead.length > 0 ? state.nodes.values() : []) {
    const done = previews.has(node.id) || !node.edits ? undefined : settings.nodes[node.id];
    if (done) await requireSandbox(engine, request.isolation ?? done.isolation, sandboxes.for(done.isolation));
  }
  const broker = brokerFor(
    engine,
    whole,
    ahead.flatMap(({ node, effect }) => (effect ? [] : node)),
  );
  const hasOtherCeilings = !only && CEILINGS.some((key) => whole[key] !== state.settings[key]);
  // Through JSON, a key that is undefined equals one that is absent.
  const recorded = (of: GraphSettings, id: string, key: keyof Settings): unknown =>
    JSON.parse(JSON.stringify(of.nodes[id]?.[key] ?? null));
  const changed = (id: string, key: keyof Settings) =>
    !isDeepStrictEqual(recorded(settings, id, key), recorded(state.settings, id, key));
  const extended = ahead.filter((each) => {
    const { id } = each.node;
    const isGivenMore =
      id in answers ||
      EXTENDING.some((key) => changed(id, key)) ||
      (reviewOf(state, each.node) &&
        (changed(id, "setup") || (hasOtherCeilings && each.outcome?.cause === "budget_spent")));
    return (
      !retried.includes(each) && (isSentBack(each) || (canContinue(state, each) && (isGivenMore || each === back)))
    );
  });

  return {
    preview: {
      name: plan.name,
      digest: plan.digest,
      jobs: whole.jobs,
      localHosts: whole.local_hosts,
      worstCase: worstCaseOf(
        Array.from(state.nodes.values(), ({ node }) => ({
          ...withBounds(node, settings),
          spawned: node.for_each && [...state.nodes.values()].filter(({ item }) => item?.of === node.id).length,
        })),
        plan.repair_budget,
        ceilingsOf(settings, plan.shares_caps),
      ),
      nodes: ahead
        .filter((each) => each.status !== "SUCCEEDED" || isSentBack(each))
        .map(({ node }) => ({ node, loop: previews.get(node.id), notes: [] })),
    },
    engine,
    broker,
    sandboxes,
    settings,
    run,
    answers,
    decision: request.decision,
    back: back?.node.id,
    reopened: [...retried, ...extended].map((each) => ({ node: each.node.id, afresh: retried.includes(each) })),
  };
}

export function resumeGraph(prepared: PreparedGraphResume, options: GraphOptions = {}): Promise<GraphRun> {
  const { engine, broker, sandboxes, settings, run, answers, decision, reopened, back } = prepared;
  const clean = cleaner(engine.env);
  return reopen(run, GraphLedger, { engine, onEvent: options.onEvent }, (ledger, tornBytes) => {
    ledger.append({ type: "graph.resumed", terms: settings, answers, torn_bytes: tornBytes || undefined });
    // A stop that was left for the last session is not meant for this one.
    ledger.collect(
      (message) => message.type === "guidance.given" && ledger.append({ ...message, text: clean(message.text) }),
    );
    if (decision && openQuestion(ledger.state, decision.node)) ledger.append({ type: "node.decided", ...decision });
    for (const each of reopened)
      if (mayReopen(ledger.state, each.node)) ledger.append({ type: "node.reopened", ...each });
    if (back !== undefined) goBack(ledger, back);
    return driveGraph({ engine, ledger, broker, sandboxes }, options);
  });
}

const named =
  (id: string) =>
  (error: unknown): never => {
    throw error instanceof Refusal ? new Refusal(`${id}: ${error.message}`) : error;
  };

/** A command's settings stay as the manifest has them, except for its time. A bound node keeps its connection. */
function requestFor(
  { node, item, status }: NodeState,
  only: NodeState | undefined,
  request: ResumeRequest,
): SettingsRequest & Pick<ResumeRequest, "setup" | "allow"> {
  const { runner, agentCmd, model, gateNetwork, egress, allowHosts, env, share, build, bounds } = request;
  if (only && ![node.id, item?.of].includes(only.node.id)) return {};
  if (!only && node.kind !== "loop") return { bounds: commandBounds(request) };
  if (node.loop?.must_finish && !node.loop.reply) {
    const { max_wallclock_s, gate_timeout_s } = bounds ?? {};
    return { env, bounds: { ...commandBounds(request), max_wallclock_s, gate_timeout_s } };
  }
  if (node.connection && only && (runner ?? agentCmd ?? request.fallbacks))
    throw new Refusal(
      `${node.id} is bound to ${node.connection.connection_id}, so another worker cannot be named. Start a new run with other --connections.`,
    );
  const setup = node.loop?.repository ? request.setup : undefined;
  if (setup !== undefined && isAtLeast(node.isolation, "container_restricted"))
    throw new Refusal(`${node.id} is ${node.isolation}, and a setup command wants the open network`);
  const worker = node.connection && !only ? {} : { runner, agentCmd, model, runnerOptions: request.runnerOptions };
  return {
    ...worker,
    ...(node.kind === "loop" && { mcp: request.mcp, subAgents: request.subAgents, bareAgent: request.bareAgent }),
    ...(node.kind === "loop" && { fallbacks: node.connection ? undefined : request.fallbacks, race: request.race }),
    gateNetwork,
    egress,
    allowHosts,
    env,
    share,
    build,
    setup,
    // Work that has been passed on keeps the rules that it was judged by.
    ...(node.kind === "loop" &&
      status !== "SUCCEEDED" && {
        allow: request.allow,
        optionalFailures: withOptionalFailures(request).optionalFailures,
      }),
    bounds: only ? bounds : lapBounds(request),
  };
}
