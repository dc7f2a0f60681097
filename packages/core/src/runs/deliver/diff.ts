import type { Run } from "../../ledger/read.ts";
import type { Difference } from "../../model/file-tree.ts";
import { gitStream, storeGitEnv } from "../../system/git.ts";
import { storeOf } from "../../workspace/git/store.ts";

/** As much of a run as says what it changed. An exported receipt has it too. */
export interface Work {
  dir: string;
  state: Pick<Run["state"], "plan" | "tree">;
}

type Form = "patch" | "stat";

/** The paths at which a run's latest snapshot differs from its base. */
export function changesOf(run: Work): Difference[] {
  const store = storeOf(run);
  return [...store.readTree(run.state.plan.base).diff(store.readTree(run.state.tree))].sort((a, b) =>
    a.path < b.path ? -1 : 1,
  );
}

/** The same as a patch that `git apply` takes, or as a table of counts. The files in `first` lead a patch. */
export async function* diffOf(run: Work, form: Form, first: readonly string[] = []): AsyncGenerator<Buffer> {
  const { plan, tree } = run.state;
  const named = (magic: string) => first.map((file) => `:(${magic})${file}`);
  const parts = first.length > 0 && form === "patch" ? [named("literal"), named("literal,exclude")] : [[]];
  for (const paths of parts) yield* compare(run, plan.base, tree, form, paths);
}

/** The edits that were dropped, lap by lap, each against that lap's snapshot. */
export async function* droppedEditsOf(run: Run, form: Form): AsyncGenerator<Buffer> {
  for (const { number, work } of run.state.laps) {
    if (!work?.attempted) continue;
    yield Buffer.from(`Dropped in lap ${number}\n`);
    yield* compare(run, work.tree, work.attempted, form);
  }
}

function compare(run: Work, before: string, after: string, form: Form, paths: string[] = []): AsyncGenerator<Buffer> {
  const shape = form === "stat" ? ["--stat"] : ["--patch", "--binary"];
  const args = ["-c", "core.quotePath=false", "diff-tree", "-r", ...shape, before, after, "--", ...paths];
  return gitStream(args, { env: storeGitEnv(storeOf(run).gitDir) });
}
