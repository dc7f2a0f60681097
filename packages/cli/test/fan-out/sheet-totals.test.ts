import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { project, temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

const GRAPH = fileURLToPath(new URL("../../../../graphs/sheet-totals", import.meta.url));
const NAMES = ["north", "south", "west"];
const MINUTES = {
  ...{ "15m": 15, "30m": 30, "45m": 45, "90m": 90, "1h": 60, "2h": 120, "3h": 180, "1.5h": 90 },
  ...{ "1h 15m": 75, "1h 30m": 90, "2h 45m": 165 },
};
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

function sheets() {
  const cwd = temporaryFolder();
  execFileSync(process.execPath, [path.join(GRAPH, "make-sheets.mjs"), ...NAMES], { cwd });
  return NAMES.map((name) => readFileSync(path.join(cwd, `outputs/output/${name}.csv`), "utf8"));
}
const minutesIn = (sheet) =>
  sum(
    sheet
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => MINUTES[row.split(",")[3]]),
  );

test("sheet-totals corrects each undercount, verifies the merge, waits for a person and prints its ratio", async () => {
  const { bl, events } = project({});
  const paused = await bl("graph", "run", "sheet-totals", "--execute", "--json");
  expect(paused.code, paused.said).toBe(3);
  expect(paused.json).toMatchObject({ awaiting_approval: ["sign-off"], demonstration: false });

  const given = sheets();
  const [fanOut] = paused.json.fan_outs;
  const artifacts = (await bl("graph", "artifacts", "--json")).json.artifacts;
  const fileOf = (id, port) => readFileSync(artifacts.find((it) => it.node_id === id && it.port === port).file, "utf8");
  for (const [index, sheet] of given.entries()) {
    const id = `total[${index + 1}]`;
    const own = events(paused).flatMap(({ type, node, event }) => (type === "node.loop" && node === id ? event : []));
    const [first, second] = own.filter(({ type }) => type === "lap.worked").map(({ turn }) => turn);
    expect(first.claimed_done).toBe(true);
    expect(Number.parseInt(first.notes, 10)).toBeLessThan(minutesIn(sheet));
    const verdicts = own.filter(({ type }) => type === "lap.judged").map(({ verdict }) => verdict);
    expect(verdicts.map(({ status }) => status)).toEqual(["fail", "fail", "pass"]);
    expect(JSON.stringify(verdicts[1].findings)).toContain('1h 30m\\" is 90 minutes, not 60');

    const prompt = Math.max(...own.map(({ prompt_bytes = 0 }) => prompt_bytes));
    expect(prompt).toBeGreaterThan(1000);
    expect(fanOut.items[index]).toMatchObject({
      item: `${NAMES[index]}.csv`,
      held_bytes: sheet.length + prompt,
      returned_bytes: fileOf(id, "total").length + second.notes.length,
    });
  }
  expect(JSON.parse(fileOf("verify", "report"))).toMatchObject({ entries: 12_000, minutes: sum(given.map(minutesIn)) });

  const ratio = sum(given.map(({ length }) => length)) / sum(fanOut.items.map((item) => item.returned_bytes));
  expect(fanOut.ratio).toBe(ratio);
  expect(ratio).toBeGreaterThan(100);
  expect(paused.stderr).toContain(`of parent context, ${Math.floor(ratio)} to 1`);
  const [figures] = /^total: .* to 1$/m.exec(paused.stderr);
  expect(readFileSync(path.join(GRAPH, "../../docs/graphs.md"), "utf8")).toContain(figures);

  expect((await bl("graph", "approve", "--json")).json).toMatchObject({ status: "DONE", fan_outs: [fanOut] });
  expect((await bl("verify")).code).toBe(0);
});

test("the verifier rejects a merge that loses a sheet's minutes, and nothing is approved or published", async () => {
  const { bl, dir, read, write } = project({});
  cpSync(GRAPH, path.join(dir, "graph"), { recursive: true });
  write({
    "graph/merge.mjs": read("graph/merge.mjs").replace("report.minutes +=", "report.minutes ="),
    "graph/make-sheets.mjs": read("graph/make-sheets.mjs").replace("ROWS = 4000", "ROWS = 40"),
  });
  const { code, json } = await bl("graph", "run", "graph", "--execute", "--json");
  expect(code).toBe(1);
  expect(json.nodes.slice(-4)).toMatchObject([
    { node_id: "merge", state: "SUCCEEDED" },
    { node_id: "verify", state: "FAILED", cause: "gate_rejected", gate_passed: false },
    { node_id: "sign-off", cause: "blocked" },
    { node_id: "publish", cause: "blocked" },
  ]);
});

test("the verifier rejects a report that drops, repeats or misfiles a part, even if its own sums agree", () => {
  const a = { name: "a", entries: 2, minutes: 90, projects: { x: 60, y: 30 } };
  const b = { name: "b", entries: 1, minutes: 10, projects: { x: 10 } };
  const good = { entries: 3, minutes: 100, projects: { x: 70, y: 30 }, sheets: [a, b] };
  function verify(report) {
    const cwd = temporaryFolder();
    writeFiles(cwd, { "inputs/report": JSON.stringify(report) });
    const { status, stdout } = spawnSync(process.execPath, [path.join(GRAPH, "verify.mjs"), "a", "b"], { cwd });
    return `${status} ${stdout}`;
  }
  expect(verify(good)).toMatch(/^0 /);
  expect(verify({ ...a, sheets: [a] })).toMatch(/^1 the report covers a, and should cover a, b/);
  expect(verify({ entries: 4, minutes: 110, projects: { x: 80, y: 30 }, sheets: [a, b, b] })).toMatch(/^1 .*a, b, b/);
  expect(verify({ ...good, projects: { x: 30, y: 70 } })).toMatch(/^1 minutes of x, by sheet/);
  expect(verify({ ...good, minutes: null })).toMatch(/^1 .*missing/);
});

test("the worker learns from the gate's findings, and not from the lap that it is in", () => {
  function work(BL_LAP, input) {
    const cwd = temporaryFolder();
    writeFiles(cwd, { "seed/sheet.csv": "project,duration\nx,1h 30m\nx,2h 45m\nx,10m\n" });
    const env = { BL_LAP, BL_REPORT: path.join(cwd, "report.json") };
    execFileSync(process.execPath, [path.join(GRAPH, "total-sheet/seed/worker.mjs")], { cwd, env, input });
    const { notes, blocked } = JSON.parse(readFileSync(env.BL_REPORT, "utf8"));
    return blocked ? "blocked" : Number.parseInt(notes, 10);
  }
  expect(work("3", "FAIL: 1 problem")).toBe(190);
  expect(work("1", '- "1h 30m" is 90 minutes, not 60.')).toBe(265);
  expect(work("2", '- "1d" is 480 minutes, not 0.')).toBe("blocked");
});
