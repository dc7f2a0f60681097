// Loaded only when the checkout has moved, since it needs the engine and its gates.
import { checkMerged, type MergedCheck, type MergedTree, type Result } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import { withGraphKinds } from "@bounded-loops/graph";
import { engineFor } from "../plugins.ts";
import { consent } from "../terminal/preview.ts";
import { oneLine, printTo } from "../terminal/print.ts";

interface CheckOptions {
  env?: string[];
  yes?: boolean;
  json?: boolean;
  signal: AbortSignal;
}

/** The user agreed to their own run's gate when it started. Anyone else's is shown first. */
export async function checkResult(
  project: Project,
  result: Result,
  merged: MergedTree,
  options: CheckOptions,
): Promise<MergedCheck[]> {
  const engine = withGraphKinds(await engineFor({ workspace: project.root, yes: options.yes }));
  const isAgreed = result.isOwn();
  return checkMerged(engine, merged, result.loops, {
    env: options.env ?? [],
    signal: options.signal,
    isAgreed,
    async onGate(preview) {
      const moved = "Your files are not those that the run started from";
      if (isAgreed)
        printTo(process.stderr, oneLine(`${moved}. Running ${preview.gate.label} on them with its result.`));
      else
        await consent(
          `${moved}. About to run its gate on them with its result (--no-check skips that)`,
          preview,
          options,
        );
    },
  });
}
