import { execFile, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import {
  CALC,
  describeWith,
  FIX,
  PRINTER_TEST,
  project,
  temporaryFolder,
  toolPath,
  writeFiles,
} from "@bounded-loops/test-support";
import { expect, test, vi } from "vitest";
import { parse, stringify } from "yaml";
import { commandFor } from "../../../../scripts/action/inputs.mjs";
import { addsNote, notes, OBEYS } from "../tasks/cart.ts";
import { CLONE } from "./editor.ts";

const ACTION = parse(readFileSync(path.join(CLONE, "action.yml"), "utf8"));
const DEFAULTS = Object.fromEntries(Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default ?? ""]));
const FILES = { "check.sh": "echo '::error::from the gate'; grep -q right answer.txt\n", "answer.txt": "wrong\n" };

/** Starts the loop's step as GitHub's runner would, with a shell script as the worker. */
function start(repo, script, inputs) {
  const [output, summary] = ["output", "summary"].map((name) => path.join(repo.root, name));
  writeFiles(repo.root, { output: "", summary: "" });
  const given = { ...DEFAULTS, gate: "sh check.sh", "agent-cmd": repo.worker(script)[1], isolation: "auto", ...inputs };
  const env = {
    ...repo.env,
    BL_ACTION_INPUTS: JSON.stringify(given),
    GITHUB_ACTION_PATH: CLONE,
    GITHUB_OUTPUT: output,
    GITHUB_STEP_SUMMARY: summary,
    RUNNER_TEMP: repo.env.TMPDIR,
  };
  const { run } = ACTION.runs.steps.find(({ id }) => id === "loop");
  let child;
  const done = new Promise((resolve) => {
    child = execFile("bash", ["-eo", "pipefail", "-c", run], { cwd: repo.dir, env }, (error, log, stderr) => {
      const entries = readFileSync(output, "utf8").matchAll(/^([\w-]+)<<(.+)\n([\s\S]*?)\n\2$/gm);
      const outputs = Object.fromEntries(Array.from(entries, ([, name, , value]) => [name, value]));
      resolve({ code: error?.code ?? 0, log, stderr, outputs, summary: readFileSync(summary, "utf8") });
    });
  });
  return { child, done };
}
const step = (repo, script, inputs = {}) => start(repo, script, inputs).done;

/** The lines of a log that GitHub would obey. */
const obeyed = (log) => log.replace(/^::stop-commands::(.+)\n[\s\S]*?^::\1::$/m, "").match(/^[ \t]*::.*/gm);

test("a fix gives a receipt, a patch and a report, and leaves the checkout as it was", async () => {
  const repo = project(FILES);
  const task = '--help; it\'s $(touch pwned) `touch pwned`\n"and more"';
  const { code, log, stderr, outputs, summary } = await step(repo, "cat > prompt.txt; echo right > answer.txt", {
    task,
  });

  expect([code, stderr], log).toEqual([0, ""]);
  expect(Object.keys(outputs)).toEqual(Object.keys(ACTION.outputs));
  expect(outputs).toMatchObject({ status: "DONE", laps: "1" });
  expect(summary).toContain("**DONE** after 1 lap");
  expect(summary).toContain(outputs["ledger-head"]);
  expect(readdirSync(outputs.folder)).toEqual([
    "fix.patch",
    "receipt.json",
    "receipt.md",
    "report.html",
    "signing-key.pub",
  ]);
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(repo.git("log", "--all", "--format=%s")).toBe("Start\n");

  const [receipt, key] = ["receipt.json", "signing-key.pub"].map((name) => path.join(outputs.folder, name));
  const verified = await repo.bl("verify", receipt, "--key", key, "--expect-head", outputs["ledger-head"]);
  expect(verified.code, verified.said).toBe(0);
  repo.git("apply", outputs.patch);
  expect(repo.read("answer.txt")).toBe("right\n");
  expect(repo.read("prompt.txt")).toContain(task);
  expect(repo.has("pwned")).toBe(false);
});

test("a run that is not DONE fails the step and offers no patch, and its text commands nothing", async () => {
  const question = String.raw`{"blocked": "Which?\n::error::forged\npatch=/etc/passwd"}`;
  const script = `echo half > answer.txt; printf %s '${question}' > "$BL_REPORT"`;
  const { code, log, outputs, summary } = await step(project(FILES), script);

  expect([code, outputs.status, outputs.patch], log).toEqual([3, "PAUSE", ""]);
  expect(summary).toContain("**PAUSE**");
  expect(readdirSync(outputs.folder)).toEqual(expect.arrayContaining(["unfinished.patch", "HANDOFF.md"]));
  expect(obeyed(log)).toEqual([expect.stringMatching(/^::error::PAUSE: .*Which\?/)]);
});

