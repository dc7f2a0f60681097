// From a graph's request to a prepared run, its preview, and the digest that its token signs.

import { isDeepStrictEqual } from "node:util";
import { Refusal, showCommand } from "@bounded-loops/core";
import { readGraphRun } from "@bounded-loops/core/internal/ledger";
import {
  type GraphNode,
  type GraphPlan,
  latestAttempt,
  type NodeState,
  usualBounds,
} from "@bounded-loops/core/internal/model";
import { requirePassthrough } from "@bounded-loops/core/internal/plugin";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { findRunDir } from "@bounded-loops/core/internal/runs";
import { BaseWriter, type SourceFiles, treeIdOf, withScratch } from "@bounded-loops/core/internal/workspace";
import {
  type CompiledGraph,
  decideGraph,
  type GraphOptions,
  parseManifest,
  prepareGraph,
  prepareGraphResume,
  publishKeysOf,
  refuseIdleGraphResume,
  startGraph,
  wholeRunSettings,
} from "@bounded-loops/graph";
import { showGraphPreview, withoutRepeats } from "./graph-preview.ts";
import {
  FILES_CHANGED,
  type LaunchHost,
  launchDigest,
  type Proposal,
  refuseReleaseOfProposals,
  requestOf,
} from "./proposal.ts";
import type { RequestOf } from "./protocol.ts";

export async function proposeGraph(host: LaunchHost, engine: Engine, launch: RequestOf<"graph">): Promise<Proposal> {
  const manifest =
    launch.graph === undefined
      ? parseManifest(launch.manifest_yaml ?? "", { file: "manifest", dir: engine.cwd }, engine.env)
      : host.findManifest(engine, launch.graph);
  const compiled = host.compile(engine, manifest, { ...requestOf(engine, launch), input: launch.inputs });
  return proposeCompiled(host, engine, launch, compiled);
}

export async function proposeCompiled(
  host: LaunchHost,
  engine: Engine,
  launch: RequestOf<"graph" | "do"> & { jobs?: number },
  compiled: CompiledGraph,
): Promise<Proposal> {
  const request = { ...requestOf(engine, launch), jobs: launch.jobs, runId: launch.run_id };
  const { manifest } = compiled;
  const nodes = compiled.nodes.map(({ node }) => node);
  requirePassthrough(engine.env, nodes.flatMap(publishKeysOf));
  const prepared = await prepareGraph(compiled, request);
  const files = await filesOf(prepared);
  const start = (options: GraphOptions) => startGraph(prepared, options);

  const loopBases = compiled.nodes.map(({ node, declared, job }) => {
    const agent_cmd = declared.agent_cmd ?? (node.spends && !declared.runner ? launch.agent_cmd : undefined);
    const asked = {
      runner: declared.runner ?? launch.runner,
      agent_cmd,
      scope: declared.scope,
      allow: declared.allow,
    };
    return [node.id, { asked, bounds: usualBounds(job?.bounds), job }] as const;
  });
  const preview = showGraphPreview(prepared.preview, {
    nodes,
    loops: new Map(loopBases),
    ceilings: { before: manifest.budget, after: wholeRunSettings(manifest.budget, request) },
  });
  const digested = compiled.nodes.map(({ node, declared, job }) => ({ node, declared, job }));
  function check(plan: GraphPlan) {
    if (!plan.nodes.every((node, index) => files[index] && holds(node, files[index]))) throw new Refusal(FILES_CHANGED);
  }
  return {
    preview: manifest.title === undefined ? preview : withoutRepeats(preview),
    digest: launchDigest(engine, launch, preview, digested, files),
    run: (onStarted) =>
      host.driveGraph(start, (event, { id }) => {
        if (event.type !== "graph.started") return;
        // No command has run yet, and a throw removes the run.
        check(event.plan);
        onStarted(id);
      }),
  };
}

