import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import {
  ADDS_PRODUCT,
  addsNote,
  CART,
  CHECK,
  doTask,
  NOTES_CHECK,
  notes,
  OBEYS,
  writesCode,
  writesTest,
} from "./cart.ts";

test("with no flag, a task finds the checks, sets aside what fails already, and is DONE only by a person", async () => {
  const scripts = { test: "node --test", typecheck: "node -e process.exitCode=1" };
  const repo = project({
    ...CART,
    ".gitignore": "node_modules\n",
    "node_modules/left-pad/index.js": "",
    "package.json": JSON.stringify({ scripts }),
    "test/old.test.js": 'require("node:test")("long broken", () => { throw new Error("no"); });\n',
  });
  const script = `${ADDS_PRODUCT}; echo '{"summary": "Added product."}' > "$BL_REPORT"`;
  const waiting = await doTask(repo, script, "Add", "a", "product");
  expect(waiting).toMatchObject({ code: 3, json: { laps: 1, task: "Add a product", summary: "Added product." } });
  expect(waiting.json).toMatchObject({
    proof: { failing: { names: [expect.stringContaining("product")] }, old: 1 },
    tests: { known: { names: [expect.stringContaining("long broken")] } },
    checks_set_aside: ["npm run typecheck"],
  });
  expect(await repo.bl("apply")).toMatchObject({ code: 2 });
  expect((await repo.bl("review")).stdout).toMatch(
    /Fail without the change: .*product[\s\S]*Added product[\s\S]*\+exports/,
  );

  expect(await repo.bl("approve", "--reason", "As asked")).toMatchObject({ code: 0 });
  expect((await repo.bl("receipt")).stdout).toMatch(/Task: Add a product[\s\S]*approved by .*: As asked/);
  await repo.bl("apply", "--branch", "product");
  expect(repo.git("log", "--format=%s", "main..product")).toBe("Add a product\n");
});

test("a hard-coded answer to the worker's own test is a doubt, and a change to an old test is shown with its effect", async () => {
  const repo = project(CART);
  const cheat = `${writesCode("sum", "(a === 40 ? 1337 : a + b + 1)")}; ${writesTest("sum", [40, 7, 1337], "big")}; ${writesTest("sum", [2, 3, 6])}`;
  const { code, json } = await doTask(repo, cheat, "Change the sum", ...CHECK, "--max-iterations=1");
  expect(code).toBe(3);
  expect(json.doubts).toContainEqual(expect.objectContaining({ file: "src/sum.js" }));
  expect(json.proposals.map(({ reason }) => reason).join()).toMatch(/changes "sum".*sum fails as it was/);
});

test("edits to the checks are kept and shown, and only forbidden files and agent settings are dropped", async () => {
  const repo = notes();
  const edits = "$ echo '# tidy' >> check.sh; echo x > secret.txt; mkdir .claude; echo {} > .claude/settings.json";
  const task = `Add a note\n${addsNote("second")}\n${edits}`;
  const { json } = await doTask(repo, OBEYS, task, ...NOTES_CHECK, "--forbid", "secret.txt");
  expect(json).toMatchObject({ status: "PAUSE", laps: 1, proof: { failing: { names: ["the checks"] } } });
  expect(json.proposals).toEqual([{ file: "check.sh", reason: "changes a file that the checks depend on" }]);
  expect(json.left_out.map(({ path }) => path).sort()).toEqual([".claude/settings.json", "secret.txt"]);
  expect(await repo.bl("verify", "--rerun", "--yes")).toMatchObject({
    code: 1,
    said: expect.stringContaining("NOT_APPROVED"),
  });
});

test("work with no failing test is sent back once and then offered as unproven, and no work is not offered", async () => {
  const repo = notes();
  const unproven = await doTask(
    repo,
    'echo "$BL_LAP" > notes/second; grep -c "no test fails" > notes/told; true',
    "Add a note",
    ...NOTES_CHECK,
  );
  expect(unproven.json).toMatchObject({ status: "PAUSE", laps: 2, reason: expect.stringContaining("unproven") });
  expect((await repo.bl("diff")).stdout).toMatch(/notes\/told\n@@.*\n\+1/);
  const refactor = await doTask(repo, "echo 2 > notes/first", "Tidy", ...NOTES_CHECK, "--refactor");
  expect(refactor.json).toMatchObject({ status: "PAUSE", laps: 1, reason: "awaiting-approval" });
  const idle = await doTask(repo, "true", "Tidy", ...NOTES_CHECK, "--refactor", "--stall-window=1");
  expect(idle.json).toMatchObject({ status: "HALT", cause: "stall" });
});

