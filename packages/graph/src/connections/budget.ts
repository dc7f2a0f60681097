// The budget file: ceilings for the whole run, and the prices by which the one on cost is kept.

import type { GraphSettings } from "@bounded-loops/core/internal/model";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import * as z from "zod";

/** An amount may be written as text, as programs that keep money exact do. */
const amount = (number: z.ZodNumber) =>
  z.preprocess((value) => (typeof value === "string" && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value), number);

const Rate = amount(z.int().min(0));
const Rates = z
  .strictObject({ input_microunits_per_mtok: Rate, output_microunits_per_mtok: Rate })
  .transform((rates) => ({
    input: rates.input_microunits_per_mtok / 1e6,
    output: rates.output_microunits_per_mtok / 1e6,
  }));

export const BudgetFile = z.strictObject({
  max_tokens: amount(z.int().min(1)).nullish(),
  max_cost_usd: amount(z.number().positive()).nullish(),
  prices: z.record(z.string(), Rates).optional(),
});
export type BudgetFile = z.output<typeof BudgetFile>;

/** An agent names its model without the provider. If two providers sell that model, the higher price is used. */
export function withPrices(engine: Engine, { prices = {} }: Pick<GraphSettings, "prices">): Engine {
  const byModel = new Map<string, { input: number; output: number }>();
  for (const [name, { input, output }] of Object.entries(prices)) {
    const model = name.slice(name.indexOf("/") + 1);
    const other = byModel.get(model) ?? { input, output };
    byModel.set(model, { input: Math.max(input, other.input), output: Math.max(output, other.output) });
  }
  const all = { ...engine.config.prices, ...Object.fromEntries(byModel), ...prices };
  return { ...engine, config: { ...engine.config, prices: all } };
}
