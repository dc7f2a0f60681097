import { appendFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { appendToLog, endOfLog, readLog } from "../../src/ledger/log/files.ts";
import { openSection } from "../../src/ledger/log/section.ts";

async function logged(pieces, env = {}) {
  const entries = [];
  const section = openSection(env, (text, by) => entries.push(by ? `(${text})` : text));
  for (const piece of pieces) {
    section.write(...[piece].flat());
    await null;
  }
  section.close();
  return entries.join("\n");
}

const BODY = [
  "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7",
  "VJTUt9Us8cKjMzEfYyjiWA4R4/M2bS1GB4t7NXp98C3SC6dV",
];
const pem = (prefix) =>
  [`-----BEGIN ${"PRIVATE"} KEY-----`, ...BODY, `-----END ${"PRIVATE"} KEY-----`]
    .map((line) => prefix + line)
    .join("\n");

test.each([
  ["a variable's value", "correct-horse-battery", ["correct-horse-battery"]],
  ["a value with colours in it", "correct-\x1b[1mhorse\x1b[0m-battery", ["horse"]],
  ["a value of several lines", "first half of it\nsecond half of it", ["first half", "second half"]],
  ["a token", `ghp_${"a1".repeat(18)}`, ["a1a1"]],
  ["a private key", pem(""), BODY],
  ["a private key in a diff", pem("+ "), BODY],
])("%s is masked wherever the output is split", async (_, secret, parts) => {
  const env = { MY_TOKEN: "correct-horse-battery", MY_SECRET: "first half of it\nsecond half of it" };
  const text = `before\n${secret}\nafter`;
  const splits = [[...text], ...[...text].map((_, at) => [text.slice(0, at), ["noise\n", "other"], text.slice(at)])];
  for (const pieces of splits) {
    const log = await logged(pieces, env);
    for (const part of parts) expect(log).not.toContain(part);
    expect(log).toMatch(/before\n.*\[redacted.*\nafter$/s);
  }
});

test("a flood keeps its start and its end, and says what is missing", async () => {
  const log = await logged(["first\n", ...Array(200).fill("0123456789\n".repeat(5000)), "last\n"]);
  expect(log.length).toBeLessThan(1.5 * 2 ** 20);
  expect(log).toMatch(/^first\n.*\(.* characters left out.*\nlast$/s);
});

test("an endless line is cut, and a progress bar keeps its last form", async () => {
  const log = await logged([...Array(50).fill("x ".repeat(30_000)), "\n1%\r50%\r100%\r\n"]);
  expect(log.split("\n").map((line) => line.length)).toEqual([8000, 4]);
});

function runDir() {
  const dir = mkdtempSync(path.join(tmpdir(), "bl-log-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}
const entry = (text) => ({ ts: "2030-01-01T00:00:00.000Z", lap: 1, by: "worker", text });
const textsOf = ({ entries }) => entries.map(({ text }) => text);

test("a reader waits at a torn entry, and reads what a resume adds after it", () => {
  const dir = runDir();
  appendToLog(dir, entry("one"));
  appendFileSync(path.join(dir, "log/0.jsonl"), '\n{"ts":"20');
  const first = readLog(dir);
  expect(textsOf(first)).toEqual(["one"]);
  expect(readLog(dir, first.next)).toEqual({ entries: [], next: first.next, hasGap: false });
  appendToLog(dir, entry("two"));
  expect(textsOf(readLog(dir, first.next))).toEqual(["two"]);
  expect(textsOf(readLog(dir, 5))).toEqual(["two"]);
});

test("the oldest files are removed, and positions stay valid", () => {
  const dir = runDir();
  for (let number = 0; number < 9; number++) appendToLog(dir, entry(`${number}`), 1);
  expect(readdirSync(path.join(dir, "log"))).toHaveLength(4);
  expect(readLog(dir)).toMatchObject({ entries: [{ text: "5" }], hasGap: true });
  const end = endOfLog(dir);
  appendToLog(dir, entry("9"), 1);
  expect(readLog(dir, end)).toMatchObject({ entries: [{ text: "9" }], hasGap: false });
});
