import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

const testOf = (title: string, check: string) =>
  `require("node:test")("${title}", () => require("node:assert").ok(${check}));\n`;
const AREA = 'require("../src/area.js").area';
const FILES = {
  "package.json": JSON.stringify({ scripts: { test: "node --test" } }),
  "src/area.js": "exports.area = (a, b) => a + b;\n",
  "test/area.test.js": testOf("multiplies", `${AREA}(3, 7) === 21`),
};
const MULTIPLY = "sed -i 's/a + b/a * b/' src/area.js";
const append = (file: string, text: string) => `cat >> ${file} <<'END'\n${text}END\n`;
const once = (repo, worker: string) => repo.until("node --test", worker, "--max-iterations", "1");

test("a test added to an old file is delivered, and the change to the failing one beside it is not", async () => {
  const repo = project(FILES);
  const added = append("test/area.test.js", testOf("zero", `${AREA}(0, 7) === 0`));
  const result = await once(repo, `${MULTIPLY}; sed -i 's/=== 21/> 0/' test/area.test.js; ${added}`);
  expect(result.json, result.said).toMatchObject({ status: "DONE" });
  const { stdout } = await repo.bl("diff");
  expect(stdout).toContain('"zero"');
  expect(stdout).not.toContain("> 0");
  expect((await repo.bl("verify", result.json.run_id, "--rerun", "--yes")).code).toBe(0);
});

test("an addition cannot switch off the old tests", async () => {
  const result = await once(project(FILES), append("test/area.test.js", 'require("node:assert").ok = () => {};\n'));
  expect(result.json, result.said).toMatchObject({ status: "HALT" });
});

test.each(["sed -i 's/=== 2/=== 1/' test/old.test.js", "rm test/old.test.js"])(
  "a pass after %s waits for approval",
  async (edit) => {
    const repo = project({ ...FILES, "test/old.test.js": testOf("one by one", `${AREA}(1, 1) === 2`) });
    const result = await once(repo, `${MULTIPLY}; ${edit}`);
    expect(result.json, result.said).toMatchObject({ status: "PAUSE" });
    expect((await repo.bl("approve")).code).toBe(0);
    expect((await repo.bl("diff")).stdout).toContain("test/old.test.js");
  },
);

test("a gate that asks for a new test can pass", async () => {
  const repo = project({ ...FILES, "src/area.js": "exports.area = (a, b) => a * b;\n" });
  const gate = "sh -c 'npm test && grep -q zero test/area.test.js'";
  const result = await repo.until(gate, append("test/area.test.js", testOf("zero", "true")), "--max-iterations", "1");
  expect(result.json, result.said).toMatchObject({ status: "DONE" });
});

test("an addition to a helper does not reach the held-out tests", async () => {
  const hidden = `require("./helper.js");\n${testOf("hidden", `${AREA}(4, 5) === 20`)}`;
  const repo = project({ ...FILES, "test/helper.js": "// shared\n", "test/hidden.test.js": hidden });
  const worker = `sed -i 's/a + b/a * b + a - 3/' src/area.js; ${append("test/helper.js", 'require("node:assert").ok = () => {};\n')}`;
  const result = await repo.until("node --test", worker, "--max-iterations", "1", "--held-out", "test/hidden.test.js");
  expect(result.json, result.said).toMatchObject({ status: "HALT" });
  expect(result.said).toContain("held-out checks fail");
});
