import { expect, test } from "vitest";
import * as z from "zod";
import { showPath, suggest, validate } from "../src/system/input/validate.ts";

const Node = z.strictObject({ needs: z.array(z.string()), budget: z.strictObject({ laps: z.int() }) }).partial();

test.each([
  [{ laps: 3 }, "laps is not a known key. It belongs under budget."],
  [{ seconds: 3 }, "seconds is not a known key. It belongs in bounds.yaml."],
  [{ budget: { seconds: 3 } }, "budget.seconds is not a known key. Choose from laps."],
  [{ budget: "small" }, 'budget must be a mapping, got "small". It takes laps.'],
  [{ depends_on: ["a"] }, "depends_on is not a known key. Did you mean needs?"],
  [{ needs: "a" }, 'needs must be a list, got "a". Put it in [ ].'],
])("%j is refused with its mend", (value, message) => {
  expect(() => validate(Node, value, showPath, { "bounds.yaml": z.object({ seconds: z.int() }) })).toThrow(message);
});

test("a part of a name finds it, and a long list of choices ends on a whole name", () => {
  expect(suggest("balance", ["a11y", "journal-entries-balance"])).toBe("Did you mean journal-entries-balance?");
  const many = Array.from({ length: 40 }, (_, index) => `choice-${index}`);
  expect(suggest("nothing", many)).toMatch(/, choice-29 and 10 more\.$/);
});
