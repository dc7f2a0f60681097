import { Refusal } from "@bounded-loops/core";
import { GraphLedger, type GraphRun } from "@bounded-loops/core/internal/ledger";
import { FORMAT, GraphNode, type GraphPlan } from "@bounded-loops/core/internal/model";
import { type Job, type SettingsRequest, withPlugins } from "@bounded-loops/core/internal/prepare";
import { createRun, placeRun, resolveJob } from "@bounded-loops/core/internal/runs";
import { beneath } from "@bounded-loops/core/internal/system";
import { BaseWriter } from "@bounded-loops/core/internal/workspace";
import type { Compiled, CompiledGraph } from "../compile/compile.ts";
import { withBounds, worstCaseOf } from "../compile/worst-case.ts";
import { withPrices } from "../connections/budget.ts";
import { CHAT } from "../connections/chat-runner.ts";
import { refuseUncallable } from "../connections/preflight.ts";
import { clashAhead } from "../kinds/audit.ts";
import { refuseReserved, refuseReservedWorker } from "../kinds/reserved.ts";
import { placed, refuse } from "../manifest/problem.ts";
import { driveGraph, type GraphOptions } from "./driver.ts";
import { checkSubgraphBudget } from "./subgraph-budget.ts";
import {
  brokerFor,
  commandBounds,
  confined,
  type GraphPreview,
  type GraphRequest,
  hasBudget,
  lapBounds,
  refuseUnboundedSpend,
  wholeRunTerms,
} from "./terms.ts";

/** A graph that is ready to go, once a person has seen its preview. Nothing has been written or spent. */
export interface PreparedGraph {
  preview: GraphPreview;
  start(options?: GraphOptions): Promise<GraphRun>;
}

export interface StartRequest extends GraphRequest {
  runId?: string;
  /** The run's folder, if it is not to be among the project's runs. */
  out?: string;
  demonstration?: boolean;
}

export async function prepareGraph(compiled: CompiledGraph, request: StartRequest): Promise<PreparedGraph> {
  const { manifest, nodes, sandboxes, grounds, result } = compiled;
  const whole = wholeRunTerms(manifest.budget, request);
  const engine = await withPlugins(
    withPrices(compiled.engine, whole),
    nodes.flatMap(({ job }) => job?.plugins ?? []),
  );
  const { id, dir } = placeRun(engine.project, request.runId, request.out);
  const broker = brokerFor(
    engine,
    whole,
    nodes.map(({ node }) => node),
  );
  const claimed = new Set(nodes.flatMap(({ declared }) => declared.env ?? []));

  const settled: (Compiled & { loop?: Awaited<ReturnType<typeof resolveJob>> })[] = [];
  for (const each of nodes) {
    try {
      const asked = each.job && {
        ...confined(each.node, requestFor(each, request, claimed), sandboxes),
        hasBudget: hasBudget(whole, request),
      };
      const loop =
        each.job && asked && (await resolveJob(engine, jobFor(each, each.job, asked.sandbox.name !== "none"), asked));
      if (loop) {
        refuseReservedWorker(loop.resolved.settings.runner.spec, each.job?.runner?.spec);
        refuseReserved(loop.draft.reviewers.map(({ spec }) => spec));
        await refuseUnboundedSpend(engine, each.node, loop.resolved, whole);
      }
      settled.push({ ...each, loop });
    } catch (error) {
      throw placed(error, "node", each.place);
    }
  }
  const settings = {
    ...whole,
    nodes: Object.fromEntries(settled.flatMap(({ node, loop }) => (loop ? [[node.id, loop.resolved.settings]] : []))),
  };
  const byId = new Map(nodes.map(({ node }) => [node.id, node]));
  for (const { node, place } of nodes) {
    await refuseUncallable(engine, node, settings).catch((error) => Promise.reject(placed(error, "connection", place)));
    const clash = clashAhead(node, byId, settings.nodes);
    if (clash) refuse("audit", place, clash, "Give one of them another model, runner or connection.");
  }
  for (const each of nodes) checkSubgraphBudget(each, nodes, settings);
  const { fail_mode, repair_budget, data_class } = manifest.policies;

  function layPlan(): GraphPlan {
    const room = new BaseWriter(dir, grounds.checkout ?? { format: "sha1" });
    const laid = settled.map(({ node, loop, store, list }) =>
      GraphNode.parse({
        ...node,
        ...store?.(room),
        ...(list && { for_each: { ...node.for_each, listed: list(room) } }),
        loop: loop?.draft.lay(room).plan ?? null,
      }),
    );
    const base = laid.find(({ edits }) => edits)?.loop?.base;
    return {
      name: manifest.name,
      version: manifest.version,
      digest: manifest.digest,
      nodes: laid,
      fail_mode,
      repair_budget,
      data_class,
      format: room.store.format,
      repository: base && result ? { base, result } : null,
      demonstration: request.demonstration ?? false,
    };
  }

  return {
    preview: {
      name: manifest.name,
      digest: manifest.digest,
      jobs: whole.jobs,
      localHosts: whole.local_hosts,
      worstCase: worstCaseOf(
        nodes.map(({ node }) => withBounds(node, settings)),
        repair_budget,
        whole,
      ),
      nodes: settled.map(({ node, loop, notes }) => ({ node, loop: loop?.preview, notes })),
    },
    async start(options = {}) {
      const { begun: ledger, lock } = createRun(engine.project, dir, () => {
        const plan = layPlan();
        const opened = new GraphLedger(dir, undefined, options.onEvent);
        opened.append({ type: "graph.started", format: FORMAT, run_id: id, plan, terms: settings });
        return opened;
      });
      return driveGraph({ engine, ledger, broker, sandboxes }, options).finally(() => {
        ledger.close();
        lock.release();
      });
    },
  };
}

