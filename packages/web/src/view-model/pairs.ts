// Which trees are compared. The page asks for these, and a report carries them.
import { latestAttempt, type NodeState } from "@bounded-loops/core/internal/model";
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
