import { readFileSync } from "node:fs";
import path from "node:path";
import { BL, describeWith, project, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { statesOf } from "./outside.ts";

const manifestOf = (name) => readFileSync(path.join(BL, "../../../../graphs", name, "graph.yaml"), "utf8");
/** A shipped manifest in which one node's worker does nothing. */
const idling = (name, id) => manifestOf(name).replace(`  ${id}:\n`, `$&    agent_cmd: "true"\n`);
const effectsIn = (events) => events.flatMap(({ type, node }) => (type === "effect.intended" ? node : []));

async function runsToItsEnd(name, role, checks, env = {}) {
  const loops = Object.values(parse(manifestOf(name)).nodes).filter(({ loop }) => loop);
  expect(loops.map(({ loop_package }) => loop_package.slice(0, 7))).toEqual(Array(checks + 1).fill("sha256:"));
  const repo = project({}, { env });
  const paused = await repo.bl("graph", "run", name, "--execute", "--json");
  expect([paused.code, paused.json.questions?.[0]?.role], paused.said).toEqual([3, role]);
  const passed = Array(checks).fill("SUCCEEDED");
  expect(Object.values(statesOf(paused))).toEqual([...passed, "SKIPPED", "SUCCEEDED", "AWAITING_APPROVAL", "PENDING"]);

  const done = await repo.bl("graph", "approve", "--node", "sign-off", "--json");
  expect([done.code, done.json.run_state, done.json.laps, done.json.demonstration]).toEqual([
    0,
    "SUCCEEDED",
    checks,
    true,
  ]);
  expect(effectsIn(repo.events(done))).toEqual([done.json.nodes.at(-1).node_id]);
}

describeWith(["bubblewrap"], "the shipped graphs", () => {
  test.each([
    ["customer-data-request", "privacy-officer"],
    ["engineering-release-gate", "release-manager"],
    ["marketing-campaign-release", "content-editor"],
    ["retail-listing-release", "merchandising-lead"],
    ["solo-builder-ship", "maintainer"],
  ])("%s runs to its approval, and on to its end", (name, role) => runsToItsEnd(name, role, 3));

  test("a failed check runs its fallback, and reaches neither the approval nor the publish", async () => {
    const repo = project({ "graph.yaml": idling("engineering-release-gate", "cors") });
    const halted = await repo.bl("graph", "run", ".", "--execute", "--json", "--max-iterations", "1");
    expect([halted.code, halted.json.reason], halted.said).toEqual([1, expect.stringMatching(/^cors failed/)]);
    expect(statesOf(halted)).toMatchObject({ leaks: "SUCCEEDED", "sign-off": "SKIPPED", release: "SKIPPED" });
    expect((await repo.bl("graph", "approve", "--node", "sign-off")).code).toBe(2);
    expect((await repo.bl("graph", "resume")).code).toBe(1);
    expect(effectsIn(repo.events(halted))).toEqual([]);
  });

  test("parallel-fixes merges three workers' edits, and only an approved result is applied", async () => {
    const scripts = Object.fromEntries(["build", "lint", "test"].map((name) => [name, `grep -q ok src/${name}`]));
    const broken = { "src/build": "no\n", "src/lint": "no\n", "src/test": "no\n" };
    const repo = project({ "package.json": JSON.stringify({ scripts }), ...broken });
    const worker = repo.worker("echo ok > src/$(grep -oE 'npm (run )?(build|lint|test)' | head -1 | sed 's/.* //')");
    const paused = await repo.bl("graph", "run", "parallel-fixes", "--execute", "--json", ...worker);
    expect([paused.code, paused.json.laps], paused.said).toEqual([3, 3]);
    expect(paused.json.nodes.find(({ node_id }) => node_id === "merged").reason).toContain("passed 3 gates");
    expect((await repo.bl("diff")).stdout.match(/^\+ok$/gm)).toHaveLength(3);
    expect((await repo.bl("apply")).code).not.toBe(0);
    expect(repo.git("status", "--porcelain")).toBe("");

    expect((await repo.bl("approve")).code).toBe(0);
    expect((await repo.bl("verify", "--expect-head", paused.json.ledger_head)).code).toBe(1);
    expect((await repo.bl("verify")).code).toBe(0);
    expect((await repo.bl("apply")).code).toBe(0);
    expect(Object.keys(broken).map(repo.read)).toEqual(["ok\n", "ok\n", "ok\n"]);
  });
});

describeWith(["bubblewrap", "pytest"], "the shipped graphs that need pytest", () => {
  test.each([
    ["finance-payment-assurance", "finance-controller", 4],
    ["operations-incident-gate", "sre-lead", 3],
  ])("%s runs to its approval, and on to its end", (name, role, checks) =>
    runsToItsEnd(name, role, checks, { PATH: toolPath("pytest") }),
  );
});

test("a saved graph is listed first, and hides a shipped one of its name", async () => {
  const repo = project({});
  repo.write({
    ".bounded-loops/graphs/broken.yml": "nodes: 3\n",
    ".bounded-loops/graphs/solo-builder-ship/graph.yaml": "description: Mine.\nnodes: { ask: { kind: approval } }\n",
  });
  const { json } = await repo.bl("graph", "list", "--json");
  expect(json.slice(0, 3)).toMatchObject([
    { name: "broken", origin: "saved", digest: null, error: expect.stringContaining("broken.yml:1 nodes") },
    { name: "solo-builder-ship", origin: "saved", description: "Mine.", node_ids: ["ask"], error: null },
    { name: "customer-data-request", origin: "shipped", digest: expect.stringMatching(/^sha256:/) },
  ]);
  expect(json.filter(({ name, error }) => error || name === "solo-builder-ship")).toHaveLength(2);
  expect((await repo.bl("graph", "lint", "solo-builder-ship", "--json")).json.node_ids).toEqual(["ask"]);
  expect((await repo.bl("graph", "run", "paralel-fixes")).said).toContain("Did you mean parallel-fixes?");
});
