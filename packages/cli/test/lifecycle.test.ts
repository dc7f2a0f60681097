// Stopping, crashing, resuming, waiting for a person, and the bounds.
import { readFileSync } from "node:fs";
import { project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { ANSWER, answerLoop, COUNTDOWN, eventually, GOOD, nap, STEP } from "./samples.ts";

/** Starts a run whose worker takes a step and then, in its first lap, sleeps in ways that are hard to end. */
async function asleep(...flags) {
  const repo = project(COUNTDOWN);
  const { command, count } = nap();
  const script = `${STEP}; [ $BL_LAP = 1 ] || exit; echo '{"tokens": 7}' > "$BL_REPORT"; trap '' TERM; ${command} & ${command}`;
  const live = repo.start(["until", "sh check.sh", ...repo.worker(script), "--run-id=r1", "-y", "--json", ...flags]);
  await eventually(() => count() === 2);
  return { repo, live, count };
}

describe.each(["auto", "none"])("with isolation %s", (isolation) => {
  test.each(["SIGINT", "SIGTERM", "bl stop"])("%s ends the run, its processes and nothing of its work", async (how) => {
    const { repo, live, count } = await asleep(`--isolation=${isolation}`);
    if (how === "bl stop") expect((await repo.bl("stop")).code).toBe(0);
    else live.child.kill(how);
    const result = await live.done;
    expect(result).toMatchObject({ code: 1, json: { status: "KILLED", laps: 1 } });
    expect(repo.events(result).at(-1)).toMatchObject({ type: "run.ended", status: "KILLED" });
    expect((await repo.bl("diff")).stdout).toContain("+step");
    expect(count()).toBe(0);
  });

  test("a killed engine leaves no process, and a resume keeps the lap's edits, its spend and its place", async () => {
    const { repo, live, count } = await asleep(`--isolation=${isolation}`);
    expect(await repo.bl("resume", "-y")).toMatchObject({ code: 2, stderr: expect.stringContaining("running now") });
    await eventually(() => repo.read(".bounded-loops/runs/r1/ledger.jsonl").includes("lap.spent"));
    live.child.kill("SIGKILL");
    await eventually(() => count() === 0);
    expect((await repo.bl("status", "--json")).json.status).toBe("INTERRUPTED");
    // Another run in between must not take over the tree that holds the edits.
    await repo.bl("until", "true", "--agent-cmd=true", "-y");
    const { json } = await repo.bl("resume", "r1", "-y", "--json");
    expect(json).toMatchObject({ status: "DONE", laps: 3, spent: { tokens: { amount: 7, complete: false } } });
    expect((await repo.bl("verify", "r1")).code).toBe(0);
  });

  test("a process that leaves its group does not outlive the turn", async () => {
    const { command, count } = nap();
    const detach = `node -e 'require("child_process").spawn("sh", ["-c", "exec ${command}"], { detached: true, stdio: "inherit" }).unref()'`;
    expect((await project(ANSWER).until("sh check.sh", `${GOOD}; ${detach}`, `--isolation=${isolation}`)).code).toBe(0);
    expect(count()).toBe(0);
  });
});

test("after a crash, nothing passes over the unsaved edits, and bl stop saves them", async () => {
  const { repo, live } = await asleep();
  live.child.kill("SIGKILL");
  await live.done;
  expect((await repo.bl("diff")).stderr).toContain("Save them with: bl stop r1");
  expect((await repo.bl("apply", "--unfinished")).code).toBe(2);
  expect((await repo.bl("prune", "--keep=0", "--yes", "--json")).json.removed).toEqual([]);
  expect((await repo.bl("stop", "--json")).json).toMatchObject({ status: "KILLED", laps: 1 });
  expect([(await repo.bl("verify")).code, (await repo.bl("apply", "--unfinished")).code]).toEqual([0, 0]);
  expect(repo.read("steps")).toBe("step\n");
});

test("bl stop finds the live run, even when another has ended since", async () => {
  const { repo, live } = await asleep();
  await repo.bl("until", "true", "--agent-cmd=true", "-y");
  expect((await repo.bl("stop", "--json")).json).toMatchObject({ run_id: "r1", status: "KILLED" });
  expect((await live.done).code).toBe(1);
});

test("BOUNDED_LOOPS_KILL ends a run before anything runs", async () => {
  const repo = project(ANSWER, { env: { BOUNDED_LOOPS_KILL: "0" } });
  const result = await repo.until("sh check.sh", GOOD);
  expect(repo.events(result).map(({ type }) => type)).toEqual(["run.started", "stop.requested", "run.ended"]);
  expect(result).toMatchObject({ code: 1, json: { status: "KILLED", laps: 0 } });
});

test("the time bound ends a turn that would never end", async () => {
  const { command, count } = nap();
  const result = await project(ANSWER).until("sh check.sh", `trap '' TERM; ${command}`, "--max-wallclock=3");
  expect(result).toMatchObject({ code: 1, json: { status: "HALT", cause: "time" } });
  expect(count()).toBe(0);
});

test("resuming buys no laps, and raising the bound is recorded", async () => {
  const repo = project(COUNTDOWN);
  expect((await repo.until("sh check.sh", STEP, "--max-iterations=2")).json).toMatchObject({ status: "HALT", laps: 2 });
  expect(await repo.bl("resume", "-y")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--max-iterations 4"),
  });
  expect((await repo.bl("resume", "-y", "--json", "--max-iterations=9")).json).toMatchObject({
    status: "DONE",
    laps: 3,
  });
  const { terms } = (await repo.bl("receipt", "--json")).json;
  expect(terms.map(({ bounds }) => bounds.max_iterations)).toEqual([2, 9]);
  expect((await repo.bl("resume", "--json")).json).toMatchObject({ status: "DONE", laps: 3 });
});

