import { expect, test } from "vitest";
import { maybeSameModel } from "../../src/kinds/audit.ts";
import { bench, connection } from "./bench.ts";

const DRAFT = "  draft: { prompt: Write the notice, connection_slot: writer }";
const auditBy = (slot, more = "") => `  ${slot}: { kind: audit, needs: draft, connection_slot: ${slot}${more} }`;
const graph = (...lines) => ["nodes:", DRAFT, ...lines].join("\n");
const ONE = graph(auditBy("critic"), "  post: { kind: publish, needs: critic }");
const review = (covered, ...findings) =>
  JSON.stringify({ covered, findings: findings.map(([severity, cell]) => ({ severity, cell, summary: "No date" })) });
const planned = (plan) => [{ "plan.json": plan }, { files: { auditPlan: "plan.json" } }];

test.for([
  [{ kind: "claude-code" }, { kind: "claude-code", model: "claude-opus-4-1" }, true],
  [{ kind: "claude-code", model: "sonnet" }, { kind: "opencode", model: "anthropic/claude-sonnet-4-5" }, true],
  [{ kind: "codex", model: "gpt-5" }, { kind: "graph-chat", model: "GPT-5-2025-08-07" }, true],
  [{ kind: "shell", agent_cmd: "llm" }, { kind: "shell", agent_cmd: "llm" }, true],
  [{ kind: "codex", model: "gpt-5" }, { kind: "codex", model: "gpt-5-mini" }, false],
  [{ kind: "claude-code" }, { kind: "codex" }, false],
  [{ kind: "shell", agent_cmd: "llm -m a" }, { kind: "shell", agent_cmd: "llm -m b" }, false],
])("%j and %j may be one model: %s", ([one, other, same]) =>
  expect(maybeSameModel({ spec: one, label: "" }, { spec: other, label: "" })).toBe(same),
);

test("the producer cannot review itself, under another connection or after a resume", async () => {
  const { prepare, write, run, resume, asked } = await bench(ONE, ({ model, before }) =>
    model === "critic" && before === 0 ? { status: 401, body: "{}" } : review([]),
  );
  await run();
  const swapped = await resume({ node: "critic", model: "writer" });

  expect(swapped).toMatchObject({ status: "ERROR", reason: expect.stringContaining("the model that made it") });
  expect(asked).toHaveLength(2);
  write({ "connections.json": [connection("writer"), connection("critic", { model_target: "writer" })] });
  await expect(prepare()).rejects.toThrow(/graph.yaml:3 nodes.critic would review the work of draft.*\[audit\]/);
});

test("one reviewer's S1 blocks the release though another found nothing, and the dissent is shown", async () => {
  const [files, request] = planned({ mandatory_cells: ["Facts", { name: "tone", mandatory: false }] });
  const manifest = graph(
    auditBy("critic"),
    auditBy("other"),
    "  either: { mode: any_successful, needs: [critic, other] }",
    "  post: { kind: publish, needs: either }",
  );
  const reply = ({ model }) =>
    ({ critic: `Here it is:\n\`\`\`json\n${review([], ["s1", "facts"])}\n\`\`\``, other: review(["facts"]) })[model] ??
    "A notice";
  const { status, node, audit } = await (await bench(manifest, reply, files)).run(request);

  expect([status, node.post.state]).toEqual(["HALT", "SKIPPED"]);
  expect(node.critic).toMatchObject({ state: "FAILED", cause: "finding", gate_passed: null });
  expect(audit.blocked).toBe("critic found S1 in facts: No date");
  expect(audit.dissent).toMatchObject([{ cell: "facts", reviews: [{ worst: "S1" }, { worst: null }] }]);
});

test("a finding is not asked away: it sends the work back, and the new work is reviewed", async () => {
  const manifest = `${graph(
    auditBy("critic", ", budget: { max_attempts: 3 }, on_failure: { target: draft }"),
    "  post: { kind: publish, needs: critic }",
  )}\npolicies: { repair_budget: 1 }`;
  const reply = ({ model, prompt, before }) =>
    model === "writer" ? ["Soon", "On Monday"][before] : review([], prompt.includes("On Monday") ? ["S3"] : ["S0"]);
  const { run, asked } = await bench(manifest, reply);
  const { status, node } = await run();

  expect(asked.map(({ model }) => model)).toEqual(["writer", "critic", "writer", "critic"]);
  expect(asked[2].prompt).toContain("S0: No date");
  expect([status, node.critic.cause, node.critic.gate_passed]).toEqual(["DONE", "structural", null]);
});

test.for([
  ["leaves out a mandatory cell", review(["facts"]), true, "FAILED"],
  ["is prose, under a plan", "Looks fine.", true, "FAILED"],
  ["is prose that names a grave finding", "S0: it leaks a password", false, "FAILED"],
  ["is prose, with no plan", "Looks fine.", false, "SUCCEEDED"],
])("a review that %s", async ([, reply, hasPlan, state]) => {
  const [files, request] = planned({ mandatory_cells: ["facts", "law"] });
  const { node } = await (await bench(ONE, () => reply, files)).run(hasPlan ? request : {});

  expect([node.critic.state, node.post.state]).toEqual([state, state === "FAILED" ? "SKIPPED" : state]);
});

test("a route around the reviewer leaves its cell uncovered, which blocks the effect", async () => {
  const [files, request] = planned({ mandatory_cells: ["facts"] });
  const manifest = graph(
    "  way: { needs: draft, routes: { slow: critic, fast: [] } }",
    "  critic: { kind: audit, connection_slot: critic }",
    "  both: { mode: all_selected, needs: [draft, critic] }",
    "  post: { kind: publish, needs: both }",
  );
  const { status, node } = await (await bench(manifest, () => "fast", files)).run(request);

  expect([status, node.post.reason]).toEqual(["HALT", "the audit blocks it: no review covers facts"]);
});

test("a plan for another artifact asks no reviewer", async () => {
  const [files, request] = planned({ artifact_digest: `sha256:${"0".repeat(64)}`, mandatory_cells: ["facts"] });
  const { run, asked } = await bench(ONE, undefined, files);

  expect((await run(request)).node.critic.reason).toContain("the audit plan is for another artifact");
  expect(asked).toHaveLength(1);
});

test.for([
  [ONE, [{ cell: "facts", model_id: "absent" }], /plan.json:3 .* is missing coverage: no node reviews facts/],
  [ONE, [{ cell: "fact", model_id: "critic" }], /names no cell. Did you mean facts\?/],
  [
    ONE.replace("needs: critic", "needs: draft"),
    [{ cell: "facts", model_id: "own/critic" }],
    /could fire before critic/,
  ],
  [`${ONE}\npolicies: { required_audit_profile: legal }`, undefined, /is the profile of no node/],
])(
  "a plan that could not be met is refused before anything is spent (%#)",
  async ([manifest, assignments, message]) => {
    const [files, request] = planned({ mandatory_cells: ["facts"], assignments });

    await expect((await bench(manifest, undefined, files)).prepare(request)).rejects.toThrow(message);
  },
);
