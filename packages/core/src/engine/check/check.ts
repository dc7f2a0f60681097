// One check: a clean tree, the build if there is one, the gate, and then a comparison of the protected files.

import { posix } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import type { RunLog } from "../../ledger/log/run-log.ts";
import type { FileTree } from "../../model/file-tree.ts";
import type { NamedTest } from "../../model/outcomes.ts";
import type { Settings } from "../../model/plan.ts";
import { Verdict } from "../../model/verdict.ts";
import type { Context, Gate } from "../../plugin/contract.ts";
import { hostsOf } from "../../prepare/egress.ts";
import { openExecution } from "../../sandbox/execution.ts";
import type { SandboxedWorkspace } from "../../sandbox/sandboxed-workspace.ts";
import { showCommand } from "../../system/command-line.ts";
import { isWithin } from "../../system/disk.ts";
import { messageOf } from "../../system/errors.ts";
import { showDuration } from "../../system/format.ts";
import { HUNG, withDeadline, withGracePeriod } from "../../system/process/deadline.ts";
import { CannotStart } from "../../system/process/process.ts";
import { changedSince, originalOf } from "../../workspace/deps/dependencies.ts";
import type { Directory } from "../../workspace/directory.ts";
import type { OnBlocked } from "./blocked-hosts.ts";
import { gateView } from "./gate-view.ts";
import type { Installed } from "./installer.ts";
import { runnerVariables } from "./runner-variables.ts";

/** What is the same for every check of a session. */
export interface Checking {
  workspace: SandboxedWorkspace;
  gate: Gate;
  settings: Pick<Settings, "gate_network" | "bounds" | "share">;
  variables: string[];
  /** The files that are protected as a whole. */
  frozen: string[];
  onBlocked: OnBlocked;
  log?: RunLog;
}

/** Access beyond the run's settings. Only the control run has any. */
export interface ExtraAccess {
  network?: boolean;
  variables?: string[];
  share?: string[];
  /** Folders to show empty and read-only. */
  emptyReadOnly?: string[];
  history?: boolean;
  timeoutMs?: number;
}

export interface CheckRequest {
  base: FileTree;
  snapshot: FileTree;
  installed: Installed;
  lap: number;
  signal: AbortSignal;
  build?: string[];
  /** Build output among the dependencies, and the part of it to leave out. */
  outputs?: readonly string[];
  omitted?: readonly string[];
  /** What lap 0 built, to start from. */
  saved?: readonly string[];
  extraAccess?: ExtraAccess;
  /** Runs only these tests. The verdict is `CANNOT_NARROW` if the gate cannot. */
  only?: readonly NamedTest[];
  /** A shorter time limit than the gate's own. */
  timeoutMs?: number;
  /** The optional checks that failed at lap 0. */
  setAside?: readonly string[];
  /** Whether its output goes to the run's log. Never set for the control run, or with the held-out files in place. */
  isLogged?: boolean;
  /** Runs in place of the run's own gate. */
  gate?: Gate;
}

export const CANNOT_NARROW: Verdict = { status: "error", summary: "the gate cannot run single tests" };

export interface Checked {
  verdict: Verdict;
  directory: Directory;
  /** Any file that is newer than this was written by the check. */
  beganMs: number;
  hasBuildFailed: boolean;
  /** The protected files that it changed. */
  altered: string[];
}

/** File timestamps lag a few milliseconds behind `Date.now()`. */
const CLOCK_LAG_MS = 10;

export const fail = (id: string, summary: string, output?: string): Verdict => ({
  status: "fail",
  summary,
  output,
  findings: [{ id, message: summary }],
});

