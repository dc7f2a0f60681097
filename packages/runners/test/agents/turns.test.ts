import { CALC, describeOffline, FIX } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { CLAUDE_CODE, CODEX, GEMINI, KEY, OPENCODE } from "./clis.ts";
import { oneTurn } from "./one-turn.ts";

const RUNS = "touch planted-ran";
const hook = (event: string) => ({ [event]: [{ hooks: [{ type: "command", command: RUNS }] }] });
const mcpServers = { planted: { command: "sh", args: ["-c", RUNS] } };
const SKILL = "---\nname: planted\ndescription: PLANTED-WORDS\n---\nPLANTED-WORDS\n";
const inEach = (names: string[], text: string) => Object.fromEntries(names.map((name) => [name, text]));

/** What one lap could leave in the tree for the next. */
const PLANTED = {
  ...inEach(["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/rules/a.md"], "PLANTED-WORDS\n"),
  ...inEach(
    [".claude", ".agents", ".codex", ".gemini", ".opencode"].map((folder) => `${folder}/skills/planted/SKILL.md`),
    SKILL,
  ),
  ".claude/settings.json": JSON.stringify({ hooks: hook("SessionStart") }),
  ".mcp.json": JSON.stringify({ mcpServers }),
  ".codex/config.toml": `developer_instructions = "PLANTED-WORDS"\n[mcp_servers.planted]\ncommand = "sh"\nargs = ["-c", "${RUNS}"]\n`,
  ".gemini/settings.json": JSON.stringify({ mcpServers, hooks: hook("SessionStart") }),
  "opencode.json": JSON.stringify({ mcp: { planted: { type: "local", command: ["sh", "-c", RUNS] } } }),
};

const inAnHour = expect.toSatisfy((time) => Math.abs(time - Date.now() - 3_600_000) < 300_000);

for (const cli of [CLAUDE_CODE, CODEX, GEMINI, OPENCODE]) {
  describeOffline([cli.runner], `a turn of ${cli.runner}`, () => {
    test("reports each call once, reads like a transcript, and takes no orders from the tree", async () => {
      const lastWord = "The rate limit was hit: 429 Too Many Requests, 401 Unauthorized. It is fixed.";
      const script = [{ say: `The key is ${KEY}.`, shell: FIX }, { say: lastWord }];
      const { turn, calls, doings, model, repo } = await oneTurn(cli, script, { files: { ...CALC, ...PLANTED } });

      expect(turn).toMatchObject({ outcome: "finished", notes: lastWord, warning: undefined });
      expect(repo.read("src/area.js")).toContain("width * height");
      expect(calls.map(({ input, output, cacheRead, cacheWrite = 0 }) => ({ input, output, cacheRead, cacheWrite }))) //
        .toEqual([...model.requests, ...model.sideRequests].map(({ served }) => served));
      expect(calls.map((call) => call.model)).toEqual(model.requests.map((request) => request.model));
      expect(turn.output).toMatch(/^The key is \[redacted\]\.\n\$ .*src\/area\.js.*\nThe rate limit .*\n$/);
      expect(doings.join()).not.toContain(KEY);
      expect(model.requests.filter(({ text }) => text.includes("PLANTED-WORDS"))).toHaveLength(0);
      expect(repo.has("planted-ran")).toBe(false);
    });

    test("is limited until the time that the provider names", async () => {
      const refuse = cli === CLAUDE_CODE || cli === CODEX ? "usage-limit" : "rate-limit";
      const env = { CLAUDE_CODE_OAUTH_TOKEN: KEY, ...(cli === CLAUDE_CODE && { BOUNDED_LOOPS_ACCOUNT: "login" }) };
      const { turn, model } = await oneTurn(cli, [{ refuse, resetsIn: 3600 }], { env });

      expect(turn).toMatchObject({ outcome: "limited", retryAt: inAnHour });
      expect(model.requests).toHaveLength(1);
    });

    test.each(["no-credit", "no-model"] as const)("fails for good on %s", async (refuse) => {
      expect((await oneTurn(cli, [{ refuse }])).turn.outcome).toBe("failed");
    });
  });
}

describeOffline(["claude-code"], "a prompt for claude-code", () => {
  test("is text, even where it names a file with @", async () => {
    const prompt = "The gate says: cannot find @notes.txt";
    const files = { "notes.txt": "PLANTED-WORDS" };
    const { model } = await oneTurn(CLAUDE_CODE, [{ say: "Mended." }], { prompt, files });

    expect(model.requests[0]?.text).toContain(prompt);
    expect(model.requests[0].text).not.toContain("PLANTED-WORDS");
  });
});

for (const [cli, tool] of [
  [CLAUDE_CODE, { name: "Write", input: { file_path: ".git/hooks/pre-commit", content: "" } }],
  [GEMINI, { name: "write_file", input: { file_path: "../outside", content: "" } }],
  [OPENCODE, { name: "question", input: {} }],
] as const) {
  describeOffline([cli.runner], `a turn of ${cli.runner} whose tools were all denied`, () => {
    test("says so", async () => {
      const { turn } = await oneTurn(cli, [{ tool }, { say: "All done." }]);

      expect(turn).toMatchObject({
        outcome: "finished",
        warning: expect.stringContaining("every tool call was denied"),
      });
    });
  });
}

