export { DeclaredSettings } from "../../model/loop-settings.ts";
export { chooseRunner } from "../../prepare/choose-runner.ts";
export { openConfig, trustProject } from "../../prepare/config/config-trust.ts";
export { type Engine, openEngine, withPlugins } from "../../prepare/config/engine.ts";
export { rememberAccess } from "../../prepare/config/remember-access.ts";
export { lapseOf, listTrust, revokeTrust, whyUntrusted } from "../../prepare/config/trust.ts";
export { type PlanDraft, rebasePlan, storePlan } from "../../prepare/draft.ts";
export { type FirstDefaults, writeFirstDefaults } from "../../prepare/first-defaults.ts";
export { notesOnInputs } from "../../prepare/hints.ts";
export { withImproveDefaults, withLoopDefaults } from "../../prepare/job/defaults.ts";
export { type ImproveRequest, improveJob, measureOf } from "../../prepare/job/improve.ts";
export type { GateRequest, Job, SettingsRequest } from "../../prepare/job/job.ts";
export { packageJob } from "../../prepare/job/package.ts";
export { type TaskRequest, taskJob } from "../../prepare/job/task.ts";
export { checkoutOf, gateRequest, type UntilRequest, untilJob } from "../../prepare/job/until.ts";
export { withOptionalFailures } from "../../prepare/known-failures.ts";
export { lintLoop, specOf } from "../../prepare/lint.ts";
export { resolveJob } from "../../prepare/new-loop.ts";
export { idleProblem, outwardProblem } from "../../prepare/package/contract-rules.ts";
export { digestOf, type PackageEntry, packageDigest, packageEntries } from "../../prepare/package/digest.ts";
export {
  Archive,
  archiveOf,
  fetchPackage,
  installArchive,
  isGitUrl,
  refuseOtherDigest,
} from "../../prepare/package/install.ts";
export { type PackageSummary, summarizePackage } from "../../prepare/package/listing.ts";
export { resolveSettings } from "../../prepare/package/loop-settings.ts";
export { LoopFile, VariableName } from "../../prepare/package/manifest.ts";
export { type LoopPackage, readLoopPackage } from "../../prepare/package/read.ts";
export type { Preview } from "../../prepare/preview.ts";
export { isolationOf, requireSandbox } from "../../prepare/require-sandbox.ts";
export { resolveResume } from "../../prepare/resumed-loop.ts";
export { checkBounds, refuseUnkeepableCaps } from "../../prepare/settings.ts";
export { defaultChecks } from "../../prepare/tasks/default-checks.ts";
export { findTestRunner } from "../../prepare/tasks/find-checks.ts";
export { checksFor, checksOfProject, withOtherChecks } from "../../prepare/tasks/project-checks.ts";
export type { ResolvedWorkers } from "../../prepare/workers.ts";
