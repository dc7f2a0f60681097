// Which failing lap came nearest to a pass, and when a run goes back to it.
import { gainOf } from "./measure.ts";
import type { RecordedJudgement, RunState } from "./state.ts";

/** Only where the two can be compared. Fewer errors from a compiler may just mean that it stopped sooner. */
export function isWorse(later: RecordedJudgement, earlier: RecordedJudgement): boolean {
  const [now, then] = [later.verdict, earlier.verdict];
  if (now.status !== "fail" || then.status !== "fail") return false;
  if (now.measure && then.measure && now.measure.unit === then.measure.unit)
    return gainOf(then.measure.better, then.measure.value, now.measure.value) < 0;
  if (then.measure) return !now.measure;

  if (earlier.tests && then.counts?.length) {
    const unloaded = ({ counts = [] }: RecordedJudgement["verdict"]) =>
      counts.reduce((sum, { names }) => sum + (names?.unloaded.length ?? 0), 0);
    // Code that does not build or load fails every test, whatever is counted.
    if (!now.counts?.length) return unloaded(then) === 0;
    if (unloaded(now) !== unloaded(then)) return unloaded(now) > unloaded(then);
    // A narrowed run does not see what else has broken.
    const isWhole = !later.narrowed && !earlier.narrowed;
    const failing = ({ tests }: RecordedJudgement) => (tests?.old.count ?? 0) + (isWhole ? (tests?.new.count ?? 0) : 0);
    return failing(later) > failing(earlier);
  }
  const ids = new Set(now.findings.map(({ id }) => id));
  const before = new Set(then.findings.map(({ id }) => id));
  return before.size > 0 && ids.size > before.size && [...before].every((id) => ids.has(id));
}

const SETBACKS = 2;

/** The lap to go back to, before another lap or at a halt. Undefined if the latest snapshot should stay. */
export function lapToGoBackTo(state: RunState, when: "lap" | "halt"): number | undefined {
  const { plan, baseline, laps } = state;
  const last = laps.at(-1);
  // A task's tests change from lap to lap, and a source of truth may have moved.
  if (!baseline || plan.task_kind || plan.must_finish || plan.contract?.source_of_truth.length) return undefined;
  if (last?.judgement?.tree !== state.tree || last.revertedTo !== undefined) return undefined;
  // Going back to a pass is a person's choice, with --last-pass.
  if (laps.some(({ judgement }) => judgement?.verdict.status === "pass" || judgement?.review)) return undefined;

  let best = baseline;
  let setbacks: RecordedJudgement[] = [];
  for (const { judgement, revertedTo } of laps) {
    if (judgement?.verdict.status !== "fail") continue;
    if (!isWorse(judgement, best)) [best, setbacks] = [judgement, []];
    else setbacks = revertedTo === undefined ? [...setbacks.slice(1 - SETBACKS), judgement] : [];
  }
  const [previous, latest] = [setbacks.at(-2), setbacks.at(-1)];
  // A flaky test can make one tree look worse than itself.
  if (!latest || best.tree === state.tree) return undefined;
  // The base is no work to offer.
  if (when === "halt") return best.tree === plan.base ? undefined : best.lap;
  // A worker that is recovering from its own setback may go on.
  return previous && !isWorse(previous, latest) ? best.lap : undefined;
}
