// Which node's tree is the result of a graph that edits the repository.
import { type GraphNode, parentsOf, RESULT_JOIN, reach } from "@bounded-loops/core/internal/model";

/** For a node that has no loop, and so no time bound of its own. */
export const CALL_S = 600;

/** `added` is the node that gives the result, if the manifest has none that can. */
export function resultNodeOf(
  nodes: GraphNode[],
  isAfterEdits: (id: string) => boolean,
): { result?: string; added?: GraphNode } {
  const onRepository = nodes.filter(({ id }) => isAfterEdits(id));
  if (onRepository.length === 0) return {};
  const result = finalNode(nodes, isAfterEdits);
  return result ? { result } : { result: RESULT_JOIN, added: resultJoin(onRepository) };
}

/** A node that is sure to run after every edit, and whose tree has passed every gate, if the manifest has one. */
function finalNode(nodes: GraphNode[], isAfterEdits: (id: string) => boolean): string | undefined {
  const editors = nodes.filter(({ edits }) => edits);
  if (editors.length === 1) return editors[0]?.id;
  const isCertain = ({ kind, needs }: GraphNode) =>
    kind !== "router" && needs.every(({ when }) => when === null || when === "succeeded");
  if (!nodes.every(isCertain)) return undefined;
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const last = nodes.findLast(({ id }) => isAfterEdits(id));
  const before = last && !last.edits && reach(last.id, (id) => parentsOf(byId.get(id) ?? { needs: [] }));
  return before && editors.every(({ id }) => before.has(id)) ? last.id : undefined;
}

/** The join that merges and gates the branches which the manifest leaves apart. */
const resultJoin = (nodes: GraphNode[]): GraphNode => ({
  id: RESULT_JOIN,
  kind: "join",
  mode: "any_successful",
  needs: nodes.map(({ id }) => ({ from: id, when: "terminal" })),
  max_attempts: 1,
  max_wallclock_s: CALL_S,
  effects: ["read_only"],
  isolation: "workspace_only",
  repair: null,
  inputs: {},
  outputs: {},
  loop: null,
  edits: false,
  spends: false,
  fires: null,
});
