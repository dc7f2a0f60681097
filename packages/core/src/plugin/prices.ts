import * as z from "zod";
import type { Usage } from "./contract.ts";
import { type ListPrice, RECENT_PRICES } from "./recent-prices.ts";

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
