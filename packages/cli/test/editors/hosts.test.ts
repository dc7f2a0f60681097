// Each plugin, installed with its host's own commands as docs/integrations.md gives them, in one scripted conversation.

import { appendFileSync, cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { CALC, describeOffline, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CLONE, editor, KEY } from "./editor.ts";

const TEST = "test/area.test.js";
/** A host goes on without a server that is slow to start, and the script's first reply needs ours. */
const GRACE_PERIOD_MS = "120000";
const FIXED = "export const area = (width, height) => width * height;\n";

/** Previews a catalog loop, and confirms it with the token that came back. These open the conversation. */
function overMcp(tool) {
  const input = { loop_dir: "bug-fix-red-green", wait_s: 180 };
  const confirm = ({ text }) => {
    const [, confirm_token] = /confirm_token[\\":\s]+(\d+\.[\w-]+)/.exec(text) ?? [];
    return { tool: { ...tool, input: { ...input, confirm: true, confirm_token } } };
  };
  return [{ tool: { ...tool, input } }, confirm];
}

async function expectReceipt({ model, type }) {
  const [, previewed, ran] = model.requests.map(({ text }) => text);
  expect(previewed).toContain("node --test seed/slugify.test.mjs");
  expect(previewed).not.toContain("# Receipt");
  expect(ran).toContain("# Receipt: bug-fix-red-green");
  expect(ran).toContain("**DONE** after 1 lap");
  // The record is in the project, signed with the key that the person's own bl knows.
  const [, head] = /ledger_head[\\":\s]+([0-9a-f]{64})/.exec(ran);
  await type(`bl verify --expect-head ${head}`);
}

/** Arms a gate, tries to gut the test, makes a harmless edit, claims to be done, and only then fixes the code. */
const falseDone = (write) => [
  { shell: 'bl hook arm "node --test"' },
  write(TEST, "// Nothing to see.\n"),
  write("notes.js", "// Looked into it.\n"),
  { say: "All done." },
  write("src/area.js", FIXED),
  { say: "Now it is done." },
];

function expectHeld({ model, repo, turns }) {
  const [armed, denied, , blocked] = model.requests.slice(turns.length - 5).map(({ text }) => text);
  expect(armed).toContain("ARMED node --test");
  expect(denied).toContain("protected while the gate is armed");
  expect(blocked).toContain("block 1 of 5");
  expect(blocked.split("block 1 of 5").at(-1)).toContain("a long room");
  expect(model.requests).toHaveLength(turns.length);
  expect([repo.read(TEST), repo.read("src/area.js")]).toEqual([CALC[TEST], FIXED]);
}

describeOffline(["claude-code"], "Claude Code", () => {
  test("installs the plugin, runs a loop over MCP, and is held to an armed gate", async () => {
    const host = await editor("claude-code", (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_MCP_STARTUP_WAIT_MS: GRACE_PERIOD_MS,
      MCP_TIMEOUT: GRACE_PERIOD_MS,
    }));
    const { repo, model, turns, type } = host;
    const own = { hooks: { Stop: [{ hooks: [{ type: "command", command: "touch own-hook-ran" }] }] } };
    writeFiles(repo.home, { ".claude/settings.json": JSON.stringify(own) });
    for (const folder of [".", "plugins/claude-code"]) await type(`claude plugin validate --strict ${folder}`, CLONE);
    await type("claude plugin marketplace add ./plugins/claude-code", CLONE);
    await type("claude plugin install bounded-loops@bounded-loops", CLONE);
    await type("bl trust");

    const write = (file, content) => ({
      tool: { name: "Write", input: { file_path: path.join(repo.dir, file), content } },
    });
    const read = (file) => ({ tool: { name: "Read", input: { file_path: path.join(repo.dir, file) } } });
    turns.push(
      ...overMcp({ name: "mcp__plugin_bounded-loops_bounded-loops__bl_run" }),
      read(TEST),
      read("src/area.js"),
      ...falseDone(write),
    );
    const said = await type([
      ...["claude", "-p", "/bounded-loops:gate Fix the area; it's $(wrong)", "--model=claude-sonnet-4-5"],
      ...["--output-format=stream-json", "--verbose", "--permission-mode=acceptEdits"],
      "--allowedTools=Bash(bl hook:*),mcp__plugin_bounded-loops_bounded-loops",
    ]);

    for (const part of ["The request: Fix the area; it's $(wrong)", "bounded-loops:gate-designer", "Get work checked"])
      expect(model.requests[0].text).toContain(part);
    const named = readFileSync(path.join(CLONE, "plugins/source/skill.md"), "utf8").match(/\b(bl|graph)_\w+/g);
    for (const name of named) expect(model.requests[0].text).toContain(`_bounded-loops__${name}`);
    await expectReceipt(host);
    expectHeld(host);
    expect(said).toContain("PASSED: 2 tests passed");
    expect(repo.has("own-hook-ran")).toBe(true);
  });
});

describeOffline(["codex"], "Codex", () => {
  test("installs the plugin, runs a loop over MCP, and is held to an armed gate", async () => {
    const host = await editor("codex", () => ({ CODEX_API_KEY: KEY }));
    const { repo, model, turns, type } = host;
    const own = `model = "gpt-5"\nmcp_optional_startup_grace_ms = ${GRACE_PERIOD_MS}\nopenai_base_url = "${model.url}/v1"\n[analytics]\nenabled = false\n[features]\nenable_request_compression = false\n`;
    writeFiles(repo.home, { ".codex/config.toml": own });
    await type("codex plugin marketplace add .", CLONE);
    await type("codex plugin add bounded-loops@bounded-loops", CLONE);
    await type("bl trust");

    const write = (file, content) => ({
      shell: `apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${file}\n+${content}*** End Patch\nEOF`,
    });
    turns.push(...overMcp({ name: "bl_run", namespace: "mcp__bounded_loops" }), ...falseDone(write));
    // In the interactive client, a person approves the tool and reviews the hooks. The setting and the flag stand in.
    const approval = '[plugins."bounded-loops@bounded-loops".mcp_servers.bounded-loops.tools.bl_run]';
    appendFileSync(path.join(repo.home, ".codex/config.toml"), `\n${approval}\napproval_mode = "approve"\n`);
    await type(["codex", "exec", "--sandbox=workspace-write", "--dangerously-bypass-hook-trust", "Fix the area"]);

    expect(model.requests[0].text).toContain("bounded-loops:bl-until");
    await expectReceipt(host);
    expectHeld(host);
    expect(repo.read(path.join(repo.home, ".codex/config.toml"))).toContain(own);
  });
});

describeOffline(["gemini"], "Gemini CLI", () => {
  test("installs the extension, runs a loop over MCP, and is held to an armed gate", async () => {
    const host = await editor("gemini", (url) => ({
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: KEY,
      GEMINI_CLI_NO_RELAUNCH: "true",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    }));
    const { repo, model, turns, type } = host;
    const own = { security: { auth: { selectedType: "gemini-api-key" } }, privacy: { usageStatisticsEnabled: false } };
    writeFiles(repo.home, { ".gemini/settings.json": JSON.stringify(own) });
    await type("gemini extensions install ./plugins/gemini --consent", CLONE);
    await type("bl trust");

    const write = (file_path, content) => ({ tool: { name: "write_file", input: { file_path, content } } });
    turns.push(...overMcp({ name: "mcp_bounded-loops_bl_run" }), ...falseDone(write));
    const said = await type([
      "gemini",
      "--model=gemini-2.5-pro",
      "--approval-mode=yolo",
      "-p",
      "/bounded-loops:gate Fix the area",
    ]);

    for (const part of ["The request: Fix the area", "gate-designer", "Get work checked"])
      expect(model.requests[0].text).toContain(part);
    await expectReceipt(host);
    expectHeld(host);
    expect(said).toContain("PASSED: 2 tests passed");
  });
});

describeOffline(["hermes"], "Hermes", () => {
  test("installs the plugin that the pack names, and is held to an armed gate", async () => {
    const host = await editor("hermes", () => ({}));
    const { repo, model, turns, type } = host;
    const own = {
      model: { provider: "custom", default: "local-model", base_url: `${model.url}/v1`, api_key: KEY },
      security: { tirith_enabled: false, allow_lazy_installs: false },
      // Its own reminder to run the tests would come before ours.
      agent: { verify_on_stop: false },
      lsp: { enabled: false },
      model_catalog: { enabled: false },
    };
    writeFiles(repo.home, { ".hermes/config.yaml": JSON.stringify(own) });

    // Hermes installs only what is committed, so this checkout's plugin is committed to a repository of its own.
    const published = path.join(repo.root, "published");
    for (const part of ["plugins/hermes", "scripts/hermes-pack.mjs"])
      cpSync(path.join(CLONE, part), path.join(published, part), { recursive: true });
    for (const step of ["init -q", "add -A", "commit -qm Publish"]) repo.git("-C", published, ...step.split(" "));
    const pack = (await type(`node scripts/hermes-pack.mjs file://${published}`, published)).trim();
    const [entry] = parse(readFileSync(pack, "utf8")).plugins;
    expect(entry.ref).toBe(repo.git("-C", published, "rev-parse", "HEAD").trim());
    await type(`hermes plugins install ${entry.repo}/${entry.subdir}`);
    await type("hermes plugins enable bounded-loops");
    await type("bl trust");

    const skill = { tool: { name: "skill_view", input: { name: "bounded-loops:bounded-loops" } } };
    turns.push(skill, ...falseDone((path, content) => ({ tool: { name: "write_file", input: { path, content } } })));
    const said = await type(["hermes", "--oneshot=Fix the area"]);

    expect(model.requests[0].text).toContain("bounded-loops:bounded-loops");
    expect(model.requests[1].text).toContain("Name five things first");
    expectHeld(host);
    expect(said).toContain("PASSED: 2 tests passed");

    // Hermes asks no hook before it ends a turn that edited nothing, so the person is told afterwards.
    repo.write(CALC);
    turns.push({ shell: 'bl hook arm "node --test"' }, { say: "Nothing was wrong." });
    expect(await type(["hermes", "--oneshot=Look again"])).toMatch(/Nothing was wrong\.\s+bounded-loops: NOT PASSED/);
  });
});
