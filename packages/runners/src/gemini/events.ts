// The Gemini CLI prints what it does, and its usage only at the end. Each call's usage is in its session file.
import * as z from "zod";
import type { Reader } from "../agent/define.ts";
import { Count, kindOfStatus, type Recorder, type Tokens, type TurnError } from "../agent/recorder.ts";
import { transcriber } from "./session.ts";

const Problem = z.object({ message: z.string() });
const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("message"), role: z.literal("assistant"), content: z.string() }),
  z.object({ type: z.literal("tool_use"), tool_name: z.string(), parameters: z.unknown() }),
  z.object({ type: z.literal("tool_result"), status: z.literal("error"), error: Problem }),
  Problem.extend({ type: z.literal("error") }),
  z.object({
    type: z.literal("result"),
    status: z.string(),
    error: Problem.optional(),
    stats: z.object({ total_tokens: Count, input_tokens: Count, cached: Count }).optional(),
  }),
]);
const Reply = z.object({
  type: z.literal("gemini"),
  id: z.string(),
  model: z.string().optional(),
  tokens: z.object({ total: Count, input: Count, cached: Count }),
});

/** Its input includes the cache, and thought shows only in its total. */
const tokensOf = (total: number, input: number, cached: number): Tokens => ({
  input: Math.max(0, input - cached),
  output: Math.max(0, total - input),
  cacheRead: cached,
});

const AUTHENTICATION_EXIT = 41;
const MAX_MESSAGE = 1024 * 1024;

/** When a request fails, it exits with the HTTP status, modulo 256. */
function kindOfExit(code: number | null, unreachable: boolean): TurnError["kind"] {
  if (code !== null && code >= 400 % 256) return kindOfStatus(code + 256);
  return unreachable ? "wait" : "request";
}

export function geminiReader(recorder: Recorder): Reader {
  /** A message comes in pieces, and a secret could be split between two. */
  let message = "";
  let lastError = "it gave no reason";
  let failure: string | undefined;
  let total: Tokens | undefined;
  let retryAt: number | undefined;
  let unreachable = false;
  let badKey = false;
  let isIneligible = false;
  const transcribe = transcriber(recorder.transcript);

  function flush() {
    recorder.said(message);
    message = "";
  }

  function event(value: unknown) {
    const { data } = Event.safeParse(value);
    if (data?.type === "message" || data?.type === "tool_use") {
      recorder.replying();
      [retryAt, unreachable] = [undefined, false];
    }
    if (data?.type === "message") {
      if (message.length < MAX_MESSAGE) message += data.content;
      return;
    }
    flush();
    if (data?.type === "tool_use") recorder.used(data.tool_name, data.parameters);
    else if (data?.type === "tool_result") recorder.denied(data.error.message);
    else if (data?.type === "error") lastError = recorder.noted(data.message);
    else if (data?.type === "result") {
      if (data.stats) total = tokensOf(data.stats.total_tokens, data.stats.input_tokens, data.stats.cached);
      if (data.status !== "success") failure = data.error?.message ?? lastError;
      recorder.finished();
    }
  }

  /** Its events leave out an error's fields, but it dumps them here, where the model's words never go. */
  function stderr(line: string) {
    const delay = /^\s*retryDelayMs: ([\d.]+)/.exec(line)?.[1];
    if (delay) retryAt = Date.now() + Number(delay);
    unreachable ||= /\bfetch failed\b|\b(ECONNREFUSED|ECONNRESET|ENOTFOUND|EAI_AGAIN|ETIMEDOUT)\b/.test(line);
    // Google answers a bad key with a 400 and this reason.
    badKey ||= line.includes("API_KEY_INVALID");
    isIneligible ||= line.includes("IneligibleTierError");
  }

  function record(value: unknown, file: string) {
    // A sub-agent's file is a folder deeper.
    if (/\/chats\/[^/]+$/.test(file)) transcribe(value);
    const { data } = Reply.safeParse(value);
    if (!data) return;
    const { id, model, tokens } = data;
    recorder.spent({ id, model, ...tokensOf(tokens.total, tokens.input, tokens.cached) });
  }

  function exited(code: number | null) {
    flush();
    if (total) recorder.totalled(total);
    if (isIneligible && !recorder.replied)
      recorder.failed({ kind: "account", message: "Google no longer serves this login" });
    else if (code === AUTHENTICATION_EXIT)
      recorder.failed({ kind: "account", message: "it has no account that works" });
    else if (failure) {
      recorder.failed({ kind: badKey ? "account" : kindOfExit(code, unreachable), message: failure, retryAt });
    }
  }
  return { event, stderr, session: { folder: ".gemini/tmp", record }, exited };
}