test.each([
  ["a task", { task: `--help\n${addsNote("a")}` }, []],
  ["a list", { list: "todo.md", "max-iterations": "1" }, [expect.stringMatching(/^::warning::item-2 was set aside/)]],
])("%s passes the step as PAUSE, and its patch is offered only as unreviewed", async (_, inputs, more) => {
  const repo = notes({ "todo.md": `- Add a\n\n  ${addsNote("a")}\n- Break it\n\n  $ rm notes/first\n` });
  const { code, log, outputs, summary } = await step(repo, OBEYS, { gate: "", check: "sh check.sh", ...inputs });
  expect([code, outputs.status, outputs.patch], log).toEqual([0, "PAUSE", ""]);
  expect(obeyed(log)).toEqual([expect.stringMatching(/^::warning::PAUSE: .*No person has reviewed/), ...more]);
  expect(summary).toMatch(/^> No person has reviewed.*Fail without the change/s);
  repo.git("apply", outputs["unreviewed-patch"]);
  expect(repo.git("status", "--porcelain")).toBe("?? notes/a\n?? tests/wants/a\n");
});

test("on a schedule, a gate that passes starts no worker and offers no patch", async () => {
  const { code, log, outputs } = await step(project({ ...FILES, "answer.txt": "right\n" }), "false");
  expect([code, outputs.status, outputs.laps, outputs.patch], log).toEqual([0, "DONE", "0", ""]);
});

test("a refusal reaches the summary with its mend", async () => {
  const { code, outputs, summary } = await step(project(FILES), "true", { gate: "true && touch pwned" });
  expect([code, outputs.status, outputs.folder]).toEqual([2, "REFUSED", ""]);
  expect(summary).toContain("sh -c 'true && touch pwned'");
});

test("a cancelled job stops the worker and still leaves a receipt", async () => {
  const repo = project(FILES);
  const started = path.join(repo.root, "started");
  const { child, done } = start(repo, `touch '${started}'; exec sleep 600`, { isolation: "none" });
  await vi.waitUntil(() => existsSync(started), { timeout: 200_000 });
  child.kill("SIGINT");
  expect(await done).toMatchObject({
    code: 1,
    outputs: { status: "KILLED" },
    summary: expect.stringContaining("**KILLED**"),
  });
});

test("a runner that the checkout's config defines runs only with trust", async () => {
  const config = '[runners.mine]\nkind = "shell"\nagent_cmd = "sed -i.old s/wrong/right/ answer.txt"\n';
  const repo = project({ ...FILES, ".bounded-loops/config.toml": config });
  const statusWith = async (trust) => (await step(repo, "", { "agent-cmd": "", runner: "mine", trust })).outputs.status;
  expect([await statusWith("false"), await statusWith("true")]).toEqual(["REFUSED", "DONE"]);
});

test("every input reaches bl as a flag that it has", async () => {
  const repo = project({});
  const ofDo = ["list", "check", "refactor", "test-first"];
  for (const [name, others] of [
    ["until", ["loop", "input", ...ofDo]],
    ["do", ["loop", "input", "gate", "typed-gate"]],
    ["run", ["gate", "typed-gate", "task", "task-file", "setup", "scope", "forbid", "allow", "held-out", ...ofDo]],
  ]) {
    const names = Object.keys(DEFAULTS).filter((each) => !others.includes(each));
    const inputs = Object.fromEntries(names.map((each) => [each, DEFAULTS[each] === "false" ? "True" : `<${each}>`]));
    const command = commandFor(inputs);
    const unused = names.filter((each) => !command.join().includes(each));
    expect(unused).toEqual(["trust", "working-directory", "artifact-name"]);
    const { stdout } = await repo.bl(name, "--help");
    for (const flag of command.join(" ").match(/--[a-z-]+/g)) expect(stdout).toContain(`${flag} `);
  }
});

