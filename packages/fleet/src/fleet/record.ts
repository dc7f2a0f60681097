// Gives each of a fleet's repositories its run. The runs are only recorded here: none has taken a step.

import { existsSync, mkdirSync, mkdtempSync, renameSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { collect, type Run, readRun, tryLock } from "@bounded-loops/core/internal/ledger";
import { type Engine, untilJob } from "@bounded-loops/core/internal/prepare";
import {
  holdsRun,
  isRemote,
  jobOfTask,
  type PreparedRun,
  prepareRun,
  runDirOf,
  startRun,
} from "@bounded-loops/core/internal/runs";
import {
  entriesOf,
  exec,
  explain,
  orUndefined,
  redactor,
  removeAll,
  userGitEnv,
} from "@bounded-loops/core/internal/system";
import pMap from "p-map";
import type { ListedRepository, RepositorySource } from "./list.ts";
import { type FleetPlan, filesDir, fleetDir, type Loop, makeFilesDir, saveFleet } from "./plan.ts";

const CLONES_AT_ONCE = 4;
/** No repository's name starts with a dot. */
const UNFINISHED = ".cloning-";

export interface RecordOptions {
  signal: AbortSignal;
  /** Called with each new run. If it throws, that repository is left out. */
  onRun?(run: Run): void;
}

type Repository = FleetPlan["repositories"][number];

export async function prepareMember(
  engine: Engine,
  { id, loop }: { id: string; loop: Loop },
  { name, source }: ListedRepository,
  clonesDir: string,
): Promise<PreparedRun> {
  const there = { ...engine, cwd: await checkOut(source, path.join(clonesDir, name)) };
  const job = "gates" in loop.request ? untilJob(there, loop.request) : jobOfTask(there, loop.request);
  return prepareRun(there, job, { ...loop.terms, runId: `${id}.${name}` });
}

/** Prepares the repositories that have no run yet. The plan is saved first, so a fleet that is cut short resumes. */
export async function recordMembers(
  engine: Engine,
  plan: FleetPlan,
  { signal, onRun }: RecordOptions,
): Promise<FleetPlan> {
  const { project } = engine;
  const { id, loop } = plan;
  if (!loop) return plan;
  const [folder, clonesDir] = [fleetDir(project, id), path.join(filesDir(project, id), "clones")];
  const lock = tryLock(folder);
  if (!lock) throw new Refusal(`fleet ${id} is running now. Watch it with bl fleet --status.`);
  const repositories = [...plan.repositories];
  let isStopped = false;

  async function recordOne(repository: Repository, loop: Loop): Promise<Repository> {
    const { pending, ...about } = repository;
    collect(folder, () => (isStopped = true));
    if (!pending || signal.aborted || isStopped) return repository;
    const dir = runDirOf(project, `${id}.${about.name}`);
    const start = async () =>
      startRun(await prepareMember(engine, { id, loop }, { ...about, source: pending }, clonesDir), {
        onlyRecord: true,
      });
    try {
      const run = holdsRun(dir) ? readRun(dir) : await start();
      if (!isRemote(dir)) onRun?.(run);
      return { ...about, run: run.state.id };
    } catch (error) {
      // Ctrl-C reaches git too, and says nothing about the repository.
      return signal.aborted ? repository : { ...about, refused: redactor(engine.env)(explain(error)) };
    }
  }

  try {
    // A stop that was left for the last session is not meant for this one.
    collect(folder, () => {});
    makeFilesDir(project);
    saveFleet(project, plan);
    removeUnfinished(clonesDir);
    const recorded = await pMap(repositories, (each) => recordOne(each, loop), { concurrency: CLONES_AT_ONCE });
    const next = { ...plan, repositories: recorded, loop: recorded.some(({ pending }) => pending) ? loop : undefined };
    saveFleet(project, next);
    return next;
  } finally {
    lock.release();
  }
}

function removeUnfinished(clonesDir: string): void {
  // The git of a fleet that was killed may still be writing there.
  for (const each of entriesOf(clonesDir))
    if (path.basename(each).startsWith(UNFINISHED)) orUndefined(() => removeAll(each));
}

/** A clone gets its name only when it is whole. */
async function checkOut(source: RepositorySource, dir: string): Promise<string> {
  if ("folder" in source) return source.folder;
  if (existsSync(dir)) return dir;
  mkdirSync(path.dirname(dir), { recursive: true });
  const draft = mkdtempSync(path.join(path.dirname(dir), UNFINISHED));
  const branch = source.branch === undefined ? [] : [`--branch=${source.branch}`];
  const args = ["clone", "--quiet", "--depth=1", "--no-local", ...branch, "--", source.url, draft];
  const { failed, stderr, originalMessage } = await exec("git", args, {
    cwd: process.cwd(),
    env: { ...userGitEnv(), GIT_TERMINAL_PROMPT: "0" },
  });
  if (failed) {
    removeAll(draft);
    throw new Refusal(`it could not be cloned: ${stderr.trim() || originalMessage}`);
  }
  renameSync(draft, dir);
  return dir;
}
