// What our own packages build on. Unlike the main entry, none of this is promised to stay.

export { trustProject } from "./config-trust.ts";
export { applyRun, recoverApply } from "./deliver/apply.ts";
export { interruptedApply, type Settled as SettledApply } from "./deliver/apply-journal.ts";
export { applyToBranch } from "./deliver/branch.ts";
export { deliverablesOf, passedLoopsOf } from "./deliver/deliverables.ts";
export { Conflict, type Placed } from "./deliver/deliveries.ts";
export { destinationOf, refuseIfRepositoryIsGone } from "./deliver/destination.ts";
export { changesOf, diffOf, droppedEditsOf } from "./deliver/diff.ts";
export { refuseUnearned, unsavedWork } from "./deliver/earned.ts";
export { entriesOf, isFolder, isWithin, removeAll, writeWhole } from "./disk.ts";
export { Allowlist } from "./egress/policy.ts";
export { egressFile, saveEgress } from "./egress/settings.ts";
export { chooseRunner } from "./engine/choose-runner.ts";
export { conclude, restoreRecords, writeRecords } from "./engine/conclude.ts";
export { type Decider, decideRun, refuseUnlessAsking } from "./engine/decide.ts";
export { afterOneLap, driveLaps } from "./engine/driver.ts";
export { type Engine, openEngine, withPlugins } from "./engine/engine.ts";
export { samplesBesideOwnFiles } from "./engine/hints.ts";
export { draftInPlace, fixBase, judgeInPlace } from "./engine/in-place.ts";
export type { Ruling } from "./engine/judge.ts";
export { withDeadline } from "./engine/patience.ts";
export type { Preview } from "./engine/preview.ts";
export { rebasePlan } from "./engine/rebase.ts";
export { recordRuling } from "./engine/record-ruling.ts";
export { isolationOf, requireSandbox } from "./engine/require-sandbox.ts";
export { prepareResume, settleAgain } from "./engine/resume.ts";
export { isNeedsFlag, type NeedsFlag, type Prepared, prepareRun, settleJob } from "./engine/start.ts";
export { checkBounds, refuseUnkeepableCaps, type Settled } from "./engine/terms.ts";
export { checkJob, type Trial, type TrialRequest, tryJob, withTrial } from "./engine/trial.ts";
export { tryRun } from "./engine/try-run.ts";
export { keepWatch, type RunOptions } from "./engine/watch.ts";
export { explain, messageOf } from "./errors.ts";
export { allowedEnvironment, type Environment, findProgram } from "./exec/environment.ts";
export { type Amount, CAP, COUNT, SECONDS, SIZE } from "./input/amounts.ts";
export { readAtMost } from "./input/read-at-most.ts";
export { readTextFile, TASK_BYTES } from "./input/text-file.ts";
export { parseToml } from "./input/toml-file.ts";
export { beneath, type KeyPath, meantBy, suggest, validate, type Where } from "./input/validate.ts";
export { parseYaml } from "./input/yaml-file.ts";
export type { GateRequest, Job, TermsRequest } from "./job/job.ts";
export { packageJob } from "./job/package.ts";
export { treeIdOf } from "./job/trees.ts";
export { checkoutOf, gateRequest, type UntilRequest, untilJob } from "./job/until.ts";
export { blobFile, blobOf, keepBlob, keepText, readBlob, readText, textsOf } from "./ledger/blobs.ts";
export { GraphLedger, type GraphListener } from "./ledger/graph-ledger.ts";
export { collect, post } from "./ledger/inbox.ts";
export { Ledger } from "./ledger/ledger.ts";
export { isLocked, tryLock } from "./ledger/lock.ts";
export {
  type AnyRun,
  type GraphRun,
  isGraph,
  type Run,
  readAnyRun,
  readGraphRun,
  readRun,
  refuseIfBroken,
} from "./ledger/read.ts";
export { cleaner, redactor } from "./ledger/redact.ts";
export { LedgerTail, ledgerStamp } from "./ledger/tail.ts";
export { Bounds, flagOf, settleBounds, showLimits } from "./model/bounds.ts";
export type { LoopClass } from "./model/contract.ts";
export { askedBounds, changeCaps, usualBounds } from "./model/default-cap.ts";
export { Ending, type Event, FORMAT } from "./model/events.ts";
export { advance } from "./model/fold.ts";
export * from "./model/graph/audit.ts";
export * from "./model/graph/events.ts";
export { advanceGraph } from "./model/graph/fold.ts";
export { type FanOut, itemsOf } from "./model/graph/items.ts";
export { nextGraphCommands } from "./model/graph/next-commands.ts";
export * from "./model/graph/plan.ts";
export * from "./model/graph/questions.ts";
export * from "./model/graph/standing.ts";
export * from "./model/graph/state.ts";
export { nextStep, type Step } from "./model/lap-rule.ts";
export { largeFilesOf, showLargeFiles } from "./model/large-files.ts";
export { fenced, markdownTable, plain, sections } from "./model/markdown.ts";
export { nextCommands } from "./model/next-commands.ts";
export { Isolation, Plan, type Spec, type Terms } from "./model/plan.ts";
export { specPage } from "./model/spec-page.ts";
export { MEASURES, totalOf, unpricedIn } from "./model/spend.ts";
export { lastJudgement, type RunState } from "./model/state.ts";
export { describeDropped, describeVerdict } from "./model/story.ts";
export { describeGraphUse, describeUse, showTotal } from "./model/use.ts";
export { Verdict } from "./model/verdict.ts";
export * from "./model/words.ts";
export { idleProblem, outwardProblem } from "./package/contract-rules.ts";
export { digestOf, type PackageEntry, packageDigest, packageEntries } from "./package/digest.ts";
export { fetchPackage, isGitUrl } from "./package/fetch.ts";
export { Archive, archiveOf, placePackage, refuseOtherDigest } from "./package/install.ts";
export { lintLoop } from "./package/lint.ts";
export { type Listed, listed } from "./package/listing.ts";
export { LoopFile, VariableName } from "./package/manifest.ts";
export { type LoopPackage, readLoopPackage } from "./package/read.ts";
export { specOf } from "./package/spec.ts";
export { refuseWithheld } from "./plugin/named-variables.ts";
export { missingProgram, Registry } from "./plugin/registry.ts";
export { findProject, type Project, projectRootOf } from "./project.ts";
export { describeProtection } from "./protect/describe.ts";
export { matcher } from "./protect/globs.ts";
export { type Check, type Verification, verification } from "./receipt/check.ts";
export { exportReceipt } from "./receipt/export.ts";
export { publicKeyFile, verifyingKey } from "./receipt/keys.ts";
export { rerunGate } from "./receipt/rerun.ts";
export { verify } from "./receipt/verify.ts";
export { markdownOf, statementFor } from "./receipt/write.ts";
export { rememberAccess } from "./remember-access.ts";
export { fetchRun } from "./remote/fetch-run.ts";
export { probeRemote } from "./remote/git-remote.ts";
export { isRemote, type Link, readLink, Venue, writeLink } from "./remote/link.ts";
export { SharedRecord } from "./remote/shared-record.ts";
export { checkGuidance, steerRun, stopRun } from "./runs/control.ts";
export { createRun, placeRun, runDirOf } from "./runs/create.ts";
export { findNode, findRunDir, holdsRun, liveRunDir, orphanedRunDirs, runDirs } from "./runs/find.ts";
export {
  type GraphSummary,
  type NodeSummary,
  policyDigest,
  standingCells,
  summarizeAny,
  summarizeGraph,
  wordFor,
} from "./runs/graph-summary.ts";
export { findJudgedWork, hasLabels, labelledWorkOf, saveLabel, type WorkChoice } from "./runs/labels.ts";
export { prune } from "./runs/prune.ts";
export { reopen, runningNow } from "./runs/reopen.ts";
export { makeRunsDir, restoreRunsLink } from "./runs/runs-dir.ts";
export { type RunSummary, summarize } from "./runs/summary.ts";
export { chooseSandbox, type Sandbox } from "./sandbox/sandbox.ts";
export { digestOfJson, sha256 } from "./sha256.ts";
export { loadPricer } from "./spend/prices.ts";
export { lapseOf, listTrust, revokeTrust, whyUntrusted } from "./trust.ts";
export { packBase } from "./workspace/base-pack.ts";
export { FILE, FileTree, LINK } from "./workspace/file-tree.ts";
export { storeGitEnv, userGitEnv } from "./workspace/git.ts";
export { holdsPackages } from "./workspace/loans.ts";
export { mergeTrees } from "./workspace/merge.ts";
export { objector } from "./workspace/objector.ts";
export { bearsSecrets } from "./workspace/quarantine.ts";
export { overlaid } from "./workspace/recorded.ts";
export { withScratch } from "./workspace/scratch.ts";
export { type Source, SourceFiles } from "./workspace/source.ts";
export { Store, storeOf } from "./workspace/store.ts";
export { Storeroom } from "./workspace/storeroom.ts";
