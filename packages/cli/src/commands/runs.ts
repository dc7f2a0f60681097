import { realpathSync } from "node:fs";
import path from "node:path";
import { isGraph, readAnyRun } from "@bounded-loops/core/internal/ledger";
import { plural, shorten } from "@bounded-loops/core/internal/model";
import {
  fetchRun,
  orphanedRunDirs,
  prune as pruneRuns,
  type RunSummary,
  runDirs,
  summarizeAny,
} from "@bounded-loops/core/internal/runs";
import { messageOf } from "@bounded-loops/core/internal/system";
import { restoreRunsLink } from "@bounded-loops/core/internal/workspace";
import { isLoop } from "../catalog.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { type CommonOptions, projectFor, warnOfStale } from "../locate.ts";
import { fitsAcross, table } from "../terminal/layout.ts";
import { printResult } from "../terminal/print.ts";
import { status } from "./status.ts";

type Row = Pick<RunSummary, "run_id" | "name" | "task" | "status" | "reason" | "laps" | "updated_at" | "applied">;

export function runs(dir: string | undefined, options: CommonOptions & { show?: string; limit?: number }): void {
  const loop = dir !== undefined && isLoop(dir) ? realpathSync(dir) : undefined;
  const project = projectFor(options, loop ? "." : dir);
  if (options.show !== undefined) return void status(options.show, { ...options, workspace: project.root });

  restoreRunsLink(project);
  let stale: string | undefined;
  const dirs = [...runDirs(project), ...orphanedRunDirs(project)];
  // Only its ledger says which loop a run is of.
  const rows = dirs.slice(0, loop ? undefined : options.limit).flatMap((runDir): Row[] => {
    // After one fetch fails, the rest are skipped.
    stale ??= fetchRun(project, runDir);
    try {
      const run = readAnyRun(runDir);
      return loop && (isGraph(run) || run.state.plan.package?.dir !== loop) ? [] : [summarizeAny(run)];
    } catch (error) {
      // One unreadable run must not hide the others.
      const run_id = path.basename(runDir);
      return [{ run_id, name: "", status: "BROKEN", reason: messageOf(error), laps: 0, updated_at: "" }];
    }
  });
  if (stale) warnOfStale(stale);
  const total = loop ? rows.length : dirs.length;
  rows.splice(options.limit ?? total);
  printResult(options, { runs: rows, total }, () => {
    if (rows.length === 0) return ['No runs yet. Start one with: bl until "npm test"'];
    const cells = rows.map((row) => [
      row.run_id,
      shorten(row.task ?? row.name, 50),
      row.applied ? `${row.status}, applied` : row.status,
      String(row.laps),
      row.updated_at.replace(/\.\d+/, ""),
      shorten(row.reason, 60),
    ]);
    const head = ["RUN", "NAME", "STATUS", "LAPS", "UPDATED", "REASON"];
    if (fitsAcross(head, cells)) return table(head, cells);
    const narrower = ([run = "", name, ...rest]: string[]) => [run, ...rest.slice(0, -1), `${name}: ${rest.at(-1)}`];
    return table(narrower(head), cells.map(narrower));
  });
}

interface PruneOptions extends CommonOptions {
  olderThan?: number;
  keep?: number;
  storageRoot?: string;
  yes?: boolean;
}

export function prune(dir: string | undefined, options: PruneOptions): ExitCode {
  const project = projectFor({ workspace: options.workspace ?? options.storageRoot }, dir);
  const result = pruneRuns(project, {
    olderThanDays: options.olderThan,
    keep: options.keep,
    remove: options.yes ?? false,
  });
  const { planned, removed, failures, considered, kept_not_terminal, dry_run, no_filter } = result;
  printResult(options, result, () => [
    ...(dry_run ? planned.map((id) => `would remove ${id}`) : removed.map((id) => `removed ${id}`)),
    ...failures.map(({ run_id, error }) => `could not remove ${run_id}: ${error}`),
    `${plural(considered - planned.length, "run")} kept, ${kept_not_terminal.length} of them unfinished or waiting.`,
    ...(no_filter ? ["To remove runs, say which with --older-than DAYS or --keep N."] : []),
    dry_run
      ? "Nothing was removed. With --yes, the project's cached trees go too."
      : "The project's cached trees were removed.",
  ]);
  return failures.length > 0 ? EXIT.failed : EXIT.done;
}
