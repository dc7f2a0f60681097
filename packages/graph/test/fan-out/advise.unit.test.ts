import { expect, test } from "vitest";
import { advise, equalParts } from "../../src/advice/advise.ts";

const on = (count, each, facts = {}) =>
  advise({ parts: equalParts(count, each), independent: true, highValue: false, contextTokens: 100, ...facts });

test.each([
  ["one_agent", "fits", on(4, 25)],
  ["fan_out", "overflows", on(4, 26)],
  ["fan_out", "high_value", on(4, 1, { highValue: true })],
  ["one_agent", "not_independent", on(4, 90, { independent: false, highValue: true })],
  ["one_agent", "one_part", on(1, 500, { highValue: true })],
])("the advice is %s because of %s", (advice, cause, given) => expect(given).toMatchObject({ advice, cause }));

test("it gives the price, and names a part that no worker could hold", () => {
  expect(on(2, 101)).toMatchObject({
    tokens: { one_agent: 202, fan_out_least: 606, fan_out_most: 2020 },
    warnings: [expect.stringContaining("part 1, part 2")],
  });
});
