// One turn of a runner, as worker or as reviewer: metered as it goes, and cut off at a cap.

import path from "node:path";
import * as z from "zod";
import type { LogSection } from "../../ledger/log/section.ts";
import type { TurnRecord, TurnSpend } from "../../model/events.ts";
import type { Runner, WorkContext } from "../../plugin/contract.ts";
import type { Pricer } from "../../plugin/prices.ts";
import { priceAdvice } from "../../plugin/prices.ts";
import { type Built, missingProgram } from "../../plugin/registry.ts";
import { type Access, openExecution, type SandboxContext } from "../../sandbox/execution.ts";
import { messageOf } from "../../system/errors.ts";
import { shorten } from "../../system/format.ts";
import { HUNG, withGracePeriod } from "../../system/process/deadline.ts";
import { CannotStart } from "../../system/process/process.ts";
import { activeMs } from "../../system/process/suspend.ts";
import type { Redact } from "../../system/redact.ts";
import type { Directory } from "../../workspace/directory.ts";
import { Meter } from "./meter.ts";
import { type Report, readReport } from "./report-file.ts";
import { overdue, type TimeLimits } from "./time-limits.ts";

const NOTHING = { tokens: 0, costUsd: 0 };
const POLL_MS = 200;
const NOTE_CHARS = 1500;
const SUMMARY_CHARS = 8000;
const MOST_LIST_ITEMS = 10;
/** With no reset time, waits double from the first to the longest. */
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [15_000, 15 * 60_000];
/** A reset time that has already passed must not make the run spin. */
const SHORTEST_WAIT_MS = 1000;

const amount = z.number().min(0).optional();
const RunnerResult = z.intersection(
  z.object({
    output: z.string().optional(),
    total: z.object({ tokens: amount, costUsd: amount }).optional(),
    conversation: z.json().optional().catch(undefined),
  }),
  z.discriminatedUnion("outcome", [
    z.object({
      outcome: z.literal("finished"),
      claimedDone: z.boolean().optional(),
      notes: z.string().optional(),
      summary: z.string().optional(),
      warning: z.string().optional(),
      crashed: z.boolean().optional(),
    }),
    z.object({ outcome: z.literal("limited"), reason: z.string(), retryAt: z.number().min(0).max(1e14).optional() }),
    z.object({ outcome: z.literal("failed"), reason: z.string() }),
  ]),
);
type RunnerResult = z.infer<typeof RunnerResult>;

export interface TurnResult {
  turn: TurnRecord;
  spend: TurnSpend;
  output?: string;
  /** Its last message, whole. The record keeps only the start. */
  lastMessage?: string;
  /** Its closing message, fit for the record. */
  summary?: string;
  conversation?: unknown;
}

export interface MeteredRequest extends Pick<WorkContext, "prompt" | "conversation" | "left"> {
  runner: Built<Runner>;
  directory: Directory;
  sandboxContext: SandboxContext;
  /** The runner's own needs are added to it. */
  access: Omit<Access, "set" | "reads">;
  variables: Record<string, string>;
  /** Set under the default cap, where an unknown price ends a turn only after this many tokens. */
  unpricedLeft: number | undefined;
  /** How many times in a row its provider has rate-limited it. */
  timesLimited: number;
  timeLimits?: TimeLimits;
  /** Takes what the runner says that it is doing, and is closed with the turn. */
  log: LogSection | undefined;
  /** Called as the spend grows, so that a crash cannot forget it. */
  onSpend(spend: TurnSpend, doing: string | undefined): void;
}

export interface Metering {
  pricer: Pricer | undefined;
  clean: Redact;
  doing(activity: string): void;
  /** Repeats a task until the returned function is called. If the task throws, the run ends in an error. */
  every(ms: number, task: () => void): () => void;
}

