import * as z from "zod";
import type { Usage } from "./contract.ts";

interface ListPrice extends Price {
  /** A call with more than `above` tokens of input costs these multiples, all of it. */
  long?: { above: number; input: number; output: number };
}

const long = { above: 272_000, input: 2, output: 1.5 };

/** List prices of the agents' current models, which genai-prices does not have yet. Read on 2026-12-29. */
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

const rate = z.number().min(0);

/** US dollars for a million tokens. Cached tokens cost the same as input unless it says otherwise. */
export const Price = z.strictObject({
  input: rate,
  output: rate,
  cache_read: rate.optional(),
  cache_write: rate.optional(),
});
export type Price = z.infer<typeof Price>;

/** The cost of one model call in US dollars, or undefined if the model's price is unknown. */
export type Pricer = (usage: Omit<Usage, "id">) => number | undefined;

/** Prices from the user's own table, or else the list prices that ship with us. Nothing is fetched. */
export async function loadPricer(own: Readonly<Record<string, Price>>): Promise<Pricer> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  const tables = [own, RECENT_PRICES].map((table) => new Map<string, ListPrice>(Object.entries(table)));
  return ({ model, input, output, cacheRead = 0, cacheWrite = 0 }) => {
    if (model === undefined) return undefined;
    // Some agents put the provider in front of the model's name.
    const names = [model, model.slice(model.indexOf("/") + 1)];
    const [price] = tables.flatMap((table) => names.flatMap((name) => table.get(name) ?? []));
    if (price) return costAt(price, { input, output, cacheRead, cacheWrite });
    const counts = {
      input_tokens: input + cacheRead + cacheWrite,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
      output_tokens: output,
    };
    const listPrice = names.map((name) => calcPrice(counts, name)).find(Boolean);
    // The package lists some models with no prices at all, which is not the same as free.
    return listPrice && Object.keys(listPrice.model_price).length > 0 ? listPrice.total_price : undefined;
  };
}

type Tokens = Record<"input" | "output" | "cacheRead" | "cacheWrite", number>;

function costAt(price: ListPrice, { input, output, cacheRead, cacheWrite }: Tokens): number {
  const { long, cache_read = price.input, cache_write = price.input } = price;
  const times = long && input + cacheRead + cacheWrite > long.above ? long : { input: 1, output: 1 };
  const inputCost = input * price.input + cacheRead * cache_read + cacheWrite * cache_write;
  return (inputCost * times.input + output * price.output * times.output) / 1e6;
}

export const priceAdvice = (model: string): string =>
  `Add it to .bounded-loops/config.toml, in dollars for a million tokens:\n  [prices.${JSON.stringify(model)}]\n  input = 3\n  output = 15`;
