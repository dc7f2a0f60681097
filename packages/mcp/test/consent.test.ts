import { resolveBounds } from "@bounded-loops/core/internal/model";
import { openEngine } from "@bounded-loops/core/internal/prepare";
import { startRun } from "@bounded-loops/core/internal/runs";
import gates from "@bounded-loops/gates";
import { compile } from "@bounded-loops/graph";
import runners from "@bounded-loops/runners";
import { project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { isCancelled } from "../src/confirm.ts";
import { wideningsOf } from "../src/launch/preview.ts";
import { proposeGraph } from "../src/launch/propose-graph.ts";
import { proposeLoop } from "../src/launch/propose-loop.ts";
import { ConfirmTokens } from "../src/token.ts";

describe("a token", () => {
  const NOW = 1_800_000_000_000;
  const MINUTE = 60_000;

  test("is good once, for its own subject and server, for 15 minutes", () => {
    const tokens = new ConfirmTokens();
    const [token, twin] = [tokens.issue("plan", NOW), tokens.issue("plan", NOW)];
    expect(() => tokens.redeem(token, "other plan", NOW)).toThrow("changed");
    expect(() => new ConfirmTokens().redeem(token, "plan", NOW)).toThrow("restarted");
    expect(() => tokens.redeem(token, "plan", NOW + 15 * MINUTE + 1)).toThrow("15 minutes old");
    tokens.redeem(token, "plan", NOW + MINUTE);
    tokens.redeem(twin, "plan", NOW + 15 * MINUTE);
    expect(() => tokens.redeem(token, "plan", NOW + 15 * MINUTE)).toThrow("has been used");
  });

  test("cannot be made younger, or spelt another way to be used again", () => {
    const tokens = new ConfirmTokens();
    const token = tokens.issue("plan", NOW);
    const [time, mac] = token.split(".");
    const forged = [undefined, "", `${Number(time) + 60}.${mac}`, `0${token}`, token.toUpperCase(), `${token}\n`];
    for (const each of forged) expect(() => tokens.redeem(each, "plan", NOW + MINUTE)).toThrow("Call again");
  });
});

describe("a proposal", () => {
  const ORDER = { kind: "until", gates: ["grep -q fixed note.txt"], agent_cmd: "touch ran" };
  async function proposalIn({ dir, env }) {
    const engine = await openEngine({ plugins: [gates, runners], cwd: dir, env });
    return proposeLoop({ runPrepared: (prepared, onEvent) => startRun(prepared, { onEvent }) }, engine, ORDER);
  }

  test("is sealed over the files and the config, and not over times", async () => {
    const repo = project({ "note.txt": "broken\n" });
    const seals = new Set();
    for (const files of [{}, { "note.txt": "broken\n" }, { "new.txt": "" }, { "new.txt": "#!" }]) {
      repo.write(files);
      seals.add((await proposalIn(repo)).digest);
    }
    repo.write({ "../home/.config/bounded-loops/config.toml": 'runner = "codex"\n' });
    seals.add((await proposalIn(repo)).digest);
    expect(seals.size).toBe(4);
  });

  async function packageIn(loop, env = {}) {
    const files = {
      "l/loop.yaml": `name: l\ndescription: Do it.\nbase: repository\n${loop}`,
      "l/PROMPT.md": "Do it.\n",
    };
    const repo = project({ ...files, "l/bounds.yaml": "max_iterations: 1\n" }, { env: { MINE: "not-for-agents" } });
    const given = { ...repo.env, BOUNDED_LOOPS_CALLER: "agent", ...env };
    const engine = await openEngine({ plugins: [gates, runners], cwd: repo.dir, env: given });
    return proposeLoop({ findLoop: () => `${repo.dir}/l` }, engine, { kind: "run", loop: "l" });
  }
  const GATE = "gate: { kind: command, run: ls a }";

  test.each(["gate: { kind: gitleaks, env: MINE }", `${GATE}\nrunner: { default: acp, agent_cmd: cat, key: MINE }`])(
    "a package cannot name a variable that the person has not listed: %s",
    async (loop) => {
      await expect(packageIn(loop)).rejects.toThrow("only the user can hand over MINE");
    },
  );

  test("what a package asks for is among the widenings", async () => {
    const loop = `${GATE}
allow: [a]
runner: { default: acp, agent_cmd: cat, env: MINE, settings: ~/.mine }
contract: { class: deterministic, outcome: It works., source_of_truth: { command: date, hosts: a.example } }`;
    const env = { BOUNDED_LOOPS_ENV_PASSTHROUGH_ALLOW: "MINE", BOUNDED_LOOPS_ISOLATION: "none" };
    expect((await packageIn(loop, env)).preview.widens.slice(1)).toEqual([
      "The worker is a command: cat (ACP)",
      "Released from protection: a",
      "Forwarded variables: MINE",
      "Copied from the person's home: ~/.mine",
      "A source's command reads the person's own folder, and reaches a.example:443",
    ]);
  });

  test("does not run on files that changed after it was sealed", async () => {
    const repo = project({ "note.txt": "broken\n" });
    const { run } = await proposalIn(repo);
    repo.write({ "note.txt": "fixed\n" });
    await expect(run(() => {})).rejects.toThrow("the files changed after the preview");
    expect(repo.git("status", "--porcelain", "--ignored", "--untracked-files=all")).not.toContain("ledger");
  });
});

describe("a graph's proposal", () => {
  async function proposalIn({ dir, env }, manifest_yaml) {
    const engine = await openEngine({ plugins: [gates, runners], cwd: dir, env });
    return proposeGraph({ compile, driveGraph: (start, onEvent) => start({ onEvent }) }, engine, {
      kind: "graph",
      manifest_yaml,
    });
  }

  test.each([
    ["a command's files", "{ run: cat a.txt }"],
    ["a fan-out's items", "{ run: cat inputs/item, for_each: { files: a.txt } }"],
  ])("is sealed over %s, and does not run once they have changed", async (_, node) => {
    const repo = project({ "a.txt": "one\n" });
    const manifest = `nodes:\n  only: ${node}\n`;
    const { digest, run } = await proposalIn(repo, manifest);
    expect((await proposalIn(repo, manifest)).digest).toBe(digest);
    repo.write({ "a.txt": "two\n" });
    expect((await proposalIn(repo, manifest)).digest).not.toBe(digest);
    await expect(run(() => {})).rejects.toThrow("the files changed after the preview");
  });

  test.each([
    ["all_successful", "An effect: "],
    ["any_successful", "An effect, with no approval before it: "],
  ])("an approval counts only if no way leads round it: a join on %s", async (mode, said) => {
    const manifest = `nodes:
  say: { run: echo skip, outputs: [way] }
  pick: { from: { way: say.way }, routes: { ask: [ask], skip: [other] } }
  ask: { kind: approval }
  other: { run: ls }
  both: { mode: ${mode}, needs: [ask, other] }
  ship: { kind: publish, needs: both }`;
    const { preview } = await proposalIn(project({}), manifest);
    expect(preview.widens).toContain(`ship: ${said}record a local receipt`);
  });

  test("sends only a key that the person has listed, and says that no approval comes first", async () => {
    const manifest =
      "nodes:\n  tell: { kind: publish, https: { url: 'https://example.invalid/', key_env: HOOK_KEY } }\n";
    const { dir, env } = project({}, { env: { HOOK_KEY: "not-for-agents" } });
    await expect(proposalIn({ dir, env }, manifest)).rejects.toThrow("only the user can hand over HOOK_KEY");
    const { preview } = await proposalIn(
      { dir, env: { ...env, BOUNDED_LOOPS_ENV_PASSTHROUGH_ALLOW: "HOOK_KEY" } },
      manifest,
    );
    expect(preview.widens).toEqual([
      "tell: An effect, with no approval before it: POST https://example.invalid/, with the key in HOOK_KEY",
    ]);
  });
});

test("a preview spells out each thing that goes beyond the usual, and nothing else", () => {
  const bounds = resolveBounds({ max_cost_usd: 2 });
  const gate = { label: "npm test", network: "none", variables: [] };
  const plain = { worker: { variables: [] }, gate, sandbox: { name: "bubblewrap" }, plugins: [], bounds };
  const widened = (launch, preview, job) => wideningsOf(launch, { ...plain, ...preview }, { bounds, job });

  expect(widened({ kind: "until" }, { bounds: { ...bounds, max_iterations: 1, max_tokens: 9 } })).toEqual([]);
  expect(widened({ kind: "resume" }, { bounds: { ...bounds, max_cost_usd: 20 } })).toEqual([
    "max_cost_usd rises from 2 to 20",
  ]);
  expect(
    widened({ kind: "until", allow: ["test/**"] }, { setup: "npm ci", gate: { ...gate, network: "open" } }),
  ).toEqual([
    "Released from protection: test/**",
    "The gate's network: open",
    "A setup command runs with the network: npm ci",
  ]);
  const job = { package: { inputs: { prices: { file: "/data/prices.csv" }, rates: {} } }, pathRules: {} };
  expect(widened({ kind: "run", gate_override: "npm test" }, { sandbox: { name: "none", why: "off" } }, job)).toEqual([
    expect.stringContaining("No sandbox"),
    "The loop's own gate is replaced by: npm test",
    "The worker is given /data/prices.csv",
  ]);
});

test("a client's timeout is not a person's cancellation", () => {
  const reasons = [undefined, "user cancelled", "McpError: MCP error -32001: Request timed out", new Error("closed")];
  expect(reasons.map((reason) => isCancelled(AbortSignal.abort(reason)))).toEqual([true, true, false, false]);
  const ofRustAndGo = ["request timeout", "context deadline exceeded", "context canceled"];
  expect(ofRustAndGo.map((reason) => isCancelled(AbortSignal.abort(reason)))).toEqual([false, false, true]);
});
