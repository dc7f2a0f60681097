import { statSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { type AnyRun, isGraph } from "@bounded-loops/core/internal/ledger";
import { summarizeAny } from "@bounded-loops/core/internal/runs";
import { orRefuse, readAtMost, writeAtomically } from "@bounded-loops/core/internal/system";
import { beginsAsReport, reportOf } from "@bounded-loops/web";
import { type CommonOptions, locateRun } from "../locate.ts";
import { printResult } from "../terminal/print.ts";

const isRedacted = (run: AnyRun): boolean =>
  isGraph(run) ? run.state.plan.nodes.some(({ loop }) => loop?.redact) : run.state.plan.redact;

/** Exits 0 whatever the run's status. */
export async function report(
  subcommand: "report" | "arena",
  given: string | undefined,
  options: CommonOptions & { out?: string; unredacted?: boolean },
): Promise<void> {
  const { run: found, project } = locateRun(given, options);
  if (isRedacted(found) && !options.unredacted) {
    throw new Refusal(
      `run ${found.state.id} was started with --redact, and a report holds its paths, output and diffs. Share bl receipt instead, or add --unredacted.`,
    );
  }
  const out = outputFile(options.out ?? found.dir, `${subcommand}.html`);
  const { html, run } = await reportOf(project, found.dir);
  orRefuse(`${out} could not be written`, () => writeAtomically(out, html));
  const { status, run_id, laps, ledger_head } = summarizeAny(run);
  printResult(options, { subcommand, run_id, status, laps, ledger_head, out }, () => [
    `Wrote the report of run ${run_id} (${status}) to ${out}`,
    "It holds the run's prompts, output and diffs. Read it before you share it.",
  ]);
}

const isReport = (file: string) => beginsAsReport(readAtMost(file, 4096).toString());

/** A folder gets the default file name. A typo must not overwrite a ledger or a source file. */
function outputFile(given: string, defaultName: string): string {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return outputFile(path.join(given, defaultName), defaultName);
  if (stats && !(stats.isFile() && (stats.size === 0 || isReport(given))))
    throw new Refusal(`${given} exists and is not a report. Remove it, or give another --out.`);
  return path.resolve(given);
}
