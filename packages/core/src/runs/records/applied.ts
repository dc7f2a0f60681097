// Where a run's result has been taken. That comes after its receipt is signed, so it is kept beside the ledger.
import path from "node:path";
import * as z from "zod";
import { type AnyRun, isGraph } from "../../ledger/read.ts";
import { resultTreeOf } from "../../model/graph/status.ts";
import { ObjectId } from "../../model/plan.ts";
import { entriesOf, tryReadJson, writeAtomically } from "../../system/disk.ts";
import { digestOfJson } from "../../system/sha256.ts";

const Application = z.object({
  to: z.enum(["files", "branch", "folder"]),
  ts: z.string(),
  /** The run's result at the time. Null for a graph that does not edit the repository. */
  tree: ObjectId.nullable(),
  /** Set if only the work of this node was taken. */
  node: z.string().optional(),
  branch: z.string().optional(),
  commit: ObjectId.optional(),
  /** The branch's pull request. */
  url: z.string().optional(),
  dir: z.string().optional(),
});
export type Application = z.infer<typeof Application>;

const folderOf = ({ dir }: AnyRun) => path.join(dir, "applied");
const treeOf = (run: AnyRun) => (isGraph(run) ? (resultTreeOf(run.state) ?? null) : run.state.tree);

/** A later mark for the same place replaces the earlier one. */
export function markApplied(run: AnyRun, where: Omit<Application, "ts" | "tree">): void {
  const name = digestOfJson([where.to, where.node ?? "", where.branch ?? where.dir ?? ""]).slice(-16);
  const mark: Application = { ...where, ts: new Date().toISOString(), tree: treeOf(run) };
  writeAtomically(path.join(folderOf(run), `${name}.json`), `${JSON.stringify(mark)}\n`);
}

/** Oldest first, or undefined if there is none. A run that has gone on to another result since counts as not applied. */
export function appliedOf(run: AnyRun): Application[] | undefined {
  const marks = entriesOf(folderOf(run))
    .filter((file) => file.endsWith(".json"))
    .flatMap((file) => tryReadJson(file, Application) ?? [])
    .filter(({ tree }) => tree === treeOf(run));
  return marks.length > 0 ? marks.sort((a, b) => a.ts.localeCompare(b.ts)) : undefined;
}
