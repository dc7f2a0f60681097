import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { temporaryFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { ledgerFile } from "../../src/ledger/read.ts";
import { SharedRecord } from "../../src/runs/remote/shared-record.ts";
import { Store } from "../../src/workspace/git/store.ts";

const line = (type: string) => `${JSON.stringify({ type })}\n`;

/** A record that has begun on a remote, whose `update` hook is then this script. */
function begun(script: string) {
  const url = temporaryFolder();
  execFileSync("git", ["init", "--quiet", "--bare", url]);
  function open() {
    const dir = temporaryFolder();
    return { dir, record: new SharedRecord(dir, new Store(dir, "sha1").create(), { url, record: "r" }) };
  }
  const { dir, record } = open();
  writeFileSync(ledgerFile(dir), line("run.started"));
  record.begin();
  record.hold({ seat: "a", number: 1 });
  const hook = path.join(url, "hooks/update");
  writeFileSync(hook, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  function onRemote() {
    const reader = open();
    reader.record.update();
    return readFileSync(ledgerFile(reader.dir), "utf8");
  }
  return { record, hook, onRemote };
}

test("a push that was reported as failed and lands during the next try is one event, not two", () => {
  // A commit is dated to the second, so the wait makes the second try another commit.
  const { record, onRemote } = begun(
    'if [ -f late ]; then git update-ref "$1" "$(cat late)"; else echo "$3" > late; sleep 1; fi; exit 1',
  );
  expect(record.offer(line("lap.started")).isTaken).toBe(true);
  expect(onRemote()).toBe(line("run.started") + line("lap.started"));
});

test("once the remote has failed, nothing new is begun, and work that was paid for is still sent", () => {
  const { record, hook, onRemote } = begun("exit 1");
  expect(() => record.offer(line("lap.spent"))).toThrow("the git remote refused the run's next event");
  rmSync(hook);
  expect(() => record.offer(line("lap.started"))).toThrow("the git remote refused");
  expect(record.offer(line("lap.worked")).isTaken).toBe(true);
  expect(onRemote()).toBe(line("run.started") + line("lap.worked"));
});
