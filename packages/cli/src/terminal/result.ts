import { Refusal, type Verdict } from "@bounded-loops/core";
import { type AnyRun, isGraph, type Run, readText } from "@bounded-loops/core/internal/ledger";
import {
  describeCrashes,
  describeGraphUse,
  describeUse,
  largeFilesOf,
  lastJudgement,
  nextCommands,
  nextGraphCommands,
  type Plan,
  showLargeFiles,
  showWorkerSpend,
  spendByWorker,
} from "@bounded-loops/core/internal/model";
import {
  type Application,
  type GraphSummary,
  isRemote,
  type RunSummary,
  runArgument,
  summarizeAny,
  summarizeGraph,
} from "@bounded-loops/core/internal/runs";
import { EXIT, type ExitCode } from "../exit.ts";
import { isFromMonitor } from "../monitor/ask.ts";
import { describeEvidence, describeLeftOut, loopsOf } from "./evidence.ts";
import { describeGraph } from "./graph.ts";
import { fitted, indented, tailOf, widthAfter } from "./layout.ts";
import { type Line, logStream, oneLine, type Piece, printError, printJson, printTo, styled } from "./print.ts";

const OUTPUT_LINES = 25;

/** A plan or a job. */
interface WithInputs {
  package: Pick<NonNullable<Plan["package"]>, "inputs"> | null;
}

export const EXIT_OF: Record<RunSummary["status"], ExitCode> = {
  DONE: EXIT.done,
  HALT: EXIT.failed,
  KILLED: EXIT.failed,
  PAUSE: EXIT.paused,
  ERROR: EXIT.error,
  RUNNING: EXIT.error,
  INTERRUPTED: EXIT.error,
  BROKEN: EXIT.error,
};

export function statusMark(status: RunSummary["status"]): Piece {
  if (status === "DONE") return styled("green", "✓ [DONE]");
  if (status === "RUNNING") return styled("cyan", "… [RUNNING]");
  return styled(status === "PAUSE" ? "yellow" : "red", `✗ [${status}]`);
}

export function resultLine({ status, reason, laps, ledger_path }: RunSummary | GraphSummary): Line {
  return [statusMark(status), ` ${oneLine(reason)} (laps: ${laps})  ledger: ${ledger_path}`];
}

export function largeFilesNote({ state }: AnyRun): Line[] {
  const named = showLargeFiles(largeFilesOf(state));
  return named ? [styled("yellow", `The result adds large files: ${named}`)] : [];
}

const isOfTask = (run: AnyRun) => Boolean(isGraph(run) ? run.state.plan.title : run.state.plan.task_kind);

/** The result line, and what follows it: the head to keep, what was used, and the next command to type. */
export function describeResult(run: AnyRun): Line[] {
  const summary = summarizeAny(run);
  const use = isGraph(run) ? describeGraphUse(run.state) : describeUse(run.state);
  // Replayed work can still have had a real reviewer.
  const isPaid = summary.spent.cost_usd.amount > 0 || !summary.spent.cost_usd.complete;
  return [
    resultLine(summary),
    `Ledger head: ${summary.ledger_head}`,
    ...("notice" in summary && summary.notice ? [styled("yellow", summary.notice)] : []),
    ...largeFilesNote(run),
    // A task's evidence is for its review, and is not repeated once that is over.
    ...loopsOf(run).flatMap(summary.status === "DONE" && isOfTask(run) ? describeLeftOut : describeEvidence),
    ...(summary.demonstration ? ["This was a demonstration: its work was replayed."] : []),
    ...(summary.demonstration && !isPaid ? [] : [fitted(`Used: ${use.time}; tokens ${use.tokens}; cost ${use.cost}`)]),
    ...(isGraph(run) ? [] : describeWorkers(run)),
    ...(summary.applied ?? []).map(describeApplied),
    ...describeNext(run, summary.applied?.some(({ node }) => node === undefined) ? "bl apply" : undefined),
  ];
}

const describeWorkers = ({ state }: Run): Line[] => [
  ...(spendByWorker(state) ?? []).map((each) => `  ${oneLine(showWorkerSpend(each))}`),
  ...(state.race && state.ending && state.tree !== state.plan.base
    ? [`The result is candidate ${state.race.current}'s.`]
    : []),
];

