// What the answer to a Chat Completions request means.

import { randomUUID } from "node:crypto";
import type { Usage } from "@bounded-loops/core";
import { inline, shorten } from "@bounded-loops/core/internal/model";
import { orUndefined } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import type { Endpoint } from "./admitted.ts";
import type { Sent } from "./exchange.ts";

export type Chat =
  /** `text` may be empty. `cutShort` says that it met a cap or a filter. Without `usage`, the spend is unknown. */
  | { outcome: "replied"; text: string; cutShort: boolean; usage?: Usage }
  /** Rate-limited, at no cost. `retryAt` is in milliseconds since the epoch. */
  | { outcome: "limited"; reason: string; retryAt?: number }
  /** If `mayHaveSpent`, the model may have run, and the spend is unknown rather than zero. */
  | { outcome: "failed"; reason: string; mayHaveSpent: boolean };

const Count = z.int().nonnegative();

const Tokens = z.object({
  prompt_tokens: Count,
  completion_tokens: Count,
  total_tokens: Count.nullish(),
  prompt_tokens_details: z.object({ cached_tokens: Count.nullish() }).nullish(),
});

const Content = z.union([
  z.string(),
  z.array(z.object({ text: z.string().optional() })).transform((parts) => parts.map(({ text }) => text).join("")),
]);

const Choice = z.object({ message: z.object({ content: Content.nullish() }), finish_reason: z.string().nullish() });

const Completion = z.object({
  choices: z.tuple([Choice], z.unknown()),
  usage: Tokens.optional().catch(undefined),
});

const ErrorBody = z.object({
  error: z.union([z.string(), z.object({ message: z.string() }).transform((e) => e.message)]),
});

export function readChatReply(sent: Sent, endpoint: Endpoint, model: string, now: number): Chat {
  if (sent.outcome !== "answered") {
    return { outcome: "failed", reason: sent.reason, mayHaveSpent: sent.outcome === "unknown" };
  }
  const { status, headers } = sent;
  const body = new TextDecoder().decode(sent.body);
  const json = parsed(body);
  const completion = status === 200 ? Completion.safeParse(json).data : undefined;
  if (completion) {
    const [{ message, finish_reason }] = completion.choices;
    const cutShort = finish_reason === "length" || finish_reason === "content_filter";
    return { outcome: "replied", text: message.content ?? "", cutShort, usage: usageOf(completion.usage, model) };
  }

  const said = inline(shorten((ErrorBody.safeParse(json).data?.error ?? body).trim(), 300));
  const reason = `${endpoint.endpoint_host} answered ${status}${said && ` (${said})`}.`;
  const noCredit = status === 402 || body.includes("insufficient_quota");
  if (!noCredit && [429, 503, 529].includes(status)) {
    return { outcome: "limited", reason, retryAt: retryAt(headers["retry-after"], now) };
  }
  const fix = noCredit ? "Add credit to the account." : fixFor(status, endpoint, model);
  return { outcome: "failed", reason: `${reason} ${fix}`, mayHaveSpent: status < 300 || status >= 500 };
}

const parsed = (text: string): unknown => orUndefined(() => JSON.parse(text));

function usageOf(tokens: z.output<typeof Tokens> | undefined, model: string): Usage | undefined {
  // No prompt is free, so a count of zero comes from a server that does not count.
  if (!tokens?.prompt_tokens) return undefined;
  const { prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details } = tokens;
  const cacheRead = Math.min(prompt_tokens_details?.cached_tokens ?? 0, prompt_tokens);
  // Some providers count a model's reasoning in the total alone.
  const output = Math.max(completion_tokens, (total_tokens ?? 0) - prompt_tokens);
  return { id: randomUUID(), model, input: prompt_tokens - cacheRead, output, cacheRead };
}

/** Retry-After is a number of seconds or a date. */
function retryAt(header: string | undefined, now: number): number | undefined {
  if (!header) return undefined;
  const at = /^\d+(\.\d+)?$/.test(header) ? now + Math.ceil(Number(header) * 1000) : Date.parse(header);
  return Number.isFinite(at) ? Math.max(at, now) : undefined;
}

function fixFor(status: number, { credential_env_var_name: variable }: Endpoint, model: string): string {
  if (status < 300) return "That is not a chat completion. Check endpoint_path.";
  if (status < 400) return "A prompt and its key never follow a redirect. Admit the endpoint's final address.";
  if (status === 401 || status === 403) {
    return variable ? `Check the key in ${variable}.` : "Name the key's variable in credential_env_var_name.";
  }
  if (status === 404) return `Check endpoint_path, and that the server has the model ${model}.`;
  return status < 500 ? "Check the model's name and the prompt's size." : "Try again later.";
}
