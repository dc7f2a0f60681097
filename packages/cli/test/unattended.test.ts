// A run that nobody is watching: its log, --detach, --notify, a hang-up and a turn that hangs.
import { existsSync } from "node:fs";
import { project, temporaryFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { keepAwake } from "../src/unattended/keep-awake.ts";
import { ANSWER, eventually, GOOD, nap } from "./samples.ts";

test("a detached run returns at once, is followed to its end, and tells its notify command", async () => {
  const repo = project(
    { ...ANSWER, "hidden.txt": "the hidden case\n", "check.sh": `cat hidden.txt 2>/dev/null\n${ANSWER["check.sh"]}` },
    { env: { MY_TOKEN: "correct-horse-battery" } },
  );
  const script = `[ $BL_LAP = 1 ] && { printf 'key correct-ho'; sleep 0.2; printf 'rse-battery \\a\\n'; ${nap().command}; }
    echo '{"summary": "I made it good."}' > "$BL_REPORT"; ${GOOD}`;
  const flags = ["--detach", "--turn-timeout=3", "--held-out=hidden.txt", "--notify", `tee '${repo.root}/told'`];
  const started = await repo.until("sh check.sh", script, ...flags);
  expect(started, started.said).toMatchObject({ code: 0, json: { status: "RUNNING" } });

  const { stdout, stderr } = await repo.bl("logs", "-f");
  expect(stdout).toMatch(/lap 0, gate\n {2}the answer is bad\n.*key \[redacted MY_TOKEN\] \ufffd\n.*turn timeout/s);
  expect(stdout).not.toMatch(/hidden case|horse/);
  expect(stderr).toContain("[DONE]");
  await eventually(() => repo.has("../told") && repo.read("../told").endsWith("\n"));
  expect(JSON.parse(repo.read("../told"))).toMatchObject({ status: "DONE", laps: 2, summary: "I made it good." });
  expect((await repo.bl("status")).stdout).toContain("│ I made it good.");
  const { entries } = (await repo.bl("logs", "--lap=2", "--json")).json;
  expect(entries).toMatchObject([{ lap: 2, by: "bl", text: expect.stringMatching(/^pass/) }]);
});

test("a run that cannot start is refused under --detach too", async () => {
  const result = await project(ANSWER).until("true", GOOD, "--detach", "--task=Do it");
  expect(result).toMatchObject({ code: 2, json: { status: "REFUSED", reason: expect.stringContaining("already") } });
});

test("a run that prints to no terminal outlives a hang-up, and a hard kill loses none of its log", async () => {
  const repo = project(ANSWER);
  const { command, count } = nap();
  const worker = repo.worker(`echo "turn $BL_LAP"; [ $BL_LAP = 1 ] && exec ${command}; sleep 600`);
  const live = repo.start(["until", "sh check.sh", ...worker, "-y", "--run-id=r1", "--turn-timeout=2"]);
  await eventually(() => count() === 1);
  live.child.kill("SIGHUP");
  await eventually(() => repo.read(".bounded-loops/runs/r1/log/0.jsonl").includes("turn 2"));
  live.child.kill("SIGKILL");
  await live.done;
  expect((await repo.bl("logs", "-f")).said).toMatch(/turn 1.*turn 2.*INTERRUPTED/s);
});

test("a halt gives a crashing worker's error, and a project's notify command waits for trust", async () => {
  const repo = project({ ...ANSWER, ".bounded-loops/config.toml": '[defaults]\nnotify = "touch told"\n' });
  const crash = "echo 'TypeError: x is not a function' >&2; echo '    at main' >&2; echo v22 >&2; exit 1";
  const halted = await repo.until("sh check.sh", crash, "--stall-window=1");
  expect(halted.json.reason).toBe("the worker crashed in its last lap: it exited 1: TypeError: x is not a function");
  expect([halted.said.includes("defaults.notify"), repo.has("told")]).toEqual([true, false]);
  await repo.bl("trust");
  repo.worker(GOOD);
  expect([(await repo.bl("resume", "-y")).code, repo.has("told")]).toEqual([0, true]);
});

test("a graph detaches, logs each node, and refuses a resume until it has all that a lap needs", async () => {
  const node = (id) => `  ${id}: { until: sh check.sh, task: Make it good. }\n`;
  const repo = project({ ...ANSWER, "graph.yaml": `nodes:\n${node("one")}${node("two")}` });
  const worker = repo.worker("echo thinking");
  const flags = ["--execute", "--detach", "--max-iterations=1", "--stall-window=1", "--run-id=g", ...worker];
  expect((await repo.bl("graph", "run", "graph.yaml", ...flags)).said).toContain("in the background");
  const { stdout } = await repo.bl("logs", "-f", "--node=two");
  expect(stdout).toMatch(/two, lap 1, worker\n {2}thinking/);
  expect(stdout).not.toContain("one,");
  expect(await repo.bl("resume", "-y")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("bl resume g --node one --max-iterations 2"),
  });
  expect(await repo.bl("resume", "-y", "--node=one", "--answer=try")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Add: --node one --max-iterations 2"),
  });
});

test("the machine is held awake until the run lets go", async () => {
  const dir = temporaryFolder();
  const release = keepAwake(["sh", "-c", 'touch "$0/held"; "$@"; touch "$0/released"', dir]);
  await eventually(() => existsSync(`${dir}/held`));
  expect(existsSync(`${dir}/released`)).toBe(false);
  release();
  await eventually(() => existsSync(`${dir}/released`));
  keepAwake(["no-such-program"])();
});
