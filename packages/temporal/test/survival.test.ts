// Workers and the server fail under a fleet and a graph. What was spent is checked against witnesses outside the ledgers.
import { createServer } from "node:http";
import { verify, verifyingKey } from "@bounded-loops/core/internal/ledger";
import { findProject } from "@bounded-loops/core/internal/system";
import { describeWith, project } from "@bounded-loops/test-support";
import { expect, onTestFinished, test } from "vitest";
import { GATE, listening, rightAt, sibling, spending, startRig, startStage, until } from "./rig.ts";

const KEY = "a-dummy-key-for-this-test";
const TASK = "Put the right word in the file";
const OUTPUT = "what the agent printed";
const REMOTELY = ["--engine", "temporal", "--heartbeat-timeout", "10", "--yes", "--json"];

describeWith(["temporal", "bubblewrap"], "on Temporal", () => {
  test("a hung worker, a killed worker and a restarted server pass no bound, and fire no effect twice", async () => {
    const rig = await startRig({ longHistory: 35 });
    onTestFinished(rig.end);
    const [managed, ...workers] = await Promise.all([
      rig.startWorker("managed", ["--task-queue", "release", "--env", "RELEASE_KEY"], { RELEASE_KEY: KEY }),
      ...["one", "two"].map((name) => rig.startWorker(name, ["--jobs", "2"])),
    ]);
    async function holderOf(lap: RegExp) {
      await until(() => workers.some(({ said }) => lap.test(said)));
      const at = ({ said }) => said.split("\n").findLast((line) => lap.test(line)) ?? "";
      return workers.toSorted((a, b) => at(b).localeCompare(at(a)))[0];
    }
    const calls = [];
    const service = createServer((request, response) => {
      calls.push(request.headers.authorization);
      response.end();
    });
    const host = `127.0.0.1:${await listening(service)}`;
    onTestFinished(() => void service.close());
    const stage = await startStage((turn) => ["g 1", "f.r7 1"].includes(turn));
    const nodes = {
      fix: { until: GATE, task: TASK, agent_cmd: stage.agent(`${rightAt(1)}; echo $BL_LAP > lap.txt; echo ${OUTPUT}`) },
      ok: { kind: "approval", needs: "fix" },
      ship: {
        needs: "ok",
        https: { url: `http://${host}/releases`, key_env: "RELEASE_KEY" },
        isolation: "customer_managed_worker",
        queue: "release",
      },
    };
    const desk = project({ "answer.txt": "wrong\n", "graph.yaml": JSON.stringify({ nodes }) }, { env: rig.env });
    const graph = ["graph", "run", "graph.yaml", "--execute", "--run-id", "g", "--allow-local", host];
    expect((await desk.bl(...graph, "--json")).json).toMatchObject({ status: "REFUSED", code: "isolation" });

    // A worker hangs in the middle of a lap, is replaced, and comes back with that lap's work.
    const pausing = desk.bl(...graph, ...REMOTELY);
    const stale = await stage.reached("g 1");
    const hung = await holderOf(/ g-\w+ fix +a lap begins/);
    hung.child.kill("SIGSTOP");
    await until(() => stage.turns.includes("g 2"));
    stale.release();
    await stale.gone;
    hung.child.kill("SIGCONT");
    await until(() => / fix +failed: /.test(hung.said));
    const paused = await pausing;
    expect([paused.code, paused.json.laps], paused.said).toEqual([3, 2]);
    expect((await desk.bl("diff", "g")).stdout).toMatch(/lap\.txt\n.*\n\+2\n/);

    // While that graph waits for a person, a fleet loses a worker and then its server.
    const names = Array.from({ length: 20 }, (_, index) => `r${index + 1}`);
    desk.write({ "repos.txt": names.map((name) => sibling(desk, name)).join("\n") });
    const loop = ["until", GATE, "--max-iterations", "3", "--agent-cmd", stage.agent(`${rightAt(1)}; ${spending(1)}`)];
    const sailing = desk.bl("fleet", "repos.txt", "--id", "f", "--max-cost-usd", "30", ...REMOTELY, "--", ...loop);
    const cut = await stage.reached("f.r7 1");
    (await holderOf(/ f_r7-\w+ +a lap begins/)).child.kill("SIGKILL");
    await cut.gone;
    await rig.restartServer();

    const fleet = await sailing;
    expect([fleet.code, fleet.json.status], fleet.said).toEqual([0, "DONE"]);
    const rows = fleet.json.repositories;
    expect(rows.map(({ name }) => name)).toEqual(names);
    for (const { run_id, laps, patch } of rows) {
      expect(stage.turns.filter((turn) => turn.startsWith(`${run_id} `)).length).toBeLessThanOrEqual(laps);
      expect(laps).toBeLessThanOrEqual(3);
      expect(desk.read(patch)).toContain("+right");
    }
    expect(new Set(stage.turns).size).toBe(stage.turns.length);
    expect(fleet.json.spent.cost_usd).toMatchObject({ complete: false });
    expect(stage.turns.filter((turn) => turn.startsWith("f.")).length).toBeLessThanOrEqual(30);
    const turns = desk.events({ json: rows[6] }).flatMap(({ turn }) => turn?.outcome ?? []);
    expect([turns[0], turns.at(-1)]).toEqual(["interrupted", "finished"]);

    // Two people approve at once. The call goes out once, from the only worker that has its key.
    expect(calls).toEqual([]);
    const approvals = await Promise.all([1, 2].map(() => desk.bl("approve", "g", "--node", "ok", "--json")));
    expect(
      approvals.map(({ code }) => code),
      approvals[0].said,
    ).toEqual([0, 0]);
    expect((await desk.bl("resume", "g", "--json")).json.status).toBe("DONE");
    expect(calls).toEqual([`Bearer ${KEY}`]);
    expect(managed.said.match(/a lap begins/g)).toHaveLength(1);

    const key = verifyingKey(findProject(desk.dir, desk.env), undefined);
    for (const { ledger_path } of [paused.json, ...rows])
      expect(verify(ledger_path, { key }), ledger_path).toMatchObject({ verified: true, status: "DONE" });

    const listed = JSON.parse(await rig.temporal("workflow", "list"));
    const renewed = listed.filter(({ status }) => status.endsWith("CONTINUED_AS_NEW"));
    expect(new Set(renewed.map(({ type }) => type.name))).toEqual(new Set(["boundedLoopsRun", "boundedLoopsFleet"]));
    let history = "";
    for (const { workflowId, runId } of listed.map(({ execution }) => execution))
      if (workflowId.startsWith("g-"))
        history += await rig.temporal("workflow", "show", "--workflow-id", workflowId, "--run-id", runId);
    history = history.replace(/(?<="data": ")[^"]*/g, (data) => Buffer.from(data, "base64").toString());
    expect(history.includes("effect.intended")).toBe(true);
    expect(new Set(history.match(/"maximumAttempts": *\d+/g))).toEqual(new Set(['"maximumAttempts": 1']));
    const secrets = [KEY, TASK, OUTPUT, "/dev/tcp", "lap.txt", host, rig.remote];
    expect(secrets.filter((text) => history.includes(text))).toEqual([]);
  }, 900_000);
});
