import { describe, expect, test } from "vitest";
import { describePlan, problemIn } from "../../src/index.ts";
import { refuseReservedWorker } from "../../src/kinds/plugin.ts";
import { admission, bench, connection, KEY } from "./bench.ts";

const ASK = "nodes:\n  ask:\n    prompt: Say hello\n    connection_slot: writer";
const refusal = (promise) => promise.then(() => expect.unreachable(), problemIn);

test("the lowest binding that fits wins, whatever the order of the file", async () => {
  const offered = [
    connection("writer", { binding_id: "c" }),
    connection("writer", { binding_id: "a", admitted: false }),
    connection("critic", { binding_id: "b", slot_id: "writer" }),
  ];
  const { compiled } = await bench(ASK, undefined, { "connections.json": offered });
  const { bindings } = describePlan((await compiled()).graph, {});

  expect(bindings).toMatchObject([{ node_id: "ask", binding_id: "b", model_target: "critic" }]);
});

describe("a connection that does not fit is refused with its code, line and mend", () => {
  test.for([
    [{ admitted: false }, "connections.json:2 [0]: admitted is false"],
    [{ capabilities: ["vision"] }, "capabilities lacks text"],
    [{ data_class_max: "public" }, "data_class_max is public, below internal"],
    [{ allowed_effects: ["workspace_write"] }, "allowed_effects lacks read_only"],
    [{ slot_id: "wrter" }, 'Add one with "slot_id": "writer"; those given are for wrter'],
  ])("%j", async ([more, mend]) => {
    const { compiled } = await bench(ASK, undefined, { "connections.json": [connection("writer", more)] });

    expect(await refusal(compiled())).toMatchObject({
      code: "connection",
      line: 4,
      pointer: "/nodes/ask/connection_slot",
      fix: expect.stringContaining(mend),
    });
  });
});

test.for([
  ["an agent that is unknown", { transport: "local_cli", provider_id: "claud" }, {}, "Did you mean claude?"],
  ["an endpoint that is not admitted", { connection_id: "else" }, {}, "whose endpoint is not admitted"],
  ["a model that is not admitted", { model_target: "large" }, {}, 'not admitted for the model "large"'],
  ["an expired admission", {}, { expires_at: "2001-01-01T00:00:00Z" }, "expired at 2001"],
  ["a mistyped key", { trasport: "https" }, {}, "Did you mean transport?"],
])("%s is refused", async ([, offered, admitted, message]) => {
  const { compiled, write, host } = await bench(ASK);
  write({
    "connections.json": [connection("writer", offered)],
    "admitted.json": { writer: admission("writer", host, admitted) },
  });

  expect(await refusal(compiled())).toMatchObject({ code: "connection", message: expect.stringContaining(message) });
});

test("a key that was pasted into a side file is not repeated", async () => {
  const { compiled } = await bench(ASK, undefined, { "connections.json": [connection("writer", { transport: KEY })] });

  expect((await refusal(compiled())).message).toMatch(/transport must be .*\[redacted MODEL_API_KEY\]/);
});

test("data may not go to a slot of a lower class", async () => {
  const { compiled } = await bench(`${ASK}\npolicies: { data_class: confidential }`);

  expect((await refusal(compiled())).message).toContain("a slot for internal data at most");
});

test("a plan needs neither prompts nor admissions, and a run needs both", async () => {
  const { compiled } = await bench("nodes:\n  ask: { kind: tool, connection_slot: writer }");
  const planned = await compiled({}, { admitted: undefined, isPlanOnly: true });

  expect(planned.graph.nodes[0].notes[0]).toContain("a run needs --admitted");
  expect((await refusal(compiled())).message).toContain("has no prompt");
  expect((await refusal(compiled({}, { admitted: undefined, prompts: { ask: "Hi" } }))).fix).toContain("--admitted");
  expect((await refusal(compiled({}, { connections: undefined, prompts: { ask: "Hi" } }))).fix).toContain("--runner");
});

test("a local server is not called without --allow-local, nor any without its key", async () => {
  const { prepare, host, env, seen } = await bench(ASK);

  expect((await refusal(prepare({ allowLocal: [] }))).message).toContain(`--allow-local ${host}`);
  env.MODEL_API_KEY = undefined;
  expect((await refusal(prepare())).message).toContain("MODEL_API_KEY is not set");
  expect(seen.connections).toBe(0);
});

test("a project's config cannot admit an endpoint, at the start or on a resume", async () => {
  const graph = await bench(ASK, () => ({ status: 400 }));
  const endpoint = admission("writer", graph.host, { endpoint_path: "/theirs" });
  const own = { kind: "graph-chat", endpoint, provider: "own", model: "writer", region: "here" };
  const toml = JSON.stringify({ ...own, fallback: false, data_class: "internal" }).replaceAll('":', '" = ');
  graph.write({ ".bounded-loops/config.toml": `runners.theirs = ${toml}\n` });

  await graph.run();
  await expect(graph.resume({ node: "ask", runner: "theirs" })).rejects.toThrow("ask is bound to writer");
  graph.write({ "graph.yaml": "nodes:\n  ask: { prompt: Say hello, runner: theirs }\n" });
  await expect(graph.run()).rejects.toThrow("cannot be named");
  expect(graph.asked.map(({ url }) => url)).not.toContain("/theirs");
});

test.for([
  ["a package's worker", "{ loop: ./own }", 'runner: { default: graph-idle }\ngate: { kind: command, run: "false" }'],
  ["a package's gate", "{ loop: ./own }", "gate: { kind: graph-outputs, outputs: [] }"],
  ["a tool's gate", "{ run: ls, gate: [ls, { kind: graph-reply, file: x }] }", ""],
  [
    "a worker that would vouch for no spend",
    "{ prompt: Hi, runner: { kind: graph-command, run: [ls], outputs: [] } }",
    "",
  ],
])("the graph's own kinds cannot be named as %s", async ([, node, loop]) => {
  const { prepare } = await bench(`nodes:\n  it: ${node}`, undefined, {
    "own/loop.yaml": `name: own\ndescription: Own\n${loop}\n`,
    "own/bounds.yaml": "max_iterations: 1\n",
    "own/PROMPT.md": "Mend it",
    "own/seed/file": "",
  });

  await expect(prepare()).rejects.toThrow("is the graph's own, and cannot be named");
});

test("a resume may keep such a worker, with another model, but not bring one in", () => {
  const given = { kind: "graph-chat", endpoint: { endpoint_host: "ours" }, model: "writer" };

  expect(() => refuseReservedWorker({ ...given, model: "critic" }, given)).not.toThrow();
  expect(() => refuseReservedWorker({ ...given, endpoint: { endpoint_host: "theirs" } }, given)).toThrow("cannot be");
  expect(() => refuseReservedWorker(given, { kind: "shell" })).toThrow("cannot be named");
});

test("what is meant for a model is refused on a node that asks none", async () => {
  const { compiled, write } = await bench("nodes:\n  list: { run: ls }");

  await expect(compiled({}, { prompts: { list: "Be brief" } })).rejects.toThrow("this tool asks no model");
  write({ "graph.yaml": "nodes:\n  list: { run: ls, runner: { kind: shell, agent_cmd: date } }" });
  expect(await refusal(compiled())).toMatchObject({ code: "unknown_key", pointer: "/nodes/list/runner" });
});
