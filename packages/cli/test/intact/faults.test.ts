// Files and streams that cannot be written, or should not be read.
import { spawnSync } from "node:child_process";
import { readdirSync, truncateSync } from "node:fs";
import path from "node:path";
import { BL, project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { ANSWER, answerLoop, eventually, GOOD } from "../samples.ts";
import { rewriteHistory } from "./waiting.ts";

const shell = (repo, script) =>
  spawnSync("bash", ["-c", `set -o pipefail; bl() { "${process.execPath}" "${BL}" "$@"; }; ${script}`], {
    cwd: repo.dir,
    env: repo.env,
    encoding: "utf8",
  });

test("a long question reaches the person whole, and the next turn with its answer", async () => {
  const repo = project(ANSWER);
  const question = `${"Some background. ".repeat(1000)}Which rule?`;
  const script = `[ $BL_LAP = 2 ] && { grep -q 'Which rule' && ${GOOD}; exit; }; echo '{"blocked": "${question}"}' > "$BL_REPORT"`;
  expect((await repo.until("sh check.sh", script)).json.reason).toContain(question);
  expect((await repo.bl("status")).stdout).toContain(question);
  expect((await repo.bl("resume", "--answer", "That one", "-y")).code).toBe(0);
});

test("a report replaces a report, and no other page", async () => {
  const page = '<!doctype html>\n<title>bounded-loops</title><script type="application/json" id="report">{}</script>\n';
  const repo = project({ ...ANSWER, "index.html": page });
  await repo.until("sh check.sh", GOOD);
  const codes = [];
  for (const out of ["index.html", "new.html", "new.html"]) codes.push((await repo.bl("report", "--out", out)).code);
  expect([codes, repo.read("index.html")]).toEqual([[2, 0, 0], page]);
});

test.runIf(process.platform === "linux")(
  "output that cannot be written is an error, but a reader may leave",
  async () => {
    const repo = project(ANSWER);
    const { status } = shell(
      repo,
      `bl until "sh check.sh" --agent-cmd "sh -c '${GOOD}; seq 99999 > long'" -y > /dev/full`,
    );
    expect([status, (await repo.bl("status", "--json")).json.status]).toEqual([4, "DONE"]);
    for (const command of ["receipt", "diff", "status --json", "--help"])
      expect(shell(repo, `bl ${command} > /dev/full`), command).toMatchObject({
        status: 4,
        stderr: expect.stringContaining("standard output could not be written"),
      });
    expect(shell(repo, "bl --version > /dev/full").status).toBe(4);
    expect(shell(repo, "bl diff | head -1")).toMatchObject({ status: 0, stderr: "" });
    // A file that takes the first part of a write, and no more.
    expect(shell(repo, "trap '' XFSZ; ulimit -f 1; bl receipt > ../short").status).toBe(4);
  },
);

test.each([
  [".config", "a file", "XDG_CONFIG_HOME"],
  [".cache", "a file", "XDG_CACHE_HOME"],
  [".config/bounded-loops/signing-key.pem", "no key", "Restore it"],
])("with ~/%s as %s, a run and a resume are refused before any turn", async (name, text, fix) => {
  const repo = project(ANSWER);
  await repo.until("sh check.sh", "true", "--max-iterations=1", "--run-id=r");
  shell(repo, `rm -rf ~/${name}`);
  repo.write({ [path.join(repo.home, name)]: text });
  const refused = { code: 2, json: { reason: expect.stringContaining(fix) } };
  expect(await repo.until("sh check.sh", GOOD)).toMatchObject(refused);
  expect(await repo.bl("resume", "--max-iterations=2", "-y", "--json")).toMatchObject(refused);
  expect((await repo.bl("runs", "--json")).json.runs).toMatchObject([{ run_id: "r", laps: 1 }]);
});

test("a file past every limit is refused without being read", async () => {
  const repo = project({ "huge.json": "", "run/ledger.jsonl": "", "huge.pub": "" });
  // Sparse, and more than one buffer can hold: reading any of them whole would fail in another way.
  for (const name of ["huge.json", "run/ledger.jsonl", "huge.pub"]) truncateSync(path.join(repo.dir, name), 2 ** 33);
  expect((await repo.bl("verify", "huge.json")).stdout).toContain("the limit is 32 MB");
  expect((await repo.bl("verify", "run")).stdout).toContain("line 1 is over 64 MB long");
  expect((await repo.bl("verify", "run", "--key", "huge.pub")).stderr).toContain("not an Ed25519 public key");
  expect(shell(repo, "bl graph lint - < huge.json").stderr).toContain("is over 4,194,304 bytes");
});

test("an export larger than an envelope may be still verifies", async () => {
  const repo = project(ANSWER);
  await repo.until("sh check.sh", GOOD);
  await repo.bl("receipt", "--export", "r.json");
  repo.write({ "r.json": repo.read("r.json").replace('"pack":"', `"pack":"${"A".repeat(2 ** 25)}`) });
  expect((await repo.bl("verify", "r.json")).code).toBe(0);
});

test.each([
  [answerLoop("name: again\n"), ["lint", "loop"], /loop.yaml:5 repeats the key name, which is set at .*loop.yaml:1/],
  [
    { "g.yaml": 'nodes:\n  1: { kind: approval }\n  "1": { kind: approval }\n' },
    ["graph", "lint", "g.yaml"],
    /:3 repeats the key 1/,
  ],
  [
    { "g.json": '{"nodes": {"a": {"kind": "approval",\n"kind": "join"}}}' },
    ["graph", "lint", "g.json"],
    /:2 repeats the key kind/,
  ],
  [
    { "../home/.config/bounded-loops/config.toml": 'runner = "a"\nrunner = "b"\n' },
    ["gates"],
    /:2 repeats the key runner/,
  ],
])("a repeated key is named, %#", async (files, args, message) => {
  expect((await project(files).bl(...args)).said).toMatch(message);
});

test("an export carries the untracked files of the gate and the work, and others only when asked", async () => {
  const repo = project({ "README.md": "" });
  repo.write({ ...ANSWER, "diary.txt": "private\n", "staged.txt": "staged\n" });
  repo.git("add", "staged.txt");
  await repo.until("sh check.sh", GOOD);
  const diary = repo.git("hash-object", "diary.txt").trim();
  repo.git("clone", "--quiet", "--no-local", ".", "../reviewer");
  async function exported(...flags) {
    const { left_out } = (await repo.bl("receipt", "--export", "../r.json", "--json", ...flags)).json;
    repo.write({ "../r.pack": Buffer.from(JSON.parse(repo.read("../r.json")).evidence.pack, "base64") });
    const ids = shell(repo, "git index-pack -o ../r.idx ../r.pack && git show-index < ../r.idx").stdout;
    const { code, said } = await repo.start(["verify", "../r.json", "--rerun", "-y"], { cwd: `${repo.root}/reviewer` })
      .done;
    return { left_out, isCarried: ids.includes(diary), code, said };
  }
  const said = expect.stringContaining("leaves out the untracked diary.txt");
  expect(await exported()).toEqual({ left_out: ["diary.txt"], isCarried: false, code: 0, said });
  expect(await exported("--include", "*.txt")).toMatchObject({ left_out: [], isCarried: true, code: 0 });
});

test("an export leaves out test data and what was amended away, and lists what it carries", async () => {
  const repo = project({ ...ANSWER, "package.json": '{"scripts":{"test":"node --test && sh check.sh"}}' });
  repo.write({ "payroll.csv": "PRIVATE 1\n", "deleted.csv": "PRIVATE 2\n" });
  repo.git("add", "--all");
  repo.git("commit", "--quiet", "--message=Mistake");
  repo.git("rm", "--quiet", "deleted.csv");
  repo.write({ "test/a.test.js": 'require("node:test")("a", () => {});', "test/dump.sql": "PRIVATE 3\n" });
  expect((await repo.until("npm test", GOOD)).code).toBe(0);
  repo.git("rm", "--quiet", "payroll.csv");
  rewriteHistory(repo, { other: "" });
  async function exported(...flags) {
    const { stdout } = await repo.bl("receipt", "--export", "../r.json", ...flags);
    repo.write({ "../r.pack": Buffer.from(JSON.parse(repo.read("../r.json")).evidence.pack, "base64") });
    const unpack = "git init -q ../x; cd ../x; git unpack-objects -q < ../r.pack";
    const objects = shell(repo, `${unpack}; git cat-file --batch-all-objects --batch`).stdout;
    return { carried: stdout.match(/(?<=^ {2}).+/gm), contents: objects.match(/PRIVATE \d/g) };
  }
  expect(await exported()).toEqual({ carried: ["test/a.test.js"], contents: null });
  repo.git("clone", "--quiet", "--no-local", ".", "../reviewer");
  const rerun = await repo.start(["verify", "../r.json", "--rerun", "-y"], { cwd: `${repo.root}/reviewer` }).done;
  expect(rerun.code, rerun.said).toBe(0);
  expect(await exported("--include=payroll.csv")).toEqual({
    carried: ["payroll.csv", "test/a.test.js"],
    contents: ["PRIVATE 1"],
  });
});

test.each(["SIGKILL", "SIGINT"])("a fleet that gets %s while cloning resumes with every repository", async (signal) => {
  const repo = project(ANSWER);
  for (const name of ["one", "two"]) repo.git("clone", "--quiet", ".", `../${name}`);
  const git = shell(repo, "command -v git").stdout.trim();
  repo.write({
    "../list.txt": `file://${repo.root}/one\nfile://${repo.root}/two\n`,
    // The first clone of `two` leaves a part behind, and fails once the fleet has had its signal.
    "../bin/git": `#!/bin/sh\ncase "$*" in clone*/two*) [ -f ${repo.root}/sent ] || {
      for last; do :; done; touch "$last/part" ${repo.root}/cloning
      until [ -f ${repo.root}/sent ]; do sleep 0.05; done; exit 1; };; esac\nexec ${git} "$@"\n`,
  });
  repo.env.PATH = `${repo.root}/bin:${repo.env.PATH}`;
  const fleet = repo.start([
    "fleet",
    "../list.txt",
    "--id=f",
    "-y",
    "--",
    "until",
    "sh check.sh",
    ...repo.worker(GOOD),
  ]);
  await eventually(() => repo.has("../cloning") && repo.has(".bounded-loops/runs/f.one/ledger.jsonl"));
  fleet.child.kill(signal);
  repo.write({ "../sent": "" });
  await fleet.done;
  expect((await repo.bl("fleet", "--status", "--json")).json.status).toBe("INTERRUPTED");
  const { json } = await repo.bl("fleet", "--resume", "-y", "--json");
  expect(json.repositories).toMatchObject([{ status: "DONE" }, { status: "DONE" }]);
  expect(readdirSync(path.join(repo.dir, ".bounded-loops/fleets/f/clones"))).toEqual(["one", "two"]);

  repo.git("clean", "-qffdx");
  const { repositories } = (await repo.bl("fleet", "--status", "--json")).json;
  expect(repo.read(repositories[1].patch)).toContain("-bad\n+good");
});

test("apply says that a fleet's clone is gone, and both ways out work", async () => {
  const repo = project(ANSWER);
  repo.git("clone", "--quiet", ".", "../one");
  repo.write({ "../list.txt": `file://${repo.root}/one\n` });
  await repo.bl("fleet", "../list.txt", "--id=f", "-y", "--", "until", "sh check.sh", ...repo.worker(GOOD));
  repo.git("clean", "-qffdx");
  const said = expect.stringMatching(/is gone.*bl diff f.one.*bl apply f.one --to DIR/s);
  for (const flags of [[], ["--branch=fix"]]) expect(await repo.bl("apply", ...flags)).toMatchObject({ code: 2, said });
  expect((await repo.bl("diff", "f.one")).stdout).toContain("-bad\n+good");
  await repo.bl("apply", "f.one", "--to=../out");
  expect(repo.read("../out/answer")).toBe("good\n");
});
