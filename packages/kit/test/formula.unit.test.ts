import { expect, test } from "vitest";
import { newFormulas } from "../src/formats/formula.ts";

const rows = (...texts: string[]) => [{ line: 2, texts }];

test.each(["=1+1", "@SUM(A1)", "+cmd|' /C calc'!A0", "-2+3", "-B2", "Fees;=A1"])("%s is a formula", (text) => {
  expect(newFormulas([], rows(text))).toMatchObject([{ line: 2, message: expect.stringContaining("as a formula") }]);
});

test.each(["-45.00", "-1.5E+03", "-5m 54s", "+44 (20) 7946 0000", "@dana", "-", "a=b"])("%s is not", (text) => {
  expect(newFormulas([], rows(text))).toEqual([]);
});

test("one that the file had may stay, and may not be copied", () => {
  expect(newFormulas(rows("=A1"), rows("=A1"))).toEqual([]);
  expect(newFormulas(rows("=A1"), rows("=A1", "=A1"))).toHaveLength(1);
});
