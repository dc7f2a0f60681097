// A large new file is seldom meant, and stays in a repository's history for good. So wherever a result is shown, it is named.
import type { NetChange } from "./events.ts";
import type { GraphState } from "./graph/state.ts";
import type { RunState } from "./state.ts";
import { showSize, someOf } from "./words.ts";

type LargeFiles = NonNullable<NetChange["large"]>;

export function largeFilesOf(state: RunState | GraphState): LargeFiles {
  if (!("nodes" in state)) return state.net.large ?? [];
  return [...state.nodes.values()].flatMap(
    ({ node, attempts }) => (node.edits && attempts.at(-1)?.loop?.net.large) || [],
  );
}

/** Empty if there are none. */
export const showLargeFiles = (files: LargeFiles): string =>
  someOf(files.map(({ path, bytes }) => `${path} (${showSize(bytes)})`));