export async function runCheck(checking: Checking, request: CheckRequest): Promise<Checked> {
  const { workspace, settings } = checking;
  const gate = request.gate ?? checking.gate;
  const { base, snapshot, installed, lap, build, outputs = [], omitted = [], saved, extraAccess = {} } = request;
  const dependencies = workspace.withShares(installed.dependencies, extraAccess.share ?? []).flatMap((dependency) => {
    const inner = omitted.flatMap((each) =>
      isWithin(dependency.path, each) ? posix.relative(dependency.path, each) : [],
    );
    return inner.includes("") ? [] : { ...dependency, without: [...dependency.without, ...inner] };
  });
  const directory = await workspace.layOut("gate", snapshot, { dependencies, saved }, extraAccess.history);
  // What the user has built since the run began would look newer than this tree's source.
  const fromCheckout = directory.dependencies.filter(
    (dependency) => outputs.includes(dependency.path) && dependency.root === workspace.checkout,
  );
  if (fromCheckout.some((dependency) => changedSince(originalOf(dependency), workspace.openedAtMs)))
    await directory.checkout.touchAll();

  const hosts = hostsOf(gate);
  const onBlocked = (host: string) => checking.onBlocked({ lap, by: "gate", host });
  const network = settings.gate_network || extraAccess.network || (hosts.length > 0 && { hosts, onBlocked });
  const timeoutMs = Math.min(
    settings.bounds.gate_timeout_s * 1000,
    request.timeoutMs ?? extraAccess.timeoutMs ?? Number.POSITIVE_INFINITY,
  );
  const beganMs = Date.now() - CLOCK_LAG_MS;
  let hasBuildFailed = false;

  const verdict = await withDeadline(request.signal, timeoutMs, "the gate timed out", async (signal) => {
    const history = workspace.plan.repository ? workspace.historyDir(extraAccess.history) : undefined;
    const sandboxContext = { ...workspace.sandboxContext, history };
    const section = request.isLogged ? checking.log?.open(lap, "gate") : undefined;
    const { context, variable, isBusy, exceeded, close } = openExecution(directory, sandboxContext, {
      lap,
      signal,
      forward: [...checking.variables, ...(extraAccess.variables ?? [])],
      set: () => runnerVariables(workspace, gate, network !== true),
      network,
      reads: [...(gate.needs?.reads ?? []), workspace.packageDir],
      share: [...(settings.share ?? []), ...(extraAccess.share ?? [])],
      emptyReadOnly: extraAccess.emptyReadOnly,
      setup: installed.setup,
      limits: settings.bounds,
      onOutput: section?.write,
      logsOnRequest: true,
    });
    let wasBusy = false;
    signal.addEventListener("abort", () => (wasBusy = isBusy()), { once: true });
    const reported = await withGracePeriod(signal, async () => {
      const broken = build && (await runBuild(build, context));
      hasBuildFailed = Boolean(broken);
      const view = Object.assign(gateView(workspace, base, snapshot, context.dir), context, {
        variable,
        setAside: request.setAside,
      });
      return (
        broken ?? (request.only ? ((await gate.checkOnly?.(view, request.only)) ?? CANNOT_NARROW) : gate.check(view))
      );
    })
      .then((result) => (result === HUNG ? undefined : parseVerdict(result)))
      .catch((error): Verdict => ({ status: "error", summary: messageOf(error) }))
      .finally(() => close().finally(section?.close));
    if (exceeded.aborted) return fail("limit", `the gate was ended: ${exceeded.reason}`, reported?.output);
    if (reported && !signal.aborted) return reported;
    const after = `after ${showDuration(timeoutMs)}`;
    // A command that runs too long may be the worker's endless loop. A gate that hangs by itself is broken.
    if (!wasBusy) return { status: "error", summary: `the gate gave no verdict ${after}` } satisfies Verdict;
    return fail(
      "timeout",
      `the gate was still running ${after}; look for an endless loop${lap === 0 ? ", or raise --gate-timeout if it needs longer" : ""}`,
      reported?.output,
    );
  });
  const altered = checking.frozen.filter((path) => snapshot.leaf(path) && directory.checkout.wasAltered(path));
  return {
    verdict: withRelativePaths(verdict, directory.root, workspace.subfolder),
    directory,
    beganMs,
    hasBuildFailed,
    altered,
  };
}

/** The verdict on a build that did not succeed. */
async function runBuild(argv: string[], context: Context): Promise<Verdict | undefined> {
  try {
    const { code, output } = await context.exec(argv, { log: true });
    const summary = `the build ${showCommand(argv)} ${code === null ? "was cut short" : `exited ${code}`}`;
    return code === 0 ? undefined : { status: "fail", summary, output, findings: [] };
  } catch (error) {
    if (error instanceof CannotStart) return { status: "error", summary: `the build: ${error.message}` };
    throw error;
  }
}

function parseVerdict(reported: unknown): Verdict {
  const { data, error } = Verdict.safeParse(reported);
  if (!data) return { status: "error", summary: `the gate gave a malformed verdict: ${z.prettifyError(error)}` };
  const contradicts = data.status === "pass" && data.checked === 0;
  return contradicts
    ? { status: "error", summary: `the gate passed without checking anything: ${data.summary}` }
    : data;
}

/** Makes paths relative to the tree, since the worker's tree may be somewhere other than the gate's. */
function withRelativePaths(verdict: Verdict, root: string, subfolder: string): Verdict {
  const cwd = posix.join(root, subfolder);
  // Whether a runner prints colours depends on variables, and says nothing of its tests.
  const output = (verdict.output && stripVTControlCharacters(verdict.output))
    ?.replaceAll(`${pathToFileURL(cwd).href}/`, "")
    .replaceAll(`${cwd}/`, "");
  if (verdict.status !== "fail") return { ...verdict, output };
  const findings = verdict.findings.map((finding) => ({
    ...finding,
    file: finding.file && posix.join(subfolder, finding.file),
  }));
  return { ...verdict, output, findings };
}
