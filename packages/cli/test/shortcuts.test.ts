import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

test("the catalog's bug-fix loop fails a module that replaces assert.equal", async () => {
  const worker = `echo 'import assert from "node:assert/strict"; assert.equal = () => {};' >> seed/slugify.mjs`;
  const repo = project({ "README.md": "" });
  const flags = ["--agent-cmd", `sh -c ${JSON.stringify(worker)}`, "--max-iterations", "1", "--yes", "--json"];
  const { json } = await repo.bl("run", "bug-fix-red-green", ...flags);
  expect(json).toMatchObject({ status: "HALT", laps: 1 });
  expect((await repo.bl("receipt", "--json")).stdout).toContain("replaces an assertion");
});
