// The process in which a checker runs. It starts in the tree, reads a job on stdin and writes the verdict to a file.
import { readFileSync, writeFileSync } from "node:fs";
import { judge } from "./run/judge.ts";
import { type CheckSubject, treeOf } from "./run/tree.ts";

export interface CheckerJob {
  module: string | undefined;
  settings: CheckSubject["settings"];
  ports: CheckSubject["ports"];
  files: readonly string[];
  /** Each changed path, with the file that holds its base version or null if it is new. */
  changed: [string, string | null][];
  verdictFile: string;
}

const job: CheckerJob = JSON.parse(readFileSync(0, "utf8"));
const now = new Map(job.files.map((file) => [file, file]));
const base = new Map(now);
for (const [file, original] of job.changed) {
  if (original) base.set(file, original);
  else base.delete(file);
}
const changed = job.changed.map(([file]) => file);
void judge(job.module, {
  ports: job.ports,
  settings: job.settings,
  now: treeOf(now),
  base: treeOf(base),
  changed,
}).then((verdict) => {
  writeFileSync(job.verdictFile, JSON.stringify(verdict));
  // A socket or a timer that the checker left open must not hold up the lap.
  process.exit(0);
});
