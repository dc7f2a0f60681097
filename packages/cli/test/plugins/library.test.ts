import { fileURLToPath } from "node:url";
import { doTask, improve, type LoopOptions, Refusal, resume, runLoop, until } from "@bounded-loops/core";
import gates from "@bounded-loops/gates";
import runners from "@bounded-loops/runners";
import { CALC, describeWith, FIX, project } from "@bounded-loops/test-support";
import { afterEach, expect, test, vi } from "vitest";
import { addsNote, notes, OBEYS } from "../tasks/cart.ts";

afterEach(() => void vi.unstubAllEnvs());

function setUp(script = FIX, made = project()) {
  vi.stubEnv("HOME", made.home);
  for (const name of ["XDG_CACHE_HOME", "XDG_CONFIG_HOME"]) vi.stubEnv(name, undefined);
  const shared: LoopOptions = { plugins: [gates, runners], cwd: made.dir, agentCmd: made.worker(script)[1] };
  return { ...made, shared, start: (more) => until({ ...shared, gates: ["node --test"], ...more }) };
}

test("events are the ledger's, a listener cannot alter them, and bl takes the result", async () => {
  const { start, events, bl, read } = setUp();
  const seen = [];
  const run = await start({
    onEvent(event) {
      seen.push(structuredClone(event));
      if (event.type === "lap.judged") event.verdict.status = "pass";
    },
  });
  expect(run).toMatchObject({ status: "DONE", laps: 1 });
  expect(seen).toEqual(events({ json: run }).map(({ prev, ...event }) => event));
  expect(read("src/area.js")).toBe(CALC["src/area.js"]);
  expect((await bl("apply")).code).toBe(0);
  expect(read("src/area.js")).toContain("width * height");
});

test("an abort ends the worker and keeps its edits", async () => {
  const { start, shared } = setUp(`${FIX}; echo '{"tokens": 1}' > $BL_REPORT; sleep 600`);
  const stop = new AbortController();
  const run = await start({ signal: stop.signal, onEvent: ({ type }) => type === "lap.spent" && stop.abort() });
  expect(run.status).toBe("KILLED");
  expect(await resume({ ...shared, runId: run.run_id })).toMatchObject({ status: "DONE", laps: 1 });
});

test("a race gives its winner", async () => {
  const run = await setUp(`[ $BL_CANDIDATE = 2 ] || sleep 600; ${FIX}`).start({ race: 2, fallbacks: [] });
  expect(run).toMatchObject({ status: "DONE", laps: 2, candidate: 2 });
});

test("improve gives the number before and after", async () => {
  const { shared } = setUp("echo > src/area.js");
  const run = await improve({ ...shared, command: "wc -c src/area.js", better: "lower", goal: 1, checks: ["true"] });
  expect(run).toMatchObject({ status: "DONE", improvement: { after: 1, confirmed: true } });
});

test("a signal that has already aborted starts no worker", async () => {
  expect(await setUp().start({ signal: AbortSignal.abort() })).toMatchObject({ status: "KILLED", laps: 0 });
});

test("a listener that throws stops the run, which is recorded whole", async () => {
  const { start, bl } = setUp();
  const onEvent = () => JSON.parse("not JSON");
  await expect(start({ onEvent })).rejects.toThrow(SyntaxError);
  expect((await bl("status", "--json")).json).toMatchObject({ status: "KILLED", laps: 0 });
});

describeWith(["make"], "in a project that make tests", () => {
  test("a task finds its checks and waits for a person, and another goes on from its result", async () => {
    const { shared, bl, read } = setUp(OBEYS, notes({ Makefile: "test:\n\tsh check.sh\n" }));
    const first = await doTask({ ...shared, task: `Add a note\n${addsNote("second")}` });
    expect(first).toMatchObject({ status: "PAUSE", cause: "approval", proof: { failing: { count: 1 } } });
    const next = await doTask({
      ...shared,
      task: "$ mv notes/second notes/third; echo third > tests/wants/second",
      refactor: true,
      from: first.run_id,
    });
    expect(next).toMatchObject({ status: "PAUSE", laps: 1, task: expect.stringMatching(/^Add a note; .*mv/) });
    await bl("approve", next.run_id);
    await bl("apply", next.run_id);
    expect(read("notes/third")).toBe("second\n");
    await expect(doTask({ ...shared, task: "More", gates: ["true"] })).rejects.toThrow("gates is not a known key");
  });
});

test("a loop package runs", async () => {
  const { shared } = setUp();
  const loop = fileURLToPath(new URL("../../../../catalog/loops/bug-fix-red-green", import.meta.url));
  expect(await runLoop({ ...shared, agentCmd: undefined, loop })).toMatchObject({ status: "DONE", laps: 1 });
});

test.each([
  [{ maxIterations: 3 }, "options.maxIterations is not a known key"],
  [{ bounds: { max_iteration: 3 } }, "Did you mean max_iterations?"],
  [{ gates: "npm test" }, "options.gates must be a list"],
  [{ isolation: "requried" }, "options.isolation must be one of"],
  [{ runner: { kind: "shell", agnet_cmd: "true" } }, "options.runner.agnet_cmd is not a known key"],
  [{ plugins: [undefined] }, "is not a plugin"],
  [{ confirm: () => false }, "not confirmed"],
])("%o is refused before anything is written", async (options, message) => {
  const { start, has } = setUp();
  const error = await start(options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Refusal);
  expect(error.message).toContain(message);
  expect(has(".bounded-loops")).toBe(false);
});
