// One prompt to an endpoint that speaks OpenAI's Chat Completions.
import { Refusal } from "@bounded-loops/core";
import { type Endpoint, expiry } from "./admitted.ts";
import type { Broker } from "./broker.ts";
import { type Chat, readChatReply } from "./reply.ts";

const LEASE_MS = 60_000;

export interface ChatRequest {
  model: string;
  prompt: string;
  maxOutputTokens?: number;
  signal: AbortSignal;
}

export async function chat(broker: Broker, endpoint: Endpoint, request: ChatRequest): Promise<Chat> {
  // Ollama silently ignores `max_completion_tokens`, while OpenAI's newer models reject `max_tokens` at no
  // cost. In this order the cap always holds.
  const first = await call(broker, endpoint, request, "max_tokens");
  const renamed = first.outcome === "failed" && !first.mayHaveSpent && first.reason.includes("max_completion_tokens");
  return renamed && request.maxOutputTokens ? call(broker, endpoint, request, "max_completion_tokens") : first;
}

async function call(broker: Broker, endpoint: Endpoint, request: ChatRequest, cap: string): Promise<Chat> {
  const { model, prompt, maxOutputTokens, signal } = request;
  const expired = expiry(endpoint, broker.now());
  if (expired) return { outcome: "failed", reason: expired, mayHaveSpent: false };

  const { credential_env_var_name: variable, credential_header_name, credential_header_prefix } = endpoint;
  try {
    const lease = await broker.lease({
      url: `${endpoint.endpoint_scheme}://${endpoint.endpoint_host}${endpoint.endpoint_path}`,
      method: "POST",
      credential: variable ? { variable, header: credential_header_name, prefix: credential_header_prefix } : undefined,
      ttlMs: LEASE_MS,
    });
    const body = JSON.stringify({ model, messages: [{ role: "user", content: prompt }], [cap]: maxOutputTokens });
    const headers = { "content-type": "application/json", accept: "application/json" };
    return readChatReply(await broker.send(lease, { headers, body, signal }), endpoint, model, broker.now());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { outcome: "failed", reason: error.message, mayHaveSpent: false };
  }
}
