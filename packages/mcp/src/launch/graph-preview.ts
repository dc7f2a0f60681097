// A graph's preview as an agent gets it: each node as a loop's would be, and all that widens in one list.
import { isDeepStrictEqual } from "node:util";
import { type Edge, type GraphNode, parentsOf, someOf } from "@bounded-loops/core/internal/model";
import type { GraphPreview } from "@bounded-loops/graph";
import { type CallOptions, type Limits, type PreviewBase, raisedLimits, showPreview } from "./preview.ts";

interface GraphPreviewBase {
  /** All of the plan's, each after those that it needs. A resume previews only some. */
  nodes: GraphNode[];
  loops: ReadonlyMap<string, PreviewBase & { asked: CallOptions }>;
  ceilings: { before: Limits; after: Limits };
}

export function showGraphPreview(preview: GraphPreview, { nodes, loops, ceilings }: GraphPreviewBase) {
  const { name, digest, worstCase, localHosts, nodes: ahead, ...rest } = preview;
  const asksFirst = afterApproval(nodes);
  /** From a sentence to the nodes that it is true of. */
  const widenings = new Map<string, string[]>();

  const shown = ahead.map(({ node, loop, notes }) => {
    const { id, kind, max_attempts, repair, fires } = node;
    const previewBase = loops.get(id);
    const { widens, ...ofLoop } =
      loop && previewBase ? showPreview(previewBase.asked, loop, previewBase) : { widens: [] };
    const hosts = !node.spends && loop?.sandbox.name !== "none" ? [loop?.worker?.network ?? []].flat() : [];
    const own = [
      ...(fires === null ? [] : [`An effect${asksFirst.has(id) ? "" : ", with no approval before it"}: ${fires}`]),
      ...(hosts.length > 0 ? [`The command's network: ${hosts.join(", ")}`] : []),
    ];
    for (const line of [...widens, ...own]) {
      if (!widenings.has(line)) widenings.set(line, []);
      widenings.get(line)?.push(id);
    }
    // What a loop's preview says of laps and protection only confuses where the worker is one command.
    const brief = node.spends ? {} : { loop: undefined, at_most: undefined, protected: undefined, hints: undefined };
    const more = { repair: repair ?? undefined, effect: fires ?? undefined, notes };
    return { node_id: id, kind, needs: parentsOf(node), max_attempts, ...ofLoop, ...brief, ...more };
  });
  return {
    graph: name,
    graph_digest: digest,
    execution_bound: worstCase,
    ...rest,
    nodes: shown,
    widens: [
      ...raisedLimits(ceilings.before, ceilings.after),
      ...(localHosts.length > 0 ? [`Servers on this machine or its network: ${localHosts.join(", ")}`] : []),
      ...Array.from(widenings, ([line, ids]) => `${someOf(ids)}: ${line}`),
    ],
  };
}

/** The items of a list are alike, so each keeps only what differs from the first. */
export function withoutRepeats({ nodes, ...rest }: ReturnType<typeof showGraphPreview>) {
  const [first, ...others] = nodes;
  const shared = new Map(Object.entries(first ?? {}));
  const ownPart = (node: object) =>
    Object.fromEntries(Object.entries(node).filter(([key, value]) => !isDeepStrictEqual(value, shared.get(key))));
  return {
    ...rest,
    nodes: first ? [first, ...others.map(ownPart)] : [],
    note: "Each task after the first shows only what differs from that one.",
  };
}

/** The nodes that no route leads to but through an approval. Failures play no part, since no effect follows one. */
function afterApproval(nodes: GraphNode[]): Set<string> {
  const [after, skippable] = [new Set<string>(), new Set<string>()];
  const routers = new Set(nodes.flatMap(({ id, kind }) => (kind === "router" ? id : [])));
  const mayBeDead = ({ from, when }: Edge) =>
    skippable.has(from) || routers.has(from) || when === "failed" || when === "skipped";
  const isApproved = ({ from, when }: Edge) => after.has(from) && (when === null || when === "succeeded");
  for (const node of nodes) {
    const { id, kind, needs } = node;
    const ignoresUnselected = node.kind === "join" && node.mode !== "all_successful";
    const isSure = (edge: Edge) =>
      after.has(edge.from) && (!skippable.has(edge.from) || (edge.when === null && !ignoresUnselected));
    if (needs.some(mayBeDead)) skippable.add(id);
    if (kind === "approval" || kind === "review" || needs.some(isSure) || (needs.length > 0 && needs.every(isApproved)))
      after.add(id);
  }
  return after;
}
