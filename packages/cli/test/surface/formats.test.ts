// Each fixture holds runs that a release recorded, with scripts/record-format.mjs. They are opened here on another
// machine, as it were: at another path, with another signing key and no cache.
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { readAnyRun, readLog } from "@bounded-loops/core/internal/ledger";
import { FORMAT } from "@bounded-loops/core/internal/model";
import { project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";

const FORMATS = Array.from({ length: FORMAT }, (_, index) => index + 1);
/** Words for people may improve, and paths move. */
const FREE = ["reason", "notice", "ledger_path", "out"];

describe.each(FORMATS)("format %i", (format) => {
  const fixture = (...names) => path.join(import.meta.dirname, "../fixtures", `format-${format}`, ...names);
  const key = ["--key", fixture("signing-key.pub")];
  const recorded = JSON.parse(readFileSync(fixture("status.json"), "utf8"), (name, value) =>
    FREE.includes(name) && typeof value === "string" ? expect.any(String) : value,
  );

  function restore(id) {
    const repo = project({}, { commit: false });
    repo.git("pull", "--quiet", fixture("project.bundle"), "main");
    const run = path.join(repo.dir, ".bounded-loops/runs", id);
    cpSync(fixture("records/runs", id), run, { recursive: true });
    const ledger = () => readFileSync(path.join(run, "ledger.jsonl"), "utf8");
    const before = ledger();
    const ask = async (code, ...args) => {
      const result = await repo.bl(...args, "--json");
      expect(result.code, result.said).toBe(code);
      expect(ledger().startsWith(before)).toBe(true);
      return result.json;
    };
    return { repo, ask };
  }
  const statuses = ({ checks }) => Object.fromEntries(checks.map(({ check, status }) => [check, status]));

  test("every field of every event is still read", () => {
    expect(readdirSync(fixture("records/runs"))).toEqual(Object.keys(recorded));
    for (const id of Object.keys(recorded)) {
      const events = [];
      readAnyRun(fixture("records/runs", id), (event) => events.push(event));
      const lines = readFileSync(fixture("records/runs", id, "ledger.jsonl"), "utf8")
        .trimEnd()
        .split("\n");
      expect(events).toMatchObject(lines.map((line) => JSON.parse(line)).map(({ prev, ...row }) => row));
    }
  });

  test("a finished loop opens, verifies, keeps its label and is applied", async () => {
    const { repo, ask } = restore("done");
    expect(await ask(0, "status")).toMatchObject(recorded.done);
    await ask(0, "verify", ...key, "--expect-head", recorded.done.ledger_head);
    await ask(0, "verify", fixture("done.receipt.json"), ...key, "--rerun", "--yes");
    expect((await ask(0, "graph", "metrics")).cases).toMatchObject([{ label: "good", labelled_by: "tester" }]);
    expect(await ask(0, "resume", "--yes")).toMatchObject({ status: "DONE", ledger_head: recorded.done.ledger_head });
    await ask(0, "apply");
    expect(repo.read("count.txt")).toBe("2\n");
  });

  test("an interrupted loop opens, and resumes with its work and its spend", async () => {
    const { repo, ask } = restore("interrupted");
    expect(await ask(0, "status")).toMatchObject(recorded.interrupted);
    expect(statuses(await ask(1, "verify", ...key))).toMatchObject({ chain: "VERIFIED", contents: "VERIFIED" });
    const resumed = await ask(0, "resume", "--yes");
    expect(resumed).toMatchObject({ status: "DONE", laps: 3, spent: { cost_usd: { amount: 0.5 } } });
    await ask(0, "verify");
    await ask(0, "apply");
    expect(repo.read("count.txt")).toBe("2\n");
  });

  test("a graph that waits for approval opens, verifies and goes on to its end", async () => {
    const { repo, ask } = restore("paused");
    expect(await ask(0, "status")).toMatchObject(recorded.paused);
    await ask(0, "verify", ...key, "--expect-head", recorded.paused.ledger_head);
    expect(await ask(3, "resume", "--yes")).toMatchObject({ status: "PAUSE" });
    expect(await ask(0, "approve")).toMatchObject({ status: "DONE" });
    await ask(0, "verify");
    await ask(0, "apply", "--node", "count");
    expect(repo.read("count.txt")).toBe("2\n");
  });

  test("a fleet that ran out of money goes on with more", async () => {
    const { repo, ask } = restore("fleet.project");
    cpSync(fixture("records/fleets"), path.join(repo.dir, ".bounded-loops/fleets"), { recursive: true });
    expect(await ask(0, "status")).toMatchObject(recorded["fleet.project"]);
    expect(await ask(0, "fleet", "--resume", "--max-cost-usd", "1", "--yes")).toMatchObject({ status: "DONE" });
    expect(await ask(0, "status")).toMatchObject({ laps: 2, spent: { cost_usd: { amount: 0.5 } } });
  });
});

/** A project with one run of a later fixture, every field of whose events is still read. */
function restoreRun(name, folder, id) {
  const fixture = (...names) => path.join(import.meta.dirname, "../fixtures", name, ...names);
  const repo = project({}, { commit: false });
  repo.git("pull", "--quiet", fixture("project.bundle"), "main");
  cpSync(fixture(folder), path.join(repo.dir, ".bounded-loops/runs", id), { recursive: true });
  const events = [];
  readAnyRun(fixture(folder), (event) => events.push(event));
  const lines = repo.events({ json: { ledger_path: fixture(folder, "ledger.jsonl") } });
  expect(events).toMatchObject(lines.map(({ prev, ...row }) => row));
  return { repo, key: ["--key", fixture("signing-key.pub")] };
}

test("a halted race between a worker and its fallback opens, verifies and goes on", async () => {
  const { repo, key } = restoreRun("format-1-race", "run", "race");
  expect((await repo.bl("verify", ...key)).code).toBe(0);
  const { json, said } = await repo.bl("resume", "--max-iterations=4", "--yes", "--json");
  expect(json, said).toMatchObject({ status: "DONE", laps: 4, candidate: 2 });
});

test("a confirmed gain, with a lap that was put back, opens, verifies and is applied", async () => {
  const { repo, key } = restoreRun("format-1-numbers", "improve", "improve");
  expect((await repo.bl("verify", ...key)).code).toBe(0);
  await repo.bl("apply");
  expect(repo.read("cost")).toBe("60\n");
});

test("a halt that went back to the gate's best number opens, and goes on from there", async () => {
  const { repo } = restoreRun("format-1-numbers", "until", "until");
  const { json, said } = await repo.bl("resume", "--max-iterations=3", "--yes", "--json");
  expect(json, said).toMatchObject({ status: "DONE", laps: 3 });
});

test.each([
  ["task", "lib.js"],
  ["list", "NOTES.md"],
])("a %s that waits for review opens, verifies, and is approved and applied", async (id, last) => {
  const { repo, key } = restoreRun("format-1-tasks", id, id);
  for (const args of [["verify", ...key], ["approve"], ["apply"]]) {
    const { code, said } = await repo.bl(...args);
    expect(code, said).toBe(0);
  }
  expect(repo.read("test/twice.test.js")).toContain("twice(4)");
  expect(repo.git("status", "--short")).toContain(last);
});

test("a test-first task whose tests wait for review opens, verifies and goes on to its code", async () => {
  const { repo, key } = restoreRun("format-1-delivery", "test-first", "test-first");
  expect((await repo.bl("verify", ...key)).code).toBe(0);
  const { json, said } = await repo.bl("approve", "--json");
  expect(json, said).toMatchObject({ status: "PAUSE", awaiting_approval: ["review"] });
});

describe("beside the ledger", () => {
  const fixture = (...names) => path.join(import.meta.dirname, "../fixtures/format-1-delivery", ...names);
  const restore = () => restoreRun("format-1-delivery", "improve", "improve");

  test.each(["task", "list", "improve"])("the exported %s receipt verifies, with its gate run again", async (id) => {
    const { repo, key } = restore();
    const { code, said } = await repo.bl("verify", fixture(`${id}.receipt.json`), ...key, "--rerun", "--yes");
    expect(code, said).toBe(0);
  });

  test("every entry of a log is still read", () => {
    const lines = readFileSync(fixture("improve/log/0.jsonl"), "utf8").split("\n").filter(Boolean);
    expect(readLog(fixture("improve")).entries).toEqual(lines.map((line) => JSON.parse(line)));
  });

  test("a run remembers its branch, and an apply that was cut short is finished", async () => {
    const { repo } = restore();
    const { json } = await repo.bl("status", "--json");
    expect(json.applied).toMatchObject([{ to: "branch", branch: "cheaper" }]);

    rmSync(path.join(repo.dir, "cost"));
    cpSync(fixture("cut-short/files"), repo.dir, { recursive: true });
    cpSync(fixture("cut-short/apply"), path.join(repo.dir, ".git/bounded-loops/apply"), { recursive: true });
    const { code, said } = await repo.bl("apply");
    expect([code, repo.read("cost"), repo.git("status", "--short")], said).toEqual([0, "60\n", " M cost\n"]);
  });

  test("trust that 0.1.0 gave is still listed", async () => {
    const repo = project({}, { commit: false });
    cpSync(fixture("trusted"), path.join(repo.home, ".config/bounded-loops/trusted"), { recursive: true });
    expect((await repo.bl("trust", "list")).stdout).toContain("/tmp/bounded-loops-fixture/project");
  });
});