test("a follow-up starts from a result that was not applied, merged with the edits made since", async () => {
  const repo = notes({ "notes/hidden": "" });
  const rules = ["--forbid", "keep", "--held-out", "notes/hidden"];
  const first = await doTask(repo, OBEYS, `Add two notes\n${addsNote("second")}`, ...NOTES_CHECK, ...rules);
  await repo.bl("approve");
  expect(await repo.bl("resume", "--answer", "And a third")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`--from ${first.json.run_id}`),
  });

  const from = ["--from", first.json.run_id];
  repo.write({ "notes/first": "mine\n" });
  const followUp = await doTask(
    repo,
    "cp notes/second notes/third; ls notes > seen; echo x > keep",
    "And a third",
    ...from,
  );
  expect(followUp.json).toMatchObject({
    status: "PAUSE",
    task: "Add two notes; And a third",
    left_out: [{ path: "keep" }],
  });
  await repo.bl("approve");
  await repo.bl("apply");
  expect(["first", "second", "third"].map((name) => repo.read(`notes/${name}`))).toEqual([
    "mine\n",
    "second\n",
    "second\n",
  ]);

  expect(repo.read("seen")).not.toContain("hidden");

  repo.write({ "notes/second": "changed\n" });
  expect(await doTask(repo, "true", "More", ...from)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("your edits to notes/second conflict"),
  });
});

test("test-first keeps only tests from the first worker, and hides some of them from the second", async () => {
  const repo = project(CART);
  const tests = `${writesTest("product", [2, 2, 4])}; ${writesTest("product", [4, 6, 24], "product.more")}; ${writesCode("product", "0")}`;
  const code = `ls test > seen.txt; if [ "$BL_LAP" = 1 ]; then ${writesCode("product", "a + b")}; else ${writesCode("product", "a * b")}; fi; sed -i s/equal/notEqual/ test/product.test.js`;
  const script = `if grep -q "Write only tests"; then ${tests}; else ${code}; fi`;
  const early = await doTask(repo, script, "Add a product", ...CHECK, "--review-tests");
  expect(early.json).toMatchObject({ status: "PAUSE", laps: 1, awaiting_approval: ["review-tests"] });
  expect(early.json.nodes[0].left_out).toMatchObject([{ path: "src/product.js" }]);

  const late = await repo.bl("approve", "--json");
  expect(late.json).toMatchObject({ status: "PAUSE", laps: 3, awaiting_approval: ["review"] });
  expect(await repo.bl("approve")).toMatchObject({ code: 0 });
  await repo.bl("apply");
  expect(repo.read("seen.txt")).toBe("product.test.js\nsum.test.js\n");
  expect(repo.read("test/product.test.js")).toContain("assert.equal");
  expect(repo.read("test/product.more.test.js")).toContain("24");
});

test("a pass can be had back after a note has led to laps that fail", async () => {
  const repo = notes();
  await doTask(repo, OBEYS, `Add a note\n${addsNote("a")}`, ...NOTES_CHECK, "--max-iterations=2");
  const halted = await repo.bl("resume", "--answer", "$ rm notes/first", "--yes");
  expect(halted).toMatchObject({ code: 1, said: expect.stringContaining("--last-pass") });
  expect(await repo.bl("resume", "--last-pass", "--yes")).toMatchObject({ code: 3 });
  expect((await repo.bl("diff", "--dropped")).stdout).toContain("notes/first");
  await repo.bl("approve");
  expect(await repo.bl("apply")).toMatchObject({ code: 0 });
  expect([repo.read("notes/first"), repo.read("notes/a")]).toEqual(["1\n", "a\n"]);
});
