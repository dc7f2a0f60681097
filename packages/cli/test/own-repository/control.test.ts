// The control run, and the [defaults] that keep its answer.
import { spawn } from "node:child_process";
import { once as onceEmitted } from "node:events";
import { createServer } from "node:http";
import { BL, CALC, describeWith, FIX, project } from "@bounded-loops/test-support";
import { describe, expect, onTestFinished, test } from "vitest";
import { checking, MEND, once, workerSaid } from "./answer.ts";

const isLinux = process.platform === "linux";
const CONFIG = ".bounded-loops/config.toml";

/** A server on loopback that answers each request with its number. */
async function counter() {
  let count = 0;
  const server = createServer((_, response) => response.end(String(++count))).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await onceEmitted(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  return { url, ask: `node -e 'fetch("${url}").then((r) => r.text()).then(console.log)'`, count: () => count };
}

/** Asserts a stop before any spend that names these flags, and that they then work. */
async function asksFor(repo, flags, run = (...more) => once(repo, MEND, ...more)) {
  const stopped = await run();
  expect([stopped.code, stopped.json.reason.split("Add ").at(-1)]).toEqual([2, flags.join(" ")]);
  expect((await repo.bl("runs", "--json")).json.runs).toEqual([]);
  expect((await run(...flags)).json).toMatchObject({ status: "DONE", laps: 1 });
}

// None of these gates says what it lacks, so only their behaviour can tell.
const needing = (test) => `{ ${test}; } >/dev/null 2>&1 || { echo step one; exit 1; }; echo step two`;

describeWith(["bubblewrap"], "the control run", () => {
  test("finds a variable", () =>
    asksFor(checking(needing('[ "$(env | grep -c =wanted)" = 1 ]'), {}, { ONE: "1", MODE: "wanted", TWO: "2" }), [
      "--env",
      "MODE",
    ]));

  test("finds an ignored file", async () => {
    const repo = checking(needing("cat .env.t*"), { ".gitignore": ".env*\n" });
    repo.write({ ".env.test": "A=1\n", ".env.production": "A=2\n" });
    await asksFor(repo, ["--share", ".env.test"]);
  });

  test("finds the one file under HOME", async () => {
    const repo = checking(needing("cat ~/.co*/a*/s*"));
    repo.write({
      "../home/.config/app/settings": "",
      "../home/.config/app/other": "",
      "../home/.config/unrelated/a": "",
    });
    await asksFor(repo, ["--share", `${repo.home}/.config/app/settings`]);
  });

  test.runIf(isLinux)("finds a local server together with the variable that names it", async () => {
    const repo = checking(needing("node -e 'fetch(process.env.DB)'"), {}, { DB: (await counter()).url });
    await asksFor(repo, ["--gate-network", "--env", "DB"]);
  });

  test("finds what the failing test itself needs, though it fails in both", async () => {
    const failing = CALC["test/area.test.js"].replace("area(3, 7)", "area(3, JSON.parse(process.env.HEIGHT))");
    const repo = project({ ...CALC, "test/area.test.js": failing }, { env: { HEIGHT: "7" }, control: true });
    await asksFor(repo, ["--env", "HEIGHT"], (...flags) => repo.until("node --test", FIX, ...flags));
  });

  test("gives no free pass to a gate that skips its work in the sandbox", () =>
    asksFor(checking('[ -n "$THOROUGH" ] || exit 0', {}, { THOROUGH: "1" }), ["--env", "THOROUGH"]));

  test("runs once for a repository and gate, and never with --no-control", async () => {
    const { ask, count } = await counter();
    const repo = checking(`${ask} >/dev/null`);
    const checks = async (...flags) => [count(), await once(repo, MEND, "--gate-network", ...flags), count()];
    // Without a control: lap 0, the lap, and the base and the result once more to examine the pass.
    const runs = [await checks("--no-control"), await checks(), await checks()];
    expect(runs.map(([before, , after]) => after - before)).toEqual([4, 5, 4]);
    expect(runs.map(([, { stderr }]) => /^ {2}control /m.test(stderr)).slice(0, 2)).toEqual([false, true]);
  });

  test("runs again once a test has been added that skips in the sandbox", async () => {
    const repo = project(CALC, { env: { DB: "1" }, control: true });
    expect((await repo.until("node --test", FIX)).code).toBe(0);
    repo.write({
      "test/db.test.js": 'import test from "node:test";\ntest("stores", { skip: !process.env.DB }, () => {});\n',
    });
    expect((await repo.until("node --test", FIX)).json.reason).toMatch(/Add --env DB$/);
  });

  test("takes output that differs from run to run for no fault of the sandbox", async () => {
    const repo = checking(`echo "error $(${(await counter()).ask})"`);
    expect((await once(repo, MEND, "--gate-network")).json.status).toBe("DONE");
  });

  test("takes a folder that the tests write to, and that it sees read-only, for no difference", async () => {
    const repo = checking(
      `mkdir -p ~/.cache/tool; touch ~/.cache/tool/$$ 2>/dev/null || { echo no lock; exit 1; }; echo tested`,
      {},
      { MODE: "1" },
    );
    repo.write({ "../home/.cache/tool/old": "" });
    expect((await once(repo)).json.status).toBe("DONE");
  });

  test("finds a secret inside a folder that the gate builds in", async () => {
    const repo = checking(`date > build/a.o; ${needing("cat build/c*")}`, { ".gitignore": "build\n" });
    repo.write({ "build/a.o": "", "build/conf.ini": "password = correct-horse\n" });
    await asksFor(repo, ["--share", "build/conf.ini"], (...flags) => once(repo, MEND, "--build=true", ...flags));
  });

  test("spends no lap on a gate that needs a model's key", async () => {
    const repo = checking(
      '[ -n "$OPENAI_API_KEY" ] || { echo OPENAI_API_KEY is not set; exit 1; }',
      {},
      { OPENAI_API_KEY: "made-up-key" },
    );
    expect(await once(repo)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("fails without OPENAI_API_KEY"),
    });
  });

  test("has no model's key, changes nothing, and is heard by no worker", async () => {
    const env = { ANTHROPIC_API_KEY: "made-up-key", PRIVATE: "only-in-the-shell" };
    const repo = checking(
      '[ -z "$ANTHROPIC_API_KEY" ] || exit 0; echo "warning $PRIVATE" | tee ~/left left; touch ~/data/left 2>/dev/null || true',
      {},
      env,
    );
    repo.write({ "../home/data/a": "" });
    const result = await once(repo, `cat - ~/left left 2>&1; ${MEND}`);
    expect(result.json.status).toBe("DONE");
    expect(workerSaid(repo, result) + repo.read(result.json.ledger_path)).not.toContain("only-in-the-shell");
    expect(["../home/left", "../home/data/left", "left"].filter(repo.has)).toEqual([]);
  });

  test.runIf(isLinux)("offers on a terminal to remember its answer", async () => {
    const repo = checking(needing('[ -n "$MODE" ]'), {}, { MODE: "test" });
    const line = [process.execPath, BL, "until", "sh check.sh", ...repo.worker(MEND)]
      .map((word) => `'${word}'`)
      .join(" ");
    const child = spawn("script", ["-qec", line, "/dev/null"], { cwd: repo.dir, env: repo.env });
    child.stdout.on("data", (text) => String(text).includes("[y/N]") && child.stdin.write("y\n"));
    expect((await onceEmitted(child, "exit"))[0]).toBe(0);
    expect(repo.read(CONFIG)).toBe('[defaults]\nenv = [ "MODE" ]\n');
    expect((await once(repo)).json.status).toBe("DONE");
  });
});

