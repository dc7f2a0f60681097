// What a check has built, going by the times of the files in its tree.
import path from "node:path";
import { look } from "../../disk.ts";
import { LEFTOVERS, RESERVED } from "../../workspace/ignore-rules.ts";
import { entriesUnder } from "../../workspace/loans.ts";
import { type Output, outputsAmong } from "../../workspace/outputs.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Checked } from "../check.ts";

/** Test runners write these into build folders that they have not built. */
const REPORT = /\.(log|xml|tmp)$|\/Testing\//;

export function wasWritten({ site, beganMs }: Checked, output: string): boolean {
  const top = path.join(site.checkout.dir, output);
  const isNew = !site.isLent(output) && (look(top)?.birthtimeMs ?? 0) > beganMs;
  for (const { file, stats } of entriesUnder(top))
    if (stats.isFile() && (isNew || stats.mtimeMs > beganMs) && !REPORT.test(file.slice(site.checkout.dir.length)))
      return true;
  return false;
}

/** The output that a check wrote: those of `known` that it changed, and ignored paths that it made. */
export function writtenOutputs({ isIgnored, base }: Workspace, checked: Checked, known: readonly Output[]): Output[] {
  const { site } = checked;
  const made: { root: string; path: string }[] = [];
  site.checkout.survey((relative, isFolder) => {
    const isKnown = site.isLent(relative) || known.some((output) => output.path === relative);
    if (isKnown || RESERVED.test(relative) || LEFTOVERS.test(relative)) return "skip";
    if (!isIgnored(relative, isFolder)) return "take";
    made.push({ root: site.checkout.dir, path: relative });
    return "skip";
  });
  return [...known.filter((output) => wasWritten(checked, output.path)), ...outputsAmong(made, base)];
}