export async function proposeGraphResume(
  host: LaunchHost,
  engine: Engine,
  launch: RequestOf<"graph-resume">,
): Promise<Proposal> {
  const run = readGraphRun(findRunDir(engine.project, launch.run_id));
  const { id, ending, plan, settings } = run.state;
  if (ending?.status === "DONE") throw new Refusal(`run ${id} is DONE already. graph_status has its receipt.`);
  const { jobs, node_id: node, retry, answer, setup, allow } = launch;
  const request = { ...requestOf(engine, launch), jobs, node, retry, answer, setup, allow };
  const prepared = await prepareGraphResume(engine, run, request);
  refuseIdleGraphResume(prepared);
  const isTarget = (each: NodeState) => node !== undefined && [each.node.id, each.item?.of].includes(node);
  const targets = [...run.state.nodes.values()].filter(isTarget);
  const loops = targets.flatMap((each) => latestAttempt(each)?.loop ?? []);
  refuseReleaseOfProposals(loops, allow, showCommand(["bl", "resume", id, "--node", node ?? ""]));
  const start = (options: GraphOptions) => startGraph(prepared, options);

  const loopBases = Object.entries(settings.nodes).map(([each, { bounds }]) => {
    const isFor = node ? node === each : plan.nodes.some(({ id, kind }) => id === each && kind === "loop");
    const released = targets.some((target) => target.node.id === each) ? allow : undefined;
    return [each, { asked: { agent_cmd: isFor ? launch.agent_cmd : undefined, allow: released }, bounds }] as const;
  });
  const shown = showGraphPreview(prepared.preview, {
    nodes: plan.nodes,
    loops: new Map(loopBases),
    ceilings: { before: settings, after: node ? settings : wholeRunSettings(settings, request) },
  });
  const preview = { ...(plan.title === undefined ? shown : withoutRepeats(shown)), retry, answer };
  return {
    preview,
    digest: launchDigest(engine, launch, preview, run.chain.head),
    run: (onStarted) => host.driveGraph(start, ({ type }) => type === "graph.resumed" && onStarted(id)),
  };
}

/** The person has seen and answered the question already, so there is nothing to preview. */
export function proposeDecision(
  host: LaunchHost,
  engine: Engine,
  { run_id, decided }: RequestOf<"graph-decide">,
): Proposal {
  const run = readGraphRun(findRunDir(engine.project, run_id));
  const decide = async (options?: GraphOptions) => (await decideGraph(engine, run, decided, options)).run;
  return {
    preview: { widens: [] },
    digest: decided.evidence,
    async run(onStarted) {
      let isOurs = false;
      await host.driveGraph(decide, ({ type }) => {
        if (type !== "node.decided" || isOurs) return;
        isOurs = true;
        onStarted(run_id);
      });
      // Another process drives the run, and has recorded the decision.
      if (!isOurs) onStarted(run_id);
    },
  };
}

/** For each node, the ids of the files that a run would store if it started now. */
async function filesOf({ engine: { project }, compiled, drafts }: Awaited<ReturnType<typeof prepareGraph>>) {
  const { baseFiles } = compiled;
  const nodes = compiled.nodes.map((each) => ({ ...each, job: drafts.get(each.node.id)?.job }));
  const format = baseFiles.checkout?.format ?? "sha1";
  const trees = new Map<SourceFiles | undefined, string>();
  for (const files of nodes.flatMap(({ job }) => [job?.source.files, job?.package?.files]))
    if (files && !trees.has(files)) trees.set(files, await treeIdOf(project, files, format));
  return withScratch(project, async (scratch) => {
    const room = new BaseWriter(scratch, { format });
    return nodes.map(({ job, store, list }) => ({
      base: trees.get(job?.source.files),
      package: trees.get(job?.package?.files),
      stored: store?.(room) ?? {},
      listed: list?.(room),
    }));
  });
}

const holds = (node: GraphNode, files: Awaited<ReturnType<typeof filesOf>>[number]): boolean =>
  node.loop?.base === files.base &&
  node.loop?.package?.tree === files.package &&
  (!files.listed || isDeepStrictEqual(node.for_each?.listed, files.listed)) &&
  isDeepStrictEqual(node, { ...node, ...files.stored });
