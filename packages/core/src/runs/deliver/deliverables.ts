import { type AnyRun, type GraphRun, isGraph, type Run } from "../../ledger/read.ts";
import type { GraphNode } from "../../model/graph/plan.ts";
import { ancestorsOf, latestAttempt, type NodeState, nodeIn } from "../../model/graph/state.ts";
import { unapprovedMerge } from "../../model/graph/status.ts";
import { isDropped } from "../../model/graph/tasks.ts";
import type { RunState } from "../../model/state.ts";
import { someOf } from "../../system/format.ts";
import { Refusal } from "../../system/refusal.ts";
import { replayEdits, withMergeDir } from "../../workspace/git/merge.ts";
import { storeOf } from "../../workspace/git/store.ts";
import { findNode } from "../records/find.ts";

/** Work that can be shown and applied, in the shape of a lone loop's run. */
export interface Deliverable {
  /** The node whose own tree it is. Absent for a lone loop, and for a graph's edits to the repository. */
  node?: string;
  run: Run;
  /** Of a graph's edits to the repository: the nodes whose edits it holds, in the plan's order. */
  nodes?: string[];
  /** The nodes whose edits it lacks, because the graph stopped short of its result. */
  missing?: { node: string; why: string }[];
}

/** A run's work: for a graph, the repository as it leaves it and the tree of each loop package, or one node's alone. */
export function deliverablesOf(run: AnyRun, only?: string): Deliverable[] {
  if (!isGraph(run)) {
    if (only !== undefined) throw new Refusal(`run ${run.state.id} is a lone loop's, so it has no nodes`);
    return [{ run }];
  }
  if (only !== undefined) {
    const node = findNode(run, only);
    const tree = node.outcome?.tree ?? (node.question && unapprovedMerge(node)?.tree);
    const found = tree ? ofRepository(run, tree, editorsUpTo(run, node)) : ofNode(run, node);
    if (found.length === 0)
      throw new Refusal(`${only} has no files to show: it is a ${node.node.kind}, and ${node.status}`);
    return found;
  }
  // Beside edits to the repository, a package's work on its own sample would only be in the way.
  const isWanted = ({ loop }: GraphNode) =>
    !run.state.plan.repository || Object.values(loop?.package?.inputs ?? {}).some(({ file }) => file);
  const packages = [...run.state.nodes.values()].filter(
    ({ node, item }) =>
      node.kind === "loop" &&
      !node.edits &&
      (item ? nodeIn(run.state, item.of).node.for_each?.origins : isWanted(node)),
  );
  return [...ofResult(run), ...packages.flatMap((node) => ofNode(run, node))];
}

function ofNode(run: GraphRun, node: NodeState): Deliverable[] {
  const loop = latestAttempt(node)?.loop;
  if (!loop) return [];
  if (node.item) return [{ node: node.node.id, run: { ...run, state: ofItem(run, node.item, loop) } }];
  const nodes = [...new Set([...editorsUpTo(run, node), node.node.id])];
  return [
    node.node.edits ? { run: fromStart(run, loop), nodes } : { node: node.node.id, run: { ...run, state: loop } },
  ];
}

/** An item's work belongs in the file that the item came from, if any, and never in its package's seed. */
function ofItem({ state }: GraphRun, { of, name }: NonNullable<NodeState["item"]>, loop: RunState): RunState {
  const { for_each, inputs } = nodeIn(state, of).node;
  const [file, path] = for_each ? [for_each.origins?.[name], inputs[for_each.as]] : [];
  const own = loop.plan.package;
  const home = own && file && path ? { ...own, inputs: { item: { path, name, file } } } : null;
  return { ...loop, plan: { ...loop.plan, repository: null, package: home } };
}

const isEditor = ({ state }: GraphRun, { node }: NodeState) =>
  node.kind === "loop" && node.edits && !isDropped(state, node);

/** The nodes whose edits have passed and have reached this one, itself included. */
const editorsUpTo = (run: GraphRun, last: NodeState): string[] =>
  [...ancestorsOf(run.state, last.node.id), last]
    .filter((each) => isEditor(run, each) && each.status === "SUCCEEDED")
    .map(({ node }) => node.id);

/** Short of its result, a graph's work is the edits of every node that passed, as far as they can be merged. */
function ofResult(run: GraphRun): Deliverable[] {
  const { state } = run;
  const { repository } = state.plan;
  if (!repository) return [];
  const last = nodeIn(state, repository.result);
  if (last.outcome?.tree) return ofRepository(run, last.outcome.tree, editorsUpTo(run, last));

  const editors = [...state.nodes.values()].flatMap((each) => {
    const loop = isEditor(run, each) && latestAttempt(each)?.loop;
    return loop ? { each, node: each.node.id, base: loop.plan.base, tree: loop.tree } : [];
  });
  const passed = editors
    .filter(({ each }) => each.status === "SUCCEEDED")
    .map((edit) => ({ ...edit, follows: editorsUpTo(run, edit.each) }));
  const store = storeOf(run);
  const { tree, steps, skipped } = withMergeDir(store, (dir) => replayEdits(store, repository.base, passed, dir));
  const missing = [
    ...skipped.map(({ node, conflicts }) => ({
      node,
      why: conflicts.length > 0 ? `its edits conflict in ${someOf(conflicts)}` : "it builds on edits that conflict",
    })),
    ...editors
      .filter((edit) => edit.each.status !== "SUCCEEDED" && edit.tree !== edit.base)
      .map(({ node, each }) => ({ node, why: `it is ${each.status}` })),
  ];
  const nodes = steps.map(({ node }) => node);
  return ofRepository(run, tree, nodes).map((work) => ({ ...work, missing }));
}

function ofRepository(run: GraphRun, tree: string, included: string[]): Deliverable[] {
  const { nodes, ending } = run.state;
  const loops = [...nodes.values()].flatMap((each) => (each.node.edits && latestAttempt(each)?.loop) || []);
  const last = loops.at(-1);
  if (!last) return [];
  const gate = { ...last.plan.gate, label: `the gates of ${run.state.plan.name}` };
  const laps = loops.flatMap((loop) => loop.laps);
  const { title } = run.state.plan;
  const task = title === last.plan.title ? last.plan.task : (title ?? "");
  return [
    {
      run: fromStart(run, { ...last, tree, ending, laps, plan: { ...last.plan, gate, title, task } }),
      nodes: included,
    },
  ];
}

/** A node starts from its parents' edits, and its gate judged those too, so they are delivered with it. */
const fromStart = (run: GraphRun, loop: RunState): Run => ({
  ...run,
  state: { ...loop, plan: { ...loop.plan, base: run.state.plan.repository?.base ?? loop.plan.base } },
});

/** A node's own edits, without those of the nodes before it. Undefined unless it edits the repository. */
export function ownEditsOf(run: AnyRun, id: string): Deliverable | undefined {
  const each = isGraph(run) ? findNode(run, id) : undefined;
  const loop = each?.node.edits ? latestAttempt(each)?.loop : undefined;
  return loop && { run: { ...run, state: loop } };
}
