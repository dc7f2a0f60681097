import { CALC, describeOffline, FIX, project, writeFiles } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { tokensOf as splitTokens } from "../src/acp/session.ts";
import { GEMINI } from "./agents/clis.ts";
import { tokensOf, turnsOf, withAgent } from "./agents/suite.ts";

describeOffline(["gemini"], "acp with Gemini CLI", () => {
  const files = {
    ...CALC,
    "../home/.config/bounded-loops/config.toml": `[runners.peer]
kind = "acp"
agent_cmd = "gemini --acp --skip-trust --model gemini-2.5-pro"
auth_method = "gemini-api-key"
key = "GEMINI_API_KEY"
env = ["GOOGLE_GEMINI_BASE_URL"]
meters = "tokens"
`,
  };
  const PEER = { ...GEMINI, runner: "peer", tools: ["gemini"], model: undefined };

  test("goes from red to green in two laps, allowing its tools and counting its tokens", async () => {
    const wrong = FIX.replace("width * height", "width * width");
    const script = [{ shell: wrong }, { say: "Squared it." }, { shell: FIX }, { say: "Done now." }];
    const { model, repo, until } = await withAgent(PEER, script, { files, gate: "node --test" });
    const result = await until("--max-tokens", "100000");
    expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 2 });
    expect(model.requests[2].text).toContain("9 !== 21");
    expect(turnsOf(repo, result)[0].turn.notes).toBe("Squared it.");
    // Over this protocol Gemini leaves out the 7 tokens of thought in each reply.
    expect(tokensOf(repo, result)).toBe(model.tokensServed() - 7 * model.requests.length);
  });

  test("stops at once on a 401", async () => {
    const { model, until } = await withAgent(PEER, [{ refuse: "bad-login" }], { files });
    const { json } = await until();
    expect(json).toMatchObject({ status: "ERROR", reason: expect.stringContaining("GEMINI_API_KEY") });
    expect(model.requests).toHaveLength(1);
  });
});

describe("acp with an agent that misbehaves", () => {
  /** `onPrompt` is the code that answers a prompt. It has `reply`, `update` and `model`. */
  function until(onPrompt, ...flags) {
    const repo = project();
    writeFiles(repo.root, {
      "agent/acp.cjs": `
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (update) => send({ method: "session/update", params: { sessionId: "s", update } });
const configOptions = [{ id: "m", name: "Model", category: "model", type: "select", currentValue: "a", options: [] }];
let model;
console.log("A banner that is no part of the protocol");
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const reply = (result) => send({ id, result });
  if (method === "initialize") reply({ protocolVersion: 1 });
  if (method === "session/new") reply({ sessionId: "s", configOptions });
  if (method === "session/set_config_option") (model = params.value), reply({ configOptions });
  if (method === "session/prompt") { ${onPrompt} }
});`,
    });
    const table = `[runners.peer]\nkind = "acp"\nagent_cmd = "node ${repo.root}/agent/acp.cjs"\nmeters = "cost"\n`;
    writeFiles(repo.home, { ".config/bounded-loops/config.toml": table });
    return repo.bl("until", "grep -F '*' src/area.js", "--runner", "peer", "--yes", "--json", ...flags);
  }

  test("one that finishes and never exits is ended, and its work is judged", async () => {
    const work = `if (model === "big") require("node:child_process").execSync(${JSON.stringify(FIX)});`;
    const { json } = await until(
      `${work} setInterval(() => {}, 1000); reply({ stopReason: "end_turn" });`,
      "--model",
      "big",
    );
    expect(json).toMatchObject({ status: "DONE", laps: 1 });
  });

  test("one that reports its cost as it goes is cut off at the cap", async () => {
    const costly = 'update({ sessionUpdate: "usage_update", used: 1, size: 9, cost: { amount: 2, currency: "USD" } });';
    const { json } = await until(costly, "--max-cost-usd", "1");
    expect(json).toMatchObject({ status: "HALT", reason: expect.stringContaining("cost budget") });
  });

  test.each([
    ['send({ id, error: { code: -32000, message: "Authentication required" } });', "log in to node"],
    ['console.error("out of memory"); process.exit(3);', "out of memory"],
  ])("%s ends the run at once", async (onPrompt, reason) => {
    expect((await until(onPrompt)).json).toMatchObject({ status: "ERROR", reason: expect.stringContaining(reason) });
  });
});

test.each([
  ["includes the cache", { inputTokens: 130, outputTokens: 10, totalTokens: 140 }, { input: 100, output: 10 }],
  ["leaves out the cache", { inputTokens: 100, outputTokens: 10, totalTokens: 140 }, { input: 100, output: 10 }],
  [
    "comes with thought apart",
    { inputTokens: 130, outputTokens: 10, thoughtTokens: 5, totalTokens: 145 },
    { input: 100, output: 15 },
  ],
])("an input count that %s is split without overlap", (_, usage, split) => {
  expect(splitTokens({ ...usage, cachedReadTokens: 30 })).toEqual({ ...split, cacheRead: 30, cacheWrite: 0 });
});
