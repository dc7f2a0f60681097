import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describeWith } from "@bounded-loops/test-support";
import { expect, test, vi } from "vitest";
import { addsNote, notes, OBEYS } from "../../cli/test/tasks/cart.ts";
import { connect, MODERN } from "./connect.ts";

const MAKES = { Makefile: "test:\n\tsh check.sh\n" };
const checks = ["sh check.sh"];

/** `answers` is what the person chooses in each form. Undefined declines it. */
async function setUp(answers: (string | undefined)[], options?) {
  const repo = notes(MAKES, options);
  const forms = [];
  function person({ message }) {
    forms.push(message);
    const decision = answers.shift();
    return decision ? { action: "accept", content: { decision } } : { action: "decline" };
  }
  const client = await connect(repo, { ...MODERN, capabilities: { elicitation: { form: {} } }, person });
  const run = async (tool, given) => (await client.preview(tool, given)).confirm();
  return { repo, forms, run, agent_cmd: repo.worker(OBEYS)[1], ...client };
}

describeWith(["make"], "in a project that make tests", () => {
  test("a task waits with its evidence, can be sent back and followed up, and only the person's answer ends it", async () => {
    const { repo, forms, run, agent_cmd, call, preview } = await setUp([undefined, "approved"]);
    const task = `Add a note\n${addsNote("second")}; echo '{"summary": "Added it."}' > "$BL_REPORT"`;
    const shown = await preview("bl_do", { task, agent_cmd, run_id: "one" });
    expect(shown.preview).toMatchObject({ task, task_kind: "change", gate: "make test" });
    expect(repo.has(".bounded-loops")).toBe(false);
    expect(await shown.confirm()).toMatchObject({
      status: "PAUSE",
      proof: { failing: { count: 1 } },
      summary: "Added it.",
      next: expect.stringContaining("bl review one"),
    });

    const followUp = await preview("bl_do", { task: "$ touch notes/third", from: "one", refactor: true, agent_cmd });
    expect(followUp.preview.from).toBe("one");
    const again = await run("bl_resume", { run_id: "one", answer: "\n$ echo better > notes/second" });
    expect(again).toMatchObject({ status: "PAUSE", laps: 2 });
    expect(await followUp.confirm()).toMatchObject({ error_type: "InvalidToken" });

    const approve = (more = {}) => call("bl_approve", { run_id: "one", confirm: true, ...more });
    expect((await approve({ decision: "approved" })).message).toMatch(/Unrecognized key/);
    expect(await approve()).toMatchObject({ status: "not_decided" });
    expect(forms[0]).toMatch(/Add a note\n.*make test\n.*notes\/second.*\nFail without the change/);
    expect(await approve()).toMatchObject({ status: "DONE", reason: expect.stringContaining("(through test-host)") });
    await repo.bl("apply", "one");
    expect(repo.read("notes/second")).toBe("better\n");
  });
});

test("a list is steered while it runs, and the person is shown each item's evidence", async () => {
  const { repo, forms, run, call, preview } = await setUp(["approved"], { env: { BOUNDED_LOOPS_ISOLATION: "none" } });
  const [started, go] = ["started", "go"].map((name) => path.join(repo.root, name));
  const script = `touch '${started}'; until [ -f '${go}' ]; do sleep 0.1; done; ${OBEYS}; echo "$prompt" | grep -o Be.brief > told.txt; true`;
  const list = `- [x] Add first\n- [ ] Add a\n\n  ${addsNote("a")}; echo "# tidy" >> check.sh\n- [ ] Break it\n\n  $ rm -f notes/first\n`;
  const start = { list, checks, agent_cmd: repo.worker(script)[1], max_iterations: 1, run_id: "l" };
  for (const [wrong, message] of [
    [{ list: "TODO.md" }, "and not its name"],
    [{ task: "Both" }, "either a task"],
  ])
    expect((await call("bl_do", { ...start, ...wrong })).message).toContain(message);

  const shown = await preview("bl_do", start);
  expect(shown.preview.nodes[1]).toEqual({
    node_id: "item-2",
    needs: ["item-1"],
    loop: "item-2",
    task: expect.stringContaining("Break it"),
  });
  expect(await shown.confirm({ wait_s: 0 })).toMatchObject({ status: "RUNNING" });
  await vi.waitUntil(() => existsSync(started), { timeout: 200_000 });
  expect(await call("bl_steer", { run_id: "l", text: "--Be brief" })).toEqual({ run_id: "l" });
  writeFileSync(go, "");
  const waiting = await call("bl_status", { run_id: "l", wait_s: 180 });
  expect(waiting.nodes).toMatchObject([{ proof: {}, proposals: [{ file: "check.sh" }] }, { state: "FAILED" }, {}]);
  expect((await call("bl_diff", { run_id: "l", node_id: "item-2" })).patch).toContain("+Be brief");

  const resumed = await run("bl_resume", { run_id: "l", node_id: "item-2", max_iterations: 2 });
  expect(resumed).toMatchObject({ status: "PAUSE", laps: 3 });
  expect(await call("bl_approve", { run_id: "l", confirm: true, wait_s: 180 })).toMatchObject({ status: "DONE" });
  expect(forms[0]).toMatch(/item-1: Add a\n.*Changes an old test or a check: check.sh.*item-2: Break it\nSet aside/s);
});

test("a preview shows the steps of test-first, and counts a review as an approval before an effect", async () => {
  const { call, agent_cmd } = await setUp([]);
  const { preview } = await call("bl_do", { task: "Add a note", review_tests: true, checks, agent_cmd });
  expect(preview.nodes.map(({ node_id }) => node_id)).toEqual(["tests", "review-tests", "code", "review"]);

  const nodes = { a: { do: "Add a" }, look: { kind: "review", needs: "a" }, ship: { kind: "publish", needs: "look" } };
  const graph = await call("graph_run", { manifest_yaml: JSON.stringify({ nodes }), agent_cmd });
  expect(graph.preview.widens).toContain("ship: An effect: record a local receipt");
});
