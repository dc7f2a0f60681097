// bl apply is killed, failed and raced at each of its writes.
import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import path from "node:path";
import { BL, describeWith, project, temporaryFolder, testWithLinux } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { ANSWER, GOOD } from "../samples.ts";
import { inProcess } from "./in-process.ts";

/** An edit, deletions, a mode, new folders, and a file, a folder and a link that each become another kind. */
const WORK = `${GOOD}; rm -r old file folder link notes; chmod +x tool; mkdir -p file new/deep link; echo y > file/inner
  echo z > folder; echo n > new/deep/file; cp real/same link/same; ln -s answer alias`;

/** All that is in a checkout but git's folder and ours. */
function contentsOf(dir: string, prefix = "") {
  return readdirSync(path.join(dir, prefix)).flatMap((name) => {
    const [relative, file] = [prefix + name, path.join(dir, prefix, name)];
    const stats = lstatSync(file);
    if (relative === ".git" || relative === ".bounded-loops") return [];
    if (stats.isDirectory()) return [`${relative}/`, ...contentsOf(dir, `${relative}/`)];
    return `${relative} ${stats.mode.toString(8)} ${stats.isFile() ? readFileSync(file, "utf8") : readlinkSync(file)}`;
  });
}

async function finished() {
  const repo = project({ ...ANSWER, "old/gone": "x", tool: "", file: "x", "folder/a/inner": "x", "real/same": "s" });
  symlinkSync("real", path.join(repo.dir, "link"));
  repo.write({ notes: "never committed\n" });
  expect((await repo.until("sh check.sh", WORK, "--run-id=r")).code).toBe(0);
  const saved = path.join(repo.root, "saved");
  const save = () => execFileSync("sh", ["-c", 'rm -rf "$2"; cp -a "$1" "$2"', "sh", repo.dir, saved]);
  const reset = () => execFileSync("sh", ["-c", 'rm -rf "$1"; cp -a "$2" "$1"', "sh", repo.dir, saved]);
  const now = () => contentsOf(repo.dir);
  save();
  const before = now();
  expect((await repo.bl("apply")).code).toBe(0);
  const after = now();
  repo.env.NODE_OPTIONS = `--require ${path.join(import.meta.dirname, "at-write.cjs")}`;

  async function applyUntil(write: number | string, signal: string) {
    Object.assign(repo.env, { AT_WRITE: String(write), SIGNAL: signal });
    const result = await repo.bl("apply");
    repo.env.AT_WRITE = undefined;
    return result;
  }
  /** Leaves the checkout as a kill at each write of one apply would, in turn. */
  async function* afterEachKill(...args: string[]) {
    reset();
    const copies = temporaryFolder();
    repo.env.COPIES = copies;
    await repo.bl("apply", ...args);
    repo.env.COPIES = undefined;
    const writes = readdirSync(copies).length;
    for (let write = 1; write <= writes; write++) {
      rmSync(repo.dir, { recursive: true });
      renameSync(path.join(copies, String(write)), repo.dir);
      yield write;
    }
  }
  const isMixed = () => ![before, after].some((state) => String(state) === String(now()));
  return { repo, before, after, now, save, reset, applyUntil, afterEachKill, isMixed, ...inProcess(repo) };
}

test("killed at any write, the checkout is wholly old, or says that it is not and is wholly new after recovery", async () => {
  const { before, after, now, afterEachKill, isMixed, warning, apply } = await finished();
  expect(after).toEqual(expect.arrayContaining(["link/", "link/same 100644 s", "real/same 100644 s"]));
  const seen = { old: 0, mixed: 0 };
  for await (const write of afterEachKill()) {
    if (String(now()) === String(before)) seen.old++;
    if (isMixed()) {
      seen.mixed++;
      expect(warning()).toContain("Finish it: bl apply r");
    }
    await apply();
    expect([write, now()]).toEqual([write, after]);
  }
  expect(Math.min(seen.old, seen.mixed)).toBeGreaterThan(10);
});

/** Kills apply when the first file has been replaced and others have not. */
async function halfway() {
  const rig = await finished();
  rig.reset();
  expect((await rig.applyUntil("/new/deep/file", "SIGKILL")).code).toBe(null);
  expect([rig.repo.read("answer"), rig.repo.has("new/deep/file")]).toEqual(["good\n", false]);
  return rig;
}

test("after a kill, the next command says so, and bl apply undoes or finishes the work", async () => {
  const { repo, before, after, now, save, reset, applyUntil } = await halfway();
  save();
  expect((await repo.bl("status")).stderr).toContain("Finish it: bl apply r");
  expect([(await repo.bl("apply", "none")).code, now()]).toEqual([2, before]);
  reset();
  // The second write is the lock's, so the next apply has to wait until the empty lock file counts as abandoned.
  expect((await applyUntil(2, "SIGKILL")).code).toBe(null);
  expect([(await repo.bl("apply")).code, now()]).toEqual([0, after]);
});

test("recovery can itself be killed at any write", async () => {
  const { before, now, save, afterEachKill, recover } = await halfway();
  save();
  let kills = 0;
  // No such run exists, so these only undo.
  for await (const write of afterEachKill("none")) {
    await recover();
    expect([write, now()]).toEqual([write, before]);
    kills++;
  }
  expect(kills).toBeGreaterThan(20);
});

