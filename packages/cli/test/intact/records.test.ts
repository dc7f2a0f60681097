// A run's record under git's housekeeping, and in a repository that is moved.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { describeWith, project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { CALLER, outside } from "../graphs/outside.ts";
import { ANSWER, GOOD } from "../samples.ts";
import { rewriteHistory, WAITS, workerWaits } from "./waiting.ts";

const LEDGER = ".bounded-loops/runs/r/ledger.jsonl";
const STORED = ".git/bounded-loops/runs";

async function finished(files = ANSWER) {
  const repo = project(files);
  expect((await repo.until("sh check.sh", GOOD, "--run-id=r")).code).toBe(0);
  return repo;
}

async function live(files = ANSWER, script = `echo first > early; ${WAITS}; ${GOOD}`, ...flags) {
  const repo = project(files);
  const run = repo.start(["until", "sh check.sh", ...repo.worker(script), "--run-id=r", "-y", "--json", ...flags]);
  return { repo, run, release: await workerWaits(repo) };
}

describe("git's housekeeping", () => {
  test("the documented path leads to the run, git status stays clean, and both hold after git clean", async () => {
    const repo = await finished();
    const ledger = repo.read(LEDGER);
    expect(repo.git("status", "--porcelain")).toBe("");
    repo.git("clean", "-qffdx");
    expect(repo.has(".bounded-loops")).toBe(false);
    expect((await repo.bl("verify", ".bounded-loops/runs/r")).code).toBe(0);
    expect([repo.read(LEDGER), repo.git("status", "--porcelain")]).toEqual([ledger, ""]);
    expect((await repo.bl("apply")).code).toBe(0);
  });

  test("a run opens and another starts while git stash --all holds the link, and the stash still pops", async () => {
    const repo = await finished();
    repo.git("stash", "--all", "--quiet");
    expect((await repo.bl("diff")).stdout).toContain("+good");
    const { json } = await repo.until("sh check.sh", GOOD, "--json");
    expect(readFileSync(json.ledger_path, "utf8")).toContain("run.ended");
    repo.git("stash", "pop", "--quiet");
    expect(repo.has(LEDGER)).toBe(true);
  });

  test("a live run goes on through git clean", async () => {
    const { repo, run, release } = await live();
    repo.git("clean", "-qffdx");
    release();
    expect((await run.done).json.status).toBe("DONE");
    expect(repo.read(LEDGER)).toContain("run.ended");
  });

  test("a live run whose dependencies are cleaned away spends no lap on it, and keeps the turn", async () => {
    const installed = { "node_modules/x/index.js": "" };
    const check = `test -f node_modules/x/index.js && ${ANSWER["check.sh"]}`;
    const { repo, run, release } = await live({
      ...ANSWER,
      ...installed,
      ".gitignore": "node_modules\n",
      "check.sh": check,
    });
    repo.git("clean", "-qffdx");
    release();
    expect((await run.done).json).toMatchObject({
      status: "ERROR",
      reason: expect.stringContaining("node_modules was removed"),
    });
    repo.write(installed);
    expect((await repo.bl("resume", "-y", "--json")).json).toMatchObject({ status: "DONE", laps: 1 });
  });

  test("a project in a subfolder, and one in a linked worktree, each keep runs of their own", async () => {
    const repo = project({ ...ANSWER, "sub/answer": "bad\n", "sub/check.sh": ANSWER["check.sh"] });
    repo.git("worktree", "add", "--quiet", "../linked");
    const places = { sub: path.join(repo.dir, "sub"), linked: path.join(repo.root, "linked") };
    for (const [id, cwd] of Object.entries(places)) {
      const args = ["until", "sh check.sh", ...repo.worker(GOOD), "-y", "--run-id", id, "--workspace", cwd, "--json"];
      const { json } = await repo.start(args, { cwd }).done;
      repo.git("-C", cwd, "clean", "-qffdx");
      expect((await repo.start(["runs", "--json"], { cwd }).done).json.runs).toMatchObject([{ run_id: id }]);
      // Named by its folder from elsewhere, it is still applied to its own project.
      expect((await repo.bl("apply", path.dirname(json.ledger_path))).code).toBe(0);
      expect([repo.read(`${cwd}/answer`), repo.read("answer")]).toEqual(["good\n", "bad\n"]);
    }
    expect((await repo.bl("runs", "--json")).json.runs).toEqual([]);
  });

  test("the run of a removed worktree is listed, and applied only by its id", async () => {
    const repo = project(ANSWER);
    repo.git("worktree", "add", "--quiet", "../linked");
    const args = ["until", "sh check.sh", ...repo.worker(GOOD), "-y", "--run-id=r"];
    await repo.start(args, { cwd: path.join(repo.root, "linked") }).done;
    repo.git("worktree", "remove", "../linked");
    expect((await repo.bl("runs", "--json")).json.runs).toMatchObject([{ run_id: "r", status: "DONE" }]);
    expect([(await repo.bl("apply")).code, repo.read("answer")]).toEqual([2, "bad\n"]);
    expect([(await repo.bl("apply", "r")).code, repo.read("answer")]).toEqual([0, "good\n"]);
  });

  test("after an amend and git gc, a run is still shown, judged again, exported and made a branch", async () => {
    const repo = project({ ...ANSWER, other: "first\n" });
    repo.write({ answer: "worse\n", later: "second\n" });
    repo.git("add", "--all");
    repo.git("commit", "--quiet", "--message=Second");
    repo.write({ other: "only staged\n" });
    repo.git("add", "other");
    await repo.until("sh check.sh", `${GOOD}; echo more >> other`, "--run-id=r");
    rewriteHistory(repo, { answer: "amended\n", other: "amended\n" });

    expect((await repo.bl("diff")).stdout).toMatch(/-worse\n\+good.* only staged\n\+more/s);
    expect((await repo.bl("verify", "--rerun", "-y")).code).toBe(0);
    expect((await repo.bl("receipt", "--export", "../r.json")).code).toBe(0);
    repo.git("clone", "--quiet", "--no-local", ".", "../reviewer");
    const rerun = await repo.start(["verify", "../r.json", "--rerun", "-y"], { cwd: `${repo.root}/reviewer` }).done;
    expect(rerun.code, rerun.said).toBe(0);
    expect((await repo.bl("apply", "--branch", "fix")).code).toBe(0);
    expect([repo.git("show", "fix:answer", "fix:later"), repo.git("merge-base", "fix", "main")]).toEqual([
      "good\nsecond\n",
      repo.git("rev-parse", "main~1"),
    ]);
    repo.git("fsck", "--full");
  });

  test("a large file that git happened to hold is the run's own too", async () => {
    const repo = project(ANSWER);
    repo.write({ "../large": "x".repeat(3_000_000) });
    repo.git("hash-object", "-w", "../large");
    await repo.until("sh check.sh", `${GOOD}; head -c 3000000 /dev/zero | tr '\\0' x > large`);
    rewriteHistory(repo, { other: "" });
    expect((await repo.bl("apply")).code).toBe(0);
    expect(repo.read("large")).toHaveLength(3_000_000);
  });

  test("runs share the packs of their base, hold no other run's untracked file, and outlive each other", async () => {
    const repo = project(ANSWER);
    repo.write({ private: "only in the first\n" });
    await repo.until("sh check.sh", GOOD, "--run-id=one");
    const oid = repo.git("hash-object", "private").trim();
    rmSync(path.join(repo.dir, "private"));
    await repo.until("sh check.sh", GOOD, "--run-id=two");
    const packs = path.join(repo.dir, STORED, "two/store.git/objects/pack");
    expect(readdirSync(packs).map((name) => statSync(path.join(packs, name)).nlink)).toContain(2);
    expect(() => repo.git("--git-dir", `${STORED}/two/store.git`, "cat-file", "-e", oid)).toThrow();
    await repo.bl("prune", "--keep=1", "--yes");
    rewriteHistory(repo, { answer: "amended\n" });
    expect((await repo.bl("diff", "two")).stdout).toContain("-bad\n+good");
  });
});

