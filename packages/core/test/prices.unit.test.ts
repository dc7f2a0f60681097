import { calcPrice } from "@pydantic/genai-prices";
import { expect, test } from "vitest";
import { loadPricer, RECENT_PRICES } from "../src/plugin/prices.ts";

test("a recent model is priced, and a long call at the higher rates throughout", async () => {
  const price = await loadPricer({});
  const call = { model: "openai/gpt-6.2-sol", input: 72_000, cacheRead: 200_000, output: 10_000 };
  expect(price(call)).toBeCloseTo(0.144 + 0.02 + 0.1, 9);
  expect(price({ ...call, cacheWrite: 1000 })).toBeCloseTo(2 * (0.144 + 0.02 + 0.0025) + 0.15, 9);
  expect(price({ ...call, model: "constructor" })).toBeUndefined();
});

test("the user's own price comes first", async () => {
  const price = await loadPricer({ "gpt-6.2-sol": { input: 1, output: 1 } });
  expect(price({ model: "gpt-6.2-sol", input: 1e6, output: 1e6 })).toBe(2);
});

test("no recent price stays once genai-prices has that model", () => {
  expect(Object.keys(RECENT_PRICES).filter((model) => calcPrice({ input_tokens: 1 }, model))).toEqual([]);
});
