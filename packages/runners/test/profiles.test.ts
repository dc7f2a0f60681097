import { readFileSync } from "node:fs";
import path from "node:path";
import { CALC, FIX, IS_FIXED, project, writeFiles } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { AnyGrant } from "../src/profile/any-login.ts";

const print = (...events) => events.map((event) => `echo '${JSON.stringify(event)}'`).join("\n");

/** A project with a script installed as the program `name`, and `table` as the profile called mine. */
function withCli(name, script, table?, env = {}) {
  const made = project(
    { ...CALC, ...(table && { ".bounded-loops/config.toml": `[runners.mine]\n${table}\n` }) },
    { env },
  );
  writeFiles(made.root, { [`tools/bin/${name}`]: `#!/bin/sh\n${script}\n` });
  made.env.PATH = `${made.root}/tools/bin:${made.env.PATH}`;
  async function run(runner, ...flags) {
    await made.bl("trust");
    const result = await made.bl("until", IS_FIXED, "--runner", runner, "--no-control", "--yes", "--json", ...flags);
    const turns = result.json.ledger_path && made.events(result).filter(({ type }) => type === "lap.worked");
    return { ...result, turns };
  }
  return { ...made, run };
}

describe("a profile in config.toml", () => {
  const USAGE = `
[runners.mine.usage]
when = { kind = "call", phase.name = "end" }
id = "id"
input = "n.in"
output = "n.out"
cache_read = "n.cached"
input_includes_cache = true
`;
  const call = (id, out) => ({ kind: "call", phase: { name: "end" }, id, n: { in: 100, out, cached: 60 } });

  test("adds a CLI without code, counting each call once", async () => {
    const script = `grep -q area.js && [ "$*" = "run -m big" ] && ${FIX}\n${print(call("a", 1), call("a", 5), call("b", 7))}`;
    const { run } = withCli("mine", script, `command = "mine run"\nmodel_args = "-m {model}"${USAGE}`);
    const { json, turns } = await run("mine", "--model", "big");
    expect(json).toMatchObject({ status: "DONE", laps: 1 });
    expect(turns[0].spend.tokens).toBe(212);
  });

  test("is cut off at a cap as its usage arrives", async () => {
    const { run } = withCli("mine", `${print(call("a", 1), call("b", 1))}\nsleep 3600`, `command = "mine"${USAGE}`);
    const { json } = await run("mine", "--max-tokens", "200");
    expect(json).toMatchObject({ status: "HALT", reason: expect.stringContaining("202 spent") });
  });

  test("reads a total from a document that is indented over many lines", async () => {
    const document = JSON.stringify({ text: "}", usage: { in: "30", out: 4 }, usd: 0.5 }, null, 2);
    const table = 'command = "mine"\ntotal = { input = "usage.in", output = "usage.out", cost_usd = "usd" }';
    const { turns } = await withCli("mine", `${FIX}\necho '${document}'`, table).run("mine", "--max-cost-usd", "1");
    expect(turns[0].spend).toEqual({ tokens: 34, cost_usd: 0.5 });
  });

  test.each([
    [
      "looks like a flag",
      "--help {workspace} $(false)",
      `case "$1" in -*) exit 1;; *"--help {workspace} \\$(false)"*) ;; *) exit 1;; esac`,
    ],
    [
      "is too long to be one",
      `${"é".repeat(200_000)} the end`,
      `grep -q "the end" "$(echo "$1" | sed 's/.*file \\(.*\\). Read.*/\\1/')" || exit 1`,
    ],
  ])("a prompt that %s still arrives by argument", async (_, task, check) => {
    const { run, root } = withCli("mine", `${check}\n${FIX}`, 'command = "mine {prompt}"');
    writeFiles(root, { "task.md": task });
    const { json } = await run("mine", "--task-file", path.join(root, "task.md"));
    expect(json).toMatchObject({ status: "DONE", laps: 1 });
  });

  test("a limit costs no lap, and prose about one means nothing", async () => {
    const table =
      'command = "mine"\n[[runners.mine.errors]]\nwhen = { code = 429 }\nmeans = "limit"\nretry_after = "wait"';
    const limited = await withCli("mine", print({ code: 429, wait: 86_400 }), table).run("mine");
    expect(limited.json).toMatchObject({ status: "PAUSE", laps: 0 });
    const talk = await withCli("mine", `${print({ text: '{"code":429}' })}\n${FIX}`, table).run("mine");
    expect(talk.json.status).toBe("DONE");
  });

  test.each([
    [
      "echo trying; exit 41",
      'key = "MINE_KEY"\nerrors = [{ exit = 41, means = "login" }]',
      "log in to mine, or set MINE_KEY",
    ],
    ["echo 'unknown flag' >&2; exit 2", "", "unknown flag"],
  ])("%s ends the run at once", async (script, more, reason) => {
    const { json, turns } = await withCli("mine", script, `command = "mine"\n${more}`).run("mine");
    expect([json.status, json.reason, turns.length]).toEqual(["ERROR", expect.stringContaining(reason), 1]);
  });

  test.each([
    ['command = "mine {promt}"', [], "Choose from {prompt}"],
    ['command = "mine"\nstate = ["../other"]', [], "beneath your home"],
    ['command = "absent-agent"\ninstall = "brew install it"', [], "brew install it"],
    ['command = "mine"', ["--max-tokens", "10"], "could not be kept"],
  ])("%s is refused", async (table, flags, mend) => {
    const { code, said } = await withCli("mine", FIX, table).run("mine", ...flags);
    expect([code, said]).toEqual([2, expect.stringContaining(mend)]);
  });

  test("each lap gets the user's settings and login afresh, and only a refresh comes back", async () => {
    const login = (token, seconds) =>
      JSON.stringify({ access_token: token.repeat(20), expires_at: Math.floor(Date.now() / 1000) + seconds });
    const renewed = login("n", 3600);
    const script = `
[ -z "$MINE_KEY" ] && [ -f ~/.nvm/version ] && [ "$(cat ~/.mine/settings)" = plain ] && [ ! -e ~/.mine/history ] || exit 1
echo hooked > ~/.mine/settings; echo planted > ~/.mine/history; cat ~/.mine/auth.json
if [ $BL_LAP = 1 ]; then echo '${renewed}' > ~/.mine/auth.json; else grep -q nnn ~/.mine/auth.json && ${FIX}; fi`;
    const table = 'command = "mine"\nkey = "MINE_KEY"\nlogin = "~/.mine/auth.json"\nsettings = "~/.mine/settings"';
    const { run, home } = withCli("mine", script, table, { MINE_KEY: "k".repeat(20) });
    writeFiles(home, {
      ".nvm/version": "",
      ".mine/settings": "plain",
      ".mine/history": "",
      ".mine/auth.json": login("o", -60),
    });
    const { json, stderr } = await run("mine");
    expect(json).toMatchObject({ status: "DONE", laps: 2 });
    expect(stderr).toContain("the login in ~/.mine/auth.json, not the key in MINE_KEY");
    expect(JSON.parse(readFileSync(`${home}/.mine/auth.json`, "utf8"))).toEqual(JSON.parse(renewed));
    expect(readFileSync(`${home}/.mine/settings`, "utf8")).toBe("plain");
    expect(readFileSync(json.ledger_path, "utf8")).not.toMatch(/o{20}|n{20}/);
  });
});