describe("[defaults]", () => {
  test("gives bounds and a worker, under the flags, with the project's over the person's", async () => {
    const repo = checking(":", { [CONFIG]: '[defaults]\nmax_iterations = 2\nmax_wallclock = "20 min"\n' });
    repo.write({
      "../home/.config/bounded-loops/config.toml": `[defaults]\nmax_iterations = 9\nstall_window = 7\nagent_cmd = "sh -c '${MEND}'"\n`,
    });
    const { json } = await repo.bl("until", "sh check.sh", "--max-wallclock=5m", "--yes", "--json");
    expect(json).toMatchObject({
      status: "DONE",
      bounds: { max_iterations: 2, no_progress_window: 7, max_wallclock_s: 300 },
    });
  });

  test("of a project gives access only while the file is as it was trusted", async () => {
    const repo = checking('[ -n "$MODE" ]', { [CONFIG]: '[defaults]\nenv = "MODE"\n' }, { MODE: "test" });
    expect(await once(repo)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/sets env .*not trusted.*bl trust/),
    });
    await repo.bl("trust");
    expect((await once(repo)).json.status).toBe("DONE");
    repo.write({ [CONFIG]: '[defaults]\nenv = "MODE"\nshare = ["~/.ssh"]\n' });
    expect(await once(repo)).toMatchObject({ code: 2, stderr: expect.stringContaining("no longer trusted") });
  });

  test("has globs that start at the project's root, wherever the run does", async () => {
    const repo = project({
      [CONFIG]: '[defaults]\nforbid = ["app/fixed", "*.lock"]\n',
      "app/fixed": "",
      "app/a.lock": "",
    });
    const args = ["until", "test -f new", ...repo.worker("echo 1 | tee fixed a.lock new"), "--yes"];
    await repo.start(args, { cwd: `${repo.dir}/app` }).done;
    expect((await repo.bl("diff", "--json")).json.files).toEqual([{ path: "app/new", change: "added" }]);
  });

  test.each([
    ["max_iteration = 5", /max_iteration.*max_iterations/],
    ['max_wallclock = "soon"', /defaults\.max_wallclock must be seconds, or a time such as/],
    ['env = ["A=1"]', /defaults\.env/],
    ["max_iterations = 0", /defaults\.max_iterations must be at least 1/],
  ])("with %s is refused, with the fix", async (line, message) => {
    expect(await once(checking(":", { [CONFIG]: `[defaults]\n${line}\n` }))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });
});