export async function meteredTurn(metering: Metering, request: MeteredRequest): Promise<TurnResult> {
  const { clean } = metering;
  const { sandboxContext, access, prompt, conversation, left, unpricedLeft } = request;
  const runner = request.runner.made;
  const meter = new Meter(metering.pricer);
  const cutOff = new AbortController();
  const signal = AbortSignal.any([access.signal, cutOff.signal]);
  const beganMs = activeMs();
  let heardAtMs = beganMs;
  const heard = () => (heardAtMs = activeMs());
  const reportFile = (scratch: string) => path.join(scratch, "report.json");
  const { context, exceeded, close } = openExecution(request.directory, sandboxContext, {
    ...access,
    signal,
    forward: [...access.forward, ...(runner.needs?.env ?? [])],
    set: (scratch) => ({ ...request.variables, BL_LAP: String(access.lap), BL_REPORT: reportFile(scratch) }),
    reads: runner.needs?.reads ?? [],
    onOutput: heard,
  });

  exceeded.addEventListener("abort", () => cutOff.abort(exceeded.reason));

  const pricesItself = runner.meters === "cost";
  const needsPrice = left.costUsd !== undefined && unpricedLeft === undefined && !pricesItself;
  let isOver = false;
  let activity: string | undefined;
  let lastReported = JSON.stringify(meter.spend);
  function enforceCaps() {
    const { tokens, cost_usd } = meter.spend;
    if (left.tokens !== undefined && (tokens ?? 0) >= left.tokens) cutOff.abort("the token budget was reached");
    if (left.costUsd !== undefined && (cost_usd ?? 0) >= left.costUsd) cutOff.abort("the cost budget was reached");
    if (needsPrice && meter.unpriced !== undefined) cutOff.abort("its cost cannot be known");
    if (!pricesItself && cost_usd === null && (tokens ?? 0) >= (unpricedLeft ?? Number.POSITIVE_INFINITY))
      cutOff.abort("the token budget was reached");
  }
  function takeReport(): Report {
    const report = readReport(reportFile(context.scratch));
    meter.claim({ tokens: report.tokens, costUsd: report.cost_usd });
    return report;
  }
  const stopPolling = metering.every(POLL_MS, () => {
    takeReport();
    enforceCaps();
    const late = overdue(request.timeLimits ?? {}, activeMs() - beganMs, activeMs() - heardAtMs);
    if (late) cutOff.abort(late);
    if (JSON.stringify(meter.spend) === lastReported) return;
    heard();
    lastReported = JSON.stringify(meter.spend);
    request.onSpend(meter.spend, activity && shorten(clean(activity).replace(/\s+/g, " ").trim(), 200));
  });

  const missing = missingProgram(request.runner.programs, sandboxContext.env);
  const work = async (): Promise<RunnerResult> => {
    if (missing) return { outcome: "failed", reason: missing, total: NOTHING };
    const spent: WorkContext["spent"] = (usage) => {
      meter.count(usage);
      enforceCaps();
    };
    function doing(text: string) {
      activity = text || activity;
      heard();
      request.log?.write(`${text}\n`);
      if (!isOver) metering.doing(text);
    }
    const given = { ...context, prompt, conversation, left, spent, doing };
    const { data, error } = RunnerResult.safeParse(await runner.work(given));
    return data ?? { outcome: "failed", reason: `the runner gave a malformed result: ${z.prettifyError(error)}` };
  };
  const result = await withGracePeriod(signal, work).catch(
    (error): RunnerResult => ({
      outcome: "failed",
      reason: messageOf(error),
      total: error instanceof CannotStart ? NOTHING : undefined,
    }),
  );
  isOver = true;
  stopPolling();
  const report = takeReport();
  await close();

  const turn = result === HUNG ? undefined : result;
  if (activity === undefined) request.log?.write(turn?.output ?? "");
  request.log?.close();
  meter.claim(turn?.total ?? {});
  // A rejected call costs nothing. A failed turn is known to be free only if the runner reports every call.
  const seesCalls = runner.meters === "tokens" || runner.meters === "cost";
  const wasRejected = turn?.outcome === "limited" || (turn?.outcome === "failed" && seesCalls);
  if (wasRejected && meter.spend.tokens === null && !signal.aborted) meter.claim(NOTHING);
  const record = ((): TurnRecord => {
    const { unpriced } = meter;
    if (needsPrice && unpriced) {
      return {
        outcome: "failed",
        reason: `the price of ${unpriced} is unknown, so the cost budget cannot be kept. ${priceAdvice(unpriced)}`,
      };
    }
    if (!turn || signal.aborted) return { outcome: "interrupted", reason: String(signal.reason) };
    return turnRecordOf(turn, report, request.timesLimited, clean);
  })();
  const tail = (text: string | undefined) => text && clean(text.slice(-1024 * 1024));
  const lastMessage = turn?.outcome === "finished" ? turn.notes : undefined;
  const closing = record.outcome === "finished" && turn?.outcome === "finished" && (turn.summary || report.summary);
  return {
    turn: record,
    spend: meter.spend,
    output: tail(turn?.output),
    lastMessage: tail(lastMessage),
    summary: (closing && shorten(clean(closing).trim(), SUMMARY_CHARS)) || undefined,
    conversation: record.outcome === "interrupted" ? undefined : turn?.conversation,
  };
}

function turnRecordOf(turn: RunnerResult, report: Report, timesLimited: number, clean: Metering["clean"]): TurnRecord {
  const tidy = (text: string) => shorten(clean(text), NOTE_CHARS);
  if (turn.outcome === "failed") return { outcome: "failed", reason: tidy(turn.reason) };
  if (turn.outcome === "limited") {
    const backoff = (firstMs: number) => Date.now() + Math.min(LONGEST_WAIT_MS, firstMs * 2 ** timesLimited);
    const retryAt =
      turn.retryAt === undefined ? backoff(FIRST_WAIT_MS) : Math.max(turn.retryAt, backoff(SHORTEST_WAIT_MS));
    return { outcome: "limited", reason: tidy(turn.reason), retry_at: new Date(retryAt).toISOString() };
  }
  const trimmed = (text: string | undefined) => (text?.trim() ? tidy(text.trim()) : undefined);
  const tidyList = (texts: string[] | undefined) =>
    texts?.slice(0, MOST_LIST_ITEMS).flatMap((text) => trimmed(text) ?? []);
  return {
    outcome: "finished",
    claimed_done: report.claimed_done ?? turn.claimedDone ?? false,
    // A person has to answer it, and the question itself tends to come last.
    blocked: clean(report.blocked?.trim() ?? "") || undefined,
    notes: trimmed(report.notes ?? turn.notes ?? turn.summary ?? report.summary),
    warning: trimmed([turn.warning, report.problem].filter(Boolean).join("; ")),
    crashed: turn.crashed || undefined,
    hypothesis: trimmed(report.hypothesis),
    assumptions: tidyList(report.assumptions),
    risks: tidyList(report.risks),
    confidence: report.confidence,
  };
}
