import { expect, test } from "vitest";
import { cutTo } from "../../src/run/fan-out.ts";
import { valuesIn } from "../../src/run/items.ts";

test.each([
  ["a\nb\n", ["a", "b"]],
  ["\r\n a \r\n\r\nb", ["a", "b"]],
  ["a\rb\r", ["a", "b"]],
  ['[\n  "a",\n  2,\n  { "c": null }\n]\n', ["a", "2", '{"c":null}']],
  ['{"a": 1}\n{"b": 2}\n', ['{"a": 1}', '{"b": 2}']],
  ['```json\r\n["a", "b"]\r\n```\r\n', ["a", "b"]],
  ["[bug] a\n[docs] b", ["[bug] a", "[docs] b"]],
  ["[]", []],
  ["\n", []],
])("the list %j has its items", (text, items) => expect(valuesIn(text)).toEqual(items));

test.each(['["a", "b"', '{\n  "items": ["a"]\n}', '{"items": ["a", "b"]}\n'])(
  "%j is not taken for one item to a line",
  (text) => expect(valuesIn(text)).toContain("neither a JSON list"),
);

test.each(['Here they are:\n["a", "b"]', "Here they are:\n```\na\n```"])("%j is not taken for items", (text) =>
  expect(valuesIn(text)).toContain("other text before"),
);

test("a summary never passes its cap, and is never cut within a character", () => {
  const text = "aé€😀".repeat(3);
  for (let cap = 0; cap < 30; cap++) {
    expect(Buffer.byteLength(cutTo(text, cap))).toBeLessThanOrEqual(cap);
    expect(cutTo(text, cap)).toMatch(/^([aé€😀]*…)?$/u);
  }
  expect(cutTo(text, 30)).toBe(text);
});