test("no run starts on a half-changed checkout, and recovery follows a move and keeps what was edited since", async () => {
  const { repo, before, now } = await halfway();
  expect((await repo.until("false", "true")).json.reason).toContain("bl apply was cut short");
  repo.write({ answer: "mine\n" });
  const cwd = path.join(repo.root, "moved");
  renameSync(repo.dir, cwd);
  const { code, stderr } = await repo.start(["apply"], { cwd }).done;
  renameSync(cwd, repo.dir);
  expect([code, now()]).toEqual([1, before.map((row) => row.replace("bad\n", "mine\n"))]);
  expect(repo.read(/other version is (.*)/.exec(stderr)[1])).toBe("bad\n");
});

test.each([
  [
    "fail",
    () => {
      throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
    },
  ],
  ["stop", (interruption) => interruption.abort("stopped")],
])("made to %s at any write, it leaves nothing between old and new", async (_, act) => {
  const { before, after, now, reset, atEachWrite, apply, lockDir } = await finished();
  let refusals = 0;
  for await (const { write, outcome } of atEachWrite(reset, act)) {
    // Only a failure in tidying up, after the last file has arrived, needs another call.
    if (outcome === "error") {
      // The lock of a bl that has exited would be free.
      rmSync(lockDir, { recursive: true });
      await apply();
    }
    if (outcome === "refused") {
      refusals++;
      expect([write, now()]).toEqual([write, before]);
    } else expect([write, now().filter((row) => row !== "old/")]).toEqual([write, after]);
  }
  expect(refusals).toBeGreaterThan(5);
});

test("Ctrl-C changes nothing before the files begin to change, and waits for the last one after that", async () => {
  const { before, after, now, reset, applyUntil } = await finished();
  reset();
  expect([(await applyUntil("/staged", "SIGINT")).code, now()]).toEqual([2, before]);
  expect([(await applyUntil("/new/deep/file", "SIGINT")).code, now()]).toEqual([0, after]);
});

test.each([
  ["a file that it replaces", "answer"],
  ["a file that it deletes", "notes"],
  ["a name that it adds", "alias.txt"],
])("an edit to %s, saved at any write, is never lost", async (_, name) => {
  const repo = project(ANSWER);
  repo.write({ notes: "old\n" });
  await repo.until("sh check.sh", `${GOOD}; rm notes; echo new > alias.txt`, "--run-id=r");
  function reset() {
    rmSync(path.join(repo.dir, "alias.txt"), { force: true });
    repo.write({ answer: "bad\n", notes: "old\n" });
  }
  const others = () => contentsOf(repo.dir).filter((row) => !row.startsWith(`${name} `));
  const before = others();
  const outcomes = new Set();
  for await (const { write, outcome } of inProcess(repo).atEachWrite(reset, () => repo.write({ [name]: "mine\n" }))) {
    outcomes.add(outcome);
    expect([write, repo.read(name)]).toEqual([write, "mine\n"]);
    if (outcome !== "applied") expect(others()).toEqual(before);
  }
  expect([...outcomes]).toEqual(["conflict", "applied"]);
});

// Where bubblewrap works, so do user namespaces.
describeWith(["bubblewrap"], "in a user namespace", () => {
  testWithLinux(["unshare"], "a folder that cannot be written to leaves every file as it was", async () => {
    const files = { ...ANSWER, aa: "1", "z/old": "2" };
    // Root ignores permissions, so it is made an ordinary user.
    const repo = project(files, { prefix: process.getuid() === 0 ? ["unshare", "--map-user=1000"] : [] });
    await repo.until("sh check.sh", `${GOOD}; rm aa z/old`, "--isolation=none");
    chmodSync(path.join(repo.dir, "z"), 0o555);
    const before = contentsOf(repo.dir);
    expect(await repo.bl("apply")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/z\/old cannot be changed/),
    });
    expect(contentsOf(repo.dir)).toEqual(before);
  });

  testWithLinux(
    ["unshare", "mount"],
    "a folder on a disk with no inodes left changes nothing, until there are some",
    async () => {
      const repo = project({ ...ANSWER, "small/old": "old\n" });
      await repo.until("sh check.sh", `${GOOD}; echo new | tee small/old small/a small/b`);
      const steps = `mount -t tmpfs -o nr_inodes=4 none small; git checkout --quiet small
    "$@"; echo "exit $?"; git status --porcelain; mount -o remount,nr_inodes=20 small; "$@"; cat small/*`;
      const args = ["--map-root-user", "--mount", "sh", "-c", steps, "sh", process.execPath, BL, "apply"];
      const { stdout, stderr } = spawnSync("unshare", args, { cwd: repo.dir, env: repo.env, encoding: "utf8" });
      expect(stderr).toMatch(/nothing was written.*the disk is full/);
      expect(stdout).toMatch(/^exit 2\nwrote .*\nnew\nnew\nnew\n$/s);
    },
  );
});

test("what git could not restore is copied first, and the copy outlasts git clean and bl prune", async () => {
  const repo = project({ ...ANSWER, edited: "committed\n" });
  repo.write({ edited: "uncommitted\n", "docs/notes": "untracked\n" });
  await repo.until("sh check.sh", `${GOOD}; rm docs/notes; echo new > edited`);
  const { backups } = (await repo.bl("apply", "--json")).json;
  repo.git("clean", "-qffdx");
  await repo.bl("prune", "--keep=0", "--yes");
  expect(backups.map(({ file, copy }) => [path.relative(repo.dir, file), repo.read(copy)])).toEqual([
    ["docs/notes", "untracked\n"],
    ["edited", "uncommitted\n"],
  ]);
});
