import { appendFileSync, closeSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import path from "node:path";
import { LedgerTail } from "@bounded-loops/core/internal/ledger";
import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { compareTrees } from "../src/record/changes.ts";
import { updateSince } from "../src/record/follow.ts";
import { keptEdits } from "../src/view-model/pairs.ts";
import { lapsOf, timeline } from "../src/view-model/timeline.ts";

test("a live update reads only the new lines, an ending has all checked again, and any file's diff is told", async () => {
  const at = project({ gone: "x\n", "run.sh": "true\n" });
  const edits = `rm gone; chmod +x run.sh; printf 'a\\0b' > binary; seq 100000 > large; echo hi > 'é "q".txt'`;
  const run = await at.until("false", edits, "--max-iterations", "1");
  const { ledger_path: file, base_tree: from, result_tree: to } = run.json;
  const dir = path.dirname(file);

  const compared = [];
  for await (const [, { files }] of compareTrees(dir, [{ from, to }])) compared.push(...files);
  expect(compared).toMatchObject([
    { path: "binary", change: "added", note: "A binary or very large file." },
    { path: "gone", change: "deleted", removed: 1 },
    { path: "large", added: 100_000, hunks: [], note: "Too large to show here." },
    { path: "run.sh", note: "Its mode went from 100644 to 100755." },
    { path: 'é "q".txt', hunks: [{ lines: ["+hi"] }] },
  ]);

  const lines = readFileSync(file, "utf8").split(/(?<=\n)/);
  writeFileSync(file, lines.slice(0, 3).join(""));
  const tail = new LedgerTail(dir);
  const { chain } = updateSince(tail).update;
  // If the second line were read again, this would show.
  const fd = openSync(file, "r+");
  writeSync(fd, "#", Buffer.byteLength(lines[0]));
  closeSync(fd);
  appendFileSync(file, lines[3]);
  expect(updateSince(tail, chain).update).toMatchObject({ from: 3, events: [{ type: JSON.parse(lines[3]).type }] });
  appendFileSync(file, lines.slice(4).join(""));
  expect(updateSince(tail, chain).update).toMatchObject({ from: 0, brief: { status: "BROKEN" }, chain: { lines: 1 } });
});

test("a pass does not stand for a lap whose edits were added to afterwards", () => {
  const events = [
    { type: "run.started", plan: { base: "base" } },
    { type: "lap.started", lap: 1 },
    { type: "lap.worked", lap: 1, tree: "seen" },
    { type: "lap.judged", lap: 1, tree: "seen", verdict: { status: "pass" } },
    { type: "lap.amended", tree: "whole" },
    { type: "lap.started", lap: 2 },
  ];
  const [, first, second] = lapsOf(timeline(events));
  expect(first.judgement).toBeUndefined();
  expect(keptEdits(first)).toEqual({ from: "base", to: "whole" });
  expect(second.before).toBe("whole");
});

test("past 300 files a diff only counts them, and goes on to the next pair", async () => {
  const at = project({ first: "x\n" });
  const run = await at.until("false", "for n in $(seq 320); do echo $n > f$n; done", "--max-iterations", "1");
  const { ledger_path, base_tree: from, result_tree: to } = run.json;
  const seen = [];
  for await (const [, { files, more }] of compareTrees(path.dirname(ledger_path), [
    { from, to },
    { from: to, to: from },
  ]))
    seen.push([files[0].change, files.length, more]);
  expect(seen).toEqual([
    ["added", 300, 20],
    ["deleted", 300, 20],
  ]);
});
