// Progress that shows only in a number: one that the gate reports, or a time in a failure that is otherwise the same.
import { gainOf } from "./measure.ts";
import { convert, numbersIn } from "./numbers.ts";
import type { Lap, RecordedJudgement, RunState } from "./state.ts";
import type { Verdict } from "./verdict.ts";

const NAMES_A_LIMIT =
  /\b(budget|limit|max|slow|exceed|over\b|threshold|target|expected|than|below|under|within|must|want)|[<>≤≥]/i;
const MOST_TIMINGS = 4;
const MOST_LINES = 200;

/** The times in a failure that it may be about, in milliseconds. A test runner's own are left out. */
export function timingsIn(verdict: Verdict): number[] | undefined {
  if (verdict.status !== "fail") return undefined;
  const output = verdict.counts?.length ? "" : (verdict.output ?? "");
  const lines = [...verdict.findings.map(({ message }) => message), output].join("\n").split("\n").slice(-MOST_LINES);
  const timesIn = (some: string[]) =>
    some.flatMap((line) => numbersIn(line.slice(0, 1000)).flatMap((each) => convert(each, "ms") ?? []));
  const named = timesIn(lines.filter((line) => NAMES_A_LIMIT.test(line)));
  // Of many times, one is bound to fall by chance.
  const times = named.length > 0 || verdict.counts?.length ? named : timesIn(lines);
  return times.length > 0 && times.length <= MOST_TIMINGS && times.every(Number.isFinite) ? times : undefined;
}

/** Whether the gate reported a number that no earlier lap had reached. */
export function isNewBest({ baseline, laps }: RunState, { verdict: { measure }, lap }: RecordedJudgement): boolean {
  const earlier = [baseline, ...laps.slice(0, Math.max(0, lap - 1)).map(({ judgement }) => judgement)].flatMap(
    (each) => (each?.verdict.measure && convert(each.verdict.measure, measure?.unit)) ?? [],
  );
  return measure !== undefined && earlier.every((value) => gainOf(measure.better, value, measure.value) > 0);
}

/** One fall is as likely as not to be noise. Three laps with no rise are much less so. */
const TREND_LAPS = 3;
const LEAST_FALL = 0.97;
const MOST_RISE = 1.02;

/** Those of the latest laps in which a time fell, if it has been falling steadily. */
export function lapsOfFallingTime({ baseline, laps, settings }: RunState): Lap[] {
  const span = Math.min(TREND_LAPS, settings.bounds.no_progress_window);
  const recent = laps.slice(-span);
  const judgements = [
    laps.length > span ? laps.at(-span - 1)?.judgement : baseline,
    ...recent.map((lap) => lap.judgement),
  ];
  const [first] = judgements;
  if (recent.length < span || judgements.some((each) => !each?.timings || each.failure !== first?.failure)) return [];
  for (const position of first?.timings?.keys() ?? []) {
    const times = judgements.map((each) => each?.timings?.[position] ?? Number.NaN);
    const ratio = (index: number) => (times[index + 1] ?? Number.NaN) / (times[index] ?? Number.NaN);
    const fell = recent.filter((lap, index) => ratio(index) <= LEAST_FALL && lap.work?.tree !== lap.read.tree);
    // Lap 0 is often slow only because it is the first.
    const isColdStart = span > 1 && fell.every(({ number }) => number === 1);
    if (!isColdStart && recent.every((_, index) => ratio(index) <= MOST_RISE)) return fell;
  }
  return [];
}
