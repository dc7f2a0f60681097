import type { GateContext, TestCount, Verdict } from "@bounded-loops/core";
import type { Reading } from "./reader.ts";

/** Files in which a word such as "skip" is only a word. */
const PROSE = /\.(md|rst|txt|adoc|lock)$|-lock\.(json|yaml)$/i;

interface Outcome {
  passed: boolean;
  /** How the command ended, such as "npm test exited 1". */
  ending: string;
  output: string;
  readings: Reading[];
}

/** The verdict on a command, with what its test runners reported. The engine weighs the counts against lap 0. */
export async function verdictOn({ passed, ending, output, readings }: Outcome, context: GateContext): Promise<Verdict> {
  // A runner that has no tests here is no fault while another, run by the same command, has some.
  const busy = readings.filter(({ tally }) => tally.passed + tally.failed > 0 || tally.partial);
  const counts: TestCount[] = [];
  for (const { source, skipMarker, tally } of busy.length > 0 ? busy : readings) {
    const addedIn = passed && tally.skipped > 0 ? await filesWithMore(skipMarker, context) : [];
    counts.push({ ...tally.count(source), ...(addedIn.length > 0 && { skips_added_in: addedIn }) });
  }
  const sum = (pick: (count: TestCount) => number) => counts.reduce((total, count) => total + pick(count), 0);
  const [failed, skipped] = [sum((count) => count.failed), sum((count) => count.skipped)];
  const ran = sum((count) => count.total) - skipped;
  const unloaded = sum((count) => count.unloaded?.length ?? 0);

  const tests = `${ran} ${ran === 1 ? "test" : "tests"}`;
  const said = [
    failed > 0 ? `${failed} of ${tests} failed` : ran > 0 ? `${tests} passed` : "no tests ran",
    skipped > 0 ? `${skipped} skipped` : [],
    unloaded > 0 ? `${unloaded} ${unloaded === 1 ? "suite" : "suites"} did not load` : [],
  ];
  const evidence =
    counts.length > 0
      ? { summary: `${said.flat().join(", ")} (${ending})`, output, counts }
      : { summary: ending, output };
  const early = readings.flatMap(({ source, tally }) => (tally.endedEarly ? `${source}: ${tally.endedEarly}` : []));
  if (passed && early.length === 0) return { status: "pass", ...evidence, ...(ran > 0 && { checked: ran }) };
  const summary = passed ? `${early.join("; ")} (${ending})` : evidence.summary;
  return {
    status: "fail",
    ...evidence,
    summary,
    findings: readings.flatMap(({ tally }) => [...tally.findings.values()]),
  };
}

async function filesWithMore(marker: RegExp, { changed, read }: GateContext): Promise<string[]> {
  const everywhere = new RegExp(marker, "gm");
  const markers = (bytes: Buffer | undefined) => bytes?.toString("latin1").match(everywhere)?.length ?? 0;
  const files: string[] = [];
  for (const file of changed.filter((name) => !PROSE.test(name))) {
    const now = markers(await read(file));
    if (now > 0 && now > markers(await read(file, "base"))) files.push(file);
  }
  return files;
}