test("lists may have blank lines and Windows line ends, and mistakes are named", () => {
  expect(commandFor({ gate: " npm test\r\n\r\n--yes\n", scope: "a b\nc" })).toEqual([
    ...["until", "--yes", "--json", "--no-control", "--scope=a b", "--scope=c", "--", "npm test", "--yes"],
  ]);
  expect(() => commandFor({})).toThrow("give a gate");
  expect(() => commandFor({ loop: "a", task: "b" })).toThrow("task cannot go with loop");
  expect(() => commandFor({ gate: "a", task: "b", refactor: "true" })).toThrow("refactor is for a task with no gate");
  expect(() => commandFor({ gate: "a", "max-cost": "2" })).toThrow("no input named max-cost");
  expect(() => commandFor({ gate: "a", "gate-network": "yes" })).toThrow("true or false");
});

test("the upload is by a release that runs on Node 24, as those before v6 do not", () => {
  const { uses } = ACTION.runs.steps.find((each) => each.uses?.startsWith("actions/upload-artifact@"));
  expect(Number(uses.split("@v")[1])).toBeGreaterThanOrEqual(6);
});

test("no expression is pasted into a script", () => {
  for (const { run = "" } of ACTION.runs.steps) expect(run).not.toContain("${{");
});

test.each([
  ["on GitHub's machine", 1001, ["sudo", "apt-get"], /^sudo apt-get update.*sudo apt-get install.*sudo sysctl/s],
  ["as root in a container", 0, ["apt-get"], /^apt-get update.*\napt-get install.*bubblewrap\n$/s],
  ["in a container of another distribution", 0, [], /^$/],
  ["as a user without sudo", 1001, ["apt-get"], /^$/],
])("%s, the step that installs the sandbox does what it can, and succeeds", (_, uid, programs, commands) => {
  const { run } = ACTION.runs.steps.find(({ name }) => name === "Install the sandbox");
  const standIns = programs.map((name) => [name, `#!/bin/sh\necho ${name} "$@"\n`]);
  const PATH = writeFiles(temporaryFolder(), { id: `#!/bin/sh\necho ${uid}\n`, ...Object.fromEntries(standIns) });
  const result = spawnSync("/bin/bash", ["-eo", "pipefail", "-c", run], { env: { PATH }, encoding: "utf8" });
  expect(result).toMatchObject({ status: 0, stdout: expect.stringMatching(commands) });
});

describeWith(["actionlint"], "actionlint", () => {
  test("accepts the Action's steps, our workflow and those in the docs, and would notice a wrong input", () => {
    const page = readFileSync(path.join(CLONE, "docs/integrations.md"), "utf8");
    const examples = Array.from(page.matchAll(/^```yaml\n([\s\S]*?)^```/gm), ([, text]) =>
      text.replace("OWNER/bounded-loops@COMMIT", "./"),
    );
    // It reads only the inputs and outputs of an action, so the steps are given to it as a workflow's.
    const inputs = Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, { type: "string" }]));
    const outputs = Object.fromEntries(Object.entries(ACTION.outputs).map(([name, { value }]) => [name, value]));
    const job = { "runs-on": "ubuntu-24.04", outputs, steps: ACTION.runs.steps };
    const own = readFileSync(path.join(CLONE, ".github/workflows/ci.yml"), "utf8");
    const workflows = [...examples, own, stringify({ on: { workflow_call: { inputs } }, jobs: { job } })];
    const repo = project(Object.fromEntries(workflows.map((text, index) => [`.github/workflows/${index}.yml`, text])));
    copyFileSync(path.join(CLONE, "action.yml"), path.join(repo.dir, "action.yml"));
    const lint = () =>
      spawnSync("actionlint", { cwd: repo.dir, env: { PATH: toolPath("actionlint") }, encoding: "utf8" });

    expect(examples).toHaveLength(2);
    expect(lint()).toMatchObject({ stdout: "", status: 0 });
    repo.write({ ".github/workflows/0.yml": examples[0].replace("max-cost-usd", "max-cost") });
    expect(lint().stdout).toContain('input "max-cost" is not defined');
  });
});

test("known failures are set aside, and the summary names the tests", async () => {
  const inputs = { gate: "node --test", "known-failure": "*printer\n\n finds the printer\n" };
  const { code, log, summary } = await step(project({ ...CALC, ...PRINTER_TEST }), FIX, inputs);
  expect(code, log).toBe(0);
  expect(summary).toMatch(/now pass: .*a long room.*Known failures, set aside: .*finds the printer/s);
});
