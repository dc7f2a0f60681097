import { expect, test } from "vitest";
import { movedPnpMap } from "../../src/workspace/tree/yarn-pnp.ts";

const entry = (location) => `"packageLocation": "${location}",`;

test.each([
  ["../../../.yarn/berry/cache/ms.zip/", "../../../../.yarn/berry/cache/ms.zip/"],
  ["../../other/", "../../../../code/other/"],
  ["./.yarn/__virtual__/a-virtual-1f/4/.yarn/berry/a.zip/", "./.yarn/__virtual__/a-virtual-1f/5/.yarn/berry/a.zip/"],
  ["./.yarn/__virtual__/a-virtual-1f/3/other/", "./.yarn/__virtual__/a-virtual-1f/5/code/other/"],
  ["./.yarn/__virtual__/a-virtual-1f/1/packages/a/", "./.yarn/__virtual__/a-virtual-1f/1/packages/a/"],
  ["../../../.cache/yarn/ms.zip/", "../../../yarn/ms.zip/"],
  ["../shared/", "../shared/"],
])("%s becomes %s in a copy of the project", (before, after) => {
  const moved = movedPnpMap(entry(before), "/home/u/code/shop/web", "/home/u/.cache/0/tree/web", "/home/u/code/shop");
  expect(moved).toBe(entry(after));
});
