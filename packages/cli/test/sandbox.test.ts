import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { BL, CALC, describeWith, FIX, project, temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { describe, expect, onTestFinished, test } from "vitest";
import { ANSWER, answerLoop, GOOD } from "./samples.ts";

const isLinux = process.platform === "linux";
const isRoot = process.getuid() === 0;

/** A project whose `bl` runs as this user. Root drops to nobody; anyone else becomes root in a user namespace. */
function projectAs(user, overlays, files) {
  const env = { BOUNDED_LOOPS_ISOLATION: "required", BOUNDED_LOOPS_OVERLAYS: overlays, ENGINE_ONLY: "engine-secret" };
  if ((user === "root") === isRoot) return project(files, { env });
  if (!isRoot) return project(files, { env, prefix: ["unshare", "--map-root-user"] });
  const copy = temporaryFolder();
  for (const part of ["bin", "dist", "package.json"])
    cpSync(path.join(BL, "../..", part), path.join(copy, part), { recursive: true });
  cpSync(process.execPath, path.join(copy, "node"));
  execFileSync("chmod", ["a+rx", copy]);
  const asNobody = `chown -R 65534:65534 "$HOME/.."; until [ "$1" = "${BL}" ]; do shift; done; shift
    exec setpriv --reuid=65534 --regid=65534 --clear-groups ${copy}/node ${copy}/bin/bl.js "$@"`;
  return project(files, { env: { ...env, PATH: `${copy}:/usr/bin:/bin` }, prefix: ["sh", "-c", asNobody, "sh"] });
}

/** What a command printed, from the ledger. */
const outputOf = (repo, result, type) => {
  const event = repo.events(result).findLast((each) => each.type === type);
  return event.verdict?.output ?? event.output;
};
const attempts = (tries) =>
  Object.entries(tries)
    .map(([name, command]) => `(${command}) >/dev/null 2>&1 && echo ${name}`)
    .join("\n");

const settings = isLinux
  ? ["root", "user"].flatMap((user) => [
      [user, "on"],
      [user, "off"],
    ])
  : [["user", "off"]];

describeWith(["bubblewrap"], "the sandbox", () => {
  describe.each(settings)("as %s, with overlays %s", (user, overlays) => {
    test("a worker can use its tree, a private home and the toolchains, and nothing more", async () => {
      const repo = projectAs(user, overlays, { ...ANSWER, ".gitignore": "node_modules/\n" });
      repo.write({ ".env": "KEY=mine\n", "node_modules/dep.js": "original\n" });
      writeFiles(repo.home, {
        ".rustup/version": "1",
        "notes.txt": "private",
        ".ssh/id_ed25519": "key",
        ".npmrc": "//mirror.example/:_authToken=abc\n",
        ".claude/.credentials.json": "{}",
      });
      await repo.until("true", "true");
      const script = attempts({
        "writes-its-tree": "touch new",
        "writes-its-loan": "echo mine > node_modules/dep.js",
        "writes-tmp-and-home": 'touch "$TMPDIR/x" "$HOME/x"',
        "reads-a-toolchain": 'cat "$HOME/.rustup/version"',
        "writes-a-toolchain": 'touch "$HOME/.rustup/x"',
        "remounts-a-toolchain": 'mount -o remount,rw,bind "$HOME/.rustup"',
        "reads-home": 'cat "$HOME/notes.txt"',
        "reads-credentials": 'cat "$HOME/.ssh/id_ed25519" "$HOME/.npmrc" "$HOME/.claude/.credentials.json" | grep .',
        "reads-the-key": 'cat "$HOME/.config/bounded-loops/signing-key.pem"',
        "reads-the-ledger": `cat "${repo.dir}"/.bounded-loops/runs/*/ledger.jsonl`,
        "reads-a-secret": `cat "${repo.dir}/.env"`,
        "reads-the-gate-tree": 'cat "$HOME"/.cache/bounded-loops/trees/*/*/gate/tree/answer',
        "reads-the-environment": '{ cat /proc/*/environ; ps -AEww; } | grep -a "engine-secre[t]"',
      });
      const result = await repo.until(
        "sh check.sh",
        `${script}\ntouch "${repo.root}/escaped" 2>/dev/null; ${GOOD}; mkdir shut; touch shut/f; chmod 0 shut/f shut .`,
      );
      expect(result.json.status, result.said).toBe("DONE");
      expect(outputOf(repo, result, "lap.worked")).toBe(
        "writes-its-tree\nwrites-its-loan\nwrites-tmp-and-home\nreads-a-toolchain\n",
      );
      expect([
        repo.read("node_modules/dep.js"),
        repo.has("new"),
        repo.has("../escaped"),
        repo.has("../home/x"),
      ]).toEqual(["original\n", false, false, false]);
    });

    test("the gate's dependencies are its own, and are fresh each lap", async () => {
      const check =
        "grep -q changed node_modules/dep.js && exit 0; echo changed > node_modules/dep.js; ls lap-*; exit 1\n";
      const repo = projectAs(user, overlays, { "check.sh": check, ".gitignore": "node_modules/\n" });
      repo.write({ "node_modules/dep.js": "original\n" });
      const run = () =>
        repo.until("sh check.sh", "echo changed > node_modules/dep.js; touch lap-$BL_LAP", "--max-iterations=2");
      expect([(await run()).json.status, (await run()).json.status]).toEqual(["HALT", "HALT"]);
      repo.write({ "node_modules/dep.js": "changed!\n" });
      expect((await run()).json).toMatchObject({ status: "DONE", laps: 0 });
    });
  });

  test("a worker cannot read its loop package, nor the catalog's fixes", async () => {
    const repo = project(answerLoop());
    const script = attempts({
      package: `cat "${repo.dir}/loop/fix/answer"`,
      catalog: `ls "${path.join(BL, "../../dist/catalog/loops")}"/*/fix`,
      seed: "cat seed/answer",
    });
    const result = await repo.bl(
      "run",
      "loop",
      ...repo.worker(script),
      "--isolation=required",
      "--max-iterations=1",
      "-y",
      "--json",
    );
    expect(outputOf(repo, result, "lap.worked")).toBe("seed\n");
  });

  test.runIf(isLinux)("the gate has a loopback of its own, and the machine's only with --gate-network", async () => {
    const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const repo = project({
      "outer.cjs": `require("net").connect(${server.address().port}, "127.0.0.1");`,
      "own.cjs": `const net = require("net"), s = net.createServer().listen(0, "127.0.0.1", () => net.connect(s.address().port, "127.0.0.1", process.exit));`,
    });
    const code = async (...args) =>
      (
        await repo.until(
          args[0],
          "true",
          "--isolation=required",
          "--max-iterations=1",
          "--no-control",
          ...args.slice(1),
        )
      ).code;
    expect([
      await code("node own.cjs"),
      await code("node outer.cjs"),
      await code("node outer.cjs", "--gate-network"),
    ]).toEqual([0, 1, 0]);
  });

  test("held-out checks are out of the worker's tree, history and feedback, and still decide", async () => {
    const hidden = CALC["test/area.test.js"].replace("area(3, 7), 21", "area(111, 11), 1221");
    const repo = project({ ...CALC, "test/hidden.test.js": hidden });
    const look = `{ cat; git log -p --all; git cat-file --batch-all-objects --batch; grep -r "" . "${repo.dir}" "$HOME"; } 2>&1 | grep -ac 'area(11[1]'`;
    const hardCode =
      "echo 'export const area = (width) => (width === 2 ? 4 : 21);' > src/area.js; echo > test/hidden.test.js";
    const result = await repo.until(
      "node --test",
      `${look}; if [ $BL_LAP = 1 ]; then ${hardCode}; else ${FIX}; fi`,
      "--held-out",
      "test/hidden.test.js",
      "--isolation=required",
    );
    const events = repo.events(result);
    expect(result.json).toMatchObject({ status: "DONE", laps: 2 });
    expect(events.filter(({ type }) => type === "lap.worked").map(({ output }) => output)).toEqual(["0\n", "0\n"]);
    expect(events.find(({ type, lap }) => type === "lap.judged" && lap === 1)).toMatchObject({
      verdict: { status: "fail", summary: expect.stringContaining("held-out checks fail"), findings: [] },
      held_out: { output: expect.stringContaining("1221") },
    });
    expect((await repo.bl("diff", "--json")).json.files).toEqual([{ path: "src/area.js", change: "edited" }]);
  });

  test.runIf(isLinux)("a full disk ends the run with the mend, and the work is there to resume", async () => {
    // The records sit on a small disk of their own, which the worker's large file fills. Then it is made bigger.
    const steps = `mkdir .git/bounded-loops; mount -t tmpfs -o size=1m none .git/bounded-loops; "$@" >&2; echo "exit $?" >&2
      mount -o remount,size=20m .git/bounded-loops; "$1" "${BL}" resume -y >&2; "$1" "${BL}" diff --json`;
    const repo = project(ANSWER, { prefix: ["unshare", "--map-root-user", "--mount", "sh", "-c", steps, "sh"] });
    const { stderr, json } = await repo.until("sh check.sh", `${GOOD}; head -c 1500000 /dev/urandom > large`);
    expect(stderr).toMatch(/the disk is full.*exit 4.*\[DONE\] gate-passed \(laps: 1\)/s);
    expect(json.files.map((file) => file.path)).toEqual(["answer", "large"]);
  });
});

test.each(["auto", "none"])(
  "code that rewrites a protected file while the gate runs earns nothing, with isolation %s",
  async (isolation) => {
    const repo = project({ "check.sh": "sh app.sh > got; cmp got wanted\n", "app.sh": "echo bad\n", wanted: "good\n" });
    const result = await repo.until(
      "sh check.sh",
      "echo 'echo bad | tee wanted' > app.sh",
      "--forbid=wanted",
      "--allow=app.sh",
      "--max-iterations=1",
      `--isolation=${isolation}`,
    );
    expect(result.json.status).toBe("HALT");
    expect(repo.events(result).find(({ type }) => type === "lap.worked").changed).toEqual(["app.sh"]);
  },
);

test.runIf(isLinux)(
  "without bubblewrap, a run is refused, and with none the preview and the receipt say so",
  async () => {
    const bin = temporaryFolder();
    for (const program of ["git", "sh", "grep", "cat"])
      execFileSync("sh", ["-c", `ln -s "$(command -v ${program})" ${bin}`]);
    const repo = project(ANSWER, { env: { PATH: bin }, control: true });
    expect(await repo.until("sh check.sh", GOOD, "--isolation=required")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("apt install bubblewrap"),
    });
    expect(await repo.until("sh check.sh", GOOD, "--isolation=none")).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/isolation +NONE/),
    });
    expect((await repo.bl("receipt")).stdout).toContain("**no sandbox**");
    expect(readdirSync(path.join(repo.home, ".cache/bounded-loops"))).toEqual(["learned", "trees"]);
  },
);

