import { Refusal } from "@bounded-loops/core";
import { GraphLedger, type GraphRun } from "@bounded-loops/core/internal/ledger";
import { ceilingsOf, FORMAT, GraphNode, type GraphPlan, type GraphSettings } from "@bounded-loops/core/internal/model";
import {
  type Job,
  type PlanDraft,
  resolveJob,
  type SettingsRequest,
  storePlan,
  withOptionalFailures,
  withPlugins,
} from "@bounded-loops/core/internal/prepare";
import { createRun, newRunLocation } from "@bounded-loops/core/internal/runs";
import { beneath, cleaner } from "@bounded-loops/core/internal/system";
import { BaseWriter } from "@bounded-loops/core/internal/workspace";
import type { Compiled, CompiledGraph } from "../compile/compile.ts";
import { checkSubgraphBudget, withBounds, worstCaseOf } from "../compile/worst-case.ts";
import { withPrices } from "../connections/budget.ts";
import { CHAT } from "../connections/chat-runner.ts";
import { refuseUncallable } from "../connections/preflight.ts";
import { reviewerClash } from "../kinds/audit.ts";
import { refuseReserved, refuseReservedWorker } from "../kinds/plugin.ts";
import { located, refuse } from "../manifest/problem.ts";
import { driveGraph, type GraphContext, type GraphOptions } from "./driver.ts";
import { type PreparedGraphResume, resumeGraph } from "./resume.ts";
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

/** A graph that is ready to go, once a person has seen its preview. Nothing has been written or spent. */
export interface PreparedGraphStart extends Omit<GraphContext, "ledger"> {
  preview: GraphPreview;
  settings: GraphSettings;
  id: string;
  dir: string;
  compiled: CompiledGraph;
  /** The plan of each node's loop, by the node's id. */
  drafts: Map<string, PlanDraft>;
  demonstration: boolean;
}

type PreparedGraph = PreparedGraphStart | PreparedGraphResume;

export interface StartRequest extends GraphRequest {
  runId?: string;
  /** The run's folder, if it is not to be among the project's runs. */
  out?: string;
  demonstration?: boolean;
}

export async function prepareGraph(compiled: CompiledGraph, request: StartRequest): Promise<PreparedGraphStart> {
  const { manifest, nodes, sandboxes } = compiled;
  const whole = wholeRunSettings(manifest.budget, request);
  const engine = await withPlugins(
    withPrices(compiled.engine, whole),
    nodes.flatMap(({ job }) => job?.plugins ?? []),
  );
  const { id, dir } = newRunLocation(engine.project, request.runId, request.out);
  const planned = nodes.map(({ node }) => node);
  const broker = brokerFor(engine, whole, planned);
  const claimed = new Set(nodes.flatMap(({ declared }) => declared.env ?? []));

  const resolved: (Compiled & { loop?: Awaited<ReturnType<typeof resolveJob>> })[] = [];
  for (const each of nodes) {
    try {
      const asked = each.job && {
        ...confined(each.node, requestFor(each, request, claimed), sandboxes),
        hasBudget: hasBudget(whole, request),
      };
      const loop =
        each.job && asked && (await resolveJob(engine, jobFor(each, each.job, asked.sandbox.name !== "none"), asked));
      if (loop) {
        refuseReservedWorker(loop.settings.runner.spec, each.job?.runner?.spec);
        refuseReserved(loop.draft.reviewers.map(({ spec }) => spec));
        refuseReserved(loop.settings.fallbacks);
        await refuseUnboundedSpend(engine, each.node, loop, whole);
      }
      resolved.push({ ...each, loop });
    } catch (error) {
      throw located(error, "node", each.place);
    }
  }
  const settings = {
    ...whole,
    nodes: Object.fromEntries(resolved.flatMap(({ node, loop }) => (loop ? [[node.id, loop.settings]] : []))),
  };
  const byId = new Map(planned.map((node) => [node.id, node]));
  for (const { node, place } of nodes) {
    await refuseUncallable(engine, node, settings).catch((error) =>
      Promise.reject(located(error, "connection", place)),
    );
    const conflict = reviewerClash(node, byId, settings.nodes);
    if (conflict) refuse("audit", place, conflict, "Give one of them another model, runner or connection.");
  }
  for (const each of nodes) checkSubgraphBudget(each, nodes, settings);
  return {
    preview: {
      name: manifest.name,
      digest: manifest.digest,
      jobs: whole.jobs,
      localHosts: whole.local_hosts,
      worstCase: worstCaseOf(
        nodes.map(({ node }) => withBounds(node, settings)),
        manifest.policies.repair_budget,
        ceilingsOf(settings, manifest.sharesCaps),
      ),
      nodes: resolved.map(({ node, loop, notes }) => ({ node, loop: loop?.preview, notes })),
    },
    engine,
    broker,
    sandboxes,
    settings,
    id,
    dir,
    compiled,
    drafts: new Map(resolved.flatMap(({ node, loop }) => (loop ? [[node.id, loop.draft]] : []))),
    demonstration: request.demonstration ?? false,
  };
}

