// Known failures, doubts and released files, in a graph's nodes.
import { CALC, FIX, PRINTER, PRINTER_TEST, project, SPECIAL_CASE } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { statesOf } from "./outside.ts";

const RUN = ["graph", "run", "graph.json", "--execute", "--json", "--run-id=g"];
const withGraph = (files, nodes) => project({ ...files, "graph.json": JSON.stringify({ nodes }) });
const loop = (until, script, more = {}) => ({ until, agent_cmd: `sh -c "${script}"`, ...more });
const NOTES = loop("test -f NOTES.md", "echo note > NOTES.md");

test("a known failure that one node has is set aside there, also on the merged tree", async () => {
  const repo = withGraph({ ...CALC, ...PRINTER_TEST }, { fix: loop("node --test", FIX), notes: NOTES });
  const halted = await repo.bl(...RUN, "--max-iterations=1", "--known-failure=*plotter");
  expect(halted.stderr).toContain("*plotter (if it fails at lap 0)");
  expect(halted.json.next_commands).toContain(`bl resume g --node fix --known-failure '${PRINTER}'`);

  const done = await repo.bl("resume", "--known-failure", PRINTER, "--yes", "--json");
  expect(done.json, done.said).toMatchObject({ status: "DONE", laps: 2 });
  expect(done.json.nodes[0].tests.known.names).toEqual([PRINTER]);
  expect(repo.events(done).find(({ type }) => type === "node.merged").checks).toHaveLength(2);
});

test("a node in doubt shows why, takes a released edit, is sent back, and is approved", async () => {
  const files = { ...CALC, "check.sh": "node --test\n" };
  const repo = withGraph(files, { fix: loop("sh check.sh", `${SPECIAL_CASE}; echo '# tests' >> check.sh`) });
  const paused = await repo.bl(...RUN, "--max-iterations=1");
  expect(paused.json.nodes, paused.said).toMatchObject([
    { doubts: expect.any(Array), left_out: [{ path: "check.sh" }] },
  ]);
  expect(paused.stderr).toContain("fix: Doubts about the pass:");
  expect(paused.json.next_commands).toContain("bl resume g --node fix --allow /check.sh");

  const resume = (...flags) => repo.bl("resume", "--yes", "--json", ...flags);
  expect((await resume("--allow=/check.sh")).json.reason).toContain("Say which with --node");
  const released = await resume("--node=fix", "--allow=/check.sh");
  expect([released.code, released.json.laps, released.json.nodes[0].left_out]).toEqual([3, 1, undefined]);
  const again = await resume("--node=fix", "--answer=Look again.", "--max-iterations=2");
  expect([statesOf(again), again.json.laps]).toEqual([{ fix: "AWAITING_APPROVAL" }, 2]);

  expect((await repo.bl("approve", "--json")).json.status).toBe("DONE");
  expect((await repo.bl("receipt")).stdout).toContain("These were accepted by");
  expect((await repo.bl("diff")).stdout).toContain("+# tests");
  expect((await resume("--node=fix", "--allow=/other.sh")).json.reason).toContain("bl diff g --node fix --dropped");
});

test("a change to an old test that a person accepted holds on the merged tree", async () => {
  const files = {
    ...CALC,
    "test/area.test.js": CALC["test/area.test.js"].replace("area(2, 2), 4", "area(2, 2) + area(1, 0), 5"),
  };
  const change = "sed -i.old 's/ + area(1, 0), 5/, 4/' test/area.test.js; rm test/*.old";
  const repo = withGraph(files, {
    fix: loop("node --test", `${FIX}; ${change}`),
    notes: loop(["test -f NOTES.md", "node --test --test-name-pattern=square"], "echo note > NOTES.md"),
  });
  const paused = await repo.bl(...RUN, "--max-iterations=1");
  expect(statesOf(paused), paused.said).toMatchObject({ fix: "AWAITING_APPROVAL", notes: "SUCCEEDED" });
  expect(paused.stderr).toContain("fix: Changes to old tests:");
  const done = await repo.bl("approve", "--json");
  expect(done.json.status, done.said).toBe("DONE");
});
