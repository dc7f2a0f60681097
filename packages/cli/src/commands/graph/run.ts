// Starts, resumes and approves a graph's run.
import { Refusal } from "@bounded-loops/core";
import { restoreRecords } from "@bounded-loops/core/internal/engine";
import { type GraphRun, readGraphRun, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import { findRunDir, isRemote } from "@bounded-loops/core/internal/runs";
import { projectRootOf } from "@bounded-loops/core/internal/system";
import {
  decideGraph,
  type GraphOptions,
  type GraphRequest,
  prepareGraph,
  prepareGraphResume,
  readSideFiles,
  refuseIdleGraphResume,
  startGraph,
  withProviders,
} from "@bounded-loops/graph";
import { EXIT, type ExitCode } from "../../exit.ts";
import { identity } from "../../identity.ts";
import { interruption } from "../../interruption.ts";
import { type CommonOptions, projectFor, refuseAnswerToDone, warnOfStale } from "../../locate.ts";
import { askMonitor, guardFiles, isFromMonitor } from "../../monitor/ask.ts";
import { type Placement, placementOf, startAt } from "../../placement.ts";
import { engineFor } from "../../plugins.ts";
import { type RunFlags, requestFrom } from "../../run-flags.ts";
import { describeGraphPreview, sectionsOf } from "../../terminal/graph-preview.ts";
import { showGraphProgress } from "../../terminal/graph-progress.ts";
import { askToStart } from "../../terminal/preview.ts";
import { logStream, printJson, printTo } from "../../terminal/print.ts";
import { reportIfIdle, reportResult } from "../../terminal/result.ts";
import { traced } from "../../tracing/traced.ts";
import { type Attending, attend, notifyOfEnding } from "../../unattended/attend.ts";
import { keepAwake } from "../../unattended/keep-awake.ts";
import { type UnattendedFlags, withUnattendedDefaults } from "../../unattended/start.ts";
import { watchThread } from "../../watchdog.ts";
import { compileFrom, findManifest, reportingProblems, type SourceFlags } from "./source.ts";

export interface GraphFlags extends RunFlags, Pick<SourceFlags, "admitted" | "budgetFile" | "inputs" | "providers"> {
  jobs?: number;
  allowLocal?: string[];
}

export interface ResumeFlags extends GraphFlags {
  node?: string;
  answer?: string;
  lastPass?: boolean;
  setup?: string;
  allow?: string[];
  retry?: string[];
}

export interface ApproveFlags extends GraphFlags {
  node?: string;
  evidence?: string;
  decision: "approved" | "rejected";
  reason?: string;
  drop?: string[];
}

const graphRequestFrom = (flags: GraphFlags): GraphRequest & { runId?: string } => ({
  ...requestFrom(flags),
  ...readSideFiles({ admitted: flags.admitted, budgetFile: flags.budgetFile, inputs: flags.inputs }, process.env),
  jobs: flags.jobs,
  allowLocal: flags.allowLocal,
});

export const run = (
  file: string,
  flags: GraphFlags & SourceFlags & { execute?: boolean; out?: string },
): Promise<ExitCode> =>
  reportingProblems(flags, async () => {
    const local = await engineFor(flags);
    // A preview alone runs nothing.
    const mayGoUnsandboxed = flags.execute ? local.mayGoUnsandboxed : async () => true;
    const { engine, temporal } = await placementOf({ ...local, mayGoUnsandboxed }, flags);
    const compiled = compileFrom(engine, findManifest(engine, file), flags);
    const prepared = await prepareGraph(compiled, { ...graphRequestFrom(flags), out: flags.out });
    const { name, digest, worstCase } = prepared.preview;
    printTo(logStream(flags), ...describeGraphPreview(flags.execute ? "About to run" : "Preview of", prepared.preview));
    const refuseIfEdited = guardFiles(prepared.drafts.values());
    if (isFromMonitor()) await askMonitor(`About to run the graph ${name}`, sectionsOf(prepared.preview));
    refuseIfEdited();
    if (flags.execute) return runGraph("graph run", (options) => startGraph(prepared, options), flags, temporal);
    printTo(logStream(flags), "Nothing was run. Add --execute to agree to the above.");
    if (flags.json)
      printJson({ subcommand: "graph run", execution: false, name, graph_digest: digest, execution_bound: worstCase });
    return EXIT.done;
  });

export function locateGraph(given: string | undefined, options: CommonOptions): GraphRun {
  return readGraphRun(findRunDir(projectFor(options), given, warnOfStale));
}

const remote = () => import("../../remote/control.ts");

const engineOf = async ({ dir }: GraphRun, { workspace, providers, yes }: GraphFlags) =>
  withProviders(await engineFor({ workspace: projectRootOf(dir) ?? workspace, yes }), providers);

/** `bl resume` asks first, as it does for a loop. `bl graph resume` does not. */
export async function resume(seen: GraphRun, flags: ResumeFlags): Promise<ExitCode> {
  const local = await engineOf(seen, flags);
  if (refuseIfBroken(seen).state.ending?.status === "DONE" && !flags.allow) {
    refuseAnswerToDone(seen, flags);
    restoreRecords(local.project, seen);
    return reportResult(seen, "resume", flags);
  }
  if (isRemote(seen.dir) && !seen.state.ending) return (await remote()).rejoin(local.project, seen, flags);
  const { engine, temporal } = await placementOf(local, flags, seen);
  if (flags.keepWorkspace)
    throw new Refusal("--keep-workspace is for a single loop. To see a node's work: bl diff --node ID");
  const { node, answer, lastPass, retry, setup, allow } = flags;
  const prepared = await prepareGraphResume(engine, seen, {
    ...graphRequestFrom(flags),
    node,
    answer,
    lastPass,
    retry,
    setup,
    allow,
  });
  if (seen.state.ending && !temporal) restoreRecords(local.project, seen);
  const unchanged = reportIfIdle(seen, () => refuseIdleGraphResume(prepared), flags);
  if (unchanged !== undefined) return unchanged;
  printTo(logStream(flags), ...describeGraphPreview("About to resume", prepared.preview));
  if (isFromMonitor()) await askMonitor(`About to resume ${seen.state.id}`, sectionsOf(prepared.preview));
  else await askToStart(flags);
  return runGraph("resume", (options) => startGraph(prepared, options), flags, temporal);
}

export async function approve(seen: GraphRun, flags: ApproveFlags): Promise<ExitCode> {
  const { node, evidence, decision, reason, drop } = flags;
  const request = { ...graphRequestFrom(flags), node, evidence, decision, reason, drop, by: identity() };
  const engine = await engineOf(seen, flags);
  if (isRemote(seen.dir)) return (await remote()).approveRemote(engine.project, seen, flags);
  const notifying = await withUnattendedDefaults(flags);
  const decided = await withProgress(flags, (options) => decideGraph(engine, seen, request, options)).finally(
    keepAwake(),
  );
  const { run: after, decision: made, idempotent } = decided;
  if (idempotent) printTo(logStream(flags), `${made.node} was ${made.decision} already, by ${made.by}.`);
  // The decision is recorded. If another process drives the run, that one reports its result.
  const more = { node_id: made.node, decision, idempotent };
  const code = reportResult(after, "approve", { ...flags, detach: true }, more);
  if (!idempotent) await notifyOfEnding(after, "approve", notifying, more);
  return code;
}

export function runGraph(
  subcommand: string,
  start: (options: GraphOptions) => Promise<GraphRun>,
  flags: Watching,
  temporal?: Placement["temporal"],
): Promise<ExitCode> {
  return attend(subcommand, flags, { isRemote: Boolean(temporal), more: { execution: true } }, (attending) =>
    withProgress(flags, (options) => startAt(temporal, start, options), attending),
  );
}

type Watching = UnattendedFlags & Pick<GraphOptions, "onEvent">;

function withProgress<Result>(
  flags: Watching,
  drive: (options: GraphOptions) => Promise<Result>,
  attending?: Attending,
): Promise<Result> {
  const progress = showGraphProgress(logStream(flags));
  return traced((tracing) => {
    const onEvent: GraphOptions["onEvent"] = (event, state, dir) => {
      flags.onEvent?.(event, state);
      progress.onEvent?.(event, state);
      tracing?.onGraphEvent(event, state);
      attending?.onEvent(event, dir);
    };
    return drive({ ...progress, onEvent, onPlugins: watchThread, signal: interruption() }).finally(progress.end);
  });
}