test("a blocked worker pauses the run until it has an answer", async () => {
  const repo = project(ANSWER);
  const script = `grep -q 'The answer: say good' && ${GOOD} || echo '{"blocked": "Which word?"}' > "$BL_REPORT"`;
  expect(await repo.until("sh check.sh", script)).toMatchObject({
    code: 3,
    json: { status: "PAUSE", reason: "the worker asks: Which word?" },
  });
  expect(await repo.bl("resume", "-y")).toMatchObject({ code: 3, stderr: expect.stringContaining("--answer") });
  expect(await repo.bl("resume", "-y", "--json", "--answer", "say good")).toMatchObject({ code: 0, json: { laps: 2 } });
});

test("bl steer reaches the next prompt of a live run", async () => {
  const repo = project(ANSWER);
  const script = `grep -q 'Say good' && ${GOOD} || { touch lap-$BL_LAP; sleep 0.2; }`;
  const live = repo.start([
    "until",
    "sh check.sh",
    ...repo.worker(script),
    "--run-id=r1",
    "-y",
    "--max-iterations=1000",
    "--stall-window=1000",
  ]);
  await eventually(() => repo.has(".bounded-loops/runs/r1/ledger.jsonl"));
  expect((await repo.bl("steer", "Say good")).code).toBe(0);
  expect((await live.done).code).toBe(0);
  expect(await repo.bl("steer", "Again")).toMatchObject({ code: 2, stderr: expect.stringContaining("not running") });
});

test.each([
  ["approved", 0, "DONE"],
  ["rejected", 1, "HALT"],
])("a pass on rung L2 waits for a person, whatever --yes says: %s", async (decision, code, status) => {
  const repo = project(answerLoop("rung: L2\n"), { env: { BOUNDED_LOOPS_IDENTITY: "release-team" } });
  expect(await repo.bl("run", "loop", "-y", "--json")).toMatchObject({
    code: 3,
    json: { reason: "awaiting-approval" },
  });
  expect((await repo.bl("apply")).code).toBe(2);
  expect((await repo.bl("resume", "-y")).code).toBe(3);
  expect(await repo.bl("approve", "--decision", decision, "--json")).toMatchObject({ code, json: { status } });
  expect((await repo.bl("receipt", "--json")).json.approval).toEqual({ decision, by: "release-team" });
  expect([(await repo.bl("verify")).code, (await repo.bl("approve")).code]).toEqual([0, 2]);
});

