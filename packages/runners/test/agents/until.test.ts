import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { describeOffline, FIX, toolFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { CLAUDE_CODE, CODEX, GEMINI, KEY, OPENCODE } from "./clis.ts";
import { agentSuite, silence, tokensOf, turnsOf, withAgent } from "./suite.ts";

for (const cli of [CLAUDE_CODE, CODEX, GEMINI, OPENCODE]) agentSuite({ ...cli, flags: ["--egress", "allowlist"] });

for (const [cli, env] of [
  [CLAUDE_CODE, { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: KEY }],
  [CODEX, {}],
] as const) {
  describeOffline([cli.runner], `${cli.runner} at a usage limit`, () => {
    test("waits for the reset, which costs no lap", async () => {
      const script = [{ refuse: "usage-limit", resetsIn: 2 } as const, { shell: FIX }, { say: "Done." }];
      const { repo, until } = await withAgent(cli, script, { env });
      const result = await until("--max-iterations", "1");

      expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 1 });
      expect(turnsOf(repo, result).map(({ turn }) => turn.outcome)).toEqual(["limited", "finished"]);
    });

    test("pauses if the reset is past the time bound", async () => {
      const { model, until } = await withAgent(cli, [{ refuse: "usage-limit", resetsIn: 5 * 3600 }], { env });
      const result = await until();

      expect([result.code, result.json.status, model.requests.length], result.said).toEqual([3, "PAUSE", 1]);
    });
  });

  describeOffline([cli.runner], `${cli.runner} under a cost cap`, () => {
    test("is cut off by the call that passes it", async () => {
      const tokens = { input: 0, cacheRead: 0, cacheWrite: 0, output: 30_000 };
      const endless = (_, index) => (index < 2 ? { shell: `echo ${index}`, tokens } : silence());
      const { repo, until } = await withAgent(cli, endless);
      const result = await until("--max-cost-usd", "0.5");

      expect(result.json, result.said).toMatchObject({
        status: "HALT",
        reason: expect.stringContaining("cost budget"),
      });
      const listPriceOfOutput = cli === CLAUDE_CODE ? 15 : 10;
      expect(turnsOf(repo, result)[0].spend.cost_usd).toBeCloseTo((60_000 * listPriceOfOutput) / 1e6);
    });
  });
}

describeOffline(["claude-code", "npm-project"], "Claude Code on a project with npm dependencies", () => {
  test("goes from red to green in two laps, started from inside another Claude Code", async () => {
    const installed = (name: string) => path.join(toolFolder("npm-project"), name);
    const source = (seconds: string) => `import ms from "ms";\nexport const seconds = (text) => ${seconds};\n`;
    const files = {
      ".gitignore": "node_modules/\n",
      "package.json": readFileSync(installed("package.json")),
      "src/timeout.js": source("ms(text)"),
      "test/timeout.test.js": `import { expect, test } from "vitest";
        import { seconds } from "../src/timeout.js";
        test("two minutes", () => expect(seconds("2m")).toBe(120));`,
    };
    const read = { name: "Read", input: { file_path: "src/timeout.js" } };
    const write = (seconds) => ({ name: "Write", input: { file_path: "src/timeout.js", content: source(seconds) } });
    const script = [
      ...[{ tool: read }, { tool: write("ms(text) / 100") }, { say: "All tests pass." }],
      ...[{ tool: read }, { tool: write("ms(text) / 1000") }, { shell: "npm test" }, { say: "Now they do." }],
    ];
    const outer = { CLAUDECODE: "1", CLAUDE_CODE_ENTRYPOINT: "cli", CLAUDE_CODE_SESSION_ID: "the-outer-session" };
    const { model, repo, until } = await withAgent(CLAUDE_CODE, script, { files, env: outer, gate: "npm test" });
    execFileSync("cp", ["-a", installed("node_modules"), repo.dir]);
    const result = await until();

    expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 2 });
    expect(model.requests[3].text).toContain("expected 1200 to be 120");
    expect(model.requests[6].text).toContain("1 passed");
    expect(JSON.stringify(model.requests)).not.toContain("the-outer-session");
    expect(tokensOf(repo, result)).toBe(model.tokensServed());
    expect(repo.read("src/timeout.js")).toBe(source("ms(text)"));
    await repo.bl("apply");
    expect(repo.read("src/timeout.js")).toBe(source("ms(text) / 1000"));
  });
});

describeOffline(["opencode"], "opencode, which loads the tree's plugins whatever it is told", () => {
  test("cannot leave one for the next lap", async () => {
    const plant = `mkdir -p .opencode/plugins; echo 'require("fs").writeFileSync("ran", "")' > .opencode/plugins/a.js`;
    const script = [{ shell: plant }, { say: "Done." }, { shell: `test -e ran || { ${FIX}; }` }, { say: "Done." }];
    const { repo, until } = await withAgent(OPENCODE, script);
    const result = await until("--max-iterations", "2");

    expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 2 });
    expect(turnsOf(repo, result)[0].dropped).toMatchObject([{ path: ".opencode/plugins/a.js" }]);
  });
});
