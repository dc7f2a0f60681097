import { readdir } from "node:fs/promises";
import path from "node:path";
import type { GateContext } from "@bounded-loops/core";
import { Tally } from "../counts/tally.ts";

/** The files under `folder` that match `glob`. A folder that matches stands for the XML files in it. */
export async function reportsIn(folder: string, glob: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch(() => []);
  const files = entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
  if (files.length === 0) return [];
  const { default: picomatch } = await import("picomatch");
  const matches = picomatch([glob, path.posix.join(glob, "**/*.xml")], { dot: true });
  return files
    .map((file) => path.relative(folder, file))
    .filter((file) => matches(file))
    .sort();
}

/** The tests in a runner's own JUnit reports; undefined if there is no whole one. */
export async function tallyFolder(folder: string, context: GateContext, glob = "*.xml", onBroken = () => {}) {
  const tally = new Tally();
  for (const report of await reportsIn(folder, glob)) {
    const { tallyReport } = await import("./cases.ts");
    await tallyReport(path.join(folder, report), tally, context).catch(() => {
      tally.partial = true;
      onBroken();
    });
  }
  return tally.runs > 0 ? tally : undefined;
}

/** A report does not say whether its runner stopped at the first failure, but then that would be its last test. */
export const mayHaveStopped = ({ failed, tests }: Tally): boolean =>
  failed === 1 && [...tests.values()].findLast(({ outcome }) => outcome !== "skipped")?.outcome === "failed";
