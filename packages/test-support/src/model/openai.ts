import { type Dialect, REASONING, type Reply, retryAfter, secondsFromNow } from "./script.ts";

const REFUSALS = {
  "bad-login": [401, "invalid_request_error", "invalid_api_key", "That key is not valid."],
  "rate-limit": [429, "requests", "rate_limit_exceeded", "Too many requests this minute."],
  "usage-limit": [429, "usage_limit_reached", null, "This account has used its allowance."],
  "no-credit": [429, "insufficient_quota", "insufficient_quota", "This account has no credit."],
  invalid: [400, "invalid_request_error", "invalid_value", "This history is not valid."],
  "no-model": [404, "invalid_request_error", "model_not_found", "There is no model of that name."],
  overloaded: [503, "server_error", "server_is_overloaded", "Overloaded."],
  broken: [500, "server_error", null, "Something broke."],
} as const;

const refusal: Dialect["refusal"] = (kind, resetsIn) => {
  const [status, type, code, message] = REFUSALS[kind];
  if (kind !== "usage-limit")
    return { status, headers: retryAfter(resetsIn), body: { error: { type, code, message } } };
  const resets_at = secondsFromNow(resetsIn);
  const headers = {
    "x-codex-primary-used-percent": "100",
    "x-codex-primary-window-minutes": "300",
    "x-codex-primary-reset-at": String(resets_at),
  };
  return { status, headers, body: { error: { type, message, plan_type: "plus", resets_at } } };
};

const invocation = ({ input, ...named }: Reply["call"]) => ({ ...named, arguments: JSON.stringify(input) });

function response({ id, model, text, call, tokens }: Reply) {
  const input_tokens = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  const content = [{ type: "output_text", text, annotations: [] }];
  return {
    id: `resp_${id}`,
    object: "response",
    created_at: secondsFromNow(0),
    status: "completed",
    model,
    output: [
      ...(text ? [{ type: "message", id: `msg_${id}`, role: "assistant", content }] : []),
      ...(call ? [{ type: "function_call", id: `fc_${id}`, call_id: `call_${id}`, ...invocation(call) }] : []),
    ].map((item) => ({ ...item, status: "completed" })),
    usage: {
      input_tokens,
      input_tokens_details: { cached_tokens: tokens.cacheRead, cache_write_tokens: tokens.cacheWrite },
      output_tokens: tokens.output,
      output_tokens_details: { reasoning_tokens: REASONING },
      total_tokens: input_tokens + tokens.output,
    },
  };
}

function itemEvents(item, output_index: number) {
  const place = { item_id: item.id, output_index };
  const [empty, delta] =
    item.type === "message"
      ? [{ content: [] }, { type: "response.output_text.delta", content_index: 0, delta: item.content[0].text }]
      : [{ arguments: "" }, { type: "response.function_call_arguments.delta", delta: item.arguments }];
  return [
    { type: "response.output_item.added", output_index, item: { ...item, ...empty, status: "in_progress" } },
    { ...delta, ...place },
    { type: "response.output_item.done", output_index, item },
  ];
}

export const openaiResponses: Dialect = {
  paths: /\/responses$/,
  countsCacheWrites: true,
  whole: response,
  streamed(reply) {
    const done = response(reply);
    return [
      { type: "response.created", response: { ...done, status: "in_progress", output: [], usage: null } },
      ...done.output.flatMap(itemEvents),
      { type: "response.completed", response: done },
    ].map((event, sequence_number) => ({ ...event, sequence_number }));
  },
  refusal,
};

function completion({ id, model, text, call, tokens }: Reply) {
  const prompt_tokens = tokens.input + tokens.cacheRead;
  const tool_calls = call && [{ index: 0, id: `call_${id}`, type: "function", function: invocation(call) }];
  const message = { role: "assistant", content: text ?? null, tool_calls };
  return {
    id: `chatcmpl-${id}`,
    object: "chat.completion",
    created: secondsFromNow(0),
    model,
    choices: [{ index: 0, message, finish_reason: call ? "tool_calls" : "stop" }],
    usage: {
      prompt_tokens,
      prompt_tokens_details: { cached_tokens: tokens.cacheRead },
      completion_tokens: tokens.output,
      completion_tokens_details: { reasoning_tokens: REASONING },
      total_tokens: prompt_tokens + tokens.output,
    },
  };
}

export const openaiChat: Dialect = {
  paths: /\/chat\/completions$/,
  countsCacheWrites: false,
  whole: completion,
  streamed(reply) {
    const { choices, usage, ...rest } = completion(reply);
    const [{ message, finish_reason }] = choices;
    const chunk = { ...rest, object: "chat.completion.chunk" };
    return [
      { ...chunk, choices: [{ index: 0, delta: message, finish_reason: null }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }] },
      { ...chunk, choices: [], usage },
      "[DONE]",
    ];
  },
  refusal,
};
