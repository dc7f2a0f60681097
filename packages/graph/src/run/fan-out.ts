// A node with `for_each` does no work itself. It lists its items and, once they have all ended, gathers what they made.
import {
  type Artifact,
  FileTree,
  type ForEach,
  itemsOf,
  latestAttempt,
  type NodeState,
  type Outcome,
  plural,
  someOf,
} from "@bounded-loops/core/internal/model";
import { isWithin } from "@bounded-loops/core/internal/system";
import type { Store } from "@bounded-loops/core/internal/workspace";
import { type AttemptContext, type AttemptResult, failed, succeeded } from "../kinds/kind.ts";
import { folderArtifact, withArtifact } from "./artifacts.ts";
import { itemsIn } from "./items.ts";

export const fanOut = (work: AttemptContext, forEach: ForEach): AttemptResult =>
  work.nodeState.items ? gather(work) : list(work, forEach);

function list(
  { ledger, store, inputs, clean }: AttemptContext,
  { as: port, listed, max_spawns }: ForEach,
): AttemptResult {
  const { [port]: wired, ...shared } = inputs;
  const source = listed ?? wired;
  if (!source) return failed("artifact_unverified", `nothing reached its input ${port}`);
  const items = itemsIn(ledger.dir, store, source, max_spawns);
  if (typeof items === "string") return failed("artifact_unverified", items);
  return { spawns: { items: items.map((item) => ({ ...item, label: clean(item.label) })), shared } };
}

/** Each output becomes a folder, with an entry for each item. If any item failed, nothing at all is passed on. */
function gather({ ledger, store, node, nodeState }: AttemptContext): AttemptResult {
  const items = itemsOf(ledger.state, nodeState);
  const named = ({ node: { id }, item }: NodeState) => `${id} (${item?.label})`;
  const failures = items.filter(({ status }) => status !== "SUCCEEDED");
  if (failures.length > 0) {
    const tally = `${failures.length} of ${plural(items.length, "item")} failed`;
    return failed("item_failed", `${tally}: ${someOf(failures.map(named))}: ${failures[0]?.outcome?.reason}`);
  }

  const artifacts: Record<string, Artifact> = {};
  for (const [port, path] of Object.entries(node.outputs)) {
    if (path === null) continue;
    let folder = FileTree.empty;
    for (const each of items) {
      const made = each.outcome?.artifacts?.[port];
      if (!made || !each.item) return failed("artifact_unverified", `${named(each)} returned no ${port}`);
      folder = withArtifact(ledger.dir, store, folder, each.item.name, made);
    }
    artifacts[port] = folderArtifact(ledger.dir, store, folder);
  }
  const summaries = items.map(({ item, outcome }) => ({ name: item?.name, summary: outcome?.summary }));
  return {
    ...succeeded("completed", `${items.length} of ${plural(items.length, "item")} succeeded`, { artifacts }),
    facts: { items: summaries },
  };
}

const CUT = "…";

/** The bytes that an item's worker received and returned, measured from the run's trees and not reported by it. */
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
