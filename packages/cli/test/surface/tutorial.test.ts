import path from "node:path";
import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { blocksIn, follow, ROOT, readPage } from "../manual.ts";

/** The laps and the result line, without the path of the ledger and cut to the width of a page. */
const transcriptOf = (said: string) =>
  said
    .match(/^(lap \d|. \[[A-Z]+\]).*/gm)
    .map((line) => line.replace(/ {2}ledger: .*/, "").replace(/^(?=.{113})(.{0,110}) .*/, "$1 …"));

test("the tutorial runs as typed, and the README shows that run; npm run surface fixes that", async () => {
  const repo = project({});
  const blocks = blocksIn(readPage("docs/tutorial.md"));
  const { said, exits } = await follow(repo, blocks.join(""));
  expect(exits, said).toEqual(["until 0", "diff 0", "apply 0", "receipt 0", "verify 0"]);
  expect(said).toMatch(/^lap 1 {2}dropped its edit.*^lap 2 {2}fail: the checks pass, but.*\[DONE\]/ms);
  expect(repo.read("rooms/area.js")).toBe("exports.area = (width, height) => width * height;\n");

  const command = blocks.find((block) => block.startsWith("bl until"));
  const shown = `\`\`\`console\n$ ${command}${transcriptOf(said).join("\n")}\n\`\`\``;
  const readme = readPage("README.md").replace(/^```console\n.*?^```/ms, () => shown);
  expect(readme).toContain(shown);
  await expect(readme).toMatchFileSnapshot(path.join(ROOT, "README.md"));
});
