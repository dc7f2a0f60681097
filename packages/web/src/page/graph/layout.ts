import { type NodeState, parentsOf, RESULT_JOIN } from "@bounded-loops/core/internal/model";
import { Graph, layout } from "@dagrejs/dagre";

export const BOX = { width: 212, height: 56 };
/** Past this many edges, minimising crossings takes too long. */
const MAX_UNTANGLED = 200;

interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  /** Each box's top left corner. */
  boxes: Map<string, Point>;
  edges: (Link & { path: string })[];
}

interface Link {
  from: string;
  to: string;
  /** It is taken when its parent fails or is skipped. */
  isConditional: boolean;
}

/** The engine has a fan-out wait for its items' parents too, and the result join for every node. Neither is drawn. */
function linksTo({ node, items }: NodeState, nodes: ReadonlyMap<string, NodeState>): Link[] {
  const isLast = (id: string) => nodes.get(id)?.children.every((child) => child === RESULT_JOIN);
  const parents = items ?? parentsOf(node).filter((id) => node.id !== RESULT_JOIN || isLast(id));
  const conditional = new Set(
    node.needs.flatMap(({ from, when }) => (when === "failed" || when === "skipped" ? from : [])),
  );
  return parents.map((from) => ({ from, to: node.id, isConditional: conditional.has(from) }));
}

export function draw(nodes: ReadonlyMap<string, NodeState>): Drawing {
  const links = Array.from(nodes.values(), (node) => linksTo(node, nodes));
  const pairs = links.flat();
  const isLarge = pairs.length > MAX_UNTANGLED;
  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 16, edgesep: 8, ranksep: 48, marginx: 24, marginy: 24 });
  // The library keeps nodes in a plain object, where an id such as "constructor" means something else.
  const key = (id: string) => `:${id}`;
  for (const id of nodes.keys()) graph.setNode(key(id), { ...BOX });
  // When minimising crossings, the library breaks a tie by putting the last edge on top.
  for (const { from, to } of isLarge ? spanningTree(links) : pairs.toReversed()) graph.setEdge(key(from), key(to), {});
  if (isLarge) graph.graph().ranker = "tight-tree";
  layout(graph, { disableOptimalOrderHeuristic: isLarge });

  const centre = (id: string): Point => graph.node(key(id));
  const edges = pairs.map(({ from, to, isConditional }) => {
    const [start, end] = [centre(from), centre(to)];
    const bends: Point[] = graph.edge(key(from), key(to))?.points ?? [];
    // The library bends an edge in every column and in every gap. Those in the columns steer it clear of boxes.
    const lanes = bends.slice(1, -1).filter((_, index) => index % 2 === 1);
    return { from, to, isConditional, path: pathThrough([start, ...lanes, end]) };
  });
  const corner = ({ x, y }: Point) => ({ x: x - BOX.width / 2, y: y - BOX.height / 2 });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, edges, boxes: new Map(Array.from(nodes.keys(), (id) => [id, corner(centre(id))])) };
}

/** Each node's edge from its deepest parent. These alone put every node in its column. */
function spanningTree(byNode: Link[][]): Link[] {
  const depths = new Map<string, number>();
  const depthOf = ({ from }: Link) => depths.get(from) ?? 0;
  return byNode.flatMap((links) => {
    const [deepest] = links.toSorted((a, b) => depthOf(b) - depthOf(a));
    if (deepest) depths.set(deepest.to, depthOf(deepest) + 1);
    return deepest ?? [];
  });
}

/** Runs straight across each column, and curves in the gaps between them. */
function pathThrough(centres: Point[]): string {
  const half = BOX.width / 2;
  const steps = centres.flatMap((to, index) => {
    const from = centres[index - 1];
    if (!from) return `M${to.x + half} ${to.y}`;
    const middle = (from.x + to.x) / 2;
    return `H${from.x + half}C${middle} ${from.y} ${middle} ${to.y} ${to.x - half} ${to.y}`;
  });
  return steps.join("");
}
