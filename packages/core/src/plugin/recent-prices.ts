// List prices of the agents' current models, which genai-prices does not have yet. Read on 2026-12-29.
import type { Price } from "./prices.ts";

export interface ListPrice extends Price {
  /** A call with more than `above` tokens of input costs these multiples, all of it. */
  long?: { above: number; input: number; output: number };
}

const long = { above: 272_000, input: 2, output: 1.5 };

export const RECENT_PRICES: Readonly<Record<string, ListPrice>> = {
  // What Claude Code 2.1.358 itself charges for each kind of token.
  "claude-fable-5-2": { input: 8, output: 40, cache_read: 0.2, cache_write: 10 },
  "claude-opus-5-6": { input: 4, output: 20, cache_read: 0.2, cache_write: 5 },
  "claude-sonnet-5-6": { input: 2, output: 10, cache_read: 0.1, cache_write: 2.5 },
  // From developers.openai.com/api/docs/models.
  "gpt-6.1-terra": { input: 1, output: 5, cache_read: 0.05, cache_write: 1.25, long },
  "gpt-6.2-sol": { input: 2, output: 10, cache_read: 0.1, cache_write: 2.5, long },
  // The rates of 6.3 are from there too. LiteLLM's discussion 58200 says that 6.2 has the same, and gives the
  // threshold for long calls; their multiples are taken to be those of the models above.
  "gpt-6.2-astra": { input: 8, output: 40, cache_read: 0.4, cache_write: 10, long },
  "gpt-6.3-astra": { input: 8, output: 40, cache_read: 0.4, cache_write: 10, long },
};
