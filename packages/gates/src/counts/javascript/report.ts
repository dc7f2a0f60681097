// Reads the reports that hooks wrote: one file for each process.
import { readdir, realpath } from "node:fs/promises";
import path from "node:path";
import type { GateContext } from "@bounded-loops/core";
import { openReport } from "../report-file.ts";
import { Tally } from "../tally.ts";
import { ENDED_EARLY, fileOfTests } from "../test-files.ts";
import { Entry } from "./entries.ts";
import { Results } from "./results.ts";

/** Undefined if no process got as far as a result, so that the runner's text is all there is. */
export async function readReports(
  folder: string,
  code: number | null,
  context: GateContext,
): Promise<Tally | undefined> {
  const names = (await readdir(folder).catch(() => [])).sort();
  if (names.length === 0) return undefined;
  const root = await realRoot(context);
  const all = new Tally();
  const runs = new Set<string | number>();
  for (const name of names) {
    const results = new Results(root);
    const process = await readProcess(path.join(folder, name), results);
    const succeeded = (process.code ?? code) === 0;
    if (process.file !== undefined)
      await concludeFile(results.relative(process.file), process, succeeded, results, context);
    else if (!process.ended) results.cutShort(succeeded);
    all.absorb(results.tally);
    runs.add(process.parent ?? name);
  }
  all.runs = runs.size;
  return all.partial && all.tests.size + all.findings.size === 0 ? undefined : all;
}

/** The tree as runners name it. Without a sandbox it is a folder of this machine, and may be behind a link. */
export const realRoot = async ({ dir, cwd }: GateContext): Promise<string> => (dir === cwd ? realpath(cwd) : cwd);

interface Process {
  file?: string;
  parent?: number;
  ended?: boolean;
  crash?: string;
  code?: number;
}

async function readProcess(file: string, results: Results): Promise<Process> {
  const process: Process = {};
  const report = await openReport(file);
  for await (const line of report?.readLines() ?? []) {
    const entry = parse(line);
    if (entry?.type === "begin") Object.assign(process, { file: entry.file, parent: entry.parent });
    else if (entry?.type === "test") results.test(entry);
    else if (entry?.type === "error") results.error(entry);
    else if (entry?.type === "crash") process.crash = entry.error;
    else if (entry?.type === "exit") process.code = entry.code;
    else if (entry?.type === "end") {
      process.ended = true;
      results.tally.partial ||= entry.partial === true;
    }
  }
  return process;
}

/** A process that is killed can leave half a line. */
function parse(line: string): Entry | undefined {
  try {
    return Entry.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** What it means that a process of node:test, which runs one file, ended as it did. */
async function concludeFile(
  file: string,
  { ended, crash }: Process,
  succeeded: boolean,
  results: Results,
  context: GateContext,
) {
  const { tally } = results;
  const isEmpty = tally.tests.size === 0;
  // A test that throws before it reaches its subtests hides them, and nothing shows that it has any.
  tally.missedSubtests = !succeeded;
  if (ended && !isEmpty && (succeeded || tally.findings.size > 0)) return;
  const declared = await fileOfTests(file, context);
  if (isEmpty && !declared && tally.findings.size === 0) {
    // A plain script of assertions is one test.
    results.test({ file, titles: [], outcome: succeeded ? "passed" : "failed", error: crash });
  } else if (!succeeded) {
    results.error({ file, unloaded: isEmpty && declared !== undefined, error: crash ?? "it crashed outside a test" });
  } else if (isEmpty && (declared?.exits || ended)) {
    results.test({ file, titles: [], outcome: "skipped" });
  } else {
    // A file that has an exit of its own may be leaving out its last tests on purpose.
    results.cutShort(!declared?.exits, file, isEmpty ? ENDED_EARLY : undefined);
  }
}
