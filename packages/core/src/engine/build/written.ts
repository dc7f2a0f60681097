// What a check has built, judged by the file times in its tree.
import path from "node:path";
import { tryLstat } from "../../system/disk.ts";
import { entriesUnder } from "../../workspace/deps/dependencies.ts";
import { type Output, outputsAmong } from "../../workspace/deps/outputs.ts";
import { LEFTOVERS, RESERVED } from "../../workspace/git/ignore-rules.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Checked } from "../check/check.ts";

/** Test runners write these into build folders that they have not built. */
const REPORT = /\.(log|xml|tmp)$|\/Testing\//;

/** The names of the files in some output that a check wrote, and whether it wrote all of them. */
export function writesTo(
  { directory, beganMs }: Checked,
  outputs: readonly string[],
): { names: string[]; isComplete: boolean } {
  const found = { names: [] as string[], isComplete: true };
  for (const output of outputs) {
    const top = path.join(directory.checkout.dir, output);
    const isNew = !directory.isOverlaid(output) && (tryLstat(top)?.birthtimeMs ?? 0) > beganMs;
    // An overlay's lower layer is not in the tree's own folder.
    if (directory.isOverlaid(output)) found.isComplete = false;
    for (const { file, stats } of entriesUnder(top)) {
      if (!stats.isFile() || REPORT.test(file.slice(directory.checkout.dir.length))) continue;
      if (isNew || stats.mtimeMs > beganMs) found.names.push(path.basename(file));
      else found.isComplete = false;
    }
  }
  return found;
}

export const wasWritten = (checked: Checked, output: string): boolean => writesTo(checked, [output]).names.length > 0;

/** The output that a check wrote: those of `known` that it changed, and ignored paths that it made. */
export function writtenOutputs({ isIgnored, base }: Workspace, checked: Checked, known: readonly Output[]): Output[] {
  const { directory } = checked;
  const made: { root: string; path: string }[] = [];
  directory.checkout.scan((relative, isFolder) => {
    const isKnown = directory.isDependency(relative) || known.some((output) => output.path === relative);
    if (isKnown || RESERVED.test(relative) || LEFTOVERS.test(relative)) return "skip";
    if (!isIgnored(relative, isFolder)) return "take";
    made.push({ root: directory.checkout.dir, path: relative });
    return "skip";
  });
  return [...known.filter((output) => wasWritten(checked, output.path)), ...outputsAmong(made, base)];
}
