import { plural } from "@bounded-loops/core/internal/model";
import { prune as pruneRuns } from "@bounded-loops/core/internal/runs";
import { EXIT, type ExitCode } from "../exit.ts";
import { type CommonOptions, projectFor } from "../locate.ts";
import { printResult } from "../terminal/print.ts";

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
