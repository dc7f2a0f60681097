import type { IncomingHttpHeaders } from "node:http";

/** The tokens of one reply. The counts do not overlap; `output` includes `REASONING` tokens of thought. */
type Tokens = { input: number; output: number; cacheRead: number; cacheWrite: number };
export const REASONING = 7;

/** Why the provider rejects a request. `usage-limit` is a subscription's allowance; `no-credit` is an empty account. */
type Refused =
  "bad-login" | "rate-limit" | "usage-limit" | "no-credit" | "no-model" | "invalid" | "overloaded" | "broken";

/** One reply of the model. Without `shell` or `tool`, it ends the agent's turn. */
export interface Step {
  say?: string;
  /** A command for whichever shell tool the client offers. */
  shell?: string;
  /** Codex keeps some of its tools in a `namespace`. */
  tool?: { name: string; input: object; namespace?: string };
  refuse?: Refused;
  /** Seconds until a `rate-limit` or `usage-limit` lifts. Without it, a `rate-limit` names no time. */
  resetsIn?: number;
  tokens?: Partial<Tokens>;
}

/** Steps in order, the last one repeating; or a function of each request and its index, from 0. */
export type Script = Step[] | ((request: ModelRequest, index: number) => Step | Promise<Step>);

export interface ModelRequest {
  path: string;
  headers: IncomingHttpHeaders;
  /** The body as it was sent: search it for what the prompt should or should not hold. */
  text: string;
  model: string;
  /** The names of the available tools. A request with none is a side request, such as for a title. */
  tools: string[];
  /** What the reply said it used. A refusal has none. */
  served?: Tokens;
}

export interface Reply {
  id: string;
  model: string;
  text?: string;
  call?: Step["tool"];
  tokens: Tokens;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body: object;
}

/** One provider's format for a reply and a refusal. */
export interface Dialect {
  paths: RegExp;
  /** False if it has no count of tokens written to the cache. */
  countsCacheWrites: boolean;
  whole(reply: Reply): object;
  /** Server-sent events. An object with a `type` is sent under that name. */
  streamed(reply: Reply): (object | string)[];
  refusal(kind: Refused, resetsIn: number | undefined): Answer;
}

export const secondsFromNow = (seconds = 3600) => Math.ceil(Date.now() / 1000 + seconds);
export const retryAfter = (seconds?: number) => (seconds === undefined ? {} : { "retry-after": String(seconds) });
