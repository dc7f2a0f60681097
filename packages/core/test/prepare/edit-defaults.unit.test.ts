import { expect, it } from "vitest";
import { withDefaultsSet } from "../../src/prepare/config/edit-defaults.ts";

it.each([
  ["", "[defaults]\na = 1\nb = 2\n"],
  ['# mine\nrunner = "x"', '# mine\nrunner = "x"\n\n[defaults]\na = 1\nb = 2\n'],
  ["[defaults] # mine\r\nc = 3 # why\r\n", "[defaults] # mine\r\na = 1\r\nb = 2\r\nc = 3 # why\r\n"],
  ["[defaults]\nb = 0\n[other]\nb = 0\n", "[defaults]\na = 1\nb = 2\n[other]\nb = 0\n"],
  ["[defaults.inner]\nc = 3\n", "[defaults.inner]\nc = 3\n\n[defaults]\na = 1\nb = 2\n"],
  ["defaults = { c = 3 }\n", undefined],
])("sets values in %j and keeps the rest", (before, after) => {
  expect(withDefaultsSet(before, { a: 1, b: 2, unset: undefined })).toBe(after);
});
