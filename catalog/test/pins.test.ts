import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../../packages/test-support/src/index.ts";
import { LOOPS_DIR } from "./needs.ts";

const SCRIPT = fileURLToPath(new URL("../../scripts/catalog.mjs", import.meta.url));
const generate = (...args: string[]) => spawnSync(process.execPath, [SCRIPT, ...args], { encoding: "utf8" });

function smallCatalog() {
  const root = path.join(temporaryFolder(), "catalog");
  const loop = path.join(root, "loops/cors-not-wildcard");
  cpSync(path.join(LOOPS_DIR, "cors-not-wildcard"), loop, { recursive: true });
  return { root, loop };
}

test("the committed index, README and graphs match the loops", () => {
  expect(generate("--check")).toMatchObject({ stderr: "", status: 0 });
});

test("a changed mode is drift, and the loop is named", () => {
  const { root, loop } = smallCatalog();
  generate(root);
  expect(generate("--check", root).status).toBe(0);
  chmodSync(path.join(loop, "wreck.sh"), 0o644);
  expect(generate("--check", root)).toMatchObject({ status: 1, stderr: expect.stringContaining("cors-not-wildcard") });
});

test("the main README's count follows the loops", () => {
  const { root } = smallCatalog();
  const line = (count) => `**${count} [ready-made loops](catalog/README.md)** in 5 roles\n`;
  writeFiles(path.dirname(root), { "README.md": line(12) });
  generate(root);
  expect(readFileSync(path.join(root, "../README.md"), "utf8")).toBe(line(1));
});

test("a graph follows the loop that it pins, and keeps its comments", () => {
  const { root, loop } = smallCatalog();
  const file = path.join(root, "../graphs/one/graph.yaml");
  const own = "  # Not in the catalog.\n  own:\n    loop: ./own\n";
  writeFiles(path.dirname(file), { "graph.yaml": `nodes:\n  cors:\n    loop: cors-not-wildcard\n${own}` });
  generate(root);
  writeFiles(loop, { "PROMPT.md": "Another task.\n" });
  expect(generate("--check", root).stderr).toContain("graphs/one/graph.yaml, cors-not-wildcard: out of date");

  generate(root);
  const [{ digest }] = JSON.parse(readFileSync(path.join(root, "index.json"), "utf8"));
  expect(readFileSync(file, "utf8")).toBe(
    `nodes:\n  cors:\n    loop: cors-not-wildcard\n    loop_package: ${digest}\n${own}`,
  );
});

test("what a clone would lack is not pinned", () => {
  const { root, loop } = smallCatalog();
  execFileSync("git", ["init", "--quiet"], { cwd: root });
  writeFiles(loop, { "seed/.gitignore": "*.log\n", "seed/run.log": "" });
  mkdirSync(path.join(loop, "seed/empty"));
  const { status, stderr } = generate(root);
  expect(stderr).toMatch(/git ignores .*seed\/run\.log.*no empty folder.*seed\/empty/s);
  expect(status).toBe(1);
});
