import { type RunState, showCount, showValue } from "@bounded-loops/core/internal/model";
import type { ComponentChildren } from "preact";
import { doubtLabel, failuresOf, isDoubted, type LapEntry, numberOf } from "../../view-model/timeline.ts";

/** Past this many laps the bars are too narrow to label. */
const MAX_LABELLED = 24;
/** With no counts, a few bars say nothing that the list of laps does not. */
const MIN_UNCOUNTED = 5;

interface Props {
  laps: LapEntry[];
  reveal?(lap: LapEntry): void;
}

export function Plot({ state: { plan, baseline }, ...props }: Props & { state: RunState }) {
  if (props.laps.length < 2) return null;
  const { better } = plan.measure ?? baseline?.verdict.measure ?? {};
  return better ? <NumberPlot {...props} better={better} unit={baseline?.noise?.unit} /> : <FailurePlot {...props} />;
}

function FailurePlot({ laps, reveal }: Props) {
  const bars = laps.map((lap) => {
    const { verdict, review, narrowed, tests } = lap.judgement ?? {};
    // A narrowed lap does not run the known failures, so counting them in the others would look like progress.
    const [all, known] = [failuresOf(verdict), narrowed ? 0 : (tests?.known.count ?? 0)];
    const failures = all !== undefined && all > known ? all - known : all;
    const doubt = lap.judgement && isDoubted(lap.judgement) ? doubtLabel(lap.judgement) : undefined;
    const passed = review ? "opinion" : (doubt ?? "pass");
    const word = verdict?.status === "pass" ? passed : failures ? showCount(failures) : verdict?.status;
    return {
      lap,
      failures,
      word,
      kind: doubt ? "warn" : verdict?.status === "pass" ? "good" : failures ? "bad" : "uncounted",
    };
  });
  const most = Math.max(0, ...bars.map(({ failures }) => failures ?? 0));
  if (most === 0 && laps.length < MIN_UNCOUNTED) return null;
  const isDense = bars.length > MAX_LABELLED;
  return (
    <Bars
      title="Failures per lap"
      bars={bars.map((bar) => ({ ...bar, share: bar.failures === undefined ? 1 : bar.failures / (most || 1) }))}
      reveal={reveal}
    >
      {isDense && most > 0 && `The tallest bar is ${showCount(most)}. `}
      {bars.some(({ kind }) => kind === "uncounted") && "Hatched: the gate gave no count. "}
      {laps.some(({ judgement }) => judgement?.narrowed) && "A narrowed lap ran only the tests that were failing."}
    </Bars>
  );
}

/** The number of `bl improve`, or one that the gate reports. */
function NumberPlot({ laps, reveal, better, unit }: Props & { better: string; unit: string | undefined }) {
  const values = laps.flatMap((lap) => numberOf(lap) ?? []);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const bars = laps.map((lap) => {
    const value = numberOf(lap);
    if (value === undefined) return { lap, word: "none", kind: "uncounted", share: 1 };
    const kind = lap.judgement?.verdict.status === "pass" ? "good" : "bad";
    return {
      lap,
      word: showValue(value, lap.judgement?.verdict.measure?.unit ?? unit),
      kind,
      share: (value - low) / (high - low || 1),
    };
  });
  return (
    <Bars title={`The number per lap (${better} is better)`} bars={bars} reveal={reveal}>
      {bars.length > MAX_LABELLED &&
        values.length > 0 &&
        `The bars are from ${showValue(Math.min(...values), unit)} to ${showValue(Math.max(...values), unit)}. `}
      {bars.some(({ kind }) => kind === "uncounted") && "Hatched: the lap gave no number."}
    </Bars>
  );
}

interface BarsProps extends Pick<Props, "reveal"> {
  title: string;
  bars: { lap: LapEntry; word: string | undefined; kind: string; share: number }[];
  children: ComponentChildren;
}

const nameOf = ({ number, candidate }: LapEntry) => (candidate ? `${number} #${candidate}` : String(number));

function Bars({ title, bars, reveal, children }: BarsProps) {
  const isDense = bars.length > MAX_LABELLED;
  const described = (some: typeof bars) => some.map(({ lap, word }) => `lap ${nameOf(lap)}: ${word}`).join(", ");
  return (
    <figure class="card plot">
      <figcaption>
        <strong>{title}</strong>
        <span class="muted">
          {isDense && `Laps 0 to ${showCount(bars.at(-1)?.lap.number ?? 0)}. `}
          {!isDense && bars.some(({ lap }) => lap.candidate) && "# is the candidate. "}
          {children}
        </span>
      </figcaption>
      <div class={isDense ? "bars dense" : "bars"} role="img" aria-label={described(bars.slice(-MAX_LABELLED))}>
        {bars.map((bar) => (
          // biome-ignore lint/a11y: a short cut for the mouse; the list of laps below is the way by keyboard
          <div key={bar.lap.index} title={described([bar])} onClick={() => reveal?.(bar.lap)}>
            {!isDense && <b>{bar.word}</b>}
            <i class={bar.kind} style={{ "--share": bar.share }} />
            {!isDense && <span class="muted">{nameOf(bar.lap)}</span>}
          </div>
        ))}
      </div>
    </figure>
  );
}