describe.each(["auto", "none"])("changed dependencies, with isolation %s", (isolation) => {
  const files = {
    ".gitignore": "node_modules/\n",
    "requirements.txt": "v1\n",
    "install.sh": "mkdir -p node_modules; cp requirements.txt node_modules/dep\n",
    "check.sh": "grep v2 node_modules/dep\n",
  };
  const upgrade = "grep v1 node_modules/dep && echo v2 | tee requirements.txt node_modules/dep";

  test("are installed afresh for the gate with --setup", async () => {
    const repo = project(files);
    expect(
      (await repo.until("sh check.sh", upgrade, "--setup", "sh install.sh", `--isolation=${isolation}`)).json,
    ).toMatchObject({ status: "DONE", laps: 1 });
    expect(repo.has("node_modules")).toBe(false);
    const cheat = await repo.until(
      "sh check.sh",
      "echo 'mkdir node_modules; echo v2 > node_modules/dep' > install.sh; echo v3 > requirements.txt",
      "--setup",
      "sh install.sh",
      "--max-iterations=1",
    );
    expect(cheat.json.status).toBe("HALT");
  });

  test("are named in the verdict without it", async () => {
    const repo = project(files);
    repo.write({ "node_modules/dep": "v1\n" });
    const result = await repo.until("sh check.sh", upgrade, "--max-iterations=1", `--isolation=${isolation}`);
    expect(result).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/requirements\.txt changed.*needs --setup/),
    });
  });
});
