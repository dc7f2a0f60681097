import { once } from "node:events";
import { describeWith, project } from "@bounded-loops/test-support";
import { expect, onTestFinished, test } from "vitest";
import { GATE, rightAt, sibling, spending, startRig, startStage, until } from "./rig.ts";

describeWith(["temporal", "bubblewrap"], "on Temporal", () => {
  test("a worker that meets a fatal error exits, and says what it was", async () => {
    const rig = await startRig();
    onTestFinished(rig.end);
    const worker = await rig.startWorker("one");
    const closed = once(worker.child, "close");
    // The SDK goes on trying for a minute before it takes a missing namespace to be fatal.
    await rig.restartServer("other");
    expect([(await closed)[0], worker.said]).toEqual([
      4,
      expect.stringContaining("error: Temporal ended this worker: Namespace loops is not found"),
    ]);
  });

  test("a fleet waits for a busy run, twice as long each time, and then gives it its turn once", async () => {
    const rig = await startRig();
    onTestFinished(rig.end);
    await rig.startWorker("one");
    const [desk, stage] = [project({}, { env: rig.env }), await startStage()];
    desk.write({ "repos.txt": `${sibling(desk, "a")}\n` });
    const loop = ["until", GATE, "--agent-cmd", stage.agent(`${rightAt(2)}; ${spending(1)}`)];
    const flags = ["--engine", "temporal", "--yes", "--json"];
    const first = await desk.bl("fleet", "repos.txt", "--id", "f", "--max-cost-usd", "1.5", ...flags, "--", ...loop);
    expect(first.json.status, first.said).toBe("HALT");

    // No worker serves this queue, so the run's workflow stays open, as it is while a person's decision is recorded.
    const { record } = JSON.parse(desk.read(".bounded-loops/runs/f.a/remote.json"));
    await rig.temporal("workflow", "start", "--workflow-id", record, "--type", "busy", "--task-queue", "nobody");
    const resumed = desk.start(["fleet", "--resume", "--max-cost-usd", "5", "--yes", "--json"]);
    const { workflow } = JSON.parse(desk.read(".git/bounded-loops/fleets/f/fleet.json"));
    async function waits() {
      const { events } = JSON.parse(await rig.temporal("workflow", "show", "--workflow-id", workflow));
      return events.flatMap((event) => event.timerStartedEventAttributes?.startToFireTimeout ?? []);
    }
    await until(async () => (await waits()).length >= 2);
    expect([(await waits()).slice(0, 2), stage.turns]).toEqual([["5s", "10s"], ["f.a 1"]]);

    await rig.temporal("workflow", "terminate", "--workflow-id", record);
    expect((await resumed.done).json).toMatchObject({ status: "DONE", spent: { cost_usd: { amount: 2 } } });
    expect(stage.turns).toEqual(["f.a 1", "f.a 2"]);
  });
});
