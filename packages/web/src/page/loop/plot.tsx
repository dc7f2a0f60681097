import { showCount } from "@bounded-loops/core/internal/model";
import { failuresOf, isDoubted, type LapEntry } from "../../view-model/timeline.ts";

/** Past this many laps the bars are too narrow to label. */
const MAX_LABELLED = 24;
/** With no counts, a few bars say nothing that the list of laps does not. */
const MIN_UNCOUNTED = 5;

export function Plot({ laps, reveal }: { laps: LapEntry[]; reveal(lap: LapEntry): void }) {
  if (laps.length < 2) return null;
  const bars = laps.map((lap) => {
    const { verdict, review, narrowed, tests } = lap.judgement ?? {};
    // A narrowed lap does not run the known failures, so counting them in the others would look like progress.
    const [all, known] = [failuresOf(verdict), narrowed ? 0 : (tests?.known.count ?? 0)];
    const failures = all !== undefined && all > known ? all - known : all;
    const passed = review ? "opinion" : lap.judgement && isDoubted(lap.judgement) ? "in doubt" : "pass";
    const word = verdict?.status === "pass" ? passed : failures ? showCount(failures) : verdict?.status;
    return { lap, failures, word, kind: verdict?.status === "pass" ? "good" : failures ? "bad" : "uncounted" };
  });
  const most = Math.max(0, ...bars.map(({ failures }) => failures ?? 0));
  if (most === 0 && laps.length < MIN_UNCOUNTED) return null;
  const isDense = bars.length > MAX_LABELLED;
  const described = (some: typeof bars) => some.map(({ lap, word }) => `lap ${lap.number}: ${word}`).join(", ");
  return (
    <figure class="card plot">
      <figcaption>
        <strong>Failures per lap</strong>
        <span class="muted">
          {isDense && `Laps 0 to ${showCount(laps.at(-1)?.number ?? 0)}. `}
          {isDense && most > 0 && `The tallest bar is ${showCount(most)}. `}
          {bars.some(({ kind }) => kind === "uncounted") && "Hatched: the gate gave no count. "}
          {laps.some(({ judgement }) => judgement?.narrowed) && "A narrowed lap ran only the tests that were failing."}
        </span>
      </figcaption>
      <div class={isDense ? "bars dense" : "bars"} role="img" aria-label={described(bars.slice(-MAX_LABELLED))}>
        {bars.map((bar) => (
          // biome-ignore lint/a11y: a short cut for the mouse; the list of laps below is the way by keyboard
          <div key={bar.lap.index} title={described([bar])} onClick={() => reveal(bar.lap)}>
            {!isDense && <b>{bar.word}</b>}
            <i class={bar.kind} style={{ "--share": bar.failures === undefined ? 1 : bar.failures / (most || 1) }} />
            {!isDense && <span class="muted">{bar.lap.number}</span>}
          </div>
        ))}
      </div>
    </figure>
  );
}
