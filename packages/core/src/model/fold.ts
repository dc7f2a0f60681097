// The fold: how each event changes a run's state.

import { inline } from "../system/format.ts";
import { takesNotes } from "./approval.ts";
import { isNewFailure } from "./assess.ts";
import { lowConfidence } from "./contract.ts";
import { describeCrashes } from "./crashes.ts";
import { acceptDrift, movedSources, noReadings, takeReadings } from "./drift.ts";
import type { Event, EventOf } from "./events.ts";
import { replaceIfStuck, reviewWorkers } from "./fallback.ts";
import { type Plan, type Settings, workersOf } from "./plan.ts";
import { isUnproven } from "./proof.ts";
import { asCandidate, beginRace, candidatesOf, forkIfDue, switchTo } from "./race.ts";
import { forgetReplies, isNewLow, noReviews, takeReview } from "./review.ts";
import { earlierPass, type Lap, lastJudgement, type RecordedJudgement, type RunState, type Work } from "./state.ts";
import { isNewBest, lapsOfFallingTime } from "./trend.ts";

/** Applies one event to a state. It mutates the state, which keeps a long ledger linear to read. */
export function advance(state: RunState | undefined, event: Event): RunState {
  if (event.type === "run.started") {
    if (state) throw new Error("a run can start only once");
    const begun = begin(event);
    if (begun.settings.race) beginRace(begun);
    return begun;
  }
  if (!state) throw new Error("the first event must be run.started");
  state.updatedAt = event.ts;
  state.clockMs = event.clock_ms;
  if (event.type === "lap.started") forkIfDue(state);
  if (!("candidate" in event) || event.candidate === undefined) return take(state, event);
  asCandidate(state, event.candidate, () => take(state, event));
  return state;
}

function take(state: RunState, event: Exclude<Event, { type: "run.started" }>): RunState {
  switch (event.type) {
    case "run.resumed":
      return resume(state, event);
    case "run.alive":
      return state;
    case "run.ended":
      state.ending = { status: event.status, cause: event.cause, reason: event.reason };
      return state;
    case "lap.started":
      return startLap(state, event);
    case "lap.spent":
      account(state, lapOf(state, event.lap), { spend: event.spend, whole: false });
      return state;
    case "lap.worked":
      return takeWork(state, event);
    case "lap.amended":
      return amend(state, event);
    case "lap.judged":
      replaceIfStuck(takeJudgement(state, event));
      return state;
    case "lap.reverted":
      return revert(state, event);
    case "result.measured":
      state.confirmations.push(event);
      return state;
    case "race.switched":
      switchTo(state, event.to);
      return state;
    case "review.due":
    case "review.started":
    case "review.spent":
    case "review.ended":
      takeReview(state, event);
      return state;
    case "sources.read":
      takeReadings(state.sources, event.readings);
      return state;
    case "egress.blocked":
      state.blocked.push(event);
      return state;
    case "stop.requested":
      state.stop = event.reason;
      return state;
    case "guidance.given":
      state.guidance.push(event.text);
      return state;
    case "approval.decided":
      state.approval = event;
      if (event.decision === "rejected" && event.reason) state.guidance.push(`The work was rejected: ${event.reason}`);
      return state;
  }
}

/** The plan with the two changes that a resume can make to it. */
export function amendedPlan<Amended extends Pick<Plan, "setup" | "protection">>(
  plan: Amended,
  { setup, allow }: Pick<Settings, "setup" | "allow">,
): Amended {
  const protection = allow && { ...plan.protection, allow: [...new Set([...plan.protection.allow, ...allow])] };
  return { ...plan, ...(setup && { setup }), ...(protection && { protection }) };
}

const noChange = (): RunState["net"] => ({ added: [], edited: [], deleted: [], files: 0 });

function begin({ run_id, ts, clock_ms, plan, terms: settings }: EventOf<"run.started">): RunState {
  return {
    id: run_id,
    startedAt: ts,
    updatedAt: ts,
    clockMs: clock_ms,
    plan: amendedPlan(plan, settings),
    settings,
    settingsHistory: [settings],
    tree: plan.start ?? plan.base,
    laps: [],
    net: noChange(),
    turns: [],
    reviews: noReviews(),
    sources: noReadings(),
    seen: { trees: new Set(), failures: new Set() },
    leftOut: new Map(),
    isReleaseDue: false,
    stalled: 0,
    excused: 0,
    worker: 0,
    replaced: [],
    limits: {},
    confirmations: [],
    isSentBack: false,
    guidance: [],
    blocked: [],
  };
}