describe("runs that version 0.1 stored", () => {
  function stored() {
    const fixture = path.join(import.meta.dirname, "../fixtures/format-1");
    const repo = project({}, { commit: false });
    repo.git("pull", "--quiet", `${fixture}/project.bundle`, "main");
    cpSync(`${fixture}/records`, path.join(repo.dir, ".bounded-loops"), { recursive: true });
    return repo;
  }

  test("move to safety when they are first opened", async () => {
    const repo = stored();
    const { stdout: patch } = await repo.bl("diff", "done");
    expect(lstatSync(path.join(repo.dir, ".bounded-loops/runs")).isSymbolicLink()).toBe(true);
    repo.git("clean", "-qffdx");
    rewriteHistory(repo, { "count.txt": "amended\n" });
    expect(await repo.bl("diff", "done")).toMatchObject({ code: 0, stdout: patch, stderr: "" });
    expect((await repo.bl("runs", "--json")).json.runs).toHaveLength(4);
    expect((await repo.bl("fleet", "--status", "--json")).json.fleet_id).toBe("fleet");
  });

  test("stay where they are if they were committed, and open beside new ones", async () => {
    const repo = stored();
    repo.write(ANSWER);
    repo.git("add", "--all", "--force");
    repo.git("commit", "--quiet", "--message=Keep the runs");
    await repo.until("sh check.sh", GOOD, "--run-id=r");
    expect((await repo.bl("runs", "--json")).json.runs).toHaveLength(5);
    expect((await repo.bl("runs", "--limit", "2", "--json")).json).toMatchObject({ runs: [{}, {}], total: 5 });
    expect((await repo.bl("diff", "done")).code).toBe(0);
    expect([repo.has(LEDGER), repo.git("status", "--porcelain")]).toEqual([true, ""]);
  });
});

