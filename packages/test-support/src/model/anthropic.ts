import { type Dialect, type Reply, retryAfter, secondsFromNow } from "./script.ts";

const REFUSALS = {
  "bad-login": [401, "authentication_error", "invalid x-api-key"],
  "rate-limit": [429, "rate_limit_error", "Too many requests this minute."],
  "usage-limit": [429, "rate_limit_error", "This account has used its allowance."],
  "no-credit": [400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."],
  invalid: [400, "invalid_request_error", "messages: this history is not valid"],
  "no-model": [404, "not_found_error", "model: there is none of that name"],
  overloaded: [529, "overloaded_error", "Overloaded"],
  broken: [500, "api_error", "Something broke."],
} as const;

function whole({ id, model, text, call, tokens }: Reply) {
  return {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: [
      ...(text ? [{ type: "text", text }] : []),
      ...(call ? [{ type: "tool_use", id: `toolu_${id}`, ...call }] : []),
    ],
    stop_reason: call ? "tool_use" : "end_turn",
    usage: {
      input_tokens: tokens.input,
      output_tokens: tokens.output,
      cache_read_input_tokens: tokens.cacheRead,
      cache_creation_input_tokens: tokens.cacheWrite,
    },
  };
}

function blockEvents(block, index: number) {
  const [empty, delta] =
    block.type === "text"
      ? [{ text: "" }, { type: "text_delta", text: block.text }]
      : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}

export const anthropicMessages: Dialect = {
  paths: /\/messages$/,
  countsCacheWrites: true,
  whole,
  streamed(reply) {
    const { content, stop_reason, usage, ...message } = whole(reply);
    // As in the real API, the true count of output comes only at the end.
    const opening = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
    return [
      { type: "message_start", message: opening },
      ...content.flatMap(blockEvents),
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
      { type: "message_stop" },
    ];
  },
  refusal(kind, resetsIn) {
    const [status, type, message] = REFUSALS[kind];
    const allowance = {
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
      "anthropic-ratelimit-unified-reset": String(secondsFromNow(resetsIn)),
    };
    const headers = kind === "usage-limit" ? allowance : retryAfter(resetsIn);
    return { status, headers, body: { type: "error", error: { type, message } } };
  },
};
