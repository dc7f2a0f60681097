import { expect, test } from "vitest";
import { shorten } from "../../src/system/format.ts";

test("shortened text keeps to its length, and never ends in half of a character", () => {
  expect([4, 5, 6, 7].map((most) => shorten("ab😀😀c", most))).toEqual(["ab…", "ab😀…", "ab😀…", "ab😀😀c"]);
});
