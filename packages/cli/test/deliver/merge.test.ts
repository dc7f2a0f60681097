// bl apply on a checkout that has moved since the run started.
import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { eventually, nap } from "../samples.ts";
import { ADDS_PRODUCT, CART, CHECK, doTask, writesCode } from "../tasks/cart.ts";

const lines = (first: string, last: string) => `${first}\n1\n2\n3\n4\n${last}\n`;

test("edits made since are merged, and written only if the gate passes on all of the checkout", async () => {
  const check = 'grep -qx good answer && test ! -e private && sh step.sh || { echo "not yet"; exit 1; }\n';
  const repo = project({ answer: lines("bad", "old"), "check.sh": check, "step.sh": "true\n" });
  repo.write({ private: "kept from the gate\n" });
  const worker = `echo '${lines("good", "old").trim()}' > answer; echo left-pad > requirements.txt`;
  await repo.until("sh check.sh", worker, "--unlent=private", "--setup=true", "--no-control", "--run-id=r");
  const mine = lines("bad", "mine");
  repo.write({ answer: mine, "step.sh": "false\n" });
  expect(await repo.bl("apply", "--json")).toMatchObject({
    code: 1,
    json: { status: "FAIL", checks: [{ gate: "sh check.sh", status: "fail" }] },
    stderr: expect.stringMatching(/not yet.*bl apply r --no-check/s),
  });

  const sleep = nap();
  repo.write({ "step.sh": `${sleep.command}\n` });
  const stopped = repo.start(["apply"]);
  await eventually(sleep.count);
  stopped.child.kill("SIGINT");
  expect(await stopped.done).toMatchObject({ code: 2, stderr: expect.stringContaining("nothing was written") });
  expect([repo.read("answer"), repo.has("requirements.txt"), sleep.count()]).toEqual([mine, false, 0]);
  expect((await repo.bl("status", "--json")).json.applied).toBeUndefined();

  repo.write({ "step.sh": "true # changed\n" });
  const { code, stdout } = await repo.bl("apply");
  expect([code, repo.read("answer")], stdout).toEqual([0, lines("good", "mine")]);
  expect(stdout).toMatch(
    /^merged +answer\n.*passes on your files.*a copy of it is kept.*requirements.txt have changed/s,
  );
  expect((await repo.bl("apply")).stdout).toBe("Your files hold the result already.\n");
  expect((await repo.bl("runs")).stdout).toContain("DONE, applied");

  repo.write({ answer: mine, "step.sh": "false\n" });
  expect((await repo.bl("apply", "--no-check")).stdout).toContain("No gate has judged the merged files");
  expect(repo.read("answer")).toBe(lines("good", "mine"));
});

test("an edit that is saved while the gate runs is kept", async () => {
  const repo = project({
    answer: lines("bad", "old"),
    "check.sh": "grep -qx good answer && sh step.sh\n",
    "step.sh": "",
  });
  await repo.until("sh check.sh", `echo '${lines("good", "old").trim()}' > answer`, "--no-control");
  const sleep = nap();
  repo.write({ "step.sh": `timeout 2 ${sleep.command}; true\n` });
  const applying = repo.start(["apply", "--json"]);
  await eventually(sleep.count);
  repo.write({ answer: lines("bad", "newest") });
  expect(await applying.done).toMatchObject({ code: 1, json: { conflicts: ["answer"] } });
  expect(repo.read("answer")).toBe(lines("bad", "newest"));
});

test("a fixed test that fails on the merge is not set aside, though the record has no room for its name", async () => {
  const repo = project({
    "src/limit.js": "exports.limit = 0;\n",
    "src/spare.js": "exports.spare = 0;\n",
    "test/limit.test.js": `const assert = require("node:assert"), test = require("node:test");
      const room = require("../src/limit").limit + require("../src/spare").spare;
      for (let n = 1; n <= 52; n++) test("fits " + n, () => assert.ok(n <= room));\n`,
  });
  await doTask(repo, "echo 'exports.limit = 52;' > src/limit.js", "Make room", ...CHECK, "--max-iterations=1");
  expect(await repo.bl("approve")).toMatchObject({ code: 0 });
  repo.write({ "src/spare.js": "exports.spare = -1;\n" });
  expect(await repo.bl("apply")).toMatchObject({ code: 1, said: expect.stringContaining("fits 52") });
});

test("for a task, a test that the user has broken is set aside, but never one of the task's own", async () => {
  const repo = project({ ...CART, "src/unit.js": "exports.unit = 1;\n" });
  const worker = `${ADDS_PRODUCT}; ${writesCode("product", 'a * b * require("./unit").unit')}`;
  await doTask(repo, worker, "Add a product", ...CHECK);
  await repo.bl("approve");
  repo.write({ "src/sum.js": "exports.sum = () => 0;\n", "src/unit.js": "exports.unit = 2;\n" });
  const refused = await repo.bl("apply");
  expect([refused.code, repo.has("src/product.js")], refused.said).toEqual([1, false]);
  expect(refused.stderr).not.toContain("your own edits");

  repo.git("checkout", "--quiet", "src/unit.js");
  expect(await repo.bl("apply")).toMatchObject({ code: 0, stdout: expect.stringMatching(/set aside: .*sum/) });
});
