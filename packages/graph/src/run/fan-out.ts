// A node with `for_each` does no work itself. It lists its items and, once they have all ended, gathers what they made.
import {
  type Artifact,
  FileTree,
  type ForEach,
  itemsOf,
  type NodeState,
  plural,
  someOf,
} from "@bounded-loops/core/internal/model";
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