describe("spend", () => {
  test.each([
    ["tokens", 5000, "--max-tokens=1k"],
    ["cost_usd", 3, "--max-cost-usd=$2.50"],
  ])(
    "a cap on %s cuts off a turn as soon as it is reported, and holds across a resume",
    async (measure, amount, flag) => {
      const repo = project(ANSWER);
      const result = await repo.until(
        "sh check.sh",
        `echo '{"${measure}": ${amount}}' > "$BL_REPORT"; ${nap().command}`,
        flag,
      );
      expect(result.json).toMatchObject({ status: "HALT", laps: 1, spent: { [measure]: { amount, complete: false } } });
      expect(await repo.bl("resume", "-y")).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(flag.split("=")[0]),
      });
    },
  );

  test("a worker that crashes without a report has spent an unknown amount, and one that never started nothing", async () => {
    const loop = answerLoop()["loop/loop.yaml"].replace("stub", "module, module_path: worker.mjs, function_name: work");
    const repo = project({
      ...answerLoop(),
      "loop/loop.yaml": loop,
      "loop/worker.mjs": "export function work() { throw new Error('down'); }",
    });
    const cost = async (...flags) =>
      (await repo.bl("run", "loop", "-y", "--json", "--max-cost-usd=1", ...flags)).json.spent.cost_usd;
    expect([(await cost()).complete, (await cost("--agent-cmd=no-such-agent")).complete]).toEqual([false, true]);
  });

  test("a worker that reports nothing halts a capped run", async () => {
    const result = await project(COUNTDOWN).until("sh check.sh", STEP, "--max-tokens=1000");
    expect(result.json).toMatchObject({ status: "HALT", cause: "unmetered", laps: 1 });
  });
});

test.runIf(process.platform === "linux")(
  "a worker and a gate that each print 200 MB keep the engine smaller than either output",
  async () => {
    const flood = `yes ${"0123456789".repeat(20)} | head -c 200000000`;
    const repo = project({ ...ANSWER, "flood.sh": `sh check.sh && ${flood}\n` });
    const live = repo.start(["until", "sh flood.sh", ...repo.worker(`${flood}; ${GOOD}`), "-y"]);
    let peakKb = 0;
    await eventually(() => {
      if (live.child.exitCode !== null) return true;
      peakKb = Math.max(
        peakKb,
        Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${live.child.pid}/status`, "utf8"))?.[1] ?? 0),
      );
    });
    expect((await live.done).code).toBe(0);
    expect(peakKb).toBeGreaterThan(30 * 1024);
    expect(peakKb * 1024).toBeLessThan(200_000_000);
  },
);

test("prune removes only finished runs, and only when told to", async () => {
  const repo = project(ANSWER);
  await repo.until("sh check.sh", `echo '{"blocked": "Which?"}' > "$BL_REPORT"`, "--run-id=paused");
  for (const id of ["old", "new"]) await repo.until("sh check.sh", GOOD, `--run-id=${id}`);
  const left = async () => (await repo.bl("runs", "--json")).json.runs.map(({ run_id }) => run_id);
  expect((await repo.bl("prune", "--keep=1", "--json")).json).toMatchObject({
    planned: ["old"],
    removed: [],
    kept_not_terminal: ["paused"],
  });
  await repo.bl("prune", "--yes");
  await repo.bl("prune", "--older-than=1", "--yes");
  expect(await left()).toEqual(["new", "old", "paused"]);
  await repo.bl("prune", "--keep=1", "--yes");
  expect(await left()).toEqual(["new", "paused"]);
});
