// Codex prints what it does. Each call's usage, and the code of an error, are only in its session file.
import * as z from "zod";
import type { Account } from "../agent/account.ts";
import type { Reader } from "../agent/define.ts";
import { Count, kindOfStatus, type Recorder, type TurnError } from "../agent/recorder.ts";
import { transcribe } from "./session.ts";

const Tokens = z
  .object({
    input_tokens: Count,
    output_tokens: Count,
    cached_input_tokens: Count.default(0),
    cache_write_input_tokens: Count.default(0),
  })
  .transform(({ input_tokens, output_tokens, cached_input_tokens, cache_write_input_tokens }) => ({
    input: Math.max(0, input_tokens - cached_input_tokens - cache_write_input_tokens),
    output: output_tokens,
    cacheRead: cached_input_tokens,
    cacheWrite: cache_write_input_tokens,
  }));

const Item = z.discriminatedUnion("type", [
  z.object({ type: z.literal("agent_message"), text: z.string() }),
  z.object({ type: z.literal("mcp_tool_call"), server: z.string(), tool: z.string() }),
  z.object({ type: z.literal("command_execution"), command: z.string(), status: z.string() }),
  z.object({ type: z.literal("file_change"), changes: z.array(z.object({ path: z.string() })), status: z.string() }),
]);
const Event = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["item.started", "item.completed"]), item: Item }),
  z.object({ type: z.literal("thread.started"), thread_id: z.string() }),
  z.object({ type: z.literal("turn.completed"), usage: Tokens }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
  z.object({ type: z.literal("error"), message: z.string() }),
]);

const Window = z.object({ used_percent: z.number(), resets_at: z.number().nullish() }).nullish();
/** A name, or a name that holds an HTTP status. */
const ErrorCode = z.union([z.string(), z.record(z.string(), z.object({ http_status_code: z.number().nullish() }))]);
const SessionRecord = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("token_usage_record"),
    payload: z.object({ response_id: z.string(), model: z.string().optional(), usage: Tokens }),
  }),
  z.object({
    type: z.literal("event_msg"),
    payload: z.discriminatedUnion("type", [
      z.object({ type: z.literal("token_count"), rate_limits: z.object({ primary: Window, secondary: Window }) }),
      z.object({ type: z.literal("task_complete"), error: z.object({ codex_error_info: ErrorCode }) }),
    ]),
  }),
]);

const KINDS: Record<string, TurnError["kind"]> = {
  unauthorized: "account",
  usage_limit_exceeded: "wait",
  rate_limit_exceeded: "wait",
  server_overloaded: "wait",
  internal_server_error: "wait",
  model_not_found: "permanent",
  api_key_spend_limit_exceeded: "permanent",
  project_spend_limit_exceeded: "permanent",
  organization_spend_limit_exceeded: "permanent",
};

export function codexReader(recorder: Recorder, account: Account, model: string | undefined): Reader {
  let thread: string | undefined;
  let failure: string | undefined;
  let total: z.infer<typeof Tokens> | undefined;
  let code: z.infer<typeof ErrorCode> = "other";
  let retryAt: number | undefined;

  function readItem(item: z.infer<typeof Item>, completed: boolean) {
    recorder.replying();
    if (item.type === "agent_message") recorder.said(item.text);
    else if (item.type === "mcp_tool_call") {
      if (!completed) recorder.used(`${item.server} ${item.tool}`, {});
    } else if (item.type === "command_execution") {
      if (!completed) recorder.used("shell", item);
      else if (item.status === "declined") recorder.denied("the command was declined");
    } else if (completed) {
      recorder.used("edit", { path: item.changes.map(({ path }) => path).join(", ") });
      if (item.status !== "completed") recorder.denied("the edit could not be applied");
    }
  }

  function event(value: unknown) {
    const { data } = Event.safeParse(value);
    if (!data) return;
    if ("item" in data) return readItem(data.item, data.type === "item.completed");
    if (data.type === "thread.started") {
      thread = data.thread_id;
      return;
    }
    if (data.type === "error") {
      recorder.noted(data.message);
      // Codex's own notice of a retry. By now it has tried to refresh the login, and it would only ask again.
      const refusal = /^Reconnecting\.\.\. [2-9]\/\d+ \((unexpected status 401 .*)\)$/.exec(data.message)?.[1];
      if (refusal) recorder.abandon({ kind: "account", message: refusal });
      return;
    }
    if (data.type === "turn.failed") failure = data.error.message;
    else total = data.usage;
    recorder.finished();
  }

  function record(value: unknown, file: string) {
    // The other files are its sub-agents'.
    if (file.endsWith(`${thread}.jsonl`)) transcribe(value, recorder.transcript);
    const { data } = SessionRecord.safeParse(value);
    if (data?.type === "token_usage_record") {
      recorder.spent({ id: data.payload.response_id, model: data.payload.model ?? model, ...data.payload.usage });
    } else if (data?.payload.type === "token_count") {
      const full = Object.values(data.payload.rate_limits).filter((window) => window && window.used_percent >= 100);
      retryAt = Math.max(0, ...full.map((window) => (window?.resets_at ?? 0) * 1000)) || undefined;
    } else if (data) code = data.payload.error.codex_error_info;
  }

  function kindOfFailure(): TurnError["kind"] {
    if (typeof code !== "string") return kindOfStatus(Object.values(code)[0]?.http_status_code);
    // A key has no allowance that resets, and Codex gives an account without credit this same code.
    if (code === "usage_limit_exceeded" && account.kind === "key" && !retryAt) return "permanent";
    return KINDS[code] ?? "request";
  }

  return {
    event,
    session: { folder: "sessions", record },
    exited() {
      if (total) recorder.totalled(total, model);
      if (failure) recorder.failed({ kind: kindOfFailure(), message: failure, retryAt });
    },
  };
}
