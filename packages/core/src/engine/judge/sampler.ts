// Runs the measured command. Each run is a check of its own, so none finds what an earlier one left behind.
import { stripVTControlCharacters } from "node:util";
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import { type Comparison, type Measure, type Noise, TIME } from "../../model/measure.ts";
import { type Sample, sampleOf } from "../../model/sample.ts";
import { decide, NOISE_SAMPLES, type Test } from "../../model/sequential-test.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Context, Gate } from "../../plugin/contract.ts";
import { showCommand } from "../../system/command-line.ts";
import { sha256 } from "../../system/sha256.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Judge } from "./judge.ts";

export interface Measuring {
  judge: Judge;
  workspace: Workspace;
  measure: Measure;
  lap: number;
  /** If it aborts, the result means nothing. */
  signal: AbortSignal;
}

type Sampled = Sample & { output?: string };

const KEPT_CHARS = 256 * 1024;
const SHOWN_CHARS = 2000;

async function runCommand(argv: string[], { exec }: Context) {
  const printed = { stdout: "", stderr: "" };
  const beganMs = performance.now();
  const { code, output } = await exec(argv, {
    log: true,
    onLine(line, stream) {
      printed[stream] += `${line}\n`;
      if (printed[stream].length > 2 * KEPT_CHARS) printed[stream] = printed[stream].slice(-KEPT_CHARS);
    },
  });
  const seconds = (performance.now() - beganMs) / 1000;
  const [stdout, stderr] = [stripVTControlCharacters(printed.stdout), stripVTControlCharacters(printed.stderr)];
  return { code, output, seconds, stdout, stderr };
}

/** One run on `tree`, with whatever held-out files it holds. Without a number, the result is the judgement of that. */
export async function takeSample(
  { judge, workspace, measure, lap, signal }: Measuring,
  tree: FileTree,
  first: Pick<Noise, "unit" | "exit_code"> | undefined,
  how: { isLogged?: boolean; savesState?: boolean } = {},
): Promise<Sampled | Judgement> {
  const label = showCommand(measure.run);
  const isHidden = workspace.plan.held_out.length > 0;
  let sample: Sample | undefined;
  const gate: Gate = {
    label,
    commands: [measure.run],
    async check(context): Promise<Verdict> {
      const { output, ...ran } = await runCommand(measure.run, context);
      const found = sampleOf(measure, ran, first);
      if (!("problem" in found)) {
        sample = found;
        return { status: "pass", summary: label, output };
      }
      const seen = found.seen && !isHidden ? `: ${found.seen}` : "";
      return { status: "fail", summary: `${label} ${found.problem}${seen}`, output, findings: [] };
    },
  };
  const judged = await judge.runGate({
    ...how,
    gate,
    snapshot: tree,
    lap,
    signal,
    isLogged: how.isLogged && !isHidden,
  });
  const output = isHidden ? undefined : judged.verdict.output;
  if (sample && judged.verdict.status === "pass") return { ...sample, output };
  return { ...judged, verdict: { ...judged.verdict, output } };
}

export const labelOf = ({ label }: Sample): Noise["label"] =>
  label && { digest: sha256(label.text).slice(0, 16), lines: label.lines };

/** Measures the base alone. The first run fills the caches, and only sets the unit. */
export async function measureNoise(measuring: Measuring): Promise<Noise | Judgement> {
  const { base } = measuring.workspace;
  // What the command has built would make the base alone look fast, and may hold parts of the held-out files.
  const savesState = measuring.measure.metric !== TIME && measuring.workspace.plan.held_out.length === 0;
  const first = await takeSample(measuring, base, undefined, { isLogged: true, savesState });
  if ("verdict" in first) return first;
  const output = first.output?.trim().slice(-SHOWN_CHARS) || undefined;
  const noise: Noise = { samples: [], unit: first.unit, exit_code: first.code, label: labelOf(first), output };
  while (noise.samples.length < NOISE_SAMPLES) {
    const sample = await takeSample(measuring, base, noise);
    if ("verdict" in sample) return sample;
    noise.samples.push(sample.value);
  }
  return noise;
}

export interface Sides {
  before: { lap: number; tree: FileTree };
  after: FileTree;
}

/** Measures two trees in turns until the test has its answer. `last` is a sample of the later tree. */
export async function compareTrees(
  measuring: Measuring,
  sides: Sides,
  noise: Noise,
  test: Test,
): Promise<{ comparison: Comparison; last: Sample } | Judgement> {
  const beganMs = performance.now();
  const [before, after]: [number[], number[]] = [[], []];
  async function sampleBefore(): Promise<Sampled | Judgement> {
    // This tree has been measured before, so a failure is no fault of the worker's, and may not come again.
    const once = await takeSample(measuring, sides.before.tree, noise);
    const sample = "verdict" in once ? await takeSample(measuring, sides.before.tree, noise) : once;
    if (!("verdict" in sample)) return sample;
    const { summary, output } = sample.verdict;
    return {
      ...sample,
      verdict: { status: "error", summary: `on lap ${sides.before.lap}'s files, ${summary}`, output },
    };
  }
  for (;;) {
    // Each goes first in every other pair, which cancels a steady drift.
    const early = after.length % 2 === 1 ? await sampleBefore() : undefined;
    const last = await takeSample(measuring, sides.after, noise, { isLogged: after.length === 0 });
    if ("verdict" in last) return last;
    const other = early ?? (await sampleBefore());
    if ("verdict" in other) return other;
    before.push(other.value);
    after.push(last.value);
    const decided = decide(test, before, after);
    const duration_ms = Math.round(performance.now() - beganMs);
    if (decided) return { comparison: { against: sides.before.lap, before, after, ...decided, duration_ms }, last };
  }
}
