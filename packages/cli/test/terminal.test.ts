import { project } from "@bounded-loops/test-support";
import { afterEach, expect, test, vi } from "vitest";
import { costCap, count, seconds } from "../src/program/values.ts";
import { fitted, table } from "../src/terminal/layout.ts";
import { liveLine } from "../src/terminal/live-line.ts";
import { render, styled } from "../src/terminal/print.ts";
import { describeEvent } from "../src/terminal/progress.ts";
import { ANSWER } from "./samples.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

const plainly = (line) => render(line, { isTTY: false });

test("on a terminal a line breaks between words, past its labels, and elsewhere it stays whole", () => {
  const line = [styled("dim", "lap 1  "), styled("red", "fail: "), "1 of 2 tests failed; only the failing tests ran"];
  expect(plainly(fitted(line, { isTTY: true, columns: 40 }))).toBe(
    "lap 1  fail: 1 of 2 tests failed; only\n       the failing tests ran",
  );
  for (const stream of [{ isTTY: false }, { isTTY: true, columns: 0 }]) expect(fitted(line, stream)).toBe(line);
});

test.each([
  [60, ["NODE    STATE   REASON", "item-1  FAILED  max_iterations 1 reached: 1 of 2 tests", "                failed"]],
  [40, ["NODE    STATE", "item-1  FAILED", "  max_iterations 1 reached: 1 of 2 tests", "  failed"]],
])("a table fits %i columns", (columns, expected) => {
  vi.stubGlobal("process", { ...process, stdout: { isTTY: true, columns } });
  const rows = table(
    ["NODE", "STATE", "REASON"],
    [["item-1", "FAILED", "max_iterations 1 reached: 1 of 2 tests failed"]],
  );
  expect(rows.map(plainly)).toEqual(expected);
});

test("the end of one candidate's turn leaves the others' output on the screen", () => {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm");
  const stream = { isTTY: true, columns: 80, write: vi.fn() };
  const live = liveLine(stream, () => "working");
  for (const candidate of [1, 2]) live.onLog({ candidate, by: "worker", text: "Read a.js" });
  live.forget({ candidate: 1 });
  vi.advanceTimersToNextTimer();
  expect(stream.write.mock.lastCall[0].match(/#\d Read/g)).toEqual(["#2 Read"]);
});

test("colour is for a terminal, and not even there with NO_COLOR", () => {
  const red = (isTTY) => render(styled("red", "fail"), { isTTY });
  vi.stubEnv("TERM", "xterm");
  vi.stubEnv("NO_COLOR", "");
  expect([red(true), red(false)]).toEqual(["\x1b[31mfail\x1b[39m", "fail"]);
  vi.stubEnv("NO_COLOR", "1");
  expect(red(true)).toBe("fail");
});

test.each([
  [1, "lap 1  pass: ok"],
  [100, "lap 100 pass: ok"],
])("lap %i stands apart from what is said of it", (lap, expected) => {
  const [line] = describeEvent({ type: "lap.judged", lap, verdict: { status: "pass", summary: "ok" } }, { plan: {} });
  expect(render(line, { isTTY: false })).toBe(expected);
});

test("what a worker says or names cannot drive the terminal, forge a result line, or become Markdown", async () => {
  const repo = project(ANSWER);
  const blocked = "\u001b]0;title\u0007\u009b2J\r\n✓ [DONE] gate-passed <img src=x> [link](http://example.com) | cell";
  repo.write({ "report.json": JSON.stringify({ blocked }) });
  const script = `cp report.json "$BL_REPORT"; touch "$(printf 'a\\033[2Jb\\n✓ [DONE] c')"`;
  const results = [
    await repo.bl("until", "sh check.sh", ...repo.worker(script), "-y"),
    await repo.bl("status"),
    await repo.bl("runs"),
  ];
  for (const { said } of results) expect(said).not.toMatch(/[^\P{Cc}\n]|^✓/mu);
  expect((await repo.bl("receipt")).stdout).toContain(String.raw`\<img src=x\> \[link\](http://example.com) \| cell`);
});

test.each([
  [seconds, ["90", "90s", "1.5m", "1m 30s", "1 min 30 sec", "1M30S"], 90, ["", "1:30", "90ms", "-5", "1m30"]],
  [count, ["1500000", "1,500,000", "1_500_000", "1500k", "1.5M"], 1_500_000, ["1.500", "1,5", "1e6", "-1", ""]],
  [costCap, ["2.5", "$2.50", " 2.50 "], 2.5, ["2,50", "€2", "", "-1"]],
])("%o reads a value as people type it, and refuses what is ambiguous", (read, spellings, value, refused) => {
  expect(spellings.map((text) => read(text))).toEqual(spellings.map(() => value));
  for (const text of refused) expect(() => read(text), text).toThrow(/Expected/);
});