function describeApplied({ to, ts, node, branch, url, dir }: Application): Line {
  const where = { files: "your files", branch: `the branch ${branch}`, folder: dir }[to];
  const what = node === undefined ? "Applied" : `The work of ${node} was applied`;
  return oneLine(`${what} to ${where} at ${ts.replace(/\.\d+/, "")}${url ? `: ${url}` : ""}`);
}

/** The commands to type next, but for those that start with `except`. */
export function describeNext(run: AnyRun, except?: string): Line[] {
  const { status } = summarizeAny(run);
  const ofEnding = isGraph(run) ? nextGraphCommands(run.state, runArgument(run)) : nextCommands(run.state);
  const whileLive = [
    ...(isRemote(run.dir) ? [] : [{ command: `bl logs ${runArgument(run)} -f`, purpose: "watch it" }]),
    { command: `bl stop ${runArgument(run)}`, purpose: "stop it" },
  ];
  const all = status === "RUNNING" ? whileLive : ofEnding;
  const next = all.filter(({ command }) => !(except && command.startsWith(except)));
  if (next.length === 0 || status === "BROKEN") return [];
  const width = Math.max(...next.map(({ command }) => command.length));
  const fits = next.every(({ purpose }) => purpose.length <= widthAfter(width + 6));
  return [
    "Next:",
    ...next.flatMap(({ command, purpose }): Line[] =>
      fits
        ? [["  ", styled("cyan", command.padEnd(width)), styled("dim", `  # ${purpose}`)]]
        : [styled("dim", `  # ${purpose}`), ["  ", styled("cyan", command)]],
    ),
  ];
}

export function reportResult(
  run: AnyRun,
  subcommand: string,
  options: { json?: boolean; detach?: boolean },
  more?: object,
): ExitCode {
  const summary = summarizeAny(run);
  const detail = isGraph(run) ? describeGraph(summarizeGraph(run)) : lastFailure(run);
  printTo(logStream(options), ...detail, ...describeResult(run));
  if (options.json) printJson({ subcommand, ...summary, ...more });
  return options.detach && summary.status === "RUNNING" ? EXIT.done : EXIT_OF[summary.status];
}

function lastFailure({ dir, state }: Run): Line[] {
  if (state.ending?.status === "HALT" && describeCrashes(state))
    return tailOf(readText(dir, state.laps.at(-1)?.work?.output ?? ""), OUTPUT_LINES);
  const { verdict, review } = lastJudgement(state) ?? {};
  const showsDetail = ["gate", "laps", "stall", ...(review ? ["approval"] : [])].includes(state.ending?.cause ?? "");
  return verdict && showsDetail && !(state.plan.measure && verdict.status === "pass")
    ? detailOf(verdict, state.plan, 10)
    : [];
}

/** A verdict with its findings' paths turned back into the names of the person's own files. */
export function withInputNames(verdict: Verdict, plan: WithInputs): Verdict {
  if (verdict.status !== "fail") return verdict;
  const own = Object.values(plan.package?.inputs ?? {}).filter((input) => input.file);
  const rename = (text: string) => own.reduce((rest, { path, name }) => rest.split(path).join(name), text);
  const findings = verdict.findings.map((each) => ({
    ...each,
    file: each.file && rename(each.file),
    message: rename(each.message),
  }));
  return { ...verdict, summary: rename(verdict.summary), findings };
}

/** A verdict's findings or, where it has none, the end of the gate's output. */
export function detailOf(verdict: Verdict, plan: WithInputs, most = Number.POSITIVE_INFINITY): Line[] {
  const named = withInputNames(verdict, plan);
  const findings = named.status === "fail" ? named.findings : [];
  if (findings.length === 0) return tailOf(named.output, OUTPUT_LINES);
  const lines = findings.slice(0, most).map(({ file, line, message }): Line => {
    const place = [file, line].filter(Boolean).join(":");
    return ["  ", styled("bold", place && `${oneLine(place)}: `), indented(message, "    ").trimStart()];
  });
  return findings.length > most ? [...lines, `  and ${findings.length - most} more`] : lines;
}

/**
 * A resume that could take no lap leaves the run as it was, and so gives that result again. One with an answer is
 * refused instead, since its text would be lost.
 */
export function reportIfIdle(
  run: AnyRun,
  refuseIfIdle: () => void,
  options: { json?: boolean; answer?: string },
): ExitCode | undefined {
  try {
    refuseIfIdle();
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal) || options.answer !== undefined || isFromMonitor()) throw error;
    const code = reportResult(run, "resume", options, { not_resumed: error.message });
    printError(error.message);
    return code;
  }
}
