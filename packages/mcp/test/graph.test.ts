import { rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { BL, project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { connect, connectOld, MODERN } from "./connect.ts";

const FORMS = { capabilities: { elicitation: { form: {} } } };
const RELEASE = `name: release
nodes:
  fix: { until: grep -q fixed note.txt, agent_cmd: "sed -i s/broken/fixed/ note.txt" }
  sign-off: { kind: approval, needs: fix }
  ship: { kind: publish, needs: sign-off }
`;
const ASKS = "nodes:\n  sign-off: { kind: approval }\n  ship: { kind: publish, needs: sign-off }\n";

const choose = (decision) => ({ action: "accept", content: { decision } });
const decisionsIn = (repo, run) =>
  repo
    .read(`.bounded-loops/runs/${run}/ledger.jsonl`)
    .split("\n")
    .flatMap((line) => (line.includes('"node.decided"') ? JSON.parse(line) : []));

test("a client of 2026 checks, plans and runs a graph, which only the person's answer takes to its end", async () => {
  const repo = project({ "note.txt": "broken\n" }, { env: { BOUNDED_LOOPS_IDENTITY: "maintainer" } });
  const answers = [{ action: "decline" }, { action: "accept", content: {} }, choose("approved")];
  const forms = [];
  const person = (form) => forms.push(form) && answers.shift();
  const { call, preview } = await connect(repo, { ...MODERN, ...FORMS, person });
  const manifest_yaml = RELEASE;

  expect(await call("graph_lint", { manifest_yaml: RELEASE.replace("needs: fix", "needs: fx") })).toMatchObject({
    ok: false,
    refusal: { code: "unknown_node", pointer: expect.stringContaining("/nodes/sign-off/needs"), line: 4 },
  });
  const planned = await call("graph_plan", { manifest_yaml });
  expect(planned).toMatchObject({ ok: true, levels: [["fix"], ["sign-off"], ["ship"]] });

  const shown = await preview("graph_run", { manifest_yaml, run_id: "one" });
  expect(shown).toMatchObject({ executed: false, preview: { graph_digest: planned.source_graph_digest } });
  expect(shown.preview.widens).toContain("ship: An effect: record a local receipt");
  expect(repo.has(".bounded-loops")).toBe(false);
  const paused = await shown.confirm();
  expect(paused).toMatchObject({ executed: true, status: "PAUSE", awaiting_approval: ["sign-off"] });
  expect(await call("bl_graph_evidence", { run_ref: "one" })).toMatchObject({ status: "unavailable" });

  const approve = (more) => call("graph_approve", { run: "one", decision: "approved", confirm: true, ...more });
  const { question } = await approve({ confirm: false });
  expect((await approve({ by: "the owner" })).message).toMatch(/Unrecognized key.*by/);
  expect(forms).toEqual([]);
  for (const _ of ["declined", "left empty"]) expect(await approve()).toMatchObject({ status: "not_decided" });
  expect(decisionsIn(repo, "one")).toEqual([]);
  const [{ evidence }] = paused.questions;
  expect(forms[0].message).toBe(question);
  for (const part of ["Passed a gate: fix", "Releases ship", evidence]) expect(question).toContain(part);

  const done = await approve({ wait_s: 180 });
  expect(done).toMatchObject({ status: "DONE", decision: "approved", receipt: expect.stringContaining("**DONE**") });
  expect(decisionsIn(repo, "one")).toMatchObject([{ by: "maintainer (through test-host)", evidence }]);
  expect((await approve()).refusal.message).toContain("waits for no decision");
  expect((await call("graph_state_md", { run: "one" })).markdown).toContain("| fix | loop | SUCCEEDED | pass |");

  expect((await call("bl_graph_terminal_runs")).runs).toMatchObject([{ run_ref: "one", run_state: "SUCCEEDED" }]);
  const told = (await call("bl_graph_evidence", { run_ref: "one" })).evidence;
  expect(told).toMatchObject({ outcome: "SUCCEEDED", receipt: { head_digest: `sha256:${done.ledger_head}` } });
  expect(told.nodes.map(({ gate_passed }) => gate_passed)).toEqual([true, null, null]);
  expect(JSON.stringify({ ...told, contract: "" })).not.toMatch(/[\s/]/);
  expect(await call("bl_graph_execution_evidence", { run_ref: "one" })).toEqual({
    status: "unavailable",
    contract: "bounded-loops.dev/slm-bridge/v2",
    reason: "the run is not eligible for learning",
  });

  const ledger = ".bounded-loops/runs/one/ledger.jsonl";
  repo.write({ [ledger]: repo.read(ledger).replace("maintainer", "the owner") });
  expect((await call("bl_graph_evidence", { run_ref: "one" })).reason).toContain("altered");
});

test("a client of 2025 resumes a graph, and the person's no stands against the agent's yes", async () => {
  const repo = project({ "note.txt": "broken\n" });
  const slow = RELEASE.replace('"sed -i s/broken/fixed/ note.txt"', '"touch tried", budget: { max_iterations: 1 }');
  repo.write({ "graphs/release.yaml": slow });
  const { call, preview } = await connectOld(repo, { ...FORMS, person: () => choose("rejected") });

  const halted = await (await preview("graph_run", { graph: "graphs/release.yaml", run_id: "two" })).confirm();
  expect(halted).toMatchObject({ status: "HALT", next: expect.stringContaining("graph_resume") });
  const agent_cmd = "sed -i s/broken/fixed/ note.txt";
  const resumed = await preview("graph_resume", { run: "two", node_id: "fix", max_iterations: 2, agent_cmd });
  expect(resumed.preview.widens).toEqual(
    expect.arrayContaining([`fix: The worker is a command: ${agent_cmd}`, "fix: max_iterations rises from 1 to 2"]),
  );
  expect(await resumed.confirm()).toMatchObject({ status: "PAUSE", laps: 2 });

  const ended = await call("graph_approve", { run: "two", decision: "approved", confirm: true, wait_s: 180 });
  expect(ended).toMatchObject({ status: "HALT", decision: "rejected" });
  expect(ended.nodes.at(-1)).toMatchObject({ node_id: "ship", state: "SKIPPED" });
  expect(decisionsIn(repo, "two")).toMatchObject([{ decision: "rejected", by: expect.stringContaining("old-host") }]);
});

test("mounted on another server, the tools hold a decision to the person and the evidence that it was asked of", async () => {
  const repo = project({
    "app.mjs": `import { readFileSync } from "node:fs";
      import { mountGraphTools } from "@bounded-loops/cli/mcp";
      import { McpServer } from "@modelcontextprotocol/server";
      import { serveStdio } from "@modelcontextprotocol/server/stdio";
      serveStdio(() => {
        const server = new McpServer({ name: "app", version: "1.0.0" });
        server.registerTool("own", {}, () => ({ content: [] }));
        mountGraphTools(server, { workspace: ".", identify: () => readFileSync("who", "utf8") || undefined });
        return server;
      });`,
    "node_modules/@bounded-loops/.keep": "",
    who: "",
  });
  const link = (name, target) => symlinkSync(target, path.join(repo.dir, "node_modules", name));
  link("@bounded-loops/cli", path.join(BL, "../.."));
  link("@modelcontextprotocol", path.join(import.meta.dirname, "../node_modules/@modelcontextprotocol"));
  let meanwhile;
  const person = () => Promise.resolve(meanwhile?.()).then(() => choose("approved"));
  const { client, call, preview } = await connect(repo, { ...MODERN, ...FORMS, person, args: ["app.mjs"] });
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names.filter((name) => !name.includes("graph_"))).toEqual(["own"]);

  await (await preview("graph_run", { manifest_yaml: ASKS, run_id: "three" })).confirm();
  const approve = () => call("graph_approve", { run: "three", confirm: true, wait_s: 180 });
  expect(await approve()).toMatchObject({
    error_type: "RequiresInteractiveApproval",
    message: expect.stringMatching(/bl approve three --node sign-off --evidence [0-9a-f]{12}$/),
  });

  repo.write({ who: "first" });
  meanwhile = () => repo.write({ who: "second" });
  expect(await approve()).toMatchObject({ error_type: "InvalidToken" });
  meanwhile = async () => {
    rmSync(path.join(repo.dir, ".bounded-loops/runs/three"), { recursive: true });
    repo.write({ "other.yaml": ASKS.replace("ship", "pay") });
    await repo.bl("graph", "run", "other.yaml", "--execute", "--run-id", "three");
  };
  expect(await approve()).toMatchObject({ error_type: "InvalidToken" });
  expect(decisionsIn(repo, "three")).toEqual([]);

  meanwhile = undefined;
  expect(await approve()).toMatchObject({ status: "DONE" });
  expect(decisionsIn(repo, "three")).toMatchObject([{ by: "second" }]);
});