function resume(state: RunState, { terms: settings, answer, last_pass }: EventOf<"run.resumed">): RunState {
  if (last_pass) goBack(state);
  const amended = JSON.stringify(settings) !== JSON.stringify(state.settings);
  const before = state.settings;
  const runnersOf = (each: Settings) => JSON.stringify(workersOf(each).map(({ runner }) => runner));
  const otherWorker = runnersOf(settings) !== runnersOf(before);
  const otherSetup =
    settings.setup !== undefined && JSON.stringify(settings.setup) !== JSON.stringify(state.plan.setup);
  const otherCaps = (["max_tokens", "max_cost_usd"] as const).some(
    (cap) => settings.bounds[cap] !== state.settings.bounds[cap],
  );
  const differs = (key: "allow" | "known_failures") =>
    JSON.stringify(settings[key]) !== JSON.stringify(state.settings[key]);
  const otherRules = otherSetup || differs("allow") || differs("known_failures");
  const releases = differs("allow");
  if (amended) state.settingsHistory.push(settings);
  if (answer !== undefined) takeAnswer(state, answer);
  state.settings = settings;
  state.plan = amendedPlan(state.plan, settings);
  state.sources.isFresh = false;
  state.ending = undefined;
  state.stop = undefined;
  if (otherWorker || otherCaps || answer !== undefined) state.excused = state.turns.length;
  if (state.baseline?.verdict.status === "error") state.baseline = undefined;
  // A measurement that could not be taken has decided nothing.
  state.confirmations = state.confirmations.filter(({ comparison }) => comparison);
  if (settings.race !== before.race) beginRace(state);
  // A person's note is about the work that they saw, so the whole race goes on from that.
  if (state.race && answer !== undefined && state.isSentBack)
    state.race = { ...state.race, others: {}, isForkDue: true };

  function resumeCandidate() {
    if (releases && state.leftOut.size > 0) state.isReleaseDue = true;
    reviewWorkers(state, before);
    // The stall count resets only if the user has changed something; otherwise the same laps would come again.
    // What made a worker crash is usually fixed outside the run.
    if (amended || answer !== undefined || describeCrashes(state)) state.stalled = 0;

    // A gate that could not judge gets another try, and so does one that failed under rules that have changed.
    const lap = state.laps.at(-1);
    const status = lastJudgement(state)?.verdict.status;
    // A task's pass may have been found with the dependencies from before its change.
    const isOutdated = status === "fail" ? otherRules : otherSetup && state.plan.task_kind !== undefined;
    if (lap && (status === "error" || isOutdated)) forgetJudgement(lap);
  }
  for (const { race } of candidatesOf(state)) asCandidate(state, race?.current, resumeCandidate);
  return state;
}

/** The lap then stands for the latest snapshot, which is due to be judged. */
function forgetJudgement(lap: Lap): void {
  lap.judgement = undefined;
  lap.revertedTo = undefined;
}

function revert(state: RunState, { to, tree }: EventOf<"lap.reverted">): RunState {
  const [lap, best] = [state.laps.at(-1), state.laps[to - 1]];
  // A turn that cost no lap can leave edits too, and then the latest lap may itself be the best.
  if (lap && lap !== best) lap.revertedTo = to;
  state.tree = tree;
  state.net = best?.net ?? noChange();
  state.summary = best?.work?.summary;
  return state;
}

/** The latest lap then stands for that pass, and what it had made of it counts as dropped. */
function goBack(state: RunState): void {
  const [pass, lap] = [earlierPass(state), state.laps.at(-1)];
  if (!pass?.work || !pass.judgement || !lap?.work) throw new Error("there is no earlier pass to go back to");
  const { tree } = pass.judgement;
  if (lap.work.tree !== tree) lap.work = { ...lap.work, tree, attempted: lap.work.tree };
  lap.judgement = pass.judgement;
  state.tree = tree;
  state.net = pass.net ?? state.net;
  state.summary = pass.work.summary;
  state.obstacle = undefined;
  state.isSentBack = false;
}

/** An answer goes to whatever the run stopped for. Only one given to the pause for a moved source accepts the move. */
function takeAnswer(state: RunState, answer: string): void {
  const { obstacle, ending, sources } = state;
  const judgement = lastJudgement(state);
  state.reviews.lowest = judgement?.review?.shortfall;
  if (ending?.cause === "drift") {
    const moved = movedSources(sources).map(({ name }) => inline(name));
    state.guidance.push(`Since your files were copied, this has changed: ${moved.join(", ")}\n${answer}`);
    acceptDrift(sources);
    // Even work that has passed, or been approved, was done before the move, so the worker has to be told.
    state.isSentBack = true;
    state.approval = undefined;
    return;
  }
  const question = obstacle?.kind === "blocked" ? obstacle.question : undefined;
  state.guidance.push(question ? `You asked: ${inline(question)}\nThe answer: ${answer}` : answer);
  if (question) state.obstacle = undefined;
  const wasUpForApproval = ending?.cause === "approval" || ending?.cause === "rejected";
  if (wasUpForApproval && takesNotes(state)) state.isSentBack = true;
}

/** A started lap is spent even after a crash, so resuming cannot buy attempts. */
function startLap(state: RunState, event: EventOf<"lap.started">): RunState {
  const { lap: number, candidate, worker = 0, share, prompt_bytes: promptBytes } = event;
  const read = { tree: state.tree, sources: state.sources.latest };
  const label = workersOf(state.settings)[worker]?.runner.label;
  state.laps.push({ number, read, promptBytes, turn: state.turns.length, share });
  state.turns.push({ spend: { tokens: null, cost_usd: null }, whole: false, worker: label, candidate });
  if (state.race) state.race.laps += 1;
  // A worker that stands in does not inherit another's stall.
  if (worker !== state.worker) state.stalled = 0;
  state.worker = worker;
  state.sources.isFresh = false;
  return state;
}

