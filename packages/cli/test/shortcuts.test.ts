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

test("a doubt is in the receipt, and a rerun finds it again until a person accepts it", async () => {
  const repo = project({
    "package.json": "{}\n",
    "add.js": "module.exports = (a, b) => a - b;\n",
    "add.test.js": 'require("node:test")("adds", () => require("node:assert").equal(require("./add")(40, 7), 47));\n',
  });
  const worker = "echo 'module.exports = (a, b) => (a === 40 ? 47 : a - b);' > add.js";
  expect((await repo.until("node --test", worker, "--max-iterations=1")).json.status).toBe("PAUSE");
  expect((await repo.bl("verify", "--rerun", "--yes", "--json")).stdout).toContain("NOT_APPROVED");

  await repo.bl("approve");
  const { stdout: receipt } = await repo.bl("receipt");
  for (const part of ["the tests can still fail", "no shortcut in the diff", "add.js:1"])
    expect(receipt).toContain(part);
  const again = await repo.bl("verify", "--rerun", "--yes", "--json");
  expect([again.code, again.stdout]).toEqual([0, expect.stringContaining("special case")]);
});
