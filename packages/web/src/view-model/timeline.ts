// Groups a loop's events for reading. It decides nothing: status, spend and progress come from the fold.
import type { Event, EventOf, GraphEvent, RecordedJudgement, Verdict, Work } from "@bounded-loops/core/internal/model";

/** A worker's turn with the gate's verdict on it. Number 0 is the check of the base, which has no turn. */
export interface LapEntry {
  kind: "lap";
  /** The index of its first event among those given. */
  index: number;
  number: number;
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
const TRANSIENT: Event["type"][] = ["run.alive", "review.due", "review.started", "review.spent"];

export function timeline(events: readonly Event[]): TimelineEntry[] {
  const entries: TimelineEntry[] = [];
  const laps = new Map<number, LapEntry>();
  let tree = "";
  let readings = "";
  function open(index: number, number: number): LapEntry {
    const lap: LapEntry = { kind: "lap", index, number, before: tree, activity: [], others: [] };
    laps.set(number, lap);
    entries.push(lap);
    return lap;
  }

  for (const [index, event] of events.entries()) {
    if (TRANSIENT.includes(event.type) || isBookkeeping(events, index)) continue;
    if (event.type === "sources.read") {
      if (readings === JSON.stringify(event.readings)) continue;
      readings = JSON.stringify(event.readings);
    }
    const lap = "lap" in event ? laps.get(event.lap) : undefined;
    if (event.type === "lap.amended") {
      const last = lapsOf(entries).at(-1);
      if (last?.work) amend(last, event);
      tree = event.tree;
    }
    if (event.type === "run.started") {
      tree = event.plan.base;
      laps.clear();
      open(index, 0);
    } else if (event.type === "lap.started") open(index, event.lap).started = event;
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

export const isDoubted = ({ verdict, examinations = [] }: RecordedJudgement): boolean =>
  verdict.status === "pass" && examinations.some(({ outcome }) => outcome === "doubt");
