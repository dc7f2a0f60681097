// A run's store borrows its base from the user's repository, where `git gc` may discard it after an amend or a rebase.
// So the store gets packs of its own. They are hard links to an earlier run's, plus one with whatever those lack.
import { existsSync, linkSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { type AnyRun, isGraph } from "../../ledger/read.ts";
import { entriesOf, writeAtomically } from "../../system/disk.ts";
import { git, gitAsync, storeGitEnv } from "../../system/git.ts";
import { borrowedBy, storeOf } from "./store.ts";

const PREFIX = "base";
/** Past this many, a run starts again with one pack. That also drops the files that only older bases had. */
const MOST_PACKS = 24;

const packDirOf = (gitDir: string) => path.join(gitDir, "objects/pack");
const doneFileOf = (gitDir: string) => path.join(gitDir, "base-packed");
const basePacksOf = (gitDir: string) =>
  entriesOf(packDirOf(gitDir)).filter((file) => new RegExp(`^${PREFIX}-\\w+\\.idx$`).test(path.basename(file)));

/** Runs during the first steps, and never rejects: until it has worked, the store borrows, and a resume tries again. */
export async function packBase(run: AnyRun): Promise<void> {
  try {
    const job = packingOf(run);
    if (!job) return;
    const { env } = job;
    const input = job.borrowedAmong(await gitAsync(job.list, { env }));
    await gitAsync(job.pack, { env, input });
    job.finish();
  } catch {}
}

export function packBaseSync(run: AnyRun): void {
  const job = packingOf(run);
  if (!job) return;
  const { env } = job;
  git(job.pack, { env, input: job.borrowedAmong(git(job.list, { env })) });
  job.finish();
}

function packingOf(run: AnyRun) {
  const { gitDir } = storeOf(run);
  const borrowed = borrowedBy(gitDir);
  if (!borrowed || existsSync(doneFileOf(gitDir))) return undefined;
  linkEarlierPacks(run.dir, gitDir, borrowed);
  const held = basePacksOf(gitDir).map((file) => `--keep-pack=${path.basename(file, ".idx")}.pack`);
  const plans = isGraph(run) ? run.state.plan.nodes.flatMap(({ loop }) => loop ?? []) : [run.state.plan];
  const roots = new Set(plans.flatMap(({ base, repository }) => [base, repository?.commit ?? base]));
  const objects = path.join(gitDir, "objects");
  return {
    env: storeGitEnv(gitDir),
    // A partial clone lacks the files outside its sparse checkout.
    list: ["rev-list", "--objects", "--no-object-names", "--no-walk", "--missing=allow-any", ...roots],
    pack: ["pack-objects", "-q", "--non-empty", "--window=0", "--compression=1", ...held, `${objects}/pack/${PREFIX}`],
    /** Untracked files are in the store already, and must not reach a later run's folder through a shared pack. */
    borrowedAmong(ids: string): string {
      const folders = readdirSync(objects).filter((name) => name.length === 2);
      const own = new Set(folders.flatMap((name) => readdirSync(`${objects}/${name}`).map((rest) => name + rest)));
      return [...ids.split("\n").filter((id) => id !== "" && !own.has(id)), ""].join("\n");
    },
    finish: () => existsSync(gitDir) && writeAtomically(doneFileOf(gitDir), ""),
  };
}

function linkEarlierPacks(runDir: string, gitDir: string, borrowed: string): void {
  try {
    const earlier = entriesOf(path.dirname(runDir))
      .map((dir) => path.join(dir, path.basename(gitDir)))
      .filter((store) => existsSync(doneFileOf(store)))
      .map((store) => ({ store, doneMs: statSync(doneFileOf(store)).mtimeMs }))
      .sort((a, b) => b.doneMs - a.doneMs)
      .find(({ store }) => borrowedBy(store) === borrowed);
    const packs = earlier ? basePacksOf(earlier.store) : [];
    for (const index of packs.length < MOST_PACKS ? packs : [])
      for (const file of [index.replace(/idx$/, "pack"), index])
        linkSync(file, path.join(packDirOf(gitDir), path.basename(file)));
  } catch {
    // That run has just been pruned, or this file system has no hard links. Git packs whatever is missing.
  }
}
