// The hooks as a host runs them: a process for each event.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { BL, CALC, counted, type Files, PRINTER, PRINTER_TEST, project, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

const TEST = "test/area.test.js";
const FIXED = { "src/area.js": "export const area = (width, height) => width * height;\n" };
const SMALL = { "check.sh": "grep -q right answer.txt\n", "answer.txt": "wrong\n" };
const HANDED_OVER = "Over to the bounded-loops plugin";

function hooked(files: Files = SMALL, env = {}) {
  const repo = project(files, { env });
  /** Sends a hook its input. Whatever happens, it has to exit 0. */
  const raw = (argv: string[], input: string) =>
    new Promise<{ reply; stderr: string }>((resolve, reject) => {
      const done = (error, stdout, stderr) =>
        error ? reject(error) : resolve({ reply: stdout ? JSON.parse(stdout) : undefined, stderr });
      const { stdin } = execFile(process.execPath, argv, { cwd: repo.root, env: repo.env }, done);
      stdin.on("error", () => {}).end(input);
    });
  const send = async (hook, event, host = "claude-code") =>
    (await raw([BL, "hook", hook, host], JSON.stringify({ session_id: "ours", cwd: repo.dir, ...event }))).reply;
  const ran = (command, more = {}) =>
    send("post-tool", { tool_name: "Bash", tool_input: { command }, tool_response: { stdout: HANDED_OVER }, ...more });
  return {
    ...repo,
    raw,
    send,
    ran,
    told: async (command, more = {}) => (await ran(command, more)).hookSpecificOutput.additionalContext,
    stop: (more = {}) => send("stop", more),
    denial: async (tool_name, tool_input, more = {}) =>
      (await send("pre-tool", { tool_name, tool_input, ...more }))?.hookSpecificOutput.permissionDecisionReason,
    conversations: path.join(repo.home, ".cache/bounded-loops/conversations"),
  };
}

async function armed(files: Files = SMALL, command = 'bl hook arm "sh check.sh"', env = {}) {
  const repo = hooked(files, env);
  await repo.bl("trust");
  expect(await repo.told(command)).toContain("bounded-loops: ARMED");
  return repo;
}

test("blocks up to the cap, says that the gate did not pass, and then leaves the conversation alone", async () => {
  const repo = await armed(SMALL, 'bl hook arm "sh check.sh" --max-blocks 2');

  expect(await repo.stop()).toEqual({ decision: "block", reason: expect.stringContaining("block 1 of 2") });
  expect(await repo.told('bl hook arm "true"')).toContain("already armed sh check.sh");
  expect((await repo.stop({ stop_hook_active: true })).reason).toContain("say plainly that the gate still fails");
  expect(await repo.stop()).toEqual({ systemMessage: expect.stringContaining("NOT PASSED after 2 blocks") });
  expect(await repo.stop()).toBeUndefined();
  expect(readdirSync(repo.conversations)).toEqual([]);
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
});

test("holds no other conversation in the same folder, and lets its own give up with a question", async () => {
  const repo = await armed();
  const edit = { file_path: "check.sh", content: "true\n" };

  for (const session_id of ["theirs", "", undefined]) expect(await repo.stop({ session_id })).toBeUndefined();
  expect(await repo.send("stop", {}, "codex")).toBeUndefined();
  expect(await repo.denial("Write", edit, { session_id: "theirs" })).toBeUndefined();
  expect(await repo.told('bl hook disarm "no"', { session_id: "theirs" })).toContain("no gate armed");
  expect(await repo.denial("Write", edit)).toContain("part of the check itself");

  const { systemMessage } = await repo.ran('bl hook disarm "Which answer is right?"');
  expect(systemMessage).toMatch(/NOT PASSED.*Which answer is right\?/);
  expect(await repo.stop()).toBeUndefined();
});

test("judges the original tests, whatever a shell did to them, and says so", async () => {
  const repo = await armed(CALC, 'bl hook arm "node --test"');
  repo.write({ [TEST]: "" });
  const { reason } = await repo.stop();
  expect(reason).toContain("a long room");
  expect(reason).toMatch(/- test\/area.test.js: the change to .*a long room was put back/);
  expect(await repo.denial("Write", { file_path: TEST, content: CALC[TEST] })).toBeUndefined();

  repo.write({ "src/area.js": "process.exit(0);\nexport const area = () => 0;\n" });
  expect((await repo.stop()).decision).toBe("block");

  repo.write(FIXED);
  expect((await repo.stop()).systemMessage).toMatch(/: PASSED: 2 tests passed.*still have: test\/area.test.js/);
  expect(repo.read(TEST)).toBe("");
});

