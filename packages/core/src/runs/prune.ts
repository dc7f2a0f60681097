import { basename } from "node:path";
import { resultCacheDir } from "../engine/check/cached-result.ts";
import { conversationsDir } from "../engine/turn/conversation.ts";
import { tryLock } from "../ledger/lock.ts";
import { hasUnsavedLap, readAnyRun } from "../ledger/read.ts";
import { removeAll } from "../system/disk.ts";
import { explain, orUndefined } from "../system/errors.ts";
import type { Project } from "../system/project.ts";
import { pruneSlots } from "../workspace/slot.ts";
import { runDirs } from "./records/find.ts";
import { summarizeAny } from "./records/graph-summary.ts";
import type { RunSummary } from "./records/summary.ts";

export interface PruneRequest {
  olderThanDays?: number;
  /** How many of the latest finished runs to keep. */
  keep?: number;
  /** Without it, nothing is removed. */
  remove: boolean;
}

/** A run that is going on, waiting for a person, or unreadable may hold work that no one has seen. */
const FINISHED: RunSummary["status"][] = ["DONE", "HALT", "KILLED", "ERROR"];

/** Removes the finished runs that meet every filter given, and empties the project's cache. With no filter, runs stay. */
export function prune(project: Project, { olderThanDays, keep, remove }: PruneRequest) {
  const runs = runDirs(project).map((dir) => ({ dir, id: basename(dir), summary: trySummarize(dir) }));
  const finished = runs.filter(({ summary }) => summary && FINISHED.includes(summary.status));
  const no_filter = olderThanDays === undefined && keep === undefined;
  const cutoffMs = Date.now() - (olderThanDays ?? 0) * 24 * 3600 * 1000;
  const planned = no_filter
    ? []
    : finished.slice(keep ?? 0).filter(({ summary }) => Date.parse(summary?.updated_at ?? "") <= cutoffMs);

  const failures = (remove ? planned : []).flatMap(({ dir, id }) => {
    try {
      const lock = tryLock(dir);
      if (!lock) return { run_id: id, error: "it has just been resumed" };
      try {
        removeAll(dir);
        removeAll(conversationsDir(project, dir));
      } finally {
        lock.release();
      }
      return [];
    } catch (error) {
      return { run_id: id, error: explain(error) };
    }
  });
  if (remove) removeAll(resultCacheDir(project));
  const ids = (some: typeof runs) => some.map(({ id }) => id);
  return {
    considered: runs.length,
    planned: ids(planned),
    kept_recent: ids(finished.filter((run) => !planned.includes(run))),
    kept_not_terminal: ids(runs.filter((run) => !finished.includes(run))),
    removed: remove ? ids(planned).filter((id) => !failures.some(({ run_id }) => run_id === id)) : [],
    failures,
    dry_run: !remove,
    no_filter,
    cache_slots_emptied: remove ? pruneSlots(project) : 0,
  };
}

/** Undefined for a run that cannot be read, or whose last edits no snapshot holds. */
function trySummarize(dir: string): Pick<RunSummary, "status" | "updated_at"> | undefined {
  const run = orUndefined(() => readAnyRun(dir));
  return run && !hasUnsavedLap(run) ? orUndefined(() => summarizeAny(run)) : undefined;
}
