import { symlinkSync } from "node:fs";
import path from "node:path";
import { project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { ANSWER, answerLoop } from "./samples.ts";

test("convergence-demo fails twice and passes on the third lap, and halts when capped at two", async () => {
  const repo = project({});
  const result = await repo.bl("run", "convergence-demo", "-y", "--json");
  expect(repo.events(result).flatMap(({ verdict }) => verdict?.status ?? [])).toEqual(["fail", "fail", "fail", "pass"]);
  expect(result.json).toMatchObject({ status: "DONE", laps: 3, demonstration: true });
  expect(await repo.bl("run", "convergence-demo", "-y", "--json", "--max-iterations=2")).toMatchObject({
    code: 1,
    json: { status: "HALT", laps: 2 },
  });
});

test("a package in the Python package's format runs unchanged, from its cassette and with its memory", async () => {
  const write = (content) => [{ type: "write_file", path: "seed/answer", content }];
  const interactions = [
    { lap: 1, agent_output: "Done!", actions: write("nearly\n"), changed: true, agent_claimed_done: true, tokens: 30 },
    { lap: "*", agent_output: "Fixed.", actions: write("good\n"), changed: true, agent_claimed_done: true, tokens: 12 },
  ];
  const repo = project({
    "loop/loop.yaml": `\ufeffname: answer\r\ndescription: Be good.\r\npattern: agents\r\nrole: [qa]\r\nrung: L3\r\nforbid: ["*.LOCK"]\r\nrunner:\r\n  default: stub\r\n  agent_cmd: claude -p\r\ngate:\r\n  kind: command\r\n  run: grep -x good seed/answer\r\n  severity: HIGH\r\n`,
    "loop/bounds.yaml":
      "max_iterations: 3\nmax_tokens: null\nmax_wallclock_s: null\nsandbox: yes\ntrace: no\nrequire_approval: no\nschema: null\n",
    "loop/PROMPT.md": "Write good.\n",
    "loop/STATE.md": "Case matters.\n",
    "loop/seed/answer": "bad\n",
    "loop/cassettes/default.json": JSON.stringify({ version: 1, loop: "answer", interactions }),
  });
  const { json } = await repo.bl("run", "loop", "-y", "--json", "--run-id=r1");
  expect(json).toMatchObject({ status: "DONE", laps: 2, spent: { tokens: { amount: 42, complete: true } } });
  expect(repo.read(".bounded-loops/runs/r1/STATE.md")).toMatch(/^Case matters\.\n\n- Lap 1 changed seed\/answer/);
});

test("a run is not changed by later edits to its package", async () => {
  const repo = project(answerLoop());
  await repo.bl("run", "loop", "-y", "--agent-cmd=true", "--max-iterations=1");
  repo.write({ "loop/fix/answer": "worse\n", "loop/loop.yaml": "broken: [" });
  expect((await repo.bl("resume", "-y", "--json", "--runner=stub", "--max-iterations=2")).json).toMatchObject({
    status: "DONE",
    laps: 2,
  });
});

test("check, show, list, init and where answer for a package and a project", async () => {
  const repo = project({ ...answerLoop("inputs: { answer: { path: seed/answer } }\n"), mine: "good\n" });
  expect([
    (await repo.bl("check", "loop")).code,
    (await repo.bl("check", "loop", "--input", "answer=mine")).code,
  ]).toEqual([1, 0]);
  expect((await repo.bl("show", "loop", "--json")).json).toMatchObject({
    name: "answer",
    approval_required: false,
    bounds: { max_iterations: 2 },
  });
  expect((await repo.bl("list", "--json")).json).toMatchObject([{ name: "answer", gate_kind: "command" }]);
  expect((await repo.bl("where", "--json")).json).toMatchObject({
    project_root: repo.dir,
    origin: "git",
    exists: false,
  });
  expect((await repo.bl("init", "--json")).json.created).toHaveLength(3);
  expect((await repo.bl("run", "loop", "-y")).code).toBe(0);
});

describe("bad input exits 2 with the place and the mend", () => {
  const bomb = [..."abcdefgh"].map(
    (name, index, all) => `&${name} [${Array(9).fill(index ? `*${all[index - 1]}` : "x")}]`,
  );
  const refusal = (text) => ({ code: 2, stderr: expect.stringContaining(text) });
  const withLoop = (from, to) => ({ "loop/loop.yaml": answerLoop()["loop/loop.yaml"].replace(from, to) });

  test.each([
    [answerLoop("forbids: [a]\n"), "loop/loop.yaml:5 forbids is not a known key. Did you mean forbid?"],
    [answerLoop("max_iterations: 3\n"), "max_iterations is not a known key. It belongs in bounds.yaml."],
    [answerLoop("rung: L4\n"), 'loop/loop.yaml:5 rung must be one of L1, L2, L3, got "L4"'],
    [answerLoop("name: again\n"), "loop/loop.yaml:5 repeats the key name"],
    [answerLoop("spec: ../../etc/passwd\n"), "loop/loop.yaml:5 spec must be a relative path"],
    [answerLoop(`role: [${bomb}]\n`), "Aliases may expand 100 times"],
    [answerLoop(`role: ${"[".repeat(20_000)}\n`), "loop/loop.yaml"],
    [answerLoop(`# ${"x".repeat(300_000)}\n`), "the limit is 262,144"],
    [{ "loop/bounds.yaml": "max_iterations: 0\n" }, "loop/bounds.yaml:1 max_iterations must be at least 1, got 0"],
    [
      { "loop/bounds.yaml": "\nmax_iteration: 5\n" },
      "loop/bounds.yaml:2 max_iteration is not a known key. Did you mean max_iterations?",
    ],
    [{ "loop/bounds.yaml": "```yaml\nmax_iterations: 5\n```\n" }, "Markdown code fence"],
    [{ "loop/bounds.yaml": "" }, "loop/bounds.yaml:1 the file must be a mapping, got nothing"],
    [{ "loop/bounds.yaml": Buffer.from("\ufeffmax_iterations: 1", "utf16le") }, "Save it as UTF-8"],
    [withLoop("command", "comand"), "loop/loop.yaml:4 gate.kind names no gate: comand. Did you mean command?"],
    [withLoop(/gate:.*/, "gate: npm test"), "gate must be a mapping, such as { kind: command"],
    [withLoop("run:", "rnu:"), "loop/loop.yaml:4 gate.rnu is not a known key. Did you mean run?"],
    [withLoop("stub }", "stub, env_passthrough: [HOME] }"), "To agree, add --env HOME"],
    [answerLoop("", "quarantine_inputs: false\n"), "BOUNDED_LOOPS_QUARANTINE_OPT_OUT_ALLOW=loop"],
    [
      { ".bounded-loops/config.toml": 'plugin = ["x"]\n' },
      "config.toml: plugin is not a known key. Did you mean plugins?",
    ],
  ])("in a package, case %#", async (files, message) => {
    const result = await project({ ...answerLoop(), ...files }).bl("run", "loop", "-y");
    expect(result).toMatchObject(refusal(message));
    expect(result.said).not.toMatch(/\n\s+at /);
  });

  test("a link in a seed", async () => {
    const repo = project(answerLoop());
    symlinkSync("/etc/passwd", path.join(repo.dir, "loop/seed/link"));
    expect(await repo.bl("run", "loop", "-y")).toMatchObject(refusal("is a link"));
  });

  test.each([
    [["make && make test", "-y"], `"&&" cannot work. Write: sh -c 'make && make test'`],
    [["npm", "test", "-y"], 'Put a command in quotes: bl until "npm test"'],
    [["true", "Make the tests pass", "-y"], '--task "Make the tests pass"'],
    [["sh ~/check.sh", "-y"], "~ is not your home"],
    [["sh 'check.sh", "-y"], "a quote that is never closed"],
    [["-y"], "name a gate"],
    [["true"], "Add --yes"],
    [["true", "--max-iteration=3"], "Did you mean --max-iterations?"],
    [["true", "--max-iterations=0"], "--max-iterations must be at least 1, got 0"],
    [["true", "--max-wallclock=soon"], "such as 90s, 20m"],
    [["true", "--max-cost-usd=1,50"], "decimal point"],
    [["true", "--runner=claude"], "Did you mean claude-code?"],
    [["true", "--env=A=b"], "without a value"],
    [["true", "--held-out=nothing"], "matches no file"],
    [["true", "--run-id=../x"], "a run id is"],
  ])("on the command line: %j", async (args, message) => {
    const result = await project(ANSWER).bl("until", ...args, "--agent-cmd=true", "--json");
    expect(result).toMatchObject({ ...refusal(message), json: { status: "REFUSED" } });
  });
});
