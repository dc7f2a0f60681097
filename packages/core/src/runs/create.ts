import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { isLocked, type Lock, tryLock } from "../ledger/lock.ts";
import { ledgerFile } from "../ledger/read.ts";
import { signingKey } from "../ledger/receipt/keys.ts";
import { removeAll } from "../system/disk.ts";
import { explain } from "../system/errors.ts";
import type { Project } from "../system/project.ts";
import { Refusal } from "../system/refusal.ts";
import { makeRunsDir } from "../workspace/runs-dir.ts";
import { makeCacheDir } from "../workspace/scratch.ts";
import { interruptedApply } from "./deliver/apply-journal.ts";
import { hasBegun, isUnstarted, runDirOf } from "./records/find.ts";

const RUN_ID = /^[A-Za-z0-9][A-Za-z0-9_.-]{0,127}$/;

/** The id and folder that a new run will have. `out` is a folder to use instead of one among the project's runs. Nothing of it is made yet. */
export function newRunLocation(
  project: Project,
  requested: string | undefined,
  out?: string,
): { id: string; dir: string } {
  const id = requested ?? `${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}-${randomBytes(3).toString("hex")}`;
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
  if (existsSync(dir) && (isLocked(dir) || !isUnstarted(dir)))
    throw new Refusal(`run ${id} exists already. Go on with it (bl resume ${id}), or choose another id.`);
  return { id, dir };
}

/** Makes a run's folder and locks it. If `begin` cannot write the record there, the folder is removed again. */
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
