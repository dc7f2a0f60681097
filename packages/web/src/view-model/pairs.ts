// Which trees are compared. The page asks for these, and a report carries them.
import { type Artifact, latestAttempt, type NodeState } from "@bounded-loops/core/internal/model";
import type { LapEntry } from "./timeline.ts";

export interface Pair {
  from: string;
  to: string;
}

export const pairKey = ({ from, to }: Pair): string => `${from} ${to}`;

export const pairOf = (from: string, to: string | undefined): Pair | undefined =>
  to === undefined || from === to ? undefined : { from, to };

export const keptEdits = ({ before, after }: LapEntry): Pair | undefined => pairOf(before, after);

export const droppedEdits = ({ work }: LapEntry): Pair | undefined => work && pairOf(work.tree, work.attempted);

/** A command's tree holds only its ports, which are shown as artifacts. */
export function editsOfNode(node: NodeState): Pair | undefined {
  const loop = latestAttempt(node)?.loop;
  return loop && node.node.kind === "loop" ? pairOf(loop.plan.base, loop.tree) : undefined;
}

/** The id of the tree with no files, by the length of an id. Git knows it in every store. */
const EMPTY_TREE: Record<number, string | undefined> = {
  40: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  64: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};

/** A folder's files, each as if it were new. */
export const contentsOf = ({ folder }: Artifact): Pair | undefined =>
  folder ? pairOf(EMPTY_TREE[folder.length] ?? folder, folder) : undefined;
