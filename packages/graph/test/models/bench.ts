import path from "node:path";
import { openEngine, trustProject } from "@bounded-loops/core/internal/prepare";
import { summarizeGraph } from "@bounded-loops/core/internal/runs";
import { findProject } from "@bounded-loops/core/internal/system";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { compile, prepareGraph, prepareGraphResume, readManifest, readSideFiles, startGraph } from "../../src/index.ts";
import { serve } from "../broker/server.ts";

export const KEY = "made-up-key-0123456789";
const MODELS = ["writer", "critic", "other"];

export const connection = (model, more = {}) => ({
  slot_id: model,
  connection_id: model,
  transport: "https",
  provider_id: "own",
  model_target: model,
  region: "here",
  admitted: true,
  capabilities: ["text"],
  data_class_max: "internal",
  ...more,
});

export const admission = (model, host, more = {}) => ({
  connection_id: model,
  endpoint_scheme: "http",
  endpoint_host: host,
  endpoint_path: "/v1/chat/completions",
  request_style: "openai_chat",
  credential_env_var_name: "MODEL_API_KEY",
  allowed_effect: "external_write",
  expires_at: "2999-01-01T00:00:00Z",
  route_policy: {
    policy_digest: `sha256:${"a".repeat(64)}`,
    data_class_max: "internal",
    allowed_providers: ["own"],
    allowed_models: MODELS,
    allowed_regions: ["here"],
  },
  ...more,
});

/**
 * A graph that runs in this process, with a slot for each of MODELS bound to one server on loopback. `reply` gives a
 * model's text, or `{ say, usage, finish }`, or `{ status, body }`, or `{ hang }`.
 */
export async function bench(yaml, reply = (_asked) => "A reply." as unknown, files = {}) {
  const asked = [];
  const { port, seen } = await serve((response, request) => {
    const { model, messages, max_tokens } = JSON.parse(request.body || '{"messages":[{}]}');
    const question = { model, prompt: messages[0].content, max_tokens, url: request.url };
    const before = asked.filter((each) => each.model === model).length;
    asked.push(question);
    const given = reply({ ...question, before });
    const {
      say,
      usage = [100, 20],
      finish = "stop",
      status = 200,
      headers,
      body,
      hang,
    } = given as Record<string, never>;
    const completion = {
      choices: [{ message: { content: typeof given === "string" ? given : say }, finish_reason: finish }],
      usage: usage && { prompt_tokens: usage[0], completion_tokens: usage[1] },
    };
    if (!hang) response.writeHead(status, headers).end(body ?? JSON.stringify(completion));
  });
  const host = `127.0.0.1:${port}`;
  const root = temporaryFolder();
  const dir = path.join(root, "project");
  const slots = MODELS.map((id) => ({ id, requires: ["text"], data_class_max: "internal" }));
  const write = (more) =>
    writeFiles(
      dir,
      Object.fromEntries(
        Object.entries(more).map(([name, it]) => [
          name,
          typeof it === "string" || Buffer.isBuffer(it) ? it : JSON.stringify(it, null, 2),
        ]),
      ),
    );
  write({
    "graph.yaml": `${yaml.replaceAll("HOST", host)}\nconnection_slots: ${JSON.stringify(slots)}\n`,
    "connections.json": MODELS.map((model) => connection(model)),
    "admitted.json": Object.fromEntries(MODELS.map((model) => [model, admission(model, host)])),
    ...files,
  });
  const env = { PATH: process.env.PATH, HOME: root, MODEL_API_KEY: KEY, BOUNDED_LOOPS_ISOLATION: "none" };
  async function engine() {
    await trustProject(findProject(dir, env, dir), dir);
    return openEngine({ plugins: [], cwd: dir, workspace: dir, env });
  }
  const sideFiles = (names) =>
    readSideFiles(
      Object.fromEntries(Object.entries(names).map(([flag, name]) => [flag, path.join(dir, `${name}`)])),
      env,
    );

  async function compiled(names = {}, more = {}) {
    const given = sideFiles({ connections: "connections.json", admitted: "admitted.json", ...names });
    const catalog = { byName: (name) => name, byDigest: () => undefined };
    return { given, graph: compile(await engine(), readManifest(dir, env), { catalog, ...given, ...more }) };
  }
  async function prepare({ files: names = {}, ...request } = {}) {
    const { given, graph } = await compiled(names);
    return prepareGraph(graph, { allowLocal: [host], ...given, ...request });
  }
  let last;
  const told = (run) => {
    last = run;
    const summary = summarizeGraph(run);
    return { ...summary, node: Object.fromEntries(summary.nodes.map((node) => [node.node_id, node])) };
  };
  return {
    dir,
    env,
    host,
    asked,
    seen,
    write,
    compiled,
    prepare,
    run: async (request = {}, signal?) => told(await startGraph(await prepare(request), { signal })),
    resume: async ({ files: names = {}, ...request } = {}) =>
      told(await startGraph(await prepareGraphResume(await engine(), last, { ...sideFiles(names), ...request }))),
  };
}