/** A worker that the manifest names comes before the flags. A variable that any node claims goes to no other. */
function requestFor({ node, declared, job }: Compiled, request: GraphRequest, claimed: Set<string>): SettingsRequest {
  const { isolation, gateNetwork, egress, allowHosts, env = [], share, build } = request;
  const own = declared.env ?? [];
  const shared = { isolation, gateNetwork, env: env.filter((name) => own.includes(name) || !claimed.has(name)) };
  if (job?.mustFinish && !job.reply) return { ...shared, bounds: commandBounds(request) };
  const named = { runner: declared.runner?.kind, agentCmd: declared.agent_cmd, model: declared.model };
  const { runner, agentCmd, model } =
    named.runner || named.agentCmd || node.connection ? named : { ...request, model: named.model ?? request.model };
  return {
    ...shared,
    share,
    build,
    egress,
    allowHosts,
    runner,
    agentCmd,
    model,
    bounds: node.kind === "loop" ? lapBounds(request) : commandBounds(request),
  };
}

function jobFor({ declared: { runner, hosts, env = [] }, place }: Compiled, job: Job, isSandboxed: boolean): Job {
  if (hosts && job.contract && job.contract.settings.authority.network !== "open")
    throw new Refusal("its hosts go past its loop's contract. Say what is needed in contract.authority.network.");
  // A command has no network but what it declares, wherever that can be enforced.
  const isOffline = job.reply ? job.runner?.spec.kind === CHAT : job.mustFinish;
  const caged = hosts || (isOffline && isSandboxed);
  const allowlist = [...(job.egress?.allowlist ?? []), ...(hosts ?? [])];
  const hasOptions = runner && Object.keys(runner).length > 1;
  return {
    ...job,
    runner: hasOptions ? { spec: runner, where: beneath(place.where, ...place.path, "runner") } : job.runner,
    wantedEnv: [...job.wantedEnv, ...env],
    egress: caged ? { posture: "allowlist", allowlist } : job.egress,
  };
}
