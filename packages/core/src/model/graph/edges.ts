// Whether a node runs, and what it receives, from how its parents ended.
import { someOf } from "../../system/format.ts";
import { auditOf } from "./audit.ts";
import type { Outcome } from "./events.ts";
import type { Artifact, Edge, GraphNode } from "./plan.ts";
import { ancestorsOf, type GraphState, type NodeState, nodeIn } from "./state.ts";
import { isTolerated } from "./status.ts";
import { reviewOf } from "./tasks.ts";

type Ended = "succeeded" | "failed" | "blocked" | "unselected";

/**
 * What an edge does to the node that it leads to. `when: succeeded` is never weaker than no condition: a parent
 * that failed blocks either way.
 */
const EDGE: Record<NonNullable<Edge["when"]> | "none", Record<Ended, "live" | "dropped" | "skips" | "blocks">> = {
  none: { succeeded: "live", failed: "blocks", blocked: "blocks", unselected: "skips" },
  succeeded: { succeeded: "live", failed: "blocks", blocked: "blocks", unselected: "dropped" },
  failed: { succeeded: "dropped", failed: "live", blocked: "dropped", unselected: "dropped" },
  skipped: { succeeded: "dropped", failed: "dropped", blocked: "live", unselected: "live" },
  terminal: { succeeded: "live", failed: "live", blocked: "live", unselected: "live" },
};

function endedAs(state: GraphState, from: string, to: string): Ended {
  const { node, status, outcome } = nodeIn(state, from);
  if (status === "FAILED") return "failed";
  if (status !== "SUCCEEDED") return outcome?.cause === "blocked" ? "blocked" : "unselected";
  const isRouted =
    node.kind === "router" && [...Object.values(node.routes), node.otherwise].some((ids) => ids?.includes(to));
  return isRouted && !outcome?.chosen?.includes(to) ? "unselected" : "succeeded";
}

const edgesInto = (state: GraphState, { id, needs }: GraphNode) =>
  needs.map((edge) => {
    const ended = endedAs(state, edge.from, id);
    return { ...edge, ended, does: EDGE[edge.when ?? "none"][ended] };
  });

type Route = "taken" | "not taken" | "unknown";

/** For each node, whether routers and conditions lead to it, as far as the nodes that have ended can tell. */
export function routesAhead(state: GraphState): Map<string, Route> {
  const routes = new Map<string, Route>();
  function along({ from, when }: Edge, to: string): Route {
    const { node, outcome } = nodeIn(state, from);
    if (outcome) return EDGE[when ?? "none"][endedAs(state, from, to)] === "live" ? "taken" : "not taken";
    if (when === "terminal") return "taken";
    if (when === "failed" || when === "skipped" || node.kind === "router") return "unknown";
    return routes.get(from) ?? "unknown";
  }
  for (const [id, { node }] of state.nodes) {
    const edges = node.needs.map((edge) => ({ ...edge, route: along(edge, id) }));
    const needsAll =
      node.kind === "join" ? node.mode === "all_successful" : !["subgraph", "review"].includes(node.kind);
    const isTaken = edges.every(({ route }) => route === "taken");
    const isCutOff =
      edges.every(({ route }) => route === "not taken") ||
      (needsAll && edges.some(({ route, when }) => route === "not taken" && when === null));
    routes.set(id, isTaken ? "taken" : isCutOff ? "not taken" : "unknown");
  }
  return routes;
}

/** The edges along which artifacts reach a node. */
export const liveEdges = (state: GraphState, node: GraphNode): Edge[] =>
  edgesInto(state, node).filter(({ does }) => does === "live");

/** A node's outputs: those on record and, for a join, those that it forwards. The first edge to fill a port wins. */
export function artifactsOf(state: GraphState, id: string): Record<string, Artifact> {
  const { node: start, outcome: own } = nodeIn(state, id);
  if (!start.needs.some(({ forwards }) => forwards)) return own?.artifacts ?? {};
  const [found, visited] = [new Map<string, Artifact>(), new Set<string>()];
  const pending: Omit<Edge, "when">[] = [{ from: id, forwards: true }];
  for (let edge = pending.pop(); edge; edge = pending.pop()) {
    const { from, output, input, forwards } = edge;
    const { node, status, outcome } = nodeIn(state, from);
    const artifact = output && outcome?.artifacts?.[output];
    if (artifact && input && !found.has(input)) found.set(input, artifact);
    if (!forwards || visited.has(from)) continue;
    visited.add(from);
    const isForwarding = status === "SUCCEEDED" && node.needs.some((each) => each.forwards);
    const ports = Object.keys(node.outputs).map((port) => ({ from, output: port, input: port }));
    pending.push(...(isForwarding ? liveEdges(state, node) : ports).reverse());
  }
  return { ...own?.artifacts, ...Object.fromEntries(found) };
}

/** Why a node whose parents have all ended is not to run. Undefined if it is. */
export function reasonToSkip(state: GraphState, { node, followsFailureOrAudit }: NodeState): Outcome | undefined {
  const edges = edgesInto(state, node);
  const parents = (some: Edge[]) => someOf([...new Set(some.map(({ from }) => from))]);
  const skip = (cause: "blocked" | "unselected", reason: string): Outcome => ({ status: "SKIPPED", cause, reason });
  const mode = node.kind === "join" ? node.mode : undefined;
  const isBad = ({ ended }: (typeof edges)[number]) => ended === "failed" || ended === "blocked";
  const hasSuccess = edges.some(({ does, ended }) => does === "live" && ended === "succeeded");

  const blocking = edges.filter((edge) => {
    if (mode === "any_successful") return !hasSuccess && isBad(edge);
    // The tasks that were finished are reviewed without those that were not.
    if (hasSuccess && edge.when === null && reviewOf(state, nodeIn(state, edge.from).node)?.node.id === node.id)
      return false;
    if (node.kind === "subgraph") return isBad(edge) && !isTolerated(state, edge.from);
    return edge.does === "blocks" || (mode === "all_successful" && edge.does === "live" && isBad(edge));
  });
  if (blocking.length > 0) return skip("blocked", `${parents(blocking)} did not succeed`);

  const ignoresUnselected = mode === "any_successful" || mode === "all_selected" || node.kind === "review";
  const skipping = edges.filter(({ does }) => does === "skips" && !ignoresUnselected);
  const isReached =
    mode === "any_successful" || node.kind === "subgraph" ? hasSuccess : edges.some(({ does }) => does === "live");
  if (skipping.length > 0 || (edges.length > 0 && !isReached))
    return skip("unselected", `the route from ${parents(skipping.length > 0 ? skipping : edges)} was not taken`);

  if (node.fires === null) return undefined;
  // No fallback, join or approval can carry a failure to an effect.
  const ancestors = followsFailureOrAudit ? ancestorsOf(state, node.id) : [];
  const failed = ancestors.filter(({ status }) => status === "FAILED");
  if (failed.length > 0)
    return skip("blocked", `${someOf(failed.map((each) => each.node.id))} failed, and no effect follows a failure`);
  const blocker = auditOf(ancestors)?.blocked;
  if (blocker) return skip("blocked", `the audit blocks it: ${blocker}`);

  // A dropped edge is no approval. Only a join can give an effect a way round one.
  const approvals = edges.filter(({ from }) => ["approval", "review"].includes(nodeIn(state, from).node.kind));
  const needed = approvals.filter(({ when }) => when === "succeeded");
  const isApproved = approvals.some(({ ended }) => ended === "succeeded");
  return needed.length > 0 && !isApproved ? skip("unselected", `${parents(needed)} was not asked for`) : undefined;
}
