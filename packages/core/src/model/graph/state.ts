import type { Ending } from "../events.ts";
import type { RunState } from "../state.ts";
import type { Allowance, Decision, GraphEventOf, Outcome } from "./events.ts";
import type { Artifact, GraphNode, GraphPlan, GraphSettings } from "./plan.ts";

export interface Attempt {
  /** How many repairs the graph had had when it began. */
  round: number;
  startedAt: string;
  endedAt?: string;
  allowance: Allowance;
  merge?: GraphEventOf<"node.merged">;
  isMergeApproved?: boolean;
  loop?: RunState;
  /** Its calls over https, each with its place among the loop's turns. */
  calls?: { turn: number; most: Allowance }[];
  outcome?: Outcome;
}

export interface NodeState {
  node: GraphNode;
  /** RUNNING only says that an attempt has begun and not ended: it may be `held`, or its process may have died. */
  status: "PENDING" | "RUNNING" | "AWAITING_APPROVAL" | Outcome["status"];
  /** Set while the node is SUCCEEDED, FAILED or SKIPPED. */
  outcome?: Outcome;
  /** Every attempt of the run. Those from `firstOfRound` on count against the node's own bounds. */
  attempts: Attempt[];
  firstOfRound: number;
  /** The nodes that need this one. */
  children: string[];
  /** How many of the nodes that it needs have no outcome yet. */
  awaited: number;
  /** Its index in `nodes`. */
  position: number;
  /** Whether any ancestor failed or is an audit. If none is, no ancestor can block an effect. */
  followsFailureOrAudit?: boolean;
  held?: Ending;
  question?: GraphEventOf<"node.asked">;
  decision?: Decision;
  /** The tickets of all its decisions, including expired ones. */
  tickets?: string[];
  /** Kept across retries and repairs, so that an effect cannot fire twice. */
  effect?: { intent: GraphEventOf<"effect.intended">; end?: GraphEventOf<"effect.ended"> };
  /** What its next worker is to be told: why the last attempt failed, or why it is being repaired. */
  guidance: string[];
  /** A person's answer that its loop has not had yet. */
  answer?: string;
  /** Of a node with `for_each`: the nodes that it has spawned in this round. They are among its `needs` too. */
  items?: string[];
  /** Of a node that was spawned, and so is not in the plan: by which node, and all that it is given. */
  item?: { of: string; name: string; label: string; inputs: Record<string, Artifact>; tree?: string };
}

/** All there is to know about a graph's run. It is the fold of its events and nothing else. */
export interface GraphState {
  id: string;
  startedAt: string;
  updatedAt: string;
  clockMs: number;
  plan: GraphPlan;
  settings: GraphSettings;
  /** In the plan's order, with a node's items just before it. */
  nodes: Map<string, NodeState>;
  /** The nodes with no outcome whose parents all have one, so that scheduling need not look at the rest. */
  open: Set<string>;
  /** Of the open nodes: those that wait for no person, those that are held, and those that are not to run. */
  runnable: Set<string>;
  held: Set<string>;
  skips: Map<string, Outcome>;
  failed: Set<string>;
  /** How many repairs have begun. */
  round: number;
  /** A node that finished a turn without saying what it spent, since the ceilings or workers last changed. */
  unmetered: { tokens?: string; cost_usd?: string };
  guidance: string[];
  stop?: string;
  ending?: Ending;
}

export function nodeIn({ nodes }: GraphState, id: string): NodeState {
  const found = nodes.get(id);
  if (!found) throw new Error(`the graph has no node ${id}`);
  return found;
}

export const attemptsOfRound = ({ attempts, firstOfRound }: NodeState): Attempt[] => attempts.slice(firstOfRound);

/** The attempt that the node's status describes. */
export const latestAttempt = (node: NodeState): Attempt | undefined => attemptsOfRound(node).at(-1);

export const parentsOf = ({ needs }: Pick<GraphNode, "needs">): string[] => [...new Set(needs.map(({ from }) => from))];

/** Those among `all` that belong to a subgraph, however deep. */
export const inside = <Each extends { node: GraphNode }>(subgraph: string, all: Iterable<Each>): Each[] =>
  [...all].filter(({ node }) => node.id.startsWith(`${subgraph}/`));

/** Everything that `next` leads to from `start`, in any number of steps. */
export function reach<Item>(start: Item, next: (item: Item) => Iterable<Item>): Set<Item> {
  const found = new Set(next(start));
  for (const each of found) for (const further of next(each)) found.add(further);
  return found;
}

function reachInOrder(state: GraphState, id: string, next: (node: NodeState) => string[]): NodeState[] {
  const ids = reach(id, (each) => next(nodeIn(state, each)));
  return Array.from(ids, (each) => nodeIn(state, each)).sort((a, b) => a.position - b.position);
}

/** Both of these are in the plan's order. */
export const ancestorsOf = (state: GraphState, id: string) => reachInOrder(state, id, ({ node }) => parentsOf(node));
export const descendantsOf = (state: GraphState, id: string) => reachInOrder(state, id, ({ children }) => children);
