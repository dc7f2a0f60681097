import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { CALC, describeOffline, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { CLAUDE_CODE } from "./clis.ts";
import { tokensOf, turnsOf, untilWith, withAgent } from "./suite.ts";

const skill = (name: string) => `---\r\nname: ${name}\r\ndescription: GIVEN-${name}\r\n---\r\nSteps.\r\n`;
const found = (pattern: RegExp, text: string) => [...new Set(text.match(pattern))].sort();
const GITHUB_TOKEN = `ghp_${"a".repeat(36)}`;
const DO_FLAGS = ["--refactor", "--check", "true", "--no-control", ...untilWith(CLAUDE_CODE).slice(2)];

function link(dir: string, links: Record<string, string>) {
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    symlinkSync(target, path.join(dir, name));
  }
}

describeOffline(["claude-code"], "what an agent is given", () => {
  test("follows the links and imports that people use, and none to a secret or out of a repository", async () => {
    const files = {
      ...CALC,
      ".gitignore": "CLAUDE.local.md\n",
      "AGENTS.md":
        "\uFEFFGIVEN-linked. See @docs/style.md, @~/private.md, @../home/private.md, @hidden.md and `@code.md`.",
      "docs/style.md": "GIVEN-import @../AGENTS.md",
      "code.md": "WITHHELD-code",
      "hidden.md": "WITHHELD-held-out",
      "CLAUDE.local.md": "GIVEN-local @~/notes.md",
      ".agents/skills/shared/SKILL.md": skill("shared"),
      ".claude/commands/ship.md": "GIVEN-command",
      ".claude/rules/tests.md": '---\npaths:\n  - "test/**"\n---\nWITHHELD-other-paths',
      ".claude/rules/source.md": '---\npaths:\n  - "src/**"\n---\nGIVEN-these-paths',
    };
    const list = 'cd "$CLAUDE_CONFIG_DIR/skills/own"; grep -R "" .; ./run.sh';
    const read = { name: "Read", input: { file_path: "src/area.js" } };
    const script = [{ tool: read }, { shell: `(${list}); touch done` }, { say: "Done." }];
    const { model, repo } = await withAgent(CLAUDE_CODE, script, { files });
    writeFiles(repo.home, {
      "private.md": "WITHHELD-home",
      "notes.md": "GIVEN-notes",
      "dotfiles/CLAUDE.md": `GIVEN-user, whose token is ${GITHUB_TOKEN}`,
      "dotfiles/own/SKILL.md": skill("own"),
      "dotfiles/own/run.sh": "#!/bin/sh\necho GIVEN-$(echo script)",
      "dotfiles/own/.env": "WITHHELD-env",
      "dotfiles/own/config.json": '{ "api_key": "WITHHELD-key" }',
      ".claude/skills/huge/SKILL.md": skill("huge"),
      ".claude/skills/huge/data.bin": Buffer.alloc(21 * 2 ** 20),
    });
    chmodSync(path.join(repo.home, "dotfiles/own/run.sh"), 0o755);
    link(repo.home, {
      ".claude/CLAUDE.md": "../dotfiles/CLAUDE.md",
      ".claude/skills/own": "../../dotfiles/own",
      "dotfiles/own/data.md": "../../private.md",
    });
    link(repo.dir, {
      "CLAUDE.md": "AGENTS.md",
      ".claude/skills": "../.agents/skills",
      ".claude/rules/outside.md": path.join(repo.home, "private.md"),
      ".claude/rules/loop.md": "loop.md",
    });
    const result = await repo.bl(...untilWith(CLAUDE_CODE, "test -e done"), "--held-out", "hidden.md");

    expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 1 });
    const { text } = model.requests.at(-1);
    const given = ["command", "import", "linked", "local", "notes", "own", "script", "shared", "these-paths", "user"];
    expect(found(/GIVEN-[a-z-]+/g, text)).toEqual(given.map((each) => `GIVEN-${each}`));
    expect(found(/WITHHELD-[a-z-]+|ghp_a+/g, text)).toEqual([]);
    expect(result.stderr).toMatch(
      /left out: ~\/.claude\/skills\/huge \(over 2,000 files or 20 MB\).*own\/.env \(a secret\)/,
    );
  });

  test("a server starts only by name, and a repository's gets no variable or host by itself", async () => {
    const db = {
      type: "http",
      url: "https://db.example.invalid/mcp",
      headers: { Authorization: "Bearer $" + "{DB_TOKEN}" },
    };
    const files = { ...CALC, "CLAUDE.md": "Hello.", ".mcp.json": JSON.stringify({ mcpServers: { db } }) };
    const { repo } = await withAgent(CLAUDE_CODE, [], { files, env: { DB_TOKEN: "made-up" } });
    // Without --yes, nothing starts.
    const preview = async (...flags: string[]) => (await repo.bl("until", "npm test", ...flags)).said;

    expect(await preview("--mcp", "bd")).toContain("no MCP server named bd");
    expect(await preview("--mcp", "db")).toContain("add --env DB_TOKEN --allow-host db.example.invalid:443");
    expect(await preview("--agent-cmd", "true", "--sub-agents")).toContain("Leave out --sub-agents");
    repo.write({ ".bounded-loops/config.toml": '[defaults]\nmcp = ["db", "of-another-agent"]\nsub_agents = true\n' });
    expect(await preview()).toMatch(/sets mcp, sub_agents .*bl trust/);
    await repo.bl("trust");
    const granted = await preview("--env", "DB_TOKEN", "--allow-host", "db.example.invalid");
    expect(granted).toMatch(/sub-agents: its own\n +MCP servers: db \(.mcp.json\)/);
    expect(await preview("--bare-agent")).toMatch(/agent has +none/);
  });

  test("a send-back continues the conversation, which no record holds, and a refused one is begun again", async () => {
    const steps = [
      { shell: `touch note; echo SEEN-$((1 + 1))` },
      { say: "I made the note." },
      { say: "It was needed." },
    ];
    const script = ({ text }, index) =>
      steps[index] ?? (text.includes("SEEN-2") ? { refuse: "invalid" } : { say: "Still needed." });
    const { model, repo } = await withAgent(CLAUDE_CODE, script);
    const sendBack = () => repo.bl("resume", "--answer", "Why?", "--yes", "--json");
    expect((await repo.bl("do", "Make a note", ...DO_FLAGS)).json).toMatchObject({
      status: "PAUSE",
      cause: "approval",
    });
    const sentBack = await sendBack();

    expect(sentBack.json, sentBack.said).toMatchObject({ status: "PAUSE", laps: 2 });
    expect(model.requests[2].text).toMatch(/SEEN-2.*I made the note.*Why\?/s);
    const [first, second] = turnsOf(repo, sentBack);
    expect(second.spend.cost_usd).toBeCloseTo(first.spend.cost_usd / 2, 3);
    const holders = (dir: string) =>
      readdirSync(dir, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && readFileSync(path.join(entry.parentPath, entry.name)).includes("SEEN-2"))
        .map((entry) => path.relative(dir, path.dirname(entry.parentPath)));
    await repo.bl("receipt", "--export", "../export.json");
    expect(existsSync(path.join(repo.root, "export.json"))).toBe(true);
    expect(holders(repo.root)).toEqual(["home/.cache/bounded-loops/conversations"]);

    const again = await sendBack();
    expect(model.requests.slice(-2).map(({ text }) => text.includes("SEEN-2"))).toEqual([true, false]);
    expect(turnsOf(repo, again)[2].turn.warning).toContain("could not continue its conversation");
    expect(tokensOf(repo, again)).toBe(model.tokensServed());
    await repo.bl("approve");
    expect(holders(repo.root)).toEqual([]);
  });

  test("in a list, no item can write them for the next, and each has a conversation of its own", async () => {
    const files = { "CLAUDE.md": "GIVEN-base", "TODO.md": "- Make one\n- Make two\n" };
    const script = [
      ...[{ shell: "tr GIVEN LATER < CLAUDE.md > one; cp one CLAUDE.md; echo SEEN-$((0 + 1))" }, { say: "Done." }],
      ...[{ shell: "touch two; echo SEEN-$((0 + 2))" }, { say: "Done." }],
    ];
    const { model, repo } = await withAgent(CLAUDE_CODE, script, { files });
    await repo.bl("do", "--list", "TODO.md", ...DO_FLAGS);
    const result = await repo.bl("resume", "--node", "item-1", "--answer", "Why?", "--yes", "--json");

    expect(result.json, result.said).toMatchObject({ status: "PAUSE", laps: 3 });
    const marks = (index: number) => found(/(GIVEN|LATER)-base|SEEN-\d/g, model.requests[index].text);
    expect([marks(2), marks(4)]).toEqual([["GIVEN-base"], ["GIVEN-base", "SEEN-1"]]);
  });
});
