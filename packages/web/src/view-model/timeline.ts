// Groups a loop's events for reading. It decides nothing: status, spend and progress come from the fold.
import {
  type Event,
  type EventOf,
  type GraphEvent,
  mean,
  type RecordedJudgement,
  type Settings,
  type Verdict,
  type Work,
  workersOf,
} from "@bounded-loops/core/internal/model";

/** A worker's turn with the gate's verdict on it. Number 0 is the check of the base, which has no turn. */
export interface LapEntry {
  kind: "lap";
  /** The index of its first event among those given. */
  index: number;
  number: number;
  /** In a race, whose lap it is. */
  candidate?: number;
  /** The worker's label, if the run has more than one. */
  worker?: string;
  /** The snapshot that it began with. */
  before: string;
  /** The snapshot that it ended with, which is not its turn's if edits were found late. */
  after?: string;
  started?: EventOf<"lap.started">;
  spend?: Work["spend"];
  /** The worker's reported activity, each time that its spend was recorded. */
  activity: string[];
  work?: Work;
  judgement?: RecordedJudgement;
  /** Its other events: blocked hosts, checks that gave way to a later one, and whatever has no drawing of its own. */
  others: Event[];
}

export type TimelineEntry = LapEntry | { kind: "note"; index: number; event: Event };

/** What a stop records of a turn whose process had died. */
const SAVING: Event["type"][] = ["lap.worked", "lap.amended"];

/** A decision and a stop reopen the ledger as a resume does, but neither is one. */
function isBookkeeping(events: readonly Event[], index: number): boolean {
  const event = events[index];
  if (event?.type !== "run.resumed" || event.answer !== undefined) return false;
  let at = index + 1;
  while (SAVING.some((type) => type === events[at]?.type)) at += 1;
  const next = events[at];
  const isOver = !next || next.type === "run.resumed" || (next.type === "run.ended" && next.cause === "stopped");
  return next?.type === "approval.decided" || (at > index + 1 && isOver);
}

/** Events that a later one supersedes. */
const TRANSIENT: Event["type"][] = ["run.alive", "review.due", "review.started", "review.spent", "race.switched"];

export function timeline(events: readonly Event[]): TimelineEntry[] {
  const entries: TimelineEntry[] = [];
  const laps = new Map<string, LapEntry>();
  let tree = "";
  let readings = "";
  let settings: Settings | undefined;
  /** The candidate of the events that name none. */
  let current = 1;
  const keyOf = (number: number, candidate = current) => (number === 0 ? "" : `${candidate} ${number}`);
  function open(index: number, number: number, started?: LapEntry["started"]): void {
    const { candidate, worker = 0, from: before = tree } = started ?? {};
    const label = started && settings?.fallbacks && workersOf(settings)[worker]?.runner.label;
    const lap: LapEntry = {
      kind: "lap",
      index,
      number,
      candidate,
      worker: label,
      before,
      started,
      activity: [],
      others: [],
    };
    laps.set(keyOf(number, candidate), lap);
    entries.push(lap);
  }

  for (const [index, event] of events.entries()) {
    if (event.type === "race.switched") current = event.to;
    if ("terms" in event) settings = event.terms;
    if (TRANSIENT.includes(event.type) || isBookkeeping(events, index)) continue;
    if (event.type === "sources.read") {
      if (readings === JSON.stringify(event.readings)) continue;
      readings = JSON.stringify(event.readings);
    }
    const lap =
      "lap" in event ? laps.get(keyOf(event.lap, "candidate" in event ? event.candidate : undefined)) : undefined;
    if (event.type === "lap.amended") {
      const last = lapsOf(entries).findLast(({ candidate = current }) => candidate === current);
      if (last?.work) amend(last, event);
      tree = event.tree;
    }
    if (event.type === "lap.reverted") tree = event.tree;
    if (event.type === "run.started") {
      tree = event.plan.base;
      laps.clear();
      open(index, 0);
    } else if (event.type === "lap.started") open(index, event.lap, event);
    else if (!lap) entries.push({ kind: "note", index, event });
    else if (event.type === "lap.spent") {
      lap.spend = event.spend;
      if (event.doing && event.doing !== lap.activity.at(-1)) lap.activity.push(event.doing);
    } else if (event.type === "lap.worked") {
      lap.work = event;
      lap.spend = event.spend;
      lap.after = event.tree;
      tree = event.tree;
    } else if (event.type === "lap.judged") {
      if (lap.judgement) lap.others.push(lap.judgement);
      lap.judgement = event;
    } else lap.others.push(event);
  }
  return entries;
}

/** A verdict on the tree from before the late edits no longer applies. */
function amend(lap: LapEntry, { tree }: EventOf<"lap.amended">): void {
  if (lap.judgement && tree !== lap.after) {
    lap.others.push(lap.judgement);
    lap.judgement = undefined;
  }
  lap.after = tree;
}

export const lapsOf = (entries: readonly TimelineEntry[]): LapEntry[] =>
  entries.filter((entry) => entry.kind === "lap");

/** For each node of a graph, the events of each loop that it has run. */
export function loopsByNode(events: readonly GraphEvent[]): Map<string, Event[][]> {
  const byNode = new Map<string, Event[][]>();
  for (const each of events) {
    if (each.type !== "node.loop") continue;
    const loops = byNode.get(each.node) ?? [];
    if (each.event.type === "run.started") byNode.set(each.node, [...loops, [each.event]]);
    else loops.at(-1)?.push(each.event);
  }
  return byNode;
}

/** Failed tests or, where none were counted, findings. Undefined if the gate did not say how much is wrong. */
export function failuresOf(verdict: Verdict | undefined): number | undefined {
  if (verdict?.status !== "fail") return verdict?.status === "pass" ? 0 : undefined;
  return verdict.counts?.reduce((sum, { failed }) => sum + failed, 0) || verdict.findings.length || undefined;
}

/** The mean of a lap's samples, or else the number that its gate reported. */
export function numberOf({ judgement }: LapEntry): number | undefined {
  const samples = judgement?.noise?.samples ?? judgement?.comparison?.after;
  return samples ? mean(samples) : judgement?.verdict.measure?.value;
}

/** What to call a doubted pass. A change that the gate cannot verify is no sign of a shortcut. */
export const doubtLabel = ({ examinations = [] }: RecordedJudgement): string =>
  examinations.some(({ outcome, unverified }) => outcome === "doubt" && !unverified) ? "in doubt" : "unverified";

export const isDoubted = ({ verdict, examinations = [] }: RecordedJudgement): boolean =>
  verdict.status === "pass" && examinations.some(({ outcome }) => outcome === "doubt");
