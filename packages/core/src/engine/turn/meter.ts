import * as z from "zod";
import type { TurnSpend } from "../../model/events.ts";
import type { Usage } from "../../plugin/contract.ts";
import type { Pricer } from "../../plugin/prices.ts";

const amount = z.number().min(0);
const Call = z.object({
  id: z.string(),
  model: z.string().optional(),
  input: amount,
  output: amount,
  cacheRead: amount.default(0),
  cacheWrite: amount.default(0),
  costUsd: amount.optional(),
});

/** Adds up one turn's spend from its model calls and from the worker's own totals, trusting whichever is larger. */
export class Meter {
  readonly #calls = new Map<string, { tokens: number; costUsd: number | undefined }>();
  readonly #pricer: Pricer | undefined;
  #claimed: TurnSpend = { tokens: null, cost_usd: null };
  /** A model that was used and has no known price. */
  unpriced: string | undefined;

  constructor(pricer: Pricer | undefined) {
    this.#pricer = pricer;
  }

  /** Counts a call once, at its latest value. */
  count(usage: Usage): void {
    const call = Call.parse(usage);
    const tokens = call.input + call.output + call.cacheRead + call.cacheWrite;
    const costUsd = call.costUsd ?? (tokens === 0 ? 0 : this.#pricer?.(call));
    if (costUsd === undefined) this.unpriced = call.model ?? "an unnamed model";
    this.#calls.set(call.id, { tokens, costUsd });
  }

  /** Accepts a total for the whole turn so far. It can only raise the count. */
  claim({ tokens, costUsd }: { tokens?: number; costUsd?: number }): void {
    this.#claimed = { tokens: larger(this.#claimed.tokens, tokens), cost_usd: larger(this.#claimed.cost_usd, costUsd) };
  }

  get spend(): TurnSpend {
    const calls = [...this.#calls.values()];
    if (calls.length === 0) return this.#claimed;
    const tokens = calls.reduce((sum, call) => sum + call.tokens, 0);
    const costUsd = calls.reduce((sum, call) => sum + (call.costUsd ?? 0), 0);
    const isCostKnown = this.#claimed.cost_usd !== null || calls.every((call) => call.costUsd !== undefined);
    return {
      tokens: larger(this.#claimed.tokens, tokens),
      cost_usd: isCostKnown ? larger(this.#claimed.cost_usd, costUsd) : null,
    };
  }
}

const larger = (known: number | null, other: number | undefined) =>
  other === undefined ? known : Math.max(known ?? 0, other);
