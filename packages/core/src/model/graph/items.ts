// The items of a node with `for_each`. Each is a node of its own, which the one that spawned it waits for.
import type { GraphEventOf, ItemSizes, Outcome } from "./events.ts";
import type { Edge, GraphNode } from "./plan.ts";
import { type GraphState, type NodeState, nodeIn, parentsOf } from "./state.ts";

const DISCARDED: Outcome = { status: "SKIPPED", cause: "unselected", reason: "the items were listed again without it" };

const awaiting = (from: string): Edge => ({ from, when: "terminal" });

export const itemsOf = (state: GraphState, { items = [] }: NodeState): NodeState[] =>
  items.map((id) => nodeIn(state, id));

/** An id that an earlier round used keeps its attempts and its settings, so nothing that was spent is forgotten. */
export function spawn(state: GraphState, parent: NodeState, { items, shared, tree }: GraphEventOf<"node.spawned">) {
  const { for_each, ...worker } = parent.node;
  const settings = state.settings.nodes[worker.id];
  if (!for_each || !settings || parent.items || parent.status !== "RUNNING")
    throw new Error(`${worker.id} has no items to spawn`);
  if (items.length > for_each.max_spawns) throw new Error(`${worker.id} may spawn only ${for_each.max_spawns}`);

  const needs = parentsOf(worker).map(awaiting);
  const spawned = items.map(({ name, label, artifact }, index): NodeState => {
    const node: GraphNode = { ...worker, id: `${worker.id}[${index + 1}]`, needs, repair: null };
    const attempts = state.nodes.get(node.id)?.attempts ?? [];
    return {
      node,
      status: "PENDING",
      attempts,
      firstOfRound: attempts.length,
      children: [worker.id],
      awaited: 0,
      position: 0,
      guidance: [...parent.guidance],
      item: { of: worker.id, name, label, inputs: { ...shared, [for_each.as]: artifact }, tree },
    };
  });
  parent.items = spawned.map(({ node }) => node.id);
  parent.node = { ...parent.node, needs: [...worker.needs, ...parent.items.map(awaiting)] };
  const inherited = Object.fromEntries(parent.items.map((id) => [id, settings]));
  state.settings = { ...state.settings, nodes: { ...inherited, ...state.settings.nodes } };

  const all = [...state.nodes.values()];
  const place = all.indexOf(parent);
  const ordered = [...all.slice(0, place), ...spawned, ...all.slice(place)];
  state.nodes = new Map(ordered.map((each) => [each.node.id, each]));
}

/** Discards a node's items, so that its next attempt lists them again. */
export function discardItems(state: GraphState, parent: NodeState): void {
  const discarded = new Set(parent.items);
  for (const each of itemsOf(state, parent)) {
    const cleared = { held: undefined, question: undefined, children: [], firstOfRound: each.attempts.length };
    Object.assign(each, cleared, { status: DISCARDED.status, outcome: DISCARDED });
  }
  parent.node = { ...parent.node, needs: parent.node.needs.filter(({ from }) => !discarded.has(from)) };
  parent.items = undefined;
}

const heldBytes = ({ item, shared, prompt }: ItemSizes): number => item + shared + prompt;
const returnedBytes = ({ artifacts, summary }: ItemSizes): number => artifacts + summary;

/** What a fan-out kept out of the context of whatever comes after it. */
export interface FanOut {
  node_id: string;
  items: { node_id: string; item: string; held_bytes: number; returned_bytes: number; summary: string }[];
  /** What one worker would have had to read: every item, and the shared inputs once. */
  material_bytes: number;
  /** All that came back: the artifacts and summaries. */
  parent_context_bytes: number;
  /** Null if nothing came back. */
  ratio: number | null;
}

/** One for each node with `for_each` that has succeeded. */
export const fanOutsOf = (state: GraphState): FanOut[] =>
  [...state.nodes.values()].flatMap((parent) => {
    if (!parent.items || parent.status !== "SUCCEEDED") return [];
    const measured = itemsOf(state, parent).flatMap(({ node, item, outcome }) =>
      item && outcome?.bytes ? { id: node.id, label: item.label, summary: outcome.summary, bytes: outcome.bytes } : [],
    );
    const sum = (of: (bytes: ItemSizes) => number) => measured.reduce((total, { bytes }) => total + of(bytes), 0);
    const material = sum(({ item }) => item) + (measured[0]?.bytes.shared ?? 0);
    const context = sum(returnedBytes);
    return {
      node_id: parent.node.id,
      items: measured.map(({ id, label, summary = "", bytes }) => ({
        node_id: id,
        item: label,
        held_bytes: heldBytes(bytes),
        returned_bytes: returnedBytes(bytes),
        summary,
      })),
      material_bytes: material,
      parent_context_bytes: context,
      ratio: context > 0 ? material / context : null,
    };
  });
