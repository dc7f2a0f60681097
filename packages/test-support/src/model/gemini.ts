import { type Dialect, REASONING, type Reply } from "./script.ts";

const REFUSALS = {
  "bad-login": [401, "UNAUTHENTICATED", "That key is not valid."],
  "rate-limit": [429, "RESOURCE_EXHAUSTED", "Too many requests this minute."],
  "usage-limit": [429, "RESOURCE_EXHAUSTED", "This project has used its allowance for the day."],
  "no-credit": [403, "PERMISSION_DENIED", "Billing is not enabled."],
  invalid: [400, "INVALID_ARGUMENT", "This history is not valid."],
  "no-model": [404, "NOT_FOUND", "There is no model of that name."],
  overloaded: [503, "UNAVAILABLE", "Overloaded."],
  broken: [500, "INTERNAL", "Something broke."],
} as const;

function whole({ id, model, text, call, tokens }: Reply) {
  const parts = [
    ...(text ? [{ text }] : []),
    ...(call ? [{ functionCall: { name: call.name, args: call.input } }] : []),
  ];
  const promptTokenCount = tokens.input + tokens.cacheRead;
  return {
    responseId: id,
    modelVersion: model,
    candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }],
    usageMetadata: {
      promptTokenCount,
      cachedContentTokenCount: tokens.cacheRead,
      candidatesTokenCount: tokens.output - REASONING,
      thoughtsTokenCount: REASONING,
      totalTokenCount: promptTokenCount + tokens.output,
    },
  };
}

const detail = (type: string, fields: object) => ({ "@type": `type.googleapis.com/google.rpc.${type}`, ...fields });

export const geminiContent: Dialect = {
  paths: /:(generateContent|streamGenerateContent)$/,
  countsCacheWrites: false,
  whole,
  streamed: (reply) => [whole(reply)],
  refusal(kind, resetsIn) {
    const [code, status, message] = REFUSALS[kind];
    const violations = [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }];
    const details = [
      ...(kind === "usage-limit" ? [detail("QuotaFailure", { violations })] : []),
      ...(resetsIn === undefined ? [] : [detail("RetryInfo", { retryDelay: `${resetsIn}s` })]),
    ];
    return { status: code, body: { error: { code, status, message, details } } };
  },
};