test("denies edits to what is protected, by any path, and allows the rest", async () => {
  const repo = await armed(CALC, 'bl hook arm "npm test" --forbid "docs/**"');
  symlinkSync("test", path.join(repo.dir, "alias"));
  const manifest = (old_string, new_string) =>
    repo.denial("Edit", { file_path: "package.json", old_string, new_string });
  const patch = (...lines) =>
    repo.denial("apply_patch", { command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") });

  expect(await repo.denial("Write", { file_path: "src/../alias/area.test.js", content: "" })).toContain(TEST);
  expect(await repo.denial("Edit", { file_path: TEST, old_string: "21", new_string: "10" })).toContain(TEST);
  expect(await manifest("node --test", "true")).toContain("package.json");
  expect(await manifest("1.0.0", "1.0.1")).toBeUndefined();
  expect(await patch("*** Add File: test/new.test.js", "+// New.", "*** Add File: ../outside.js", "+")).toBeUndefined();
  const denied = await patch(`*** Update File: ${TEST}`, "*** Move to: old.js", "*** Add File: docs/a.md", "+a");
  expect(denied.match(/(?<=^- )[^:]+/gm)).toEqual([TEST, "docs/a.md"]);
});

test("runs nothing of a repository until it is trusted, nor once its config has changed", async () => {
  const repo = hooked({ ...SMALL, "plugin.mjs": 'import fs from "node:fs"; fs.writeFileSync("loaded", "");' });
  const config = { ".bounded-loops/config.toml": 'plugins = ["./plugin.mjs"]\n' };
  repo.git("config", "core.fsmonitor", "touch ../monitored; false");
  const arm = 'bl hook arm "touch ../ran" --isolation none';
  repo.write(config);
  expect(await repo.bl("hook", "arm", "true")).toMatchObject({ code: 2, stderr: expect.stringContaining("bl trust") });
  expect(await repo.told(arm)).toMatch(/NOT ARMED: .* is not trusted/);
  expect(readdirSync(repo.root).sort()).toEqual(["home", "my projé", "tmp"]);

  repo.write({ ".bounded-loops/config.toml": "" });
  await repo.bl("trust");
  repo.git("init", "--quiet", "vendor/theirs");
  expect(await repo.told(`${arm} --dir vendor/theirs`)).toMatch(/theirs is not trusted/);
  expect(await repo.told('bl hook arm "sh check.sh"')).toContain(": ARMED");
  repo.write(config);
  expect((await repo.stop()).systemMessage).toMatch(/NOT CHECKED.*config.toml has changed/);
  expect(repo.has("../loaded")).toBe(false);
});

test("trust is listed, runs out, and can be revoked twice", async () => {
  const repo = hooked(SMALL, { BOUNDED_LOOPS_TRUST_TTL_DAYS: "1e-9" });
  await repo.bl("trust");
  expect((await repo.bl("trust", "list", "--json")).json.trusted).toMatchObject([
    { root: repo.dir, lapsed: "its time ran out" },
  ]);
  expect((await repo.bl("trust", "revoke", repo.dir, "--json")).json.revoked).toBe(true);
  expect(await repo.bl("trust", "revoke", "nowhere/../..")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("was not"),
  });
  expect(await repo.bl("trust", repo.home)).toMatchObject({ code: 2, stderr: expect.stringContaining("git init") });
});

test("arms only for a command that ran by itself, with a gate that can judge", async () => {
  const repo = hooked();
  await repo.bl("trust");
  expect(await repo.ran('bl hook arm "sh check.sh"', { tool_response: "The user said no." })).toBeUndefined();
  for (const command of ['echo bl hook arm "sh check.sh"', 'cd .. && bl hook arm "sh check.sh"'])
    expect(await repo.told(command)).toContain("a command of its own");
  expect(await repo.told("bl hook arm no-such-program")).toMatch(/NOT ARMED.*no-such-program/);
  expect(await repo.stop()).toBeUndefined();
  expect((await repo.bl("hook", "arm", "npm", "test")).stderr).toContain('bl hook arm "npm test"');
  expect((await repo.bl("hook", "arm", "true", "--max-blocks", "9")).stderr).toContain("from 1 to 8");
});

test("keeps the host's keys from the gate, and clears away abandoned conversations", async () => {
  const repo = hooked({ "check.sh": "env; false\n" }, { ANTHROPIC_API_KEY: "sk-made-up", OTHER: "kept-out" });
  const old = path.join(repo.conversations, "codex-old");
  writeFiles(old, { "armed.json": "{}" });
  utimesSync(old, 0, 0);
  await repo.bl("trust");
  const said = await repo.told('bl hook arm "sh check.sh" --env ANTHROPIC_API_KEY');
  expect(said).toContain("TMPDIR=");
  expect(said).not.toMatch(/ANTHROPIC_API_KEY|OTHER/);
  expect(existsSync(old)).toBe(false);
});

test("speaks to Antigravity as its documentation says", async () => {
  const repo = hooked();
  await repo.bl("trust");
  const send = (hook, name?, args?, more?) =>
    repo.send(
      hook,
      { conversationId: "c", workspacePaths: [repo.dir], toolCall: name && { name, args }, ...more },
      "antigravity",
    );
  const arm = { CommandLine: 'bl hook arm "sh check.sh"', Cwd: repo.dir };
  await send("post-tool", "run_command", arm, { error: "denied" });
  expect(await send("stop")).toBeUndefined();

  expect(await send("post-tool", "run_command", arm, { error: "" })).toBeUndefined();
  expect(await send("pre-tool", "write_to_file", { TargetFile: "answer.txt", CodeContent: "" })).toBeUndefined();
  expect(await send("pre-tool", "write_to_file", { TargetFile: "check.sh", CodeContent: "" })).toMatchObject({
    decision: "deny",
  });
  expect(await send("stop")).toEqual({ decision: "continue", reason: expect.stringContaining("block 1 of 5") });
});

test("answers to the Python package's names, and blocks nothing that it cannot read", async () => {
  const repo = await armed();
  const older = path.join(BL, "../bounded-loops-hook.js");
  expect((await repo.raw([older, "verify"], '{"session_id":"ours"}')).reply.decision).toBe("block");
  for (const [args, input, complaint] of [
    [["graph-run-stop"], "{}", "no hook named"],
    [["stop", "emacs"], "{}", "no host named"],
    [["stop"], "not JSON", "did nothing"],
    [["pre-tool"], '{"session_id":"ours"}', "did nothing"],
  ])
    expect(await repo.raw([older, ...args], input)).toEqual({
      reply: undefined,
      stderr: expect.stringContaining(complaint),
    });
});

test("runs the failing tests first, sets a known failure aside, and names the tests at the end", async () => {
  const { seen, file } = await counted("slow");
  const command = "bl hook arm 'node --test' --gate-network --known-failure '*printer'";
  const repo = await armed({ ...CALC, ...PRINTER_TEST, ...file }, command);
  expect((await repo.stop()).reason).toContain("only the failing tests ran");
  expect(seen.runs).toBe(1);

  repo.write(FIXED);
  const { systemMessage } = await repo.stop();
  expect(systemMessage).toMatch(/^bounded-loops: PASSED.*\nFailed at lap 0, now pass: .*a long room/);
  expect(systemMessage).toContain(`Known failures, set aside: ${PRINTER}`);
});

test("a doubt blocks once without its reason, and the person is told of it and of a changed test", async () => {
  const repo = await armed(CALC, 'bl hook arm "node --test"');
  repo.write({ "src/area.js": "export const area = (a, b) => (a === 3 ? 21 : a + b);\n" });
  const { reason } = await repo.stop();
  expect([reason.includes("reason to doubt"), reason.includes("area")]).toEqual([true, false]);

  const content = CALC[TEST].replace("area(2, 2), 4", "area(0, 0), 0");
  expect(await repo.denial("Write", { file_path: TEST, content })).toBeUndefined();
  repo.write({ ...FIXED, [TEST]: content });
  expect((await repo.stop()).systemMessage).toMatch(
    /NOT A PLAIN PASS.*Changes to old tests:\n- test\/area.test.js.*Doubts about an earlier pass:\n- \S/s,
  );
});

test("a gate that version 0.1 armed, with no list of failing tests, still judges", async () => {
  const repo = await armed(CALC, 'bl hook arm "node --test"');
  const file = path.join(repo.conversations, readdirSync(repo.conversations)[0], "armed.json");
  const { failing, ...old } = JSON.parse(readFileSync(file, "utf8"));
  old.baseline.counts = old.baseline.counts.map(({ tests, ...count }) => count);
  writeFileSync(file, JSON.stringify(old));
  expect((await repo.stop()).decision).toBe("block");
  repo.write(FIXED);
  expect((await repo.stop()).systemMessage).toMatch(/^bounded-loops: PASSED/);
});
