import {
  type Event,
  plural,
  type RecordedJudgement,
  type RunState,
  shorten,
  showCount,
  showDuration,
  showMoney,
  someOf,
} from "@bounded-loops/core/internal/model";
import { droppedEdits, keptEdits } from "../../view-model/pairs.ts";
import { doubtLabel, isDoubted, type LapEntry } from "../../view-model/timeline.ts";
import { Disclosure, type FactRows, Facts, Notice, Tag } from "../parts/blocks.tsx";
import { Icon, type IconName } from "../parts/icon.tsx";
import { Note } from "../run/note.tsx";
import { LongText } from "../run/source.tsx";
import { Diff } from "./diff.tsx";
import { Examinations, listOf, testRows } from "./evidence.tsx";
import { GateResult, markOfVerdict } from "./verdict.tsx";

const ACTIVITY_SHOWN = 8;

interface Props {
  lap: LapEntry;
  state: RunState;
  /** Whether something is at work on this lap now. */
  isLive: boolean;
}

export function Lap({ lap, state, isLive, isOpen, toggle }: Props & { isOpen: boolean; toggle(): void }) {
  const { number, started, work, judgement } = lap;
  const candidates = [state, ...Object.values(state.race?.others ?? {})];
  const folded = candidates.map(({ laps }) => laps[number - 1]).find((each) => each?.work?.turn === work?.turn);
  // The fold gives back the lap of a turn that the provider rejected. A race does not keep the laps that lost.
  const hasLost = lap.candidate !== undefined && work?.turn.outcome !== "limited" && work?.turn.outcome !== "failed";
  const isCounted = number === 0 || !work || folded !== undefined || hasLost;
  const { mark, text } = statusOf(lap, isLive && isCounted);
  const tookMs = started ? ((judgement ?? work)?.clock_ms ?? Number.NaN) - started.clock_ms : judgement?.duration_ms;
  const claims = work?.turn.outcome === "finished" && work.turn.claimed_done;
  return (
    <div class="lap">
      <button type="button" id={`lap-${lap.index}`} class="row" aria-expanded={isOpen} onClick={toggle}>
        <Icon mark={mark} />
        <strong>{isCounted ? `Lap ${number}` : "No lap"}</strong>
        <span class="clip">{text}</span>
        <span class="tags">
          {number === 0 && <Tag>before any work</Tag>}
          {lap.candidate && <Tag>candidate {lap.candidate}</Tag>}
          {lap.worker && <Tag>{shorten(lap.worker, 40)}</Tag>}
          {judgement?.narrowed && <Tag>narrowed</Tag>}
          {judgement && isDoubted(judgement) && <Tag tone="warn">{doubtLabel(judgement)}</Tag>}
          {judgement?.proposals && <Tag tone="warn">changes old tests</Tag>}
          {claims && judgement?.verdict.status === "fail" && <Tag tone="bad">claimed done</Tag>}
          {work && work.dropped.length > 0 && <Tag tone="warn">{plural(work.dropped.length, "edit")} dropped</Tag>}
          {isCounted && folded?.progressed === false && (
            <Tag>{folded.revertedTo === undefined ? "no progress" : "put back"}</Tag>
          )}
        </span>
        <span class="muted took">{tookMs !== undefined && tookMs >= 0 && showDuration(tookMs)}</span>
      </button>
      {isOpen && <LapBody lap={lap} state={state} isLive={isLive && isCounted} />}
    </div>
  );
}

function statusOf({ number, work, judgement, activity }: LapEntry, isLive: boolean): { mark: IconName; text: string } {
  if (judgement)
    return {
      mark: isDoubted(judgement) ? "warning" : markOfVerdict(judgement.verdict, judgement.review !== undefined),
      text: `${judgement.verdict.status}: ${judgement.verdict.summary}`,
    };
  if (isLive && (work || number === 0)) return { mark: "running", text: "the gate is judging" };
  if (isLive) return { mark: "running", text: ["the worker is working", ...activity.slice(-1)].join(": ") };
  const why = work && work.turn.outcome !== "finished" ? `: ${work.turn.reason}` : "";
  return { mark: "pending", text: `no verdict${why}` };
}

const replyIn = (event: Event) =>
  event.type === "review.ended" && event.reply ? { reviewer: event.reviewer, reply: event.reply } : undefined;