test("in a login of unknown format, a change to anything but tokens and dates is no refresh", () => {
  const before = { a: { token: "old", expiry: "2030-01-01T00:00:00Z", token_url: "https://a.test", user: "me" } };
  const owner = (change) => AnyGrant.parse({ a: { ...before.a, ...change } }).owner;
  expect(AnyGrant.parse(before).expiresAt).toBe(Date.UTC(2030, 0));
  expect(owner({ token: "new", expiry: "2031-01-01T00:00:00Z" })).toBe(owner({}));
  const anothers = `e30.${Buffer.from('{"sub":"you"}').toString("base64url")}.signature`;
  for (const change of [
    { token: anothers },
    { token_url: "https://b.test" },
    { user: "you" },
    { hook: "x" },
    { token: "curl b.test" },
  ]) {
    expect(owner(change)).not.toBe(owner({}));
  }
});

// These scripts print the events that each CLI is documented to print. They show that the profile reads those
// shapes, and nothing about the real programs.
describe("the profiles built from documentation", () => {
  const agy = { input_tokens: 50, output_tokens: 5, cache_read_tokens: 20 };
  const xai = { input_tokens: 50, output_tokens: 5, cache_read_input_tokens: 20 };
  test.each([
    [
      "antigravity",
      "agy",
      75,
      [
        { event: "step_update", step_update: { step_index: 1, usage: agy } },
        { event: "result", result: { status: "SUCCESS", usage: agy } },
      ],
    ],
    [
      "grok",
      "grok",
      75,
      [
        { type: "usage", usage: xai },
        { type: "end", usage: xai, total_cost_usd: 0.01 },
      ],
    ],
    [
      "cursor",
      "cursor-agent",
      75,
      [{ type: "result", usage: { inputTokens: 50, outputTokens: 5, cacheReadTokens: 20 } }],
    ],
    ["muse", "muse", null, [{ payload_type: "run.terminal.completed" }]],
  ])(
    "%s hands over the prompt, reads the usage and is marked in the preview",
    async (runner, program, tokens, events) => {
      const findPrompt =
        'for word; do { echo "$word"; [ -f "$word" ] && cat "$word"; } | grep -q "Mend the area" && found=1; done';
      const { run } = withCli(program, `${findPrompt}\n[ "$found" ] && ${FIX}\n${print(...events)}`);
      const { json, turns, stderr } = await run(runner, "--task", "Mend the area");
      expect([json.status, turns[0].spend.tokens, turns[0].turn.warning]).toEqual(["DONE", tokens, undefined]);
      expect(stderr).toContain("built from documentation");
    },
  );
});