describe("a repository that is moved", () => {
  const LENDS = { ...ANSWER, ".gitignore": "node_modules\n", "node_modules/x/index.js": "" };

  test.runIf(process.platform === "linux")("during a turn: the run follows it, to its end", async () => {
    const files = { ...LENDS, "check.sh": `test -f node_modules/x/index.js && ${ANSWER["check.sh"]}` };
    const { repo, run, release } = await live(files, `${WAITS}; ${GOOD}; echo '{"cost_usd": 2}' > "$BL_REPORT"`);
    const cwd = path.join(repo.root, "moved");
    renameSync(repo.dir, cwd);
    release();
    const { json, said } = await run.done;
    expect(json, said).toMatchObject({ status: "DONE", laps: 1, spent: { cost_usd: { amount: 2 } } });
    expect([repo.has("."), json.ledger_path]).toEqual([false, `${cwd}/${STORED}/r/ledger.jsonl`]);
    expect((await repo.start(["apply"], { cwd }).done).code).toBe(0);
  });

  test("after a crash: the turn is still there, whatever has run at the old path since", async () => {
    const { repo, run } = await live(LENDS, `${GOOD}; ${WAITS}`);
    run.child.kill("SIGKILL");
    await run.done;
    const cwd = path.join(repo.root, "moved");
    renameSync(repo.dir, cwd);
    execFileSync("git", ["clone", "--quiet", cwd, repo.dir]);
    expect((await repo.until("sh check.sh", `${GOOD}; touch other`, "--run-id=r")).code).toBe(0);
    await repo.bl("prune", "--keep=0", "--yes");
    expect((await repo.start(["resume", "-y", "--json"], { cwd }).done).json).toMatchObject({
      status: "DONE",
      laps: 1,
    });
    expect((await repo.start(["diff", "--json"], { cwd }).done).json.files.map((file) => file.path)).toContain(
      "answer",
    );
  });
});

describe("a ledger that is no longer the file at its path", () => {
  const ledgerOf = (repo) => path.join(repo.dir, STORED, "r/ledger.jsonl");
  function replace(repo) {
    cpSync(ledgerOf(repo), `${ledgerOf(repo)}.copy`);
    renameSync(`${ledgerOf(repo)}.copy`, ledgerOf(repo));
  }

  test("stops the run, which is not DONE and resumes with its turn", async () => {
    const { repo, run } = await live(ANSWER, `${GOOD}; ${WAITS}`);
    replace(repo);
    expect(await run.done).toMatchObject({ code: 4, stderr: expect.stringContaining("removed, replaced") });
    expect((await repo.bl("resume", "-y", "--json")).json).toMatchObject({ status: "DONE", laps: 1 });
  });

  test.each([
    ["taken away with its folder", (repo) => renameSync(path.dirname(ledgerOf(repo)), `${repo.root}/trash`)],
    [
      "cut back in place",
      (repo) => writeFileSync(ledgerOf(repo), `${readFileSync(ledgerOf(repo), "utf8").split("\n")[0]}\n`),
    ],
  ])("%s gives no DONE", async (_, meddle) => {
    const { repo, run, release } = await live();
    meddle(repo);
    release();
    expect(await run.done).toMatchObject({ code: 4, json: { status: "ERROR" } });
  });

  describeWith(["bubblewrap"], "in a graph that publishes", () => {
    test("fires no effect, so that the resume fires it once", async () => {
      const { calls, host } = await outside();
      const repo = project({
        ...ANSWER,
        ...CALLER,
        "work.sh": `${GOOD}; ${WAITS}`,
        "graph.yaml": `nodes:
  fix: { until: sh check.sh, agent_cmd: sh work.sh }
  ship: { kind: publish, needs: fix, run: node call.cjs ${host} ship, hosts: ["${host}"] }\n`,
      });
      const run = repo.start(["graph", "run", "graph.yaml", "--execute", "-y", "--run-id=r", "--allow-local", host]);
      const release = await workerWaits(repo);
      replace(repo);
      release();
      expect([(await run.done).code, calls]).toEqual([4, []]);
      expect((await repo.bl("resume", "-y")).code).toBe(0);
      expect(calls).toEqual(["ship"]);
    });
  });
});

test.each([".bounded-loops", ".bounded-loops/runs"])("a link at %s is followed only if untracked", async (name) => {
  const repo = project(ANSWER);
  const [link, elsewhere] = [path.join(repo.dir, name), path.join(repo.root, "elsewhere")];
  for (const folder of [path.dirname(link), elsewhere]) mkdirSync(folder, { recursive: true });
  symlinkSync(elsewhere, link);
  repo.git("add", name);
  const { code, said } = await repo.until("sh check.sh", GOOD);
  expect([code, said, readdirSync(elsewhere)]).toEqual([2, expect.stringContaining("a link that git tracks"), []]);
  repo.git("rm", "--quiet", "--cached", name);
  expect((await repo.until("sh check.sh", GOOD, "--run-id=r")).code).toBe(0);
  expect([repo.has(LEDGER), readdirSync(elsewhere).length > 0]).toEqual([true, true]);
});
