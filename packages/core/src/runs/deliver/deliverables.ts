import { type AnyRun, type GraphRun, isGraph, type Run } from "../../ledger/read.ts";
import type { GraphNode } from "../../model/graph/plan.ts";
import { latestAttempt, type NodeState, nodeIn } from "../../model/graph/state.ts";
import { resultTreeOf, unapprovedMerge } from "../../model/graph/status.ts";
import { isDropped, reviewedLoop } from "../../model/graph/tasks.ts";
import type { RunState } from "../../model/state.ts";
import { Refusal } from "../../system/refusal.ts";
import { findNode } from "../records/find.ts";

/** Work that can be shown and applied, in the shape of a lone loop's run. */
export interface Deliverable {
  /** The node whose own tree it is. Absent for a lone loop, and for a graph's edits to the repository. */
  node?: string;
  run: Run;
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
    const found = tree ? ofRepository(run, tree) : ofNode(run, node);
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
  return [...ofRepository(run, resultTreeOf(run.state)), ...packages.flatMap((node) => ofNode(run, node))];
}

function ofNode(run: GraphRun, node: NodeState): Deliverable[] {
  const loop = latestAttempt(node)?.loop;
  if (!loop) return [];
  if (node.item) return [{ node: node.node.id, run: { ...run, state: ofItem(run, node.item, loop) } }];
  return [node.node.edits ? { run: fromStart(run, loop) } : { node: node.node.id, run: { ...run, state: loop } }];
}

/** An item's work belongs in the file that the item came from, if any, and never in its package's seed. */
function ofItem({ state }: GraphRun, { of, name }: NonNullable<NodeState["item"]>, loop: RunState): RunState {
  const { for_each, inputs } = nodeIn(state, of).node;
  const [file, path] = for_each ? [for_each.origins?.[name], inputs[for_each.as]] : [];
  const own = loop.plan.package;
  const home = own && file && path ? { ...own, inputs: { item: { path, name, file } } } : null;
  return { ...loop, plan: { ...loop.plan, repository: null, package: home } };
}

function ofRepository(run: GraphRun, tree: string | undefined): Deliverable[] {
  const { nodes, ending } = run.state;
  const loops = [...nodes.values()].flatMap((each) => (each.node.edits && latestAttempt(each)?.loop) || []);
  const last = loops.at(-1);
  if (!last || !tree) return [];
  const gate = { ...last.plan.gate, label: `the gates of ${run.state.plan.name}` };
  const laps = loops.flatMap((loop) => loop.laps);
  const { title } = run.state.plan;
  const task = title === last.plan.title ? last.plan.task : (title ?? "");
  return [{ run: fromStart(run, { ...last, tree, ending, laps, plan: { ...last.plan, gate, title, task } }) }];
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

/** The loops whose passes a run depends on, each from its own base. */
export function passedLoopsOf(run: AnyRun): Deliverable[] {
  if (!isGraph(run)) return [{ run }];
  return [...run.state.nodes.values()].flatMap((each) => {
    const counts = each.status === "SUCCEEDED" && each.node.kind !== "publish" && !isDropped(run.state, each.node);
    const loop = counts && reviewedLoop(run.state, each);
    return loop ? { node: each.node.id, run: { ...run, state: loop } } : [];
  });
}
