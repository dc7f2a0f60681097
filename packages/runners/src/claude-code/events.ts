import type { Usage } from "@bounded-loops/core";
import * as z from "zod";
import type { Reader } from "../agent/define.ts";
import { Count, kindOfStatus, type Recorder, type TurnError } from "../agent/recorder.ts";
import { Output } from "../agent/transcript.ts";

const Counts = z.object({
  input_tokens: Count.nullish(),
  output_tokens: Count.nullish(),
  cache_read_input_tokens: Count.nullish(),
  cache_creation_input_tokens: Count.nullish(),
});
const Message = z.object({ id: z.string(), model: z.string(), usage: Counts });
const Block = z.object({
  type: z.string(),
  id: z.string().optional(),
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

const ToolResult = z.object({ tool_use_id: z.string(), content: Output.catch(""), is_error: z.boolean().optional() });
const Started = z.object({
  subtype: z.literal("init"),
  mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })),
});
const SubAgentReply = z.object({ type: z.literal("assistant"), isSidechain: z.literal(true), message: Message });
const OfSubAgent = z.object({ parent_tool_use_id: z.string() });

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
    type: z.literal("user"),
    message: z.object({ content: z.array(ToolResult.optional().catch(undefined)) }),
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
  cloud_credential_error: "account",
  oauth_org_not_allowed: "account",
  account_on_hold: "permanent",
  verification_required: "permanent",
  billing_error: "permanent",
  model_not_found: "permanent",
  rate_limit: "wait",
  invalid_request: "request",
  max_output_tokens: "request",
};

export function claudeReader(recorder: Recorder): Reader {
  const calls = new Map<string, Usage>();
  /** The main agent's latest. */
  let call: Usage | undefined;
  let result: z.infer<typeof Result> | undefined;
  let resetsAt: number | undefined;
  let authFailures = 0;

  /** The counts of a reply come in parts, and each part is a running total. */
  function spend({ id, model }: Pick<Usage, "id" | "model">, counts: z.infer<typeof Counts>): Usage {
    const before = calls.get(id);
    const usage = {
      id,
      model,
      input: Math.max(counts.input_tokens ?? 0, before?.input ?? 0),
      output: Math.max(counts.output_tokens ?? 0, before?.output ?? 0),
      cacheRead: Math.max(counts.cache_read_input_tokens ?? 0, before?.cacheRead ?? 0),
      cacheWrite: Math.max(counts.cache_creation_input_tokens ?? 0, before?.cacheWrite ?? 0),
    };
    calls.set(id, usage);
    recorder.spent(usage);
    return usage;
  }

  function count(message: Pick<Usage, "id" | "model">, counts: z.infer<typeof Counts>) {
    authFailures = 0;
    recorder.replying();
    call = spend(message, counts);
  }

  /** The stream has only some of a sub-agent's replies, and none with its count of output. Its session file has all. */
  function record(value: unknown) {
    const message = SubAgentReply.safeParse(value).data?.message;
    if (message && message.model !== "<synthetic>") spend(message, message.usage);
  }

  function event(value: unknown) {
    for (const { name, status } of Started.safeParse(value).data?.mcp_servers ?? [])
      if (status === "failed" || status === "needs-auth")
        recorder.warnings.push(
          `the MCP server ${name} did not start (${status}): it may need --share, --allow-host or a token`,
        );
    const { data } = Event.safeParse(value);
    if (OfSubAgent.safeParse(value).success) {
      const blocks = data?.type === "assistant" ? data.message.content : [];
      for (const { name, input } of blocks) if (name) recorder.used(name, input);
      return;
    }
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
      for (const { type, id = "", text, name = "tool", input } of data.message.content) {
        if (text) {
          recorder.said(text);
          recorder.transcript.add({ type: "reply", text });
        } else if (type === "tool_use") {
          recorder.used(name, input);
          recorder.transcript.called(id, { name, input });
        }
      }
    } else if (data?.type === "user") {
      for (const result of data.message.content)
        if (result) recorder.transcript.returned(result.tool_use_id, result.content, result.is_error);
    } else if (data?.type === "system") {
      const kind = KINDS[data.error] ?? kindOfStatus(data.error_status);
      const status = data.error_status ? `, HTTP ${data.error_status}` : "";
      const message = status || data.error in KINDS ? data.error.replaceAll("_", " ") + status : "no answer";
      recorder.noted(`retrying after ${message}`);
      // The first refusal makes Claude Code refresh its login, which may be all that is needed.
      if (kind === "account" && ++authFailures > 1) recorder.abandon({ kind, message });
    } else if (data?.type === "rate_limit_event") {
      const { status, resetsAt: seconds } = data.rate_limit_info;
      resetsAt = status === "rejected" && seconds ? seconds * 1000 : undefined;
    } else if (data?.type === "result") {
      result = data;
      readResult(data, recorder);
    }
  }
  // The totals include the sub-agents' calls, so they wait until the session files have been read to the end.
  return { event, session: { folder: "projects", record }, exited: () => result && readTotals(result, recorder) };
}

function readTotals(result: z.infer<typeof Result>, recorder: Recorder) {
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
}

function readResult(result: z.infer<typeof Result>, recorder: Recorder) {
  for (const { tool_name } of result.permission_denials) recorder.denied(`${tool_name} is not permitted`);
  if (result.is_error && !recorder.error) {
    recorder.failed({ kind: "request", message: result.result ?? result.subtype.replaceAll("_", " ") });
  }
  recorder.finished();
}
