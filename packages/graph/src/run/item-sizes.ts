// The bytes that an item's worker received and returned, measured from the run's trees and not reported by it.
import { type ForEach, latestAttempt, type Outcome } from "@bounded-loops/core/internal/model";
import { isWithin } from "@bounded-loops/core/internal/system";
import type { Store } from "@bounded-loops/core/internal/workspace";
import type { AttemptContext } from "../kinds/kind.ts";

const CUT = "…";

export function itemSizesOf(
  { store, node, nodeState }: AttemptContext,
  { as: port, max_summary_bytes }: ForEach,
  { status }: Outcome,
): Pick<Outcome, "bytes" | "summary"> {
  const loop = latestAttempt(nodeState)?.loop;
  if (!loop) return {};
  const ofPackage = Object.entries(loop.plan.package?.inputs ?? {}).map(([name, { path }]) => [name, path] as const);
  const { [port]: item, ...shared } = { ...Object.fromEntries(ofPackage), ...node.inputs };
  const given = sizeCounter(store, loop.plan.base);
  const turn = loop.laps.at(-1)?.work?.turn;
  const hasReturned = status === "SUCCEEDED";
  const inputs = given([item, ...Object.values(shared)]);
  // Where a model is asked for a reply, the inputs are in its prompt and its last message is the artifact.
  const isReply = loop.plan.reply !== undefined;
  const quoted = isReply ? inputs : 0;
  const said = hasReturned && !isReply && turn?.outcome === "finished" ? turn.notes : undefined;
  const summary = cutTo(said ?? "", max_summary_bytes);
  const bytes = {
    item: given([item]),
    shared: inputs - given([item]),
    prompt: Math.max(0, ...loop.laps.map(({ promptBytes = 0 }) => promptBytes - quoted)),
    artifacts: hasReturned ? sizeCounter(store, loop.tree)(Object.values(node.outputs)) : 0,
    summary: Buffer.byteLength(summary),
  };
  return { bytes, summary };
}

/** Gives the bytes of a tree's files that lie at or under some paths. */
function sizeCounter(store: Store, tree: string): (paths: (string | null | undefined)[]) => number {
  const files = store
    .git(["ls-tree", "-r", "-l", "-z", tree])
    .split("\0")
    .map((row) => /^\d+ blob \w+ +(\d+)\t(.*)$/s.exec(row) ?? []);
  return (paths) =>
    files.reduce(
      (sum, [, size, file]) => (file && paths.some((path) => path && isWithin(path, file)) ? sum + Number(size) : sum),
      0,
    );
}

/** Never in the middle of a character, and with a mark that shows the cut. */
export function cutTo(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  const room = bytes - Buffer.byteLength(CUT);
  return room < 0 ? "" : text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(room)).read) + CUT;
}