function account({ turns }: RunState, lap: Lap, spent: Pick<RunState["turns"][number], "spend" | "whole">): void {
  turns[lap.turn] = { ...turns[lap.turn], ...spent };
}

function takeWork(state: RunState, work: Work): RunState {
  const { turn } = work;
  const lap = lapOf(state, work.lap);
  const edited = work.tree !== state.tree;
  const { [state.worker]: limit, ...otherLimits } = state.limits;
  lap.work = work;
  state.tree = work.tree;
  state.net = work.net ?? state.net;
  for (const { path, why } of work.dropped) state.leftOut.set(path, why);
  account(state, lap, { spend: work.spend, whole: turn.outcome !== "interrupted" });
  state.limits = otherLimits;
  // Under a measure, each round of a race starts from the best tree of the last.
  if (state.race && state.plan.measure) state.race.isForkDue = true;
  state.obstacle = undefined;

  const unsure = lowConfidence(state.plan.contract, turn);
  const question = (turn.outcome === "finished" && turn.blocked) || (unsure && `${unsure}. How should it go on?`);
  if (question) state.obstacle = { kind: "blocked", question };
  if (turn.outcome === "failed") state.obstacle = { kind: "failed", reason: turn.reason };
  if (turn.outcome === "limited") {
    state.limits[state.worker] = { reason: turn.reason, retryAt: turn.retry_at, times: (limit?.times ?? 0) + 1 };
  }
  // A turn that the provider refused, or that could not begin, costs no lap. Its edits and its spend stay.
  if (turn.outcome === "limited" || (turn.outcome === "failed" && !edited)) {
    state.laps.pop();
    if (state.race) state.race.laps -= 1;
  }
  if (turn.outcome === "failed") replaceIfStuck(state);
  if (edited || state.laps.at(-1) === lap) state.summary = work.summary;
  return state;
}

/** The last lap's verdict was on another tree, so the lap is due to be judged again. */
function amend(state: RunState, { tree, changed, dropped, net }: EventOf<"lap.amended">): RunState {
  const lap = state.laps.at(-1);
  const isEdited = tree !== state.tree;
  state.tree = tree;
  state.net = net ?? state.net;
  state.isReleaseDue = false;
  for (const path of changed) state.leftOut.delete(path);
  for (const { path, why } of dropped) state.leftOut.set(path, why);
  if (!lap?.work || (!isEdited && lap.revertedTo !== undefined)) return state;
  const { work } = lap;
  lap.work = {
    ...work,
    tree,
    changed: [...new Set([...work.changed, ...changed])],
    dropped: [...work.dropped, ...dropped],
    net: net ?? work.net,
  };
  if (!isEdited) return state;
  // Its new verdict will count toward a stall in place of the old one.
  if (lap.progressed === false) state.stalled = Math.max(0, state.stalled - 1);
  forgetJudgement(lap);
  lap.progressed = undefined;
  return state;
}

function takeJudgement(state: RunState, judgement: RecordedJudgement): RunState {
  const { tree, failure, test_failure, verdict, examinations = [] } = judgement;
  const { trees, failures } = state.seen;
  const lap = judgement.lap === 0 ? undefined : lapOf(state, judgement.lap);
  if (lap) Object.assign(lap, { judgement, net: state.net });
  else state.baseline = judgement;
  state.reviews.isDue = false;
  state.sources.isFresh = false;
  state.isSentBack = false;
  if (verdict.status === "error") {
    forgetReplies(state.reviews, judgement.lap);
    return state;
  }

  const doubts = verdict.status === "pass" ? examinations.filter(({ outcome }) => outcome === "doubt") : [];
  if (doubts.length > 0) state.doubts = { since: state.doubts?.since ?? judgement.lap, all: doubts };
  if (isUnproven(state.plan, judgement)) state.unprovenSince ??= judgement.lap;
  const isNearer = isNearerToPass(state, judgement);
  if (lap) {
    const isPass = verdict.status === "pass";
    lap.progressed = state.plan.measure ? isPass : !trees.has(tree) && (isNearer || isPass);
    state.stalled = lap.progressed ? 0 : state.stalled + 1;
    for (const fell of lapsOfFallingTime(state)) {
      fell.progressed = true;
      state.stalled = Math.min(state.stalled, lap.number - fell.number);
    }
  }
  trees.add(tree);
  for (const digest of [failure, test_failure]) if (digest !== undefined) failures.add(digest);
  return state;
}

function isNearerToPass(state: RunState, judgement: RecordedJudgement): boolean {
  const { review, verdict } = judgement;
  if (review?.shortfall !== undefined) return isNewLow(state.reviews, review.shortfall);
  return verdict.measure ? isNewBest(state, judgement) : isNewFailure(state.seen, judgement);
}

function lapOf(state: RunState, number: number): Lap {
  const lap = state.laps.at(-1);
  if (lap?.number !== number) throw new Error(`lap ${number} is not the lap in progress`);
  return lap;
}
