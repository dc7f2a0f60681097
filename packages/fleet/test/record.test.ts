// The shared record and a worker's orders, on a real git remote and with no Temporal.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, readFileSync, renameSync } from "node:fs";
import { Ledger, readRun } from "@bounded-loops/core/internal/ledger";
import { advance, nextStep } from "@bounded-loops/core/internal/model";
import { openEngine, untilJob } from "@bounded-loops/core/internal/prepare";
import { fetchRun, prepareRun, SharedRecord, startRun } from "@bounded-loops/core/internal/runs";
import { findProject } from "@bounded-loops/core/internal/system";
import { Store } from "@bounded-loops/core/internal/workspace";
import { project, temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import * as z from "zod";
import { performRequest } from "../src/remote/perform.ts";
import { pushRun } from "../src/remote/submit.ts";

const pluginWith = (work) => ({
  name: "test",
  apiVersion: 1,
  gates: {
    command: {
      description: "Fails.",
      options: z.looseObject({}),
      create: () => ({ label: "fails", check: async () => ({ status: "fail", summary: "no", findings: [] }) }),
    },
  },
  runners: {
    idle: {
      description: "Does nothing.",
      options: z.looseObject({}),
      create: () => ({ label: "idle", account: "my own key", meters: "tokens", work }),
    },
  },
});

async function submitted(terms = {}, work = async (_context) => ({ outcome: "finished" })) {
  const plugin = pluginWith(work);
  const desk = project({ "a.txt": "one\n", "old.txt": "a secret of the past\n" });
  desk.git("rm", "--quiet", "old.txt");
  desk.git("commit", "--quiet", "--message=Remove");
  const url = `${desk.root}/runs.git`;
  desk.git("init", "--quiet", "--bare", url);
  const engine = { ...(await openEngine({ plugins: [plugin], cwd: desk.dir, env: desk.env })), remote: "submitter" };
  const settings = { runner: "idle", isolation: "none", ...terms };
  const prepared = await prepareRun(engine, untilJob(engine, { gates: ["false"] }), settings);
  const run = await startRun(prepared, { onlyRecord: true });
  const link = pushRun(engine.project, run, { url, address: "", namespace: "", queue: "", heartbeat_s: 60 });
  const ref = `refs/bounded-loops/${link.record}`;
  const onRemote = (...args: string[]) => execFileSync("git", ["-C", url, ...args], { encoding: "utf8" }).trim();

  function writer(seat: string, number: number) {
    const dir = temporaryFolder();
    const record = new SharedRecord(dir, new Store(dir, "sha1").create(), link);
    record.hold({ seat, number });
    record.claim();
    const ledger = new Ledger(dir, readRun(dir));
    ledger.useRemote(record);
    return { ledger, say: (text: string) => ledger.append({ type: "guidance.given", text }) };
  }
  const home = temporaryFolder();
  const worker = await openEngine({ plugins: [plugin], cwd: home, env: { ...desk.env, HOME: home, TOKEN: "x" } });
  let number = 0;
  function request(task, policy = {}) {
    const post = {
      engine: { ...worker, remote: "worker" },
      policy: { url, env: [], isSandboxRequired: false, ...policy },
      signal: new AbortController().signal,
    };
    const lease = { seat: "*", number: ++number };
    return performRequest(post, { record: link.record, format: "sha1", seen: 0, lease, ...task });
  }
  const fetched = () => fetchRun(engine.project, run.dir) ?? readRun(run.dir);
  return { desk, preview: prepared.preview, run, url, ref, onRemote, writer, request, fetched };
}

test("writers of different seats make one chain, and one that was replaced adds nothing more", async () => {
  const { writer, fetched } = await submitted();
  const [left, right] = [writer("left", 1), writer("right", 2)];
  left.say("one");
  right.say("two");
  left.say("three");
  const heir = writer("left", 3);
  expect(() => left.say("late")).toThrow("taken for dead");
  expect(() => writer("left", 2)).toThrow("taken for dead");
  right.say("four");
  expect(() => heir.ledger.append({ type: "lap.judged" })).toThrow();
  writer("*", 4).say("five");
  expect(() => right.say("late")).toThrow("taken for dead");
  expect(fetched()).toMatchObject({
    chain: { status: "intact" },
    state: { guidance: ["one", "two", "three", "four", "five"] },
  });
});

test("a push that lands, and is reported as failed, is recorded once", async () => {
  const { url, writer, fetched } = await submitted();
  const { say } = writer("*", 1);
  writeFiles(url, {
    "hooks/update": '#!/bin/sh\nrm "$0"\nunset GIT_QUARANTINE_PATH\ngit update-ref "$1" "$3"\nexit 1\n',
  });
  say("once");
  say("next");
  expect(fetched().state.guidance).toEqual(["once", "next"]);
});

test("an outage of the remote ends a turn, and its edits and spend are recorded once that is over", async () => {
  const { url, request, fetched } = await submitted({}, async ({ dir, signal, spent }) => {
    renameSync(url, `${url}.away`);
    writeFiles(dir, { "a.txt": "paid for\n" });
    spent({ id: "call", input: 7, output: 0 });
    await once(signal, "abort");
    spawn("sh", ["-c", 'sleep 0.3; mv "$0.away" "$0"', url]);
    return { outcome: "finished" };
  });
  await expect(request({ do: "lap", waitedMs: 0 })).rejects.toThrow("could not be fetched");
  const { state } = fetched();
  expect(state.laps).toMatchObject([{ work: { changed: ["a.txt"], spend: { tokens: 7 } } }]);
  expect(nextStep(state, { clockMs: state.clockMs, wallMs: 0 })).toMatchObject({ do: "judge", lap: 1 });
});

test("the remote gets the files and none of their history, and a rewritten record is not followed", async () => {
  const { ref, onRemote, writer, fetched } = await submitted();
  const everything = onRemote("cat-file", "--batch-all-objects", "--batch");
  expect([everything.includes("one\n"), everything.includes("of the past")]).toEqual([true, false]);

  const first = onRemote("rev-parse", ref);
  writer("*", 1).say("true");
  expect(fetched().state.guidance).toEqual(["true"]);
  onRemote("update-ref", ref, first);
  writer("*", 2).say("false");
  expect(fetched()).toContain("was rewritten");
});

test("someone else's copy of a run contacts no remote, and an ending added by hand is not signed", async () => {
  const { desk, run, writer, fetched } = await submitted();
  const copy = temporaryFolder();
  cpSync(run.dir, `${copy}/run`, { recursive: true });
  const { ledger } = writer("*", 1);
  ledger.append({ type: "run.ended", status: "HALT", cause: "laps", reason: "true" });
  fetchRun(findProject(copy, { HOME: copy }), `${copy}/run`);
  expect(readRun(`${copy}/run`).chain.lines).toBe(1);

  const { chain } = fetched();
  const receipt = desk.read(`${run.dir}/receipt.json`);
  const last = JSON.parse(readFileSync(`${run.dir}/ledger.jsonl`, "utf8").trimEnd().split("\n").at(-1));
  appendFileSync(`${run.dir}/ledger.jsonl`, `${JSON.stringify({ ...last, prev: chain.head, reason: "false" })}\n`);
  expect(fetched().chain.lines).toBe(3);
  expect(desk.read(`${run.dir}/receipt.json`)).toBe(receipt);
});

test("the preview names the workers' account and variables, and not the submitter's", async () => {
  const { preview } = await submitted({ env: ["TOKEN"] });
  expect(preview.worker).toMatchObject({ account: expect.stringContaining("each worker"), variables: ["TOKEN"] });
});

test("a request is one lap, and the stripped events that it reports lead the lap rule as the ledger does", async () => {
  const { request, fetched } = await submitted();
  const { events } = await request({ do: "lap", waitedMs: 60_000 });
  const { state } = fetched();
  const now = { clockMs: state.clockMs, wallMs: 0 };
  expect(state.clockMs).toBeGreaterThanOrEqual(60_000);
  expect(nextStep(state, now)).toMatchObject({ do: "work", lap: 2 });
  expect(nextStep(events.reduce(advance, undefined), now)).toEqual(nextStep(state, now));

  const approval = { type: "approval.decided", tree: state.tree, decision: "approved", by: "me" };
  const closed = { type: "closed", ending: { status: "DONE", cause: "passed", reason: "" } };
  const told = await request({
    do: "tell",
    seen: events.length,
    letters: [approval, closed, { type: "stop.requested" }],
  });
  expect(told.events).toEqual([]);
  await expect(request({ do: "read", record: "../elsewhere" })).rejects.toThrow("record");
});

test.each([
  [{ env: ["TOKEN"] }, {}, "bl worker --env TOKEN"],
  [{}, { isSandboxRequired: true }, "runs nothing outside a sandbox"],
])("a worker turns down what it has not agreed to, before any spend (%#)", async (terms, policy, reason) => {
  const { request, fetched } = await submitted(terms);
  await request({ do: "lap", waitedMs: 0 }, policy);
  expect(fetched().state).toMatchObject({
    turns: [],
    ending: { status: "ERROR", reason: expect.stringContaining(reason) },
  });
});

test("a worker words an ending whose reason the workflow was not given", async () => {
  const { request, writer, fetched } = await submitted();
  const verdict = { status: "error", summary: "tests/a.py is missing" };
  writer("*", 0).ledger.append({ type: "lap.judged", lap: 0, tree: fetched().state.tree, verdict, duration_ms: 0 });
  const { events } = await request({ do: "read" });
  const command = nextStep(events.reduce(advance, undefined), { clockMs: 0, wallMs: 0 });
  const ended = await request({ do: "record", command });
  expect(fetched().state.ending.reason).toBe("gate error: tests/a.py is missing");
  expect(JSON.stringify(ended)).not.toContain("a.py");
});