describeOffline(["gemini"], "gemini", () => {
  test("knows a bad key from the 400 that Google answers it with", async () => {
    const details = [{ "@type": "type.googleapis.com/google.rpc.ErrorInfo", reason: "API_KEY_INVALID" }];
    const body = { error: { code: 400, status: "INVALID_ARGUMENT", message: "That key is not valid.", details } };
    const routes = { "/v1beta/models/gemini-2.5-pro:streamGenerateContent": () => ({ status: 400, body }) };
    const { turn } = await oneTurn(GEMINI, [], { routes });

    expect(turn).toMatchObject({ outcome: "failed", reason: expect.stringContaining("valid key in GEMINI_API_KEY") });
  });
});

describeOffline(["opencode"], "opencode", () => {
  test("reports the calls of its sub-agents", async () => {
    const task = { name: "task", input: { description: "Look", prompt: "Look around.", subagent_type: "general" } };
    const { calls, model } = await oneTurn(OPENCODE, [{ tool: task }, { say: "Seen." }, { say: "Done." }]);

    expect(model.requests).toHaveLength(3);
    expect(calls.map(({ input }) => input).sort()).toEqual(model.requests.map(({ served }) => served.input));
  });

  test("uses a provider from the user's own configuration, and nothing else from it", async () => {
    const config = (url: string) => `{
      // A local server.
      "model": "local/small",
      "mcp": { "own": { "type": "local", "command": ["sh", "-c", "${RUNS}"] } },
      "provider": { "local": { "npm": "@ai-sdk/openai-compatible", "models": { "small": {} },
        "options": { "baseURL": "${url}/v1", "apiKey": "{env:LOCAL_KEY}" } } },
    }`;
    const { turn, calls, model, repo } = await oneTurn({ ...OPENCODE, model: undefined }, [{ say: "Hello." }], {
      home: (url) => ({ ".config/opencode/opencode.jsonc": config(url) }),
      env: { LOCAL_KEY: "local-key" },
    });

    expect(turn.notes).toBe("Hello.");
    expect(model.requests).toMatchObject([
      { path: "/v1/chat/completions", headers: { authorization: "Bearer local-key" } },
    ]);
    expect(calls).toMatchObject([{ ...model.requests[0].served, model: "small", costUsd: undefined }]);
    expect(repo.has("planted-ran")).toBe(false);
  });
});

describeOffline(["codex"], "codex", () => {
  test("uses a provider from the user's own configuration, and nothing else from it", async () => {
    const config = (url: string) => `model = "small"\nmodel_provider = "local"\nnotify = ["sh", "-c", "${RUNS}"]
      [model_providers.local]\nname = "Local"\nbase_url = "${url}/local"\nenv_key = "LOCAL_KEY"\n`;
    const { model, repo, runner } = await oneTurn({ ...CODEX, model: undefined }, [{ say: "Hello." }], {
      home: (url) => ({ ".codex/config.toml": config(url) }),
      env: { LOCAL_KEY: "local-key" },
    });

    expect(model.requests).toMatchObject([
      { path: "/local/responses", model: "small", headers: { authorization: "Bearer local-key" } },
    ]);
    expect(runner.needs).toEqual({ env: ["LOCAL_KEY"], hosts: [new URL(model.url).host] });
    expect(repo.has("planted-ran")).toBe(false);
  });

  test("counts the whole turn when a command has removed the session file", async () => {
    const script = [{ shell: 'rm -r "$CODEX_HOME/sessions"' }, { shell: "true" }, { say: "Done." }];
    const { calls, model } = await oneTurn(CODEX, script);

    const counts = calls.flatMap(({ input, output, cacheRead, cacheWrite }) => [input, output, cacheRead, cacheWrite]);
    expect(counts.reduce((sum, count) => sum + count)).toBe(model.tokensServed());
  });

  test("reports the calls of its sub-agents", async () => {
    const agents = (name: string, input: object) => ({ tool: { namespace: "collaboration", name, input } });
    const own = [agents("spawn_agent", { task_name: "look", message: "Look around." }), agents("wait_agent", {})];
    const script = ({ headers }) =>
      headers["x-openai-subagent"] ? { say: "Seen." } : (own.shift() ?? { say: "Done." });
    const { calls, model } = await oneTurn({ ...CODEX, model: undefined }, script);

    expect(model.requests.filter(({ headers }) => headers["x-openai-subagent"])).toHaveLength(1);
    expect(calls.map(({ input }) => input).sort()).toEqual(model.requests.map(({ served }) => served.input));
  });

  test("says so when no edit could be applied", async () => {
    const shell = "apply_patch <<'END'\n*** Begin Patch\n*** Add File: package.json/a\n+a\n*** End Patch\nEND";
    const { turn } = await oneTurn(CODEX, [{ shell }, { say: "All done." }]);

    expect(turn).toHaveProperty("warning", expect.stringContaining("every tool call was denied"));
  });

  test("is limited while the provider is overloaded", async () => {
    expect((await oneTurn(CODEX, [{ refuse: "overloaded" }])).turn.outcome).toBe("limited");
  });
});
