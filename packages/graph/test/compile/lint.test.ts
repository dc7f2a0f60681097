import { createHash } from "node:crypto";
import { Refusal } from "@bounded-loops/core";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { lintGraph } from "../../src/compile/describe.ts";
import { problemIn } from "../../src/manifest/problem.ts";
import { readManifest } from "../../src/manifest/read.ts";

const catalog = {
  byDigest: () => undefined,
  byName(name) {
    throw new Refusal(`there is no loop ${name}`);
  },
};

function lint(text, { files = {}, env = {} } = {}) {
  const dir = temporaryFolder();
  writeFiles(dir, { "graph.yaml": text, ...files });
  return lintGraph({ project: { dir, root: dir }, cwd: dir, env }, readManifest(dir, env), { catalog });
}

function problemOf(text, options?) {
  try {
    lint(text, options);
  } catch (error) {
    return problemIn(error) ?? error;
  }
}

/** Each node is on a line of its own, from line 2 on. */
const nodes = (...lines) => `nodes:\n${lines.map((line) => `  ${line}\n`).join("")}`;

test.each([
  ["cycle", 3, /a needs b needs a/, nodes("a: { run: x, needs: b }", "b: { run: x, needs: a }")],
  ["cycle", 2, /a/, nodes("a: { run: x, needs: a }")],
  ["unknown_key", 2, /needs/, nodes("a: { run: x, neds: b }")],
  ["unknown_key", 2, /not a key of the kind tool/, nodes("a: { run: x, task: mend }")],
  ["unknown_node", 3, /build/, nodes("build: { run: x }", "b: { run: x, needs: biuld }")],
  ["duplicate", 3, /own id/, nodes("- { id: a, run: x }", "- { id: a, run: y }")],
  ["invalid_value", 2, /until, do, improve, loop or run/, nodes("a: { description: nothing }")],
  ["invalid_value", 2, /sh -c/, nodes("a: { run: make && make test }")],
  ["invalid_value", 2, /must name a program/, nodes('a: { until: "" }')],
  ["invalid_value", 2, /a gate and a task/, nodes("a: { do: Add it, until: x }")],
  ["unknown_key", 2, /goes with do/, nodes("a: { until: x, check: y }")],
  ["unknown_key", 2, /goes with until/, nodes("a: { do: Add it, task: Add it }")],
  ["invalid_value", 2, /Keep one/, nodes("a: { do: Add it, refactor: true, tests_only: true }")],
  ["unknown_node", 3, /tests_only: true/, nodes("a: { do: Add it }", "b: { do: Add it, needs: a, implements: a }")],
  ["invalid_value", 3, /no task to review/, nodes("a: { until: x }", "b: { kind: review, needs: a }")],
  ["invalid_value", 2, /has no gate/, nodes("a: { until: [] }")],
  ["invalid_value", 2, /sh -c/, nodes("a: { run: x, gate: [y, make && make test] }")],
  ["invalid_value", 2, /needs: \[A, B\]/, nodes("a: { kind: join }")],
  ["invalid_value", 3, /when: failed/, nodes("a: { run: x }", "b: { run: x, needs: a, on_failure: continue }")],
  ["port_mismatch", 3, /report/, nodes("a: { run: x, outputs: report }", "b: { run: x, from: { in: a.reprot } }")],
  ["port_mismatch", 3, /a\.PORT/, nodes("a: { run: x, outputs: [one, two] }", "b: { run: x, from: { in: a } }")],
  [
    "port_mismatch",
    3,
    /one type/,
    nodes("a: { run: x, outputs: { o: csv } }", "b: { run: x, inputs: { i: json }, from: { i: a.o } }"),
  ],
  ["secret", 2, /key_env/, nodes("a: { https: { url: 'https://example.com', headers: { Authorization: x } } }")],
  ["invalid_value", 2, /number/, nodes("a: { run: x, budget: { max_tokens: 500k } }")],
  ["secret", 3, /variable/, `${nodes("a: { run: x }")}presentation: { db_password: x }`],
  ["absolute_path", 2, /manifest's folder/, nodes("a: { loop: /srv/loops/mine }")],
  ["absolute_path", 2, /manifest's folder/, nodes("a: { run: ~/bin/report }")],
  ["unsafe_effect", 2, /max_attempts to 1/, nodes("a: { kind: publish, run: x, budget: { max_attempts: 2 } }")],
  ["unsafe_effect", 2, /publish node/, nodes("a: { until: x, effects: financial }")],
  ["unsafe_effect", 2, /container_restricted/, nodes("a: { kind: publish, run: x, isolation: workspace_only }")],
  ["unreachable", 3, /repair_budget/, nodes("a: { run: x }", "b: { run: x, needs: a, on_failure: { target: a } }")],
  ["unreachable", 3, /does not come before/, nodes("a: { run: x }", "b: { run: x, on_failure: { target: a } }")],
  [
    "unreachable",
    3,
    /continue_declared/,
    `${nodes("a: { run: x }", "b: { run: x, needs: { node: a, when: failed } }")}policies: { fail_mode: fail_closed }`,
  ],
  ["connection", 2, /names no slot/, nodes("a: { run: x, connection_slot: writer }")],
  ["cycle", 2, /holds itself/, nodes("a: { graph: graph.yaml }")],
])("%s on line %i, with a mend like %s", (code, line, mend, text) => {
  expect(problemOf(text)).toMatchObject({ code, line, message: expect.stringMatching(mend) });
});

test("a secret's value is refused without being repeated", () => {
  const env = { DEPLOY_TOKEN: "correct-horse-battery" };
  const { code, message } = problemOf(nodes("a: { run: deploy correct-horse-battery, bogus: 1 }"), { env });
  expect([code, message.includes("horse")]).toEqual(["secret", false]);
});

test("a key that is written twice, and a manifest past a limit, are refused", () => {
  expect(problemOf(nodes("a: { run: x }", "a: { run: y }")).code).toBe("unreadable");
  expect(problemOf(`${nodes("a: { run: x }")}#${" ".repeat(5e6)}`).code).toBe("unreadable");
  expect(problemOf(`${nodes("a: { run: x }")}presentation: ${"{ a: ".repeat(50)}1${" }".repeat(50)}`).message).toMatch(
    /nested/,
  );
});

test("names that look like secrets or booleans are only names", () => {
  const text = nodes(
    "secret-scan: { run: x }",
    "y: { routes: { no: off }, from: { v: secret-scan } }",
    "off: { run: x }",
  );
  expect(lint(text).node_ids).toEqual(["secret-scan", "y", "off"]);
});

test("a loop that is not on this machine is a warning, since it may be on another", () => {
  expect(lint(nodes("a: { loop: elsewhere }")).warnings).toEqual([
    expect.stringContaining("there is no loop elsewhere"),
  ]);
});

test("a subgraph's nodes are the parent's, under its id", () => {
  const files = { "inner.yaml": nodes("x: { run: x }", "y: { run: y, needs: x }") };
  expect(lint(nodes("a: { graph: inner.yaml }"), { files }).node_ids).toEqual(["a/x", "a/y", "a"]);
});

describe("the digest", () => {
  const full = `api_version: bounded-loops.dev/graph/v1
graph_id: cafe
version: 1.0.0
nodes:
  - id: ok
    kind: approval
    required_role: rédacteur
    inputs: {}
    outputs: {}
    budget: { max_attempts: 1, max_wallclock_s: 60 }
    effects: [workspace_write, read_only]
    isolation: workspace_only
edges: []
connection_slots: []
policies: { data_class: internal, fail_mode: fail_closed, repair_budget: 0 }
`;

  test("is the hash of the manifest's canonical JSON", () => {
    const canonical = [
      '{"api_version":"bounded-loops.dev/graph/v1","connection_slots":[],"edges":[],"graph_id":"cafe","nodes":[{"budget":',
      '{"max_attempts":1,"max_cost_microunits":null,"max_tokens":null,"max_wallclock_s":60},"connection_slot":null,',
      '"details":{"required_role":"rédacteur"},"effects":["read_only","workspace_write"],"id":"ok","inputs":{},',
      '"isolation":"workspace_only","kind":"approval","on_failure":null,"outputs":{}}],"policies":{"data_class":"internal",',
      '"fail_mode":"fail_closed","required_audit_profile":null},"presentation":{},"version":"1.0.0"}',
    ].join("");
    expect(lint(full).digest).toBe(`sha256:${createHash("sha256").update(canonical).digest("hex")}`);
  });

  test("follows what is said, and not how it is laid out", () => {
    expect(lint(`\ufeff# A note\n${full}`.replaceAll("\n", "\r\n")).digest).toBe(lint(full).digest);
    expect(lint(full.replace("60", "61")).digest).not.toBe(lint(full).digest);
  });
});
