import type { Usage } from "@bounded-loops/core";
import * as z from "zod";
import type { Reader } from "../agent/define.ts";
import { Count, kindOfStatus, type Recorder, type TurnError } from "../agent/recorder.ts";

const Counts = z.object({
  input_tokens: Count.nullish(),
  output_tokens: Count.nullish(),
  cache_read_input_tokens: Count.nullish(),
  cache_creation_input_tokens: Count.nullish(),
});
const Message = z.object({ id: z.string(), model: z.string(), usage: Counts });
const Block = z.object({
  type: z.string(),
  text: z.string().optional(),
  name: z.string().optional(),
  input: z.unknown().optional(),
});
const ModelTotal = z.object({
  inputTokens: Count,
  outputTokens: Count,
  cacheReadInputTokens: Count,
  cacheCreationInputTokens: Count,
  costBasis: z.string().optional(),
});
const Result = z.object({
  type: z.literal("result"),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().optional(),
  total_cost_usd: z.number().nonnegative().optional(),
  modelUsage: z.record(z.string(), ModelTotal).catch({}),
  permission_denials: z.array(z.object({ tool_name: z.string() })).catch([]),
});

const Event = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("stream_event"),
    event: z.discriminatedUnion("type", [
      z.object({ type: z.literal("message_start"), message: Message }),
      z.object({ type: z.literal("message_delta"), usage: Counts }),
    ]),
  }),
  // With `error`, it is Claude Code's own report of a failed request.
  z.object({
    type: z.literal("assistant"),
    message: Message.extend({ content: z.array(Block) }),
    error: z.string().nullish(),
    api_error_status: z.number().nullish(),
  }),
  z.object({
    type: z.literal("system"),
    subtype: z.literal("api_retry"),
    error: z.string(),
    error_status: z.number().nullish(),
  }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().optional() }),
  }),
  Result,
]);

const KINDS: Record<string, TurnError["kind"]> = {
  authentication_failed: "account",
  billing_error: "permanent",
  model_not_found: "permanent",
  rate_limit: "wait",
  invalid_request: "request",
  max_output_tokens: "request",
};

export function claudeReader(recorder: Recorder): Reader {
  let call: Usage | undefined;
  let resetsAt: number | undefined;
  let authFailures = 0;

  /** The counts of a reply come in parts, and each part is a running total. */
  function count({ id, model }: Pick<Usage, "id" | "model">, counts: z.infer<typeof Counts>) {
    const before = call?.id === id ? call : undefined;
    call = {
      id,
      model,
      input: Math.max(counts.input_tokens ?? 0, before?.input ?? 0),
      output: Math.max(counts.output_tokens ?? 0, before?.output ?? 0),
      cacheRead: Math.max(counts.cache_read_input_tokens ?? 0, before?.cacheRead ?? 0),
      cacheWrite: Math.max(counts.cache_creation_input_tokens ?? 0, before?.cacheWrite ?? 0),
    };
    authFailures = 0;
    recorder.replying();
    recorder.spent(call);
  }

  function event(value: unknown) {
    const { data } = Event.safeParse(value);
    if (data?.type === "stream_event") {
      if (data.event.type === "message_start") count(data.event.message, data.event.message.usage);
      else if (call) count(call, data.event.usage);
    } else if (data?.type === "assistant" && data.error) {
      const kind = KINDS[data.error] ?? kindOfStatus(data.api_error_status);
      const message = data.message.content.map(({ text }) => text).join(" ");
      recorder.failed({ kind, message, retryAt: resetsAt });
    } else if (data?.type === "assistant") {
      // A reply that had to be fetched whole has no stream events.
      if (data.message.id !== call?.id && data.message.model !== "<synthetic>") count(data.message, data.message.usage);
      for (const { type, text, name, input } of data.message.content) {
        if (text) recorder.said(text);
        if (type === "tool_use") recorder.used(name ?? "tool", input);
      }
    } else if (data?.type === "system") {
      const kind = KINDS[data.error] ?? kindOfStatus(data.error_status);
      const message = data.error_status ? `${data.error.replaceAll("_", " ")}, HTTP ${data.error_status}` : "no answer";
      recorder.noted(`retrying after ${message}`);
      // The first refusal makes Claude Code refresh its login, which may be all that is needed.
      if (kind === "account" && ++authFailures > 1) recorder.abandon({ kind, message });
    } else if (data?.type === "rate_limit_event") {
      const { status, resetsAt: seconds } = data.rate_limit_info;
      resetsAt = status === "rejected" && seconds ? seconds * 1000 : undefined;
    } else if (data?.type === "result") readResult(data, recorder);
  }
  return { event };
}

function readResult(result: z.infer<typeof Result>, recorder: Recorder) {
  const totals = Object.values(result.modelUsage);
  const sum = (name: Exclude<keyof z.infer<typeof ModelTotal>, "costBasis">) =>
    totals.reduce((total, counts) => total + counts[name], 0);
  recorder.totalled({
    input: sum("inputTokens"),
    output: sum("outputTokens"),
    cacheRead: sum("cacheReadInputTokens"),
    cacheWrite: sum("cacheCreationInputTokens"),
  });
  // Claude Code prices a model that it does not know as if it were its default one.
  if (totals.every(({ costBasis }) => costBasis !== "unknown")) recorder.costUsd = result.total_cost_usd;
  for (const { tool_name } of result.permission_denials) recorder.denied(`${tool_name} is not permitted`);
  if (result.is_error && !recorder.error) {
    recorder.failed({ kind: "request", message: result.result ?? result.subtype.replaceAll("_", " ") });
  }
  recorder.finished();
}
