import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { Ledger } from "../../src/ledger/ledger.ts";
import { isLocked, tryLock } from "../../src/ledger/lock.ts";
import { readRun } from "../../src/ledger/read.ts";
import { verify } from "../../src/ledger/receipt/verify.ts";
import { packageDigest } from "../../src/prepare/package/digest.ts";
import { summarize } from "../../src/runs/records/summary.ts";
import { redactor } from "../../src/system/redact.ts";
import { started } from "../model/simulation.ts";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

test("each line names the hash of the one before, and holds nothing that a reader could take for a line break", () => {
  const dir = temporaryFolder();
  const ledger = new Ledger(dir, undefined);
  ledger.append(started());
  ledger.append({ type: "guidance.given", text: "a\u2028b\u0085c\ud800" });
  ledger.close();
  const [first, second] = readFileSync(path.join(dir, "ledger.jsonl"), "utf8").split("\n");
  expect([JSON.parse(first).prev, JSON.parse(second).prev]).toEqual(["0".repeat(64), sha256(first)]);
  expect(second).not.toMatch(/[\u2028\u0085]/);
  expect(readRun(dir)).toMatchObject({
    chain: { status: "intact", head: sha256(second) },
    state: { guidance: ["a\u2028b\u0085c\ud800"] },
  });
});

test("a ledger of a later format is refused, not misread", () => {
  const dir = writeFiles(temporaryFolder(), {
    "ledger.jsonl": `${JSON.stringify({ prev: "0".repeat(64), ...started(), format: 2 })}\n`,
  });
  expect(() => readRun(dir)).toThrow(/newer bl/);
});

test("a lock has one holder, and is free once released or once its holder has died", () => {
  const dir = temporaryFolder();
  const lock = tryLock(dir);
  expect([tryLock(dir), isLocked(dir)]).toEqual([undefined, true]);
  const holder = JSON.parse(readFileSync(path.join(dir, "lock/1"), "utf8"));
  lock.release();
  expect(isLocked(dir)).toBe(false);
  writeFileSync(path.join(dir, "lock/2"), JSON.stringify({ ...holder, pid: spawnSync("true").pid }));
  expect(tryLock(dir)).toBeDefined();
});

test("a holder in another container keeps its lock for as long as it shows signs of life", () => {
  const dir = writeFiles(temporaryFolder(), { "lock/1": JSON.stringify({ pid: 1, realm: "elsewhere", born: "1" }) });
  expect(tryLock(dir)).toBeUndefined();
  utimesSync(path.join(dir, "lock/1"), 0, 0);
  expect(tryLock(dir)).toBeDefined();
});

test("secrets are masked by value and by shape, and ordinary text is not", () => {
  const redact = redactor({
    DB_PASSWORD: "correct-horse",
    GIT_AUTHOR_NAME: "Release Robot",
    KEY_FILE: "/etc/service/key",
  });
  const token = `ghp_${"a1".repeat(18)}`;
  expect(redact(`correct-horse ${token} postgres://app:hunter2hunter2@db/x`)).toBe(
    "[redacted DB_PASSWORD] [redacted] postgres://app:[redacted]@db/x",
  );
  expect(redact("Release Robot reads /etc/service/key")).toBe("Release Robot reads /etc/service/key");
});

test("a package's digest is the one the Python package gives it", () => {
  const dir = writeFiles(temporaryFolder(), {
    "loop.yaml": "name: x\n",
    "a/é.txt": "hi\n",
    "a.sh": "#!/bin/sh\n",
    "a/x.pyc": "",
    ".git/HEAD": "",
  });
  mkdirSync(path.join(dir, "empty"));
  expect(packageDigest(dir)).toBe("sha256:3f6a170eb24d77758afe377d6cb36eb7446c211f3a11e4b6fadd9e26b96cbae9");
});

test("a ledger of the Python package verifies by its bytes, and shows an edit or a cut", () => {
  const row = (prev, lap, decision) =>
    `{"prev":"${prev}","lap":${lap},"verdict":{"detail":"a\u2028b"},"decision":"${decision}","budget_spent":{"wallclock_s":3510.0}}`;
  const first = row("0".repeat(64), 1, "continue");
  const second = row(sha256(first), 2, "done");
  const statuses = (
    text,
    files = { "metadata.json": JSON.stringify({ ledger_rows: 2, ledger_head: sha256(second) }) },
    expectHead?,
  ) =>
    verify(writeFiles(temporaryFolder(), { "ledger.jsonl": text, ...files }), {
      key: undefined,
      expectHead,
    }).checks.map(({ status }) => status);

  expect(statuses(`${first}\n${second}\n`)).toEqual(["VERIFIED", "MATCH_COLOCATED", "COMPLETE"]);
  expect(statuses(`${first}\n${second}\n`, {}, sha256(second))).toEqual(["VERIFIED", "MATCH_EXTERNAL", "COMPLETE"]);
  expect(statuses(`${first}\n`)).toEqual(["VERIFIED", "MISMATCH", "TRUNCATED"]);
  expect(statuses(`${first.replace("3510.0", "3510")}\n${second}\n`)[0]).toBe("BROKEN");
  expect(statuses(`${first}\n${second.slice(0, 30)}`)[0]).toBe("TORN_TAIL");
});

test("a run that ends just after it was read is not taken for one whose process died", () => {
  const dir = temporaryFolder();
  const ledger = new Ledger(dir, undefined);
  ledger.append(started());
  const read = readRun(dir);
  expect(summarize(read).status).toBe("INTERRUPTED");

  ledger.append({ type: "run.ended", status: "KILLED", cause: "stopped", reason: "stopped" });
  ledger.close();
  expect(summarize(read).status).toBe("RUNNING");
});
