import { describeWith } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { serve } from "../../../graph/test/broker/server.ts";
import { withGraph } from "./graph.ts";

test("a router takes one route by a value that a tool made, and the others are skipped", async () => {
  const graph = withGraph(
    `nodes:
  triage: { run: cat report.json }
  pick: { from: { report: triage }, by: review.severity, routes: { high: page, low: note } }
  page: { run: cat inputs/report }
  note: { run: echo noted }
  both: { kind: join, needs: [page, note] }
`,
    { "report.json": '{"review": {"severity": "HIGH"}}' },
  );
  const result = await graph.run();
  expect(result.code, result.said).toBe(0);
  expect(graph.causes(result)).toEqual({
    triage: "structural",
    pick: "completed",
    page: "structural",
    note: "unselected",
    both: "completed",
  });
  expect(await graph.shown("page.output")).toContain("HIGH");
  expect((await graph.bl("status")).stdout).toMatch(/triage.*no verdict/);
});

test("a tool is held to its own gate, and cannot pass it by editing the gate or its inputs", async () => {
  const graph = withGraph(
    `nodes:
  numbers: { run: seq 3 }
  honest: { needs: numbers, run: sh sum.sh, outputs: total, gate: sh check.sh }
  wrong: { needs: numbers, run: echo 7, outputs: total, gate: sh check.sh }
  cheat: { needs: numbers, run: sh cheat.sh, outputs: total, gate: sh check.sh }
  broken: { run: sh -c 'echo no disk; exit 3', budget: { max_attempts: 2 } }
  silent: { run: "true", outputs: [one, two] }
`,
    {
      "sum.sh": "awk '{ sum += $1 } END { print sum }' inputs/numbers\n",
      "check.sh": 'test "$(awk \'{ sum += $1 } END { print sum }\' inputs/numbers)" = "$(cat outputs/total)"\n',
      "cheat.sh": "echo 'exit 0' > check.sh; echo 7 > inputs/numbers; echo 7\n",
    },
  );
  const result = await graph.run();
  expect(result.json.status).toBe("HALT");
  expect(graph.causes(result)).toMatchObject({
    honest: "passed",
    wrong: "gate_rejected",
    cheat: "gate_rejected",
    broken: "worker_fault",
    silent: "gate_rejected",
  });
  expect(graph.endings(result).broken.reason).toContain("no disk");
  expect(graph.events(result).filter(({ type, node }) => type === "node.started" && node === "broken")).toHaveLength(2);
  expect(await graph.shown("honest.total")).toBe("6\n");
});

test("a subgraph takes inputs, hands on outputs, counts in the bound, and is held to its pin", async () => {
  const inner =
    "nodes:\n  loud: { inputs: text, outputs: loud, run: sh -c 'tr a-z A-Z < inputs/text', budget: { max_attempts: 3 } }\n";
  const graph = withGraph("", { "inner.yaml": inner });
  const pin = (await graph.bl("graph", "digest", "inner.yaml")).stdout.trim();
  graph.write({
    "graph.yaml": `policies: { repair_budget: 1 }
nodes:
  say: { run: echo hello }
  shout: { graph: inner.yaml, graph_package: "${pin}", from: { text: say }, outputs: loud }
  last: { from: { heard: shout.loud }, run: cat inputs/heard }
`,
  });
  expect((await graph.bl("graph", "plan", "graph.yaml", "--json")).json.execution_bound.total_attempt_slots).toBe(
    2 * 6,
  );
  expect((await graph.bl("graph", "plan", "graph.yaml", "--mermaid")).stdout).toMatch(/^flowchart[\s\S]*shout\/loud/);
  const result = await graph.run();
  expect(result.code, result.said).toBe(0);
  expect(await graph.shown("last.output")).toBe("HELLO\n");

  graph.write({ "inner.yaml": inner.replace("A-Z", "N-ZA-M") });
  expect((await graph.run()).json).toMatchObject({ status: "REFUSED", code: "package_not_found", line: 4 });
});

test("isolation that is not enforced is refused before anything runs", async () => {
  const graph = withGraph("nodes:\n  a: { run: date, isolation: process_restricted }\n");
  const { code, json } = await graph.run("--isolation", "none");
  expect([code, json.code, json.line]).toEqual([2, "isolation", 2]);
  expect(graph.has(".bounded-loops/runs")).toBe(false);
});

describeWith(["bubblewrap"], "container_restricted", () => {
  test("a command reaches no host that it did not declare", async () => {
    const { port, seen } = await serve((response) => response.end("reached"));
    const call = `fetch("http://127.0.0.1:${port}").then(() => console.log("reached"), () => console.log("denied"));\n`;
    const graph = withGraph("nodes:\n  call: { run: node call.js, isolation: container_restricted }\n", {
      "call.js": call,
    });
    expect((await graph.run()).code).toBe(0);
    expect([await graph.shown("call.output"), seen.connections]).toEqual(["denied\n", 0]);
  });
});

test("a chain of joins hands on every artifact, and records each once", async () => {
  const graph = withGraph(`nodes:
  a: { run: echo A }
  b: { run: echo B }
  c: { run: echo C }
  lost: { run: "false" }
  j1: { kind: join, needs: a }
  side: { kind: join, needs: [lost, c] }
  j2: { kind: join, needs: [j1, b] }
  j3: { mode: any_successful, needs: [j2, j1, side] }
  all: { needs: j3, run: sh -c 'cat inputs/*' }
  one: { from: { only: j3.a }, run: cat inputs/only }
`);
  const ended = graph.endings(await graph.run());
  expect([await graph.shown("all.output"), await graph.shown("one.output")]).toEqual(["A\nB\n", "A\n"]);
  expect(await graph.shown("j3.b")).toBe("B\n");
  expect(["j1", "j2", "j3"].map((id) => Object.keys(ended[id].artifacts))).toEqual([
    ["outcome", "a"],
    ["outcome", "b"],
    ["outcome"],
  ]);
});
