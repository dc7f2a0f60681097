import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { connect, connectOld, documentOf, MODERN } from "./connect.ts";

test("clients of 2026 and of 2025 see the same tools, schemas, resources and prompts", async () => {
  const repo = project({});
  const { client: modern } = await connect(repo, MODERN);
  const { client: old } = await connectOld(repo);
  expect(modern.getNegotiatedProtocolVersion()).toBe("2026-07-28");
  expect(old.getServerVersion().name).toBe("bounded-loops");

  const offerOf = async (client) => ({
    tools: (await client.listTools()).tools,
    prompts: (await client.listPrompts()).prompts,
    resources: (await client.listResources()).resources,
    templates: (await client.listResourceTemplates()).resourceTemplates,
  });
  const offer = await offerOf(modern);
  expect(await offerOf(old)).toEqual(offer);
  for (const { inputSchema, outputSchema } of offer.tools) {
    expect(inputSchema).toMatchObject({ type: "object", additionalProperties: false, properties: { project: {} } });
    expect(outputSchema.type).toBe("object");
  }
  const acting = offer.tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name);
  expect(acting).toEqual([
    "bl_run",
    "bl_until",
    "bl_do",
    "bl_improve",
    "bl_resume",
    "bl_approve",
    "bl_steer",
    "bl_stop",
    "bl_audit_loops",
    "graph_run",
    "graph_resume",
    "graph_approve",
  ]);

  const capabilities = documentOf(await old.callTool({ name: "bl_capabilities", arguments: {} }));
  expect(capabilities.mcp_tools).toEqual(offer.tools.map(({ name }) => name));
  expect(capabilities).toMatchObject({
    graph: { node_kinds: expect.arrayContaining(["approval"]) },
    evidence_contracts: [
      { id: "bounded-loops.dev/slm-bridge/v1", tool: "bl_graph_evidence" },
      { id: "bounded-loops.dev/slm-bridge/v2", tool: "bl_graph_execution_evidence" },
    ],
  });
  const failed = await old.callTool({ name: "bl_show", arguments: { loop_dir: "bug-fix-red-gren" } });
  expect(failed.isError).toBe(true);
  expect(documentOf(failed)).toMatchObject({ error_type: "Refused", message: expect.stringContaining("red-green") });
});

test("the catalog is listed, searched and read, and a loop of the project's own is audited", async () => {
  const repo = project({});
  const { client, call } = await connect(repo);
  const names = ({ loops }) => loops.map(({ name }) => name);
  const textAt = async (uri) => (await client.readResource({ uri })).contents[0].text;

  const finance = names(await call("bl_catalog", { role: "Finance" }));
  expect(finance).toContain("journal-entries-balance");
  expect(finance).not.toContain("bug-fix-red-green");
  const found = await call("bl_search_loops", { task_description: "--alt text for images", limit: 1 });
  expect(names(found)).toEqual(["alt-text-present"]);
  expect((await call("bl_gates")).gates).toContainEqual(expect.objectContaining({ kind: "command", available: true }));

  expect(JSON.parse(await textAt("bounded-loops://catalog")).length).toBeGreaterThan(finance.length);
  expect(await textAt("bounded-loops://loop/bug-fix-red-green/manifest")).toContain("name: bug-fix-red-green");
  expect(await textAt("bounded-loops://loop/bug-fix-red-green/prompt")).toContain("slugify");
  expect(await textAt("bounded-loops://schema/graph")).toContain('"needs"');
  await expect(textAt("bounded-loops://loop/..%2F..%2Fhome/prompt")).rejects.toThrow(/not found/i);
  const { messages } = await client.getPrompt({ name: "write_loop", arguments: { loop_name: "prices" } });
  expect(messages[0].content.text).toMatch(/"prices".*"pytest"/);

  await repo.bl("new", "command-basic", "loops/leap");
  repo.write({ "loops/leap/seed/check.sh": "exit 0\n" });
  expect(names(await call("bl_list"))).toEqual(["leap"]);
  expect(await call("bl_audit_loops")).toMatchObject({
    passed: false,
    loops: [{ problems: expect.arrayContaining([expect.stringMatching(/seed passes/)]) }],
  });
});

test("an answer that no client could read is refused, and the connection lives on", async () => {
  const repo = project({});
  const { call, preview } = await connect(repo);
  const deep = Array(4).fill("d".repeat(200)).join("/");
  const [, agent_cmd] = repo.worker(`touch made; mkdir -p ${deep}; cd ${deep}; seq 7000 | xargs touch`);
  await (await preview("bl_until", { gates: ["test -f made"], agent_cmd })).confirm();
  expect(await call("bl_diff")).toMatchObject({ error_type: "Refused", message: expect.stringContaining("10 MB") });
  expect((await call("bl_runs")).total).toBe(1);
});

test("text that is cut short never ends in half a character", async () => {
  const { preview } = await connect(project({}));
  for (const start of ["", "x"]) {
    const news = [];
    const gates = [`test -f ${start}${"😀".repeat(200)}`];
    const shown = await preview("bl_until", { gates, agent_cmd: "touch tried", max_iterations: 1 });
    const halted = await shown.confirm({}, { onprogress: (each) => news.push(each) });
    expect([halted.status, news.at(-1).message]).toEqual(["HALT", expect.stringContaining("😀")]);
    expect(JSON.stringify([halted, news])).not.toMatch(/\\ud[89a-f]/);
  }
});
