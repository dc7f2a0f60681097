import { EventEmitter, once } from "node:events";
import { describeWith, project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { CALLER, outside, statesOf } from "./outside.ts";

const graph = (nodes) => ({ ...CALLER, "graph.json": JSON.stringify({ nodes }) });
const RUN = ["graph", "run", "graph.json", "--execute", "--json"];

describeWith(["bubblewrap"], "nodes with hosts of their own", () => {
  test("eight nodes are all running at one moment", async () => {
    // None is answered until all eight have called, so a run that took them in turn could not finish.
    const meeting = new EventEmitter().setMaxListeners(0);
    const { host, calls } = await outside(async ({ length }) =>
      length < 8 ? once(meeting, "all") : meeting.emit("all"),
    );
    const ids = [..."abcdefgh"];
    const nodes = ids.map((id) => [id, { run: `sh -c 'node call.cjs ${host} ${id} && sleep 2'`, hosts: host }]);
    const { code, said } = await project(graph(Object.fromEntries(nodes))).bl(...RUN, "--jobs", "8");
    expect([code, calls.toSorted()], said).toEqual([0, ids]);
  });
});

test("approvals that race record one decision, and the effect fires once", async () => {
  const { host, calls } = await outside();
  const repo = project(
    graph({ ask: { kind: "approval" }, send: { https: { url: `http://${host}/send` }, needs: "ask" } }),
  );
  const paused = await repo.bl(...RUN, "--allow-local", host);
  expect([paused.code, (await repo.bl("graph", "resume")).code, calls], paused.said).toEqual([3, 3, []]);

  const racing = await Promise.all(Array.from({ length: 5 }, () => repo.bl("approve", "--node", "ask", "--json")));
  expect(racing.map(({ code, said }) => code && said)).toEqual([0, 0, 0, 0, 0]);
  expect(racing.filter(({ json }) => !json.idempotent)).toHaveLength(1);
  expect(calls).toEqual(["send"]);
  expect(repo.events(paused).filter(({ type }) => type === "node.decided")).toHaveLength(1);
  expect((await repo.bl("approve", "--node", "ask", "--decision", "rejected")).said).toContain("that is final");
});

describeWith(["bubblewrap"], "a graph in the sandbox", () => {
  test("status sees it run, a stop keeps each node's edits, and a resume finishes from them", async () => {
    const meeting = new EventEmitter();
    const bothAtWork = once(meeting, "both");
    const { host } = await outside(({ length }) => {
      if (length === 2) meeting.emit("both");
      return once(meeting, "never");
    });
    const node = (name) => ({
      until: `grep -q whole ${name}.txt`,
      agent_cmd: `sh -c 'grep half ${name}.txt && echo whole > ${name}.txt || { echo half > ${name}.txt; node call.cjs ${host} ${name}; }'`,
    });
    const repo = project({ ...graph({ left: node("left"), right: node("right") }), "left.txt": "", "right.txt": "" });
    const running = repo.start(RUN);
    await Promise.race([bothAtWork, running.done.then(({ said }) => Promise.reject(new Error(said)))]);
    expect(statesOf(await repo.bl("status", "--json"))).toMatchObject({ left: "RUNNING", right: "RUNNING" });
    expect((await repo.bl("graph", "resume")).code).toBe(2);

    expect((await repo.bl("stop")).code).toBe(0);
    expect(await running.done).toMatchObject({ code: 1, json: { status: "KILLED" } });
    expect((await repo.bl("diff", "--node", "left")).stdout).toContain("+half");

    expect(await repo.bl("resume", "--yes", "--json")).toMatchObject({ code: 0, json: { laps: 4 } });
    expect((await repo.bl("verify", "--rerun", "--yes")).code).toBe(0);
    expect((await repo.bl("apply")).code).toBe(0);
    expect([repo.read("left.txt"), repo.read("right.txt")]).toEqual(["whole\n", "whole\n"]);
  });
});