function LapBody({ lap, state, isLive }: Props) {
  const { number, started, work, judgement, others } = lap;
  const [kept, dropped] = [keptEdits(lap), droppedEdits(lap)];
  const gateOutput = judgement?.output ?? judgement?.verdict.output;
  const isBare = judgement?.verdict.status === "fail" && judgement.verdict.findings.length === 0;
  return (
    <div class="lap-body stack">
      <div class="results">
        {number > 0 && <WorkerResult lap={lap} isLive={isLive} />}
        <GateResult judgement={judgement} />
      </div>
      {judgement && <TestResults judgement={judgement} />}
      {work && work.dropped.length > 0 && (
        <Notice mark="warning" title="Dropped before the gate looked">
          <ul>
            {work.dropped.map(({ path, why }) => (
              <li key={path}>
                <code>{path}</code>: {why}
              </li>
            ))}
          </ul>
          {dropped && (
            <Disclosure title="What it tried">
              <Diff pair={dropped} />
            </Disclosure>
          )}
        </Notice>
      )}
      {others.map((event, index) => !replyIn(event) && <Note key={index} event={event} />)}
      {kept && <Diff pair={kept} />}
      <div class="card rows">
        {started && (
          <Disclosure title="Prompt">
            <LongText text={state.plan.task} />
            <LongText text={started.briefing} />
          </Disclosure>
        )}
        {work?.output && (
          <Disclosure title="Worker's output">
            <LongText text={work.output} />
          </Disclosure>
        )}
        {others
          .flatMap((event) => replyIn(event) ?? [])
          .map(({ reviewer, reply }, index) => (
            <Disclosure key={index} title={`Reply of reviewer ${reviewer + 1}`}>
              <LongText text={reply} />
            </Disclosure>
          ))}
        {gateOutput && (
          <Disclosure title="Gate's output" open={isBare || judgement?.verdict.status === "error"}>
            <LongText text={gateOutput} />
          </Disclosure>
        )}
      </div>
    </div>
  );
}

function TestResults({ judgement: { tests, proposals, examinations } }: { judgement: RecordedJudgement }) {
  const rows: FactRows = [
    ...testRows(tests),
    ["Changes to old tests", listOf(proposals)],
    ["The pass was examined", examinations && <Examinations examinations={examinations} />],
  ];
  return rows.some(([, value]) => value) ? (
    <div class="card padded">
      <Facts rows={rows} />
    </div>
  ) : null;
}

function WorkerResult({ lap: { work, spend, activity }, isLive }: Omit<Props, "state">) {
  const turn = work?.turn;
  const atLeast = !turn || turn.outcome === "interrupted" ? "at least " : "";
  const amount = (value: number | null | undefined, show: (value: number) => string) =>
    typeof value === "number" ? atLeast + show(value) : "unknown";
  return (
    <div class="card padded stack close">
      <p class="eyebrow">The worker said</p>
      {!turn && activity.length === 0 && <p class="muted">{isLive ? "Nothing yet." : "Nothing."}</p>}
      {!turn &&
        activity.slice(-ACTIVITY_SHOWN).map((line, index) => (
          <code key={index} class="clip">
            {line}
          </code>
        ))}
      {turn && turn.outcome !== "finished" && (
        <p>
          <Tag tone="warn">{turn.outcome}</Tag> {turn.reason}
          {turn.outcome === "limited" && ` (until ${turn.retry_at})`}
        </p>
      )}
      {turn?.outcome === "finished" && (
        <>
          <p>
            <strong>{turn.blocked ? "It is blocked" : turn.claimed_done ? "It is done" : "No claim"}</strong>{" "}
            {turn.claimed_done && <Tag>a claim, not a verdict</Tag>}
          </p>
          {turn.blocked && <blockquote>{turn.blocked}</blockquote>}
          {turn.notes && <blockquote>{turn.notes.trim()}</blockquote>}
          <Facts
            rows={[
              ["Hypothesis", turn.hypothesis],
              ["Assumes", turn.assumptions?.join("; ")],
              ["Risks", turn.risks?.join("; ")],
              ["Confidence", turn.confidence?.toString()],
            ]}
          />
          {turn.warning && <p class="prose">Warning: {turn.warning}</p>}
        </>
      )}
      {work?.ignored && <p class="muted">Left out, since git ignores them: {someOf(work.ignored)}</p>}
      <p class="muted small">
        {work?.changed.length === 0 && "Changed nothing · "}Tokens {amount(spend?.tokens, showCount)} · Cost{" "}
        {amount(spend?.cost_usd, showMoney)}
      </p>
    </div>
  );
}
