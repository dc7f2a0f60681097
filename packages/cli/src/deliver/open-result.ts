// The result that a command names: a run's, or that of an exported receipt.

import { Refusal, showCommand } from "@bounded-loops/core";
import { namesExport, type Result, readExport, resultOfExport } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import { withScratch } from "@bounded-loops/core/internal/workspace";
import { type CommonOptions, projectFor } from "../locate.ts";
import { printNote, printWarning } from "../terminal/print.ts";

export interface ExportOptions extends CommonOptions {
  key?: string;
  node?: string;
}

/** The exported receipt that the user named in place of a run, if they did. */
export function locateExport(given: string | undefined, options: ExportOptions) {
  const project = projectFor(options);
  if (given === undefined || !namesExport(project, given)) {
    if (options.key !== undefined) throw new Refusal("--key is for an exported receipt. Name its file.");
    return undefined;
  }
  const { statement, warning } = readExport(project, given, options.key);
  if (warning) printWarning(warning);
  return { project, file: given, statement };
}

export function withExportedResult<Value>(
  { project, ...exported }: NonNullable<ReturnType<typeof locateExport>>,
  { node }: ExportOptions,
  body: (result: Result, project: Project) => Promise<Value>,
): Promise<Value> {
  return withScratch(project, (scratch) => {
    const result = resultOfExport(project, { ...exported, node }, scratch);
    for (const note of result.notes) printNote(`${note}. Those edits are the author's, and not part of the result.`);
    return body(result, project);
  });
}

/** `run` names the run in a command. An export has no such work to show. */
export function warnOfMissing(missing: Result["missing"], run?: string): void {
  for (const { node, why } of missing) {
    const hint = run === undefined ? "" : `. To see it: bl diff ${run} ${showCommand(["--node", node])}`;
    printWarning(`this lacks the work of ${node}: ${why}${hint}`);
  }
}
