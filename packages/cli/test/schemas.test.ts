import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { LoopFile } from "@bounded-loops/core/internal/prepare";
import { parseManifest } from "@bounded-loops/graph";
import { BL, project, temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";

const ROOT = path.join(BL, "../../../..");
const read = (file) => readFileSync(path.join(ROOT, file), "utf8");
const ajv = new Ajv({ allowUnionTypes: true, formats: { uri: (text) => URL.canParse(text) } });
for (const name of ["graph", "loop", "bounds"]) ajv.addSchema(JSON.parse(read(`schemas/${name}.schema.json`)), name);
const faultsOf = (name, text) => (ajv.validate(name, parse(text)) ? "" : ajv.errorsText());

test("the committed schemas are what the zod schemas give, and a stale one is named", () => {
  const check = (...args) =>
    spawnSync(process.execPath, [path.join(ROOT, "scripts/schemas.mjs"), "--check", ...args], { encoding: "utf8" });
  expect(check()).toMatchObject({ stderr: "", status: 0 });
  const copy = temporaryFolder();
  cpSync(path.join(ROOT, "schemas"), copy, { recursive: true });
  writeFiles(copy, { "loop.schema.json": "{}\n" });
  expect(check(copy)).toMatchObject({ stderr: expect.stringMatching(/^error: loop\.schema\.json .*\n$/), status: 1 });
});

test("bl schema prints the shipped copy", async () => {
  expect((await project({}).bl("schema", "graph")).stdout).toBe(read("schemas/graph.schema.json"));
});

const LOOP_COUNT = JSON.parse(read("catalog/index.json")).length;

test.each([
  ["graph", 8],
  ["loop", LOOP_COUNT],
  ["bounds", LOOP_COUNT],
])("every %s.yaml that we ship fits its schema", (name, least) => {
  const args = ["ls-files", "--", `*/${name}.yaml`, `*/${name}.production.yaml`, ":!*/test/*"];
  const files = execFileSync("git", args, { cwd: ROOT, encoding: "utf8" }).trim().split("\n");
  expect(files.length).toBeGreaterThanOrEqual(least);
  const filled = (file) => read(file).replaceAll("{{name}}", "mine");
  expect(files.flatMap((file) => (faultsOf(name, filled(file)) ? `${file}: ${ajv.errorsText()}` : []))).toEqual([]);
});

const LISTED = `api_version: bounded-loops.dev/graph/v1
graph_id: pay
version: 1.0.0
connection_slots: [{ id: model, requires: [text], data_class_max: internal }]
policies: { data_class: internal, fail_mode: fail_closed, required_audit_profile: null }
edges: [{ from_node: a, from_port: out, to_node: b, to_port: in, when: null }]
nodes:
  - { id: a, kind: tool, tool_ref: sum, inputs: {}, outputs: { out: text }, connection_slot: model, on_failure: null,
      budget: { max_attempts: 2, max_wallclock_s: 60, max_tokens: null }, effects: [read_only], isolation: workspace_only }
  - { id: b, kind: approval, required_role: owner, inputs: { in: text }, outputs: {} }`;
const LOOP = "name: a\ndescription: b\ngate: { kind: command, run: make }\n";

function isTaken(name, text) {
  if (name === "loop") return LoopFile.safeParse(parse(text)).success;
  try {
    return Boolean(parseManifest(text, { file: "graph.yaml", dir: ROOT }, {}));
  } catch {
    return false;
  }
}

test.each([
  ["graph", LISTED],
  ["graph", "nodes: { a: { until: make, outputs: log, effects: READ_ONLY }, b: { kind: Approval, needs: a } }"],
  ["graph", "nodes: { a: { until: [make, { kind: pytest }], runner: codex, inputs: [x, y], needs: } }"],
  ["graph", "nodes: { a: { needs: [b, { node: c, when: Failed }], routes: { high: b, low: [c] } } }"],
  ["loop", `${LOOP}role: data\nrung: l2\nforbid:\ncontract: { class: hybrid, outcome: c, source_of_truth: a.md }`],
])("an editor takes a %s in the forms that bl takes: %#", (name, text) => {
  expect([faultsOf(name, text), isTaken(name, text)]).toEqual(["", true]);
});

test.each([
  ["graph", "name: a", "required property 'nodes'"],
  ["graph", "nodes: {}", "fewer than 1"],
  ["graph", "nodes: { Big: { run: make } }", "property name"],
  ["graph", "nodes: { a: { run: make, neds: b } }", "additional properties"],
  ["graph", "nodes: { a: { id: a, run: make } }", "nodes/a/id"],
  ["graph", "nodes: [{ run: make }]", "required property 'id'"],
  ["graph", "nodes: { a: { run: make, needs: { node: b, when: sometimes } } }", "needs/when"],
  ["graph", "nodes: { a: { run: make, needs: 3 } }", "nodes/a/needs"],
  ["graph", "nodes: { a: { loop_package: latest } }", "loop_package must match"],
  ["graph", LISTED.replace("max_attempts: 2", "max_attempts: 101"), "must be <= 100"],
  ["graph", LISTED.replace("/v1", "/v2"), "api_version"],
  ["loop", "name: a\ndescription: b", "required property 'gate'"],
  ["loop", "name: a\ndescription: b\ngate: { run: make }", "required property 'kind'"],
  ["loop", `${LOOP}rung: L4`, "rung"],
  ["loop", `${LOOP}forbids: [a]`, "additional properties"],
])("an editor marks a %s that bl refuses: %#", (name, text, fault) => {
  expect([faultsOf(name, text), isTaken(name, text)]).toEqual([expect.stringContaining(fault), false]);
});

test("an editor marks a key of another kind, a gate's misspelt option, and bounds with no cap on laps", () => {
  expect(faultsOf("graph", "nodes: { a: { kind: approval, run: make } }")).toContain("property name");
  expect(faultsOf("loop", LOOP.replace("run:", "rnu:"))).toContain("gate must NOT have additional properties");
  expect(faultsOf("loop", LOOP.replace("command, run:", "of-a-plugin, rnu:"))).toBe("");
  expect(faultsOf("bounds", "max_wallclock_s: 60")).toContain("max_iterations");
});
