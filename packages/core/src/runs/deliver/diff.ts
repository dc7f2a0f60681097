import type { Run } from "../../ledger/read.ts";
import type { Difference } from "../../model/file-tree.ts";
import { gitStream, storeGitEnv } from "../../system/git.ts";
import { storeOf } from "../../workspace/git/store.ts";

type Form = "patch" | "stat";

/** The paths at which a run's latest snapshot differs from its base. */
export function changesOf(run: Run): Difference[] {
  const store = storeOf(run);
  return [...store.readTree(run.state.plan.base).diff(store.readTree(run.state.tree))].sort((a, b) =>
    a.path < b.path ? -1 : 1,
  );
}

/** The same as a patch that `git apply` takes, or as a table of counts. */
export const diffOf = (run: Run, form: Form): AsyncGenerator<Buffer> =>
  compare(run, run.state.plan.base, run.state.tree, form);

/** The edits that were dropped, lap by lap, each against that lap's snapshot. */
export async function* droppedEditsOf(run: Run, form: Form): AsyncGenerator<Buffer> {
  for (const { number, work } of run.state.laps) {
    if (!work?.attempted) continue;
    yield Buffer.from(`Dropped in lap ${number}\n`);
    yield* compare(run, work.tree, work.attempted, form);
  }
}

function compare(run: Run, before: string, after: string, form: Form): AsyncGenerator<Buffer> {
  const shape = form === "stat" ? ["--stat"] : ["--patch", "--binary"];
  const args = ["-c", "core.quotePath=false", "diff-tree", "-r", ...shape, before, after];
  return gitStream(args, { env: storeGitEnv(storeOf(run).gitDir) });
}
