import { cpSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { BL, project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

const CLI = path.join(BL, "../..");

test("bl carries nothing of Temporal, and says how to get it", async () => {
  const chunks = readdirSync(`${CLI}/dist/code`).filter((name) => name.endsWith(".js"));
  expect(chunks.filter((name) => readFileSync(`${CLI}/dist/code/${name}`, "utf8").includes("@temporalio"))).toEqual([]);

  // A copy of bl that has no other package beside it takes the place of the usual one.
  const swap = 'while [ "$1" != until ]; do shift; done; exec "$0" ../alone/cli/bin/bl.js "$@"';
  const desk = project({ "a.txt": "" }, { prefix: ["sh", "-c", swap] });
  const filter = (file: string) => !/\/(compiled|templates|catalog\/.+)$/.test(file);
  for (const name of ["bin", "dist"])
    cpSync(`${CLI}/${name}`, `${desk.root}/alone/cli/${name}`, { recursive: true, filter });
  const { code, said } = await desk.bl("until", "false", "--agent-cmd", "true", "--engine", "temporal", "--yes");
  expect([code, said]).toEqual([2, expect.stringContaining("npm run pack makes dist/bounded-loops-temporal-")]);
});

test.each([
  ["repos.txt", "after --, a loop"],
  ["repos.txt -- until false --agent-cmd true", "Add --yes"],
  ["repos.txt -y -- do Tidy --test-first", "one task in each repository"],
  ["repos.txt --detach -y -- until false --agent-cmd true", "--engine temporal"],
  ["repos.txt --max-cost-usd 0 -y -- until false --agent-cmd true", "--max-cost-usd"],
])("bl fleet %s is refused, and records nothing", async (words, mend) => {
  const desk = project({ "repos.txt": ".\n" });
  const { code, said } = await desk.bl("fleet", ...words.split(" "));
  expect([code, said]).toEqual([2, expect.stringContaining(mend)]);
  expect(desk.has(".bounded-loops")).toBe(false);
});
