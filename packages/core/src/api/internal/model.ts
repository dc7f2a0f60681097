// The model, for our own packages. None of it loads Node, so it also runs in a browser.

export { reasonsToAsk, takesNotes } from "../../model/approval.ts";
export { Bounds, flagOf, resolveBounds, showLimits } from "../../model/bounds.ts";
export { describeAuthority, type LoopClass, showSource } from "../../model/contract.ts";
export { describeCrashes } from "../../model/crashes.ts";
export { askedBounds, changeCaps, usualBounds } from "../../model/default-cap.ts";
export { describeComparison, describeImprovement, showValue } from "../../model/describe-gain.ts";
export { movedSources } from "../../model/drift.ts";
export { Ending, type Event, type EventOf, Examination, FORMAT, type Proof, TestSummary } from "../../model/events.ts";
export { remainingWorkers } from "../../model/fallback.ts";
export { FILE, FileTree, LINK } from "../../model/file-tree.ts";
export { advance } from "../../model/fold.ts";
export * from "../../model/graph/audit.ts";
export { artifactsOf, liveEdges } from "../../model/graph/edges.ts";
export * from "../../model/graph/events.ts";
export { advanceGraph } from "../../model/graph/fold.ts";
export { higherCeilings, raisedForNode, raisedForTasks } from "../../model/graph/higher-ceilings.ts";
export { type FanOut, fanOutsOf, itemsOf } from "../../model/graph/items.ts";
export * from "../../model/graph/matters.ts";
export { nextGraphCommands } from "../../model/graph/next-commands.ts";
export * from "../../model/graph/plan.ts";
export * from "../../model/graph/questions.ts";
export * from "../../model/graph/releases.ts";
export { allowanceFrom } from "../../model/graph/share.ts";
export * from "../../model/graph/state.ts";
export * from "../../model/graph/status.ts";
export * from "../../model/graph/tasks.ts";
export { ceilingsOf, describeGraphUse, largeFilesOf } from "../../model/graph/use.ts";
export { improvementOf, type MeasuredLap, measuredLaps } from "../../model/improvement.ts";
export { lackingIn, lapNeeds, type Raised } from "../../model/lap-needs.ts";
export { nextStep, type Step } from "../../model/lap-rule.ts";
export { LogEntry } from "../../model/log.ts";
export { describeSetting, SettingValues, sheetSettings } from "../../model/loop-settings.ts";
export { Direction } from "../../model/measure.ts";
export { NamedTest, without } from "../../model/outcomes.ts";
export {
  Isolation,
  Plan,
  RaceSize,
  type Settings,
  type Spec,
  type TaskKind,
  type Text,
  workersOf,
} from "../../model/plan.ts";
export { holdingTo, isUnproven, namesInProof } from "../../model/proof.ts";
export { viewOf } from "../../model/race.ts";
export { MEASURES, type Total, totalOf, unpricedIn } from "../../model/spend.ts";
export {
  earlierPass,
  lapsUsed,
  lastJudgement,
  latestTests,
  type RecordedJudgement,
  type RunState,
  unsavedLap,
  type Work,
} from "../../model/state.ts";
export { mean } from "../../model/statistics.ts";
export { DOUBTED } from "../../model/text/briefing.ts";
export {
  describeAt,
  describeDropped,
  describeProof,
  describeTests,
  describeVerdict,
  doubtsTitle,
  proposalsTitle,
  TEST_GROUPS,
} from "../../model/text/describe.ts";
export { describeLacking, higherBound, showRaised } from "../../model/text/higher-bound.ts";
export { showLargeFiles } from "../../model/text/large-files.ts";
export { fenced, markdownTable, plain, sections } from "../../model/text/markdown.ts";
export { globOf, nextCommands } from "../../model/text/next-commands.ts";
export { specPage } from "../../model/text/spec-page.ts";
export { titleOf } from "../../model/text/task.ts";
export { describeUse, showTotal } from "../../model/text/use.ts";
export { describeHandOver, showWorkerSpend, spendByWorker } from "../../model/text/workers.ts";
export { Verdict } from "../../model/verdict.ts";
export * from "../../system/format.ts";
