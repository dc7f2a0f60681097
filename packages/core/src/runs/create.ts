import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { interruptedApply } from "../deliver/apply-journal.ts";
import { removeAll } from "../disk.ts";
import { explain } from "../errors.ts";
import { isLocked, type Lock, tryLock } from "../ledger/lock.ts";
import { ledgerFile } from "../ledger/read.ts";
import { type Project, runsLinkOf } from "../project.ts";
import { signingKey } from "../receipt/keys.ts";
import { Refusal } from "../refusal.ts";
import { makeCacheDir } from "../workspace/scratch.ts";
import { makeRunsDir } from "./runs-dir.ts";

const RUN_ID = /^[A-Za-z0-9][A-Za-z0-9_.-]{0,127}$/;

const hasBegun = (dir: string) => Boolean(statSync(ledgerFile(dir), { throwIfNoEntry: false })?.size);

/** A folder that is being laid out, or whose process was killed before its first event. It has spent nothing. */
export const holdsNoRunYet = (dir: string): boolean =>
  !hasBegun(dir) && readdirSync(dir).every((name) => ["lock", "store.git", "blobs", "ledger.jsonl"].includes(name));

/** The folder that the run of this id has or would have. A run that could not be moved in is at the link's path. */
export function runDirOf(project: Project, id: string): string {
  const [own, left] = [path.join(project.runsDir, id), path.join(runsLinkOf(project), id)];
  return !existsSync(own) && existsSync(ledgerFile(left)) ? left : own;
}

/** The id and folder that a new run will have. `out` is a folder to use instead of one among the project's runs. Nothing of it is made yet. */
export function placeRun(project: Project, asked: string | undefined, out?: string): { id: string; dir: string } {
  const id = asked ?? `${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}-${randomBytes(3).toString("hex")}`;
  if (!RUN_ID.test(id))
    throw new Refusal(
      `a run id is up to 128 letters, digits, dots, - and _, starting with a letter or digit; got ${id}`,
    );
  const interrupted = interruptedApply(project);
  if (interrupted) throw new Refusal(interrupted);
  makeCacheDir(project);
  if (out !== undefined) {
    if (existsSync(out) && !(statSync(out).isDirectory() && readdirSync(out).length === 0))
      throw new Refusal(`${out} exists already. Name a new or an empty folder.`);
    return { id, dir: path.resolve(out) };
  }
  const dir = runDirOf(project, id);
  if (existsSync(dir) && (isLocked(dir) || !holdsNoRunYet(dir)))
    throw new Refusal(`run ${id} exists already. Go on with it (bl resume ${id}), or choose another id.`);
  return { id, dir };
}

/** Makes a run's folder and locks it. If `begin` cannot lay out the record there, the folder is removed again. */
export function createRun<Begun>(project: Project, dir: string, begin: () => Begun): { begun: Begun; lock: Lock } {
  let isOurs = false;
  try {
    // The ending is signed with the key, so a key that cannot be made or read must be found before any spend.
    signingKey(project);
    const lock = tryLock(dir);
    if (!lock || hasBegun(dir)) throw new Error(`another run has taken ${dir}`);
    isOurs = true;
    if (path.dirname(dir) === project.runsDir) makeRunsDir(project);
    removeAll(ledgerFile(dir));
    return { begun: begin(), lock };
  } catch (error) {
    if (isOurs) removeAll(dir);
    throw new Refusal(`the run could not be started: ${explain(error)}`);
  }
}
