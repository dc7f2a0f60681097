// One suite for both drivers. Nothing in a test depends on which it has, but for its flags.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { describeWith, project } from "@bounded-loops/test-support";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { addsNote, NOTES_CHECK, notes, OBEYS } from "../../cli/test/tasks/cart.ts";
import { connect } from "../../mcp/test/connect.ts";
import { proofText } from "../../web/src/token.ts";
import { startMonitor } from "../../web/test/serving.ts";
import { GATE, type Rig, rightAt, sibling, spending, startRig, startStage, until } from "./rig.ts";

function conformance(engine: string, envOf: () => object) {
  function setUp(files = {}) {
    const repo = project({ "answer.txt": "wrong\n", "kept.txt": "kept\n", ...files }, { env: envOf() });
    return {
      ...repo,
      begin: (...args: string[]) => repo.bl(...args, "--engine", engine, "--yes", "--json"),
      json: (...args: string[]) => repo.bl(...args, "--json"),
      story: (result) =>
        repo
          .events(result)
          .map(({ type, lap }) => [type, lap].join(" ").trim())
          .filter((line) => !/^(run\.alive|lap\.spent)/.test(line)),
    };
  }

  test("a loop goes on until its gate passes, and its result is shown, verified and applied", async () => {
    const [repo, stage] = [setUp(), await startStage()];
    const agent = stage.agent(`${rightAt(2)}; echo edited > kept.txt; seq 3000`);
    const run = await repo.begin("until", GATE, "--forbid", "kept.txt", "--run-id", "r", "--agent-cmd", agent);
    expect([run.code, run.json.status, run.json.laps], run.said).toEqual([0, "DONE", 2]);
    expect(repo.story(run)).toEqual([
      ...["run.started", "lap.judged 0"],
      ...[1, 2].flatMap((lap) => [`lap.started ${lap}`, `lap.worked ${lap}`, `lap.judged ${lap}`]),
      "run.ended",
    ]);
    expect(stage.turns).toEqual(["r 1", "r 2"]);
    expect(run.stderr).toContain("dropped its edit to kept.txt");

    expect((await repo.json("verify", "--expect-head", run.json.ledger_head)).json.verified).toBe(true);
    expect((await repo.bl("diff", "--dropped")).stdout).toContain("+edited");
    expect(repo.read("answer.txt")).toBe("wrong\n");
    expect((await repo.bl("apply")).code).toBe(0);
    expect([repo.read("answer.txt"), repo.read("kept.txt")]).toEqual(["right\n", "kept\n"]);
  });

  test("a race is won by the first pass, within one budget", async () => {
    const [repo, stage] = [setUp(), await startStage()];
    const agent = stage.agent(`[ $BL_CANDIDATE = 2 ] || sleep 600; ${rightAt(2)}; ${spending(1)}`);
    const run = await repo.begin("until", GATE, "--race", "2", "--agent-cmd", agent);
    expect(run.json, run.said).toMatchObject({ status: "DONE", laps: 3, candidate: 2 });
  });

  test("a bound halts it, a resume buys nothing by itself, and a raised bound lets it finish", async () => {
    const [repo, stage] = [setUp(), await startStage()];
    const agent = stage.agent(`${rightAt(2)}; ${spending(1)}`);
    const run = await repo.begin("until", GATE, "--max-cost-usd", "1.5", "--agent-cmd", agent);
    expect([run.code, run.json.cause, run.json.laps], run.said).toEqual([1, "cost", 1]);
    expect((await repo.json("resume", "--yes")).json).toMatchObject({ status: "HALT", laps: 1 });

    const raised = await repo.json("resume", "--yes", "--max-cost-usd", "4");
    expect(raised.json, raised.said).toMatchObject({ status: "DONE", laps: 2, spent: { cost_usd: { amount: 2 } } });
    expect(stage.turns).toHaveLength(2);
    expect((await repo.bl("verify")).code).toBe(0);
  });

  test("a stop ends the turn and keeps its edits, and guidance reaches the next lap", async () => {
    const [repo, stage] = [setUp(), await startStage(() => true)];
    const agent = stage.agent("true", "grep -o Use.the.long.way > note.txt; echo $BL_LAP >> laps.txt");
    const running = repo.begin("until", GATE, "--run-id", "r", "--agent-cmd", agent);
    const first = await stage.reached("r 1");
    expect((await repo.json("status")).json).toMatchObject({ status: "RUNNING", laps: 1 });
    expect((await repo.bl("steer", "Use the long way")).code).toBe(0);
    first.release();
    const second = await stage.reached("r 2");

    expect((await repo.json("stop")).json).toMatchObject({ status: "KILLED", laps: 2 });
    await second.gone;
    expect((await running).code).toBe(1);
    expect((await repo.bl("diff")).stdout).toMatch(/\+1\n\+2\n.*\+Use the long way/s);
  });

  test("an MCP client that waits for a run is answered when it ends", async () => {
    const [repo, stage] = [setUp(), await startStage(() => true)];
    const running = repo.begin("until", GATE, "--run-id", "r", "--agent-cmd", stage.agent(rightAt(1)));
    const { release } = await stage.reached("r 1");
    const { call } = await connect(repo);
    const ended = await call("bl_status", { run_id: "r", wait_s: 180 }, { onprogress: release });
    expect([ended.status, (await running).code]).toEqual(["DONE", 0]);
  });

  test("a package's pass waits for a person, and only they make it DONE", async () => {
    const gate = { kind: "command", run: "grep -qx right seed/answer.txt" };
    const repo = setUp({
      "loop/loop.yaml": JSON.stringify({ name: "answer", description: "Answer.", runner: { default: "stub" }, gate }),
      "loop/bounds.yaml": "max_iterations: 2\nrequire_approval: true\n",
      "loop/PROMPT.md": "Answer.\n",
      "loop/seed/answer.txt": "wrong\n",
      "loop/fix/answer.txt": "right\n",
    });
    const paused = await repo.begin("run", "./loop");
    expect([paused.code, paused.json.cause], paused.said).toEqual([3, "approval"]);
    const approved = await repo.json("approve");
    expect([approved.code, approved.json.laps], approved.said).toEqual([0, 1]);
    expect(repo.story(approved).slice(-4)).toEqual(["run.ended", "run.resumed", "approval.decided", "run.ended"]);
    expect((await repo.bl("approve")).code).toBe(2);
  });

  test("a graph merges its branches, and an approval holds only for the evidence that was shown", async () => {
    const stage = await startStage();
    const repo = setUp({
      "graph.yaml": JSON.stringify({
        nodes: {
          left: { until: GATE, agent_cmd: stage.agent(rightAt(2)) },
          right: { until: "test -f made.txt", agent_cmd: stage.agent("echo made > made.txt") },
          ok: { kind: "approval", needs: ["left", "right"] },
        },
      }),
    });
    const paused = await repo.begin("graph", "run", "graph.yaml", "--execute");
    expect([paused.code, paused.json.laps], paused.said).toEqual([3, 3]);
    expect((await repo.bl("approve", "--evidence", "0123456789")).code).toBe(2);

    const { evidence } = repo.events(paused).find(({ type }) => type === "node.asked");
    const done = await repo.json("approve", "--evidence", evidence);
    expect(done.json.status, done.said).toBe("DONE");
    expect((await repo.json("approve", "--node", "ok")).json.idempotent).toBe(true);
    expect(stage.turns).toHaveLength(3);
    expect((await repo.bl("apply")).code).toBe(0);
    expect([repo.read("answer.txt"), repo.read("made.txt")]).toEqual(["right\n", "made\n"]);
  });

  test("a fleet keeps one budget, goes on when it is raised, and leaves a patch for each pass", async () => {
    const [desk, stage] = [setUp(), await startStage()];
    const dirs = ["a", "b", "c"].map((name) => sibling(desk, name));
    desk.write({ "repos.txt": `../a\nfile://${dirs[1]}\nfile://${desk.root}/gone\n../c\n` });
    const loop = ["until", GATE, "--agent-cmd", stage.agent(`${rightAt(1)}; ${spending(1)}`)];
    const statuses = ({ json }) => json.repositories?.map(({ name, status }) => `${name} ${status}`);

    const short = await desk.begin("fleet", "repos.txt", "--max-cost-usd", "2.5", "--jobs", "2", "--", ...loop);
    expect(statuses(short), short.said).toEqual(["a DONE", "b DONE", "gone REFUSED", "c HALT"]);
    expect([short.code, short.json.spent.cost_usd.amount, stage.turns.length]).toEqual([4, 2, 2]);

    const raised = await desk.json("fleet", "--resume", "--max-cost-usd", "3.5", "--yes");
    expect(statuses(raised), raised.said).toEqual(["a DONE", "b DONE", "gone REFUSED", "c DONE"]);
    expect(stage.turns).toHaveLength(3);
    const [a, b] = raised.json.repositories;
    execFileSync("git", ["apply", b.patch], { cwd: dirs[1] });
    expect((await desk.bl("apply", a.run_id)).code).toBe(0);
    expect(dirs.map((dir) => desk.read(`${dir}/answer.txt`))).toEqual(["right\n", "right\n", "wrong in c\n"]);
  });

  test("the monitor follows and stops one of a fleet's runs, and the fleet's own stop ends the rest", async () => {
    const [desk, stage] = [setUp(), await startStage(() => true)];
    desk.write({ "repos.txt": `.\n${sibling(desk, "b")}\n` });
    const monitor = await startMonitor(desk);
    const proof = createHash("sha256")
      .update(proofText(`127.0.0.1:${monitor.port}`, monitor.token))
      .digest("hex");
    const headers = { origin: monitor.origin, authorization: `Bearer ${proof}`, "content-type": "application/json" };
    const ask = async (route: string, body: object) =>
      (await fetch(`${monitor.origin}/api/${route}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
    const loop = ["until", GATE, "--agent-cmd", stage.agent("true")];
    const sailing = desk.begin("fleet", "repos.txt", "--id", "f", "--jobs", "1", "--", ...loop);

    const run = "f.my-proj-";
    await stage.reached(`${run} 1`);
    await until(async () => (await ask("events", { run })).brief.laps === 1);
    expect((await ask("events", { run })).brief.status).toBe("RUNNING");
    expect(await ask("stop", { run })).toEqual({});
    await stage.reached("f.b 1");
    const { json } = await desk.json("fleet", "--stop");
    expect(json.repositories.map(({ status, laps }) => `${status} ${laps}`)).toEqual(["KILLED 1", "KILLED 1"]);
    expect((await sailing).code).toBe(1);

    if (engine === "local") return;
    const resumed = await desk.json("fleet", "--resume", "--detach", "--yes");
    expect([resumed.code, resumed.json.status]).toEqual([0, "RUNNING"]);
    expect((await desk.json("fleet", "--stop")).json.status).toBe("HALT");
  });
}

describe("the local driver", () => conformance("local", () => ({})));

describeWith(["temporal"], "the Temporal driver", () => {
  let rig: Rig;
  beforeAll(async () => {
    rig = await startRig();
    await rig.startWorker("one");
  });
  afterAll(() => rig?.end());
  conformance("temporal", () => rig.env);

  test("a list is reviewed and followed up, and its words stay out of the history", async () => {
    const repo = notes({}, { env: rig.env });
    const item = (name: string, wants = name) => `- Add ${name}\n\n  ${addsNote(name, wants)}\n`;
    repo.write({ "../todo.md": item("apples") + item("pears", "apples pears") });
    const send = (script: string, ...args: string[]) =>
      repo.bl("do", ...args, "--agent-cmd", `sh -c '${script}'`, "--engine", "temporal", "--yes", "--json");
    const says = 'echo "{\\"summary\\": \\"Picked plums\\"}" > $BL_REPORT';
    const list = await send(`${OBEYS}; ${says}`, "--list", "../todo.md", ...NOTES_CHECK);
    expect(list.json, list.said).toMatchObject({ status: "PAUSE", nodes: [{ summary: "Picked plums" }, {}, {}] });
    const { record } = JSON.parse(repo.read(`${list.json.out}/remote.json`));
    const history = await rig.temporal("workflow", "show", "--workflow-id", record);
    const payloads = Array.from(history.matchAll(/"data": ?"([^"]+)"/g), ([, data]) =>
      Buffer.from(data, "base64"),
    ).join();
    expect(payloads).toContain("lap.judged");
    expect(payloads).not.toMatch(/apples|pears|plums|todo\.md|the checks/);

    const broken = await repo.bl("approve", "--drop", "1");
    expect([broken.code, broken.said]).toEqual([3, expect.stringContaining("without item-1, the checks do not pass")]);
    const done = await repo.bl("approve", "--drop", "2", "--reason", "No pears");
    expect(done.code, done.said).toBe(0);
    expect((await repo.bl("receipt")).stdout).toContain("No pears");

    const more = await send("cp notes/apples notes/more", "Copy it", "--refactor", "--from", list.json.run_id);
    expect(more.json, more.said).toMatchObject({ status: "PAUSE", laps: 1 });
    expect((await repo.bl("approve", "--reason", "A true copy")).code).toBe(0);
    expect((await repo.bl("receipt")).stdout).toContain("A true copy");
    await repo.bl("apply");
    expect([repo.read("notes/more"), repo.has("notes/pears")]).toEqual(["apples\n", false]);
  });

  test("what Temporal would not take is refused, with its reason", async () => {
    const graphOf = (bytes: number) => {
      const role = "r".repeat(bytes / 4);
      return `nodes:\n  a: &ask { kind: approval, required_role: ${role} }\n  b: *ask\n  c: *ask\n  d: *ask\n`;
    };
    const files = { "answer.txt": "wrong\n", "fits.yaml": graphOf(1_960_000), "large.yaml": graphOf(2_200_000) };
    const repo = project(files, { env: rig.env });
    const send = (...args: string[]) => repo.bl(...args, "--engine", "temporal", "--yes", "--json");

    expect((await send("graph", "run", "fits.yaml", "--execute")).code).toBe(3);
    const large = await send("graph", "run", "large.yaml", "--execute", "--run-id", "g");
    expect([large.code, large.json.reason], large.said).toEqual([2, expect.stringContaining("Temporal takes 2 MB")]);
    expect(repo.has(".bounded-loops/runs/g")).toBe(false);
    const queued = await send("until", GATE, "--agent-cmd", "true", "--task-queue", "q".repeat(1001));
    expect(queued.json.reason).toMatch(/INVALID_ARGUMENT.*exceeds/);
    await expect(rig.startWorker("lost", [], { TEMPORAL_NAMESPACE: "gone" })).rejects.toThrow("has no namespace gone");
  });
});