/** Records the start or the resume of a prepared graph, and drives it. */
export function startGraph(prepared: PreparedGraph, options: GraphOptions = {}): Promise<GraphRun> {
  return "run" in prepared ? resumeGraph(prepared, options) : startNew(prepared, options);
}

async function startNew(prepared: PreparedGraphStart, options: GraphOptions): Promise<GraphRun> {
  const { engine, broker, sandboxes, settings, id, dir } = prepared;
  const { begun: ledger, lock } = createRun(engine.project, dir, () => {
    const plan = storeGraphPlan(prepared);
    const opened = new GraphLedger(dir, undefined, options.onEvent);
    opened.append({ type: "graph.started", format: FORMAT, run_id: id, plan, terms: settings });
    return opened;
  });
  return driveGraph({ engine, ledger, broker, sandboxes }, options).finally(() => {
    ledger.close();
    lock.release();
  });
}

function storeGraphPlan({ engine, dir, compiled, drafts, demonstration }: PreparedGraphStart): GraphPlan {
  const { manifest, baseFiles, result } = compiled;
  const { fail_mode, repair_budget, data_class } = manifest.policies;
  const writer = new BaseWriter(dir, baseFiles.checkout ?? { format: "sha1" });
  const nodes = compiled.nodes.map(({ node, store, list }) => {
    const draft = drafts.get(node.id);
    return GraphNode.parse({
      ...node,
      ...store?.(writer),
      ...(list && { for_each: { ...node.for_each, listed: list(writer) } }),
      loop: draft ? storePlan(engine, draft, writer).plan : null,
    });
  });
  const base = nodes.find(({ edits }) => edits)?.loop?.base;
  return {
    name: manifest.name,
    title: manifest.title && cleaner(engine.env)(manifest.title),
    shares_caps: manifest.sharesCaps,
    version: manifest.version,
    digest: manifest.digest,
    nodes,
    fail_mode,
    repair_budget,
    data_class,
    format: writer.store.format,
    repository: base && result ? { base, result } : null,
    demonstration,
  };
}

/** A worker that the manifest names comes before the flags. A variable that any node claims goes to no other. */
function requestFor({ node, declared, job }: Compiled, request: GraphRequest, claimed: Set<string>): SettingsRequest {
  const { isolation, gateNetwork, egress, allowHosts, env = [], share, build } = request;
  const own = declared.env ?? [];
  const shared = { isolation, gateNetwork, env: env.filter((name) => own.includes(name) || !claimed.has(name)) };
  if (job?.mustFinish && !job.reply) return { ...shared, bounds: commandBounds(request) };
  const named = { runner: declared.runner?.kind, agentCmd: declared.agent_cmd, model: declared.model };
  const namesWorker = named.runner || named.agentCmd || node.connection;
  const { runner, agentCmd, model, runnerOptions }: SettingsRequest = namesWorker
    ? named
    : { ...request, model: named.model ?? request.model };
  const { mcp, subAgents, bareAgent } = request;
  // A node with a worker of its own takes only what that worker has.
  const agent =
    namesWorker || node.kind !== "loop"
      ? { agentDefaults: { mcp: mcp && [...mcp], sub_agents: subAgents } }
      : { mcp, subAgents };
  return {
    ...shared,
    share,
    build,
    egress,
    allowHosts,
    runner,
    agentCmd,
    model,
    runnerOptions,
    // Only a loop has further workers, and a connection is the one place that its node's data may go.
    fallbacks: node.kind === "loop" && !node.connection ? (declared.fallback ?? request.fallbacks) : [],
    race: node.kind === "loop" ? (declared.race ?? request.race) : 1,
    // The control never runs what a worker wrote, so it is only for a task that follows no other node.
    control: request.control && declared.do !== undefined && node.needs.length === 0,
    ...agent,
    bareAgent,
    optionalFailures: node.kind === "loop" ? withOptionalFailures(request).optionalFailures : undefined,
    bounds: node.kind === "loop" ? lapBounds(request) : commandBounds(request),
  };
}

function jobFor({ declared: { runner, hosts, env = [] }, place }: Compiled, job: Job, isSandboxed: boolean): Job {
  if (hosts && job.contract && job.contract.value.authority.network !== "open")
    throw new Refusal("its hosts go past its loop's contract. Say what is needed in contract.authority.network.");
  // A command has no network but what it declares, wherever that can be enforced.
  const isOffline = job.reply ? job.runner?.spec.kind === CHAT : job.mustFinish;
  const restricted = hosts || (isOffline && isSandboxed);
  const allowlist = [...(job.egress?.allowlist ?? []), ...(hosts ?? [])];
  const hasOptions = runner && Object.keys(runner).length > 1;
  return {
    ...job,
    runner: hasOptions ? { spec: runner, where: beneath(place.where, ...place.path, "runner") } : job.runner,
    wantedEnv: [...job.wantedEnv, ...env],
    egress: restricted ? { posture: "allowlist", allowlist } : job.egress,
  };
}
