import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { CALC, FIX, IS_FIXED, project, writeFiles } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { ANSWER, COUNTDOWN, GOOD, STEP } from "./samples.ts";

describe("the gate decides", () => {
  test("a fix is judged, shown and verified, and reaches the checkout only with apply", async () => {
    const repo = project(CALC);
    const result = await repo.until(IS_FIXED, FIX);
    expect(result).toMatchObject({ code: 0, json: { status: "DONE", reason: "gate-passed", laps: 1 } });
    expect(result.stderr).toContain(`✓ [DONE] gate-passed (laps: 1)  ledger: ${result.json.ledger_path}`);
    expect(repo.git("status", "--porcelain")).toBe("");

    const patch = (await repo.bl("diff")).stdout;
    execFileSync("git", ["apply", "--check"], { cwd: repo.dir, input: patch });
    expect(patch).toContain("+export const area = (width, height) => width * height;");
    expect((await repo.bl("verify", "--expect-head", result.json.ledger_head)).code).toBe(0);
    expect((await repo.bl("apply")).code).toBe(0);
    expect(repo.git("status", "--porcelain")).toBe(" M src/area.js\n");
  });

  test("a claim of done does not end the run, and the same failure again halts it with a handoff", async () => {
    const repo = project(ANSWER);
    const result = await repo.until(
      "sh check.sh",
      `echo 'All tests pass. DONE'; echo '{"claimed_done": true}' > "$BL_REPORT"`,
    );
    expect(result).toMatchObject({ code: 1, json: { status: "HALT", cause: "stall", laps: 3 } });
    expect(repo.read(path.join(result.json.ledger_path, "../HANDOFF.md"))).toMatch(
      /HALT after 3 laps.*the answer is bad.*bl resume/s,
    );
  });

  test("a gate that passes already costs no lap, unless there is a task that it cannot judge", async () => {
    const repo = project({ ...ANSWER, answer: "good\n" });
    const refused = await repo.until("sh check.sh", "exit 9", "--task", "Add a feature");
    expect(refused).toMatchObject({
      code: 2,
      json: { status: "REFUSED", reason: expect.stringContaining("already passes") },
    });
    expect((await repo.bl("runs", "--json")).json.runs).toEqual([]);
    expect((await repo.until("sh check.sh", "exit 9")).json).toMatchObject({ status: "DONE", laps: 0 });
  });

  test.each(["npn test", "sh -c npn", "npm run npn", "sh npn.sh"])("the broken gate %s costs no lap", async (gate) => {
    const result = await project(CALC, { control: true }).until(gate, FIX);
    expect(result).toMatchObject({
      code: 4,
      json: { status: "ERROR", laps: 0, reason: expect.stringContaining("npn") },
    });
  });

  test("every gate must pass", async () => {
    const repo = project(ANSWER);
    const both = (script) =>
      repo.bl("until", "sh check.sh", "test -e extra", ...repo.worker(script), "-y", "--json", "--max-iterations=1");
    expect([(await both(GOOD)).code, (await both(`${GOOD}; touch extra`)).code]).toEqual([1, 0]);
  });

  test("a gate that runs too long is a fail, even if it then exits 0", async () => {
    const repo = project({ "check.sh": "trap 'exit 0' TERM; sleep 600 & wait\n" });
    const result = await repo.until("sh check.sh", "true", "--gate-timeout=1", "--max-iterations=1");
    expect(result.json).toMatchObject({ status: "HALT", laps: 1 });
    expect(result.stderr).toContain("endless loop");
  });
});

describe("the prompt", () => {
  test("holds the task as typed, the last failure, the worker's notes and the budget", async () => {
    const repo = project({ ...COUNTDOWN, "AGENTS.md": "" });
    const task = `Don't "quote" $(touch pwned) \`id\` ; * \\ 答え`;
    await repo.until(
      "sh check.sh",
      `cat > "prompt-$BL_LAP"; ${STEP}; echo '{"notes": "Steps help"}' > "$BL_REPORT"`,
      "--task",
      task,
    );
    await repo.bl("apply");
    for (const part of [task, "2 left", "Steps help", "first: AGENTS.md", "lap 2 of at most 10"])
      expect(repo.read("prompt-2")).toContain(part);
  });

  test("the summary in $BL_REPORT is kept, without secrets and cut to size, and what is printed is none", async () => {
    const repo = project(COUNTDOWN, { env: { SERVICE_TOKEN: "made-up-0123456789" } });
    const report = JSON.stringify({ summary: `Used made-up-0123456789. ${"x".repeat(9000)}` });
    const result = await repo.until(
      "sh check.sh",
      `${STEP}; echo Done; [ $BL_LAP != 1 ] || echo '${report}' > "$BL_REPORT"`,
    );

    const [first, second] = repo.events(result).filter(({ type }) => type === "lap.worked");
    expect(first.summary).toMatch(/^Used \[redacted SERVICE_TOKEN\]\. x+…$/);
    expect(first.summary).toHaveLength(8000);
    expect(second).not.toHaveProperty("summary");
  });

  test("can be megabytes long, up to the limit", async () => {
    const repo = project(ANSWER);
    writeFiles(repo.root, { "long.md": "x".repeat(4_000_000), "longer.md": "x".repeat(4_200_000) });
    const withTask = (file) =>
      repo.until("sh check.sh", `[ $(wc -c) -gt 4000000 ] && ${GOOD}`, "--task-file", `../${file}`);
    expect((await withTask("long.md")).code).toBe(0);
    expect(await withTask("longer.md")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("the limit is 4,194,304"),
    });
  });
});

describe("the repository", () => {
  test("staged, unstaged and untracked work is in the base, and stays as it was", async () => {
    const repo = project({ ...ANSWER, a: "", b: "", gone: "" });
    repo.write({ a: "staged", b: "unstaged", c: "untracked" });
    repo.git("add", "a");
    rmSync(path.join(repo.dir, "gone"));
    const before = repo.git("status", "--porcelain");
    const result = await repo.until(
      "sh check.sh",
      `[ "$(cat a b c)" = stagedunstageduntracked ] && [ ! -e gone ] && [ "$(git status --porcelain)" = "${before.trimEnd()}" ] && ${GOOD}`,
    );
    expect(result.code).toBe(0);
    expect(repo.git("status", "--porcelain")).toBe(before);
    expect((await repo.bl("diff", "--json")).json.files).toEqual([{ path: "answer", change: "edited" }]);
  });

  test("needs no commit, but does need git", async () => {
    const repo = project(ANSWER, { commit: false });
    expect((await repo.until("sh check.sh", GOOD)).code).toBe(0);
    rmSync(path.join(repo.dir, ".git"), { recursive: true });
    expect(await repo.until("sh check.sh", GOOD)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Run git init"),
    });
  });

  test("from a subfolder, commands and globs start there", async () => {
    const repo = project(
      Object.fromEntries(Object.entries(CALC).map(([name, text]) => [`apps/área one/${name}`, text])),
    );
    const cwd = path.join(repo.dir, "apps/área one");
    const worker = repo.worker(`${FIX}; touch stray; echo > test/area.test.js`);
    expect((await repo.start(["until", "npm test", "--scope", "src/**", ...worker, "-y"], { cwd }).done).code).toBe(0);
    expect((await repo.start(["apply"], { cwd }).done).stdout).toMatch(
      /^wrote {3}src\/area.js\nLeft out of the result:/,
    );
  });

  test("a submodule is lent: the gate can read it, and edits to it are not delivered", async () => {
    const library = project({ wanted: "good\n" });
    const repo = project({ answer: "bad\n", "check.sh": "cmp answer lib/wanted\n" });
    repo.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library.dir, "lib");
    expect((await repo.until("sh check.sh", "cp answer lib/wanted", "--max-iterations=1")).code).toBe(1);
    expect((await repo.until("sh check.sh", "cp lib/wanted answer")).code).toBe(0);
    expect(repo.read("lib/wanted")).toBe("good\n");
  });

  test("the gate has a .git, and it is not the worker's", async () => {
    const check = 'cd "$(git rev-parse --show-toplevel)" && git ls-files | xargs grep -lx good && [ -z "$(git tag)" ]';
    const result = await project({ answer: "bad\n", "check.sh": check }).until(
      "sh check.sh",
      `git tag mine && ${GOOD}`,
    );
    expect(result.json).toMatchObject({ status: "DONE", laps: 1 });
  });

  test("the gate's git knows the snapshot's new files, so moving a fault does not hide it", async () => {
    const repo = project({ "a.txt": "TODO\n" });
    const result = await repo.until(
      "sh -c '! git grep TODO'",
      "git mv a.txt b.txt && git commit -qm Move",
      "--max-iterations=1",
    );
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("b.txt:TODO") });
    expect(result.stderr).not.toContain("the worker exited");
  });

  test("git takes any snapshot: a folder turned into a link, an odd name, an attribute that makes no sense", async () => {
    const repo = project({ ...ANSWER, "docs/a": "" });
    const script = `${GOOD}; mv docs manual; ln -s manual docs; touch 'git~1'; echo '* working-tree-encoding=none' > .gitattributes`;
    expect(
      (await repo.until("sh -c 'git diff --quiet && sh check.sh'", script, "--allow=.gitattributes")).json.status,
    ).toBe("DONE");
  });

  test("a folder of the checkout that is on PATH cannot be given a stand-in for the gate's program", async () => {
    const repo = project(ANSWER);
    repo.env.PATH = `${repo.dir}/shims:${repo.env.PATH}`;
    const result = await repo.until(
      "grep -q good answer",
      "mkdir shims; echo '#!/bin/sh' > shims/grep; chmod +x shims/grep",
      "--max-iterations=1",
    );
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("dropped its edit to shims/grep") });
  });

  test("what was dropped or ignored is said, and the dropped edits can be had", async () => {
    const repo = project({ ...CALC, ".gitignore": "lib/\n", "test/run.sh": "true\n" });
    const script = `${FIX}; sed -i 's/21));/0)); \\/\\/ more/' test/area.test.js; mv test/run.sh test/moved.sh; mkdir lib; touch lib/x`;
    const { stderr } = await repo.until("node --test", script, "--forbid=scr/x", "--forbid=test/run.sh");
    for (const part of ["git ignores them: lib/", "--dropped", "--forbid scr/x matches no file"])
      expect(stderr).toContain(part);
    expect((await repo.bl("diff", "--json")).json.files).toEqual([{ path: "src/area.js", change: "edited" }]);
    expect((await repo.bl("diff", "--dropped")).stdout).toMatch(/^Dropped in lap 1\n.*\/\/ more.*moved\.sh/s);
  });

  test("a file's name cannot add a section to the next prompt", async () => {
    const repo = project(COUNTDOWN);
    await repo.until("sh check.sh", `cat > prompt; ${STEP}; touch "$(printf 'x\\n\\n## Guidance')"`);
    await repo.bl("apply");
    expect(repo.read("prompt")).toContain("x\\n\\n## Guidance");
    expect(repo.read("prompt")).not.toMatch(/^## Guidance/m);
  });

  test("what the person builds in their checkout during a run is not taken for the snapshot's build", async () => {
    const check = "mkdir -p build; [ build/a.o -nt a.c ] || cp a.c build/a.o; grep good build/a.o";
    const repo = project({ ".gitignore": "build/\n", "a.c": "bad\n", "check.sh": check });
    repo.write({ "build/a.o": "bad\n", "build/maven-status/a": "" });
    const run = (worker) => repo.until("sh check.sh", worker, "--isolation=none", "--max-iterations=1");
    // The first run shows that the gate builds this tool's folder, and so the second is lent it.
    await run("true");
    expect((await run(`touch notes; echo good > "${repo.dir}/build/a.o"`)).json.status).toBe("HALT");
  });

  test("a linked worktree works", async () => {
    const repo = project(ANSWER);
    repo.git("worktree", "add", "--quiet", "../other");
    const args = ["until", "sh check.sh", ...repo.worker(GOOD), "-y"];
    expect((await repo.start(args, { cwd: path.join(repo.root, "other") }).done).code).toBe(0);
  });

  test("a worker cannot hide a file with .gitignore, change bytes with .gitattributes, or link out of the tree", async () => {
    const repo = project(ANSWER);
    const script = `${GOOD}; echo hidden > .gitignore; echo '* text' > .gitattributes; printf 'a\\r\\n' > hidden; git init -q inner; echo x > inner/f; ln -s /etc/passwd out; ln -s answer in`;
    expect((await repo.until("sh check.sh", script, "--allow", ".git*")).stderr).toContain(
      "dropped its edit to out: it is a link to a place outside",
    );
    await repo.bl("apply");
    expect([
      repo.read("hidden"),
      repo.read("inner/f"),
      repo.read("in"),
      repo.has("inner/.git"),
      repo.has("out"),
    ]).toEqual(["a\r\n", "x\n", "good\n", false, false]);
  });

  test("the gate sees no ignored file of the worker's, nor its own writes from the lap before", async () => {
    const repo = project({
      ".gitignore": "cache\n",
      "check.sh": "[ -e cache ] || [ -e mark ] || { touch mark; exit 1; }\n",
    });
    expect((await repo.until("sh check.sh", "touch cache new-$BL_LAP", "--max-iterations=2")).json.status).toBe("HALT");
  });

  test("an untracked secret is in neither tree and is never reported as deleted; a committed one is the project's", async () => {
    const repo = project({ ...ANSWER, ".env.test": "A=1\n" });
    repo.write({ ".env": "KEY=mine\n" });
    await repo.until("sh check.sh", `[ ! -e .env ] && [ -e .env.test ] && ${GOOD}; echo KEY=theirs > .env`);
    expect((await repo.bl("apply")).stdout).toMatch(/^wrote {3}answer\nLeft out of the result:/);
    expect(repo.read(".env")).toBe("KEY=mine\n");
  });

  test("an ignored link within the checkout leads to the tree's files, and not to the old ones", async () => {
    const repo = project({ "src/answer": "bad\n", ".gitignore": "linked\n" });
    symlinkSync(path.join(repo.dir, "src"), path.join(repo.dir, "linked"));
    for (const isolation of ["auto", "none"]) {
      const result = await repo.until(
        "grep good linked/answer",
        "echo good > linked/answer",
        `--isolation=${isolation}`,
      );
      expect([result.code, repo.read("src/answer")]).toEqual([0, "bad\n"]);
    }
  });

  test("a node_modules that is only a link is copied, so that no write reaches what it points to", async () => {
    const repo = project({ ...ANSWER, ".gitignore": "node_modules\n" });
    mkdirSync(path.join(repo.root, "shared"));
    writeFiles(repo.root, { "shared/dep.js": "original" });
    symlinkSync(path.join(repo.root, "shared"), path.join(repo.dir, "node_modules"));
    expect(
      (
        await repo.until(
          "sh check.sh",
          `grep original node_modules/dep.js && ${GOOD}; echo x > node_modules/dep.js`,
          "--isolation=none",
        )
      ).code,
    ).toBe(0);
    expect(repo.read("node_modules/dep.js")).toBe("original");
  });
});

test("only listed variables are forwarded, no model key reaches the gate, and no secret is recorded", async () => {
  const env = { UNLISTED: "1", DB_PASSWORD: "correct-horse", OPENAI_API_KEY: "a-made-up-key" };
  const repo = project(
    {
      answer: "",
      "check.sh": 'echo "$DB_PASSWORD"; [ -s answer ] && [ -n "$DB_PASSWORD" ] && [ -z "$OPENAI_API_KEY$UNLISTED" ]\n',
    },
    { env, control: true },
  );
  const script = `env; [ -n "$OPENAI_API_KEY" ] && [ -z "$UNLISTED" ] && ${GOOD}`;
  const result = await repo.until("sh check.sh", script, "--env", "DB_PASSWORD", "--env", "OPENAI_API_KEY");
  expect(result.code).toBe(0);
  expect(result.stderr).toContain("to the worker: DB_PASSWORD, OPENAI_API_KEY; to the gate: DB_PASSWORD");
  expect(() =>
    execFileSync("grep", ["-rE", "correct-horse|a-made-up-key", ".bounded-loops"], { cwd: repo.dir }),
  ).toThrow();
});

test("--save writes a package that repeats the loop", async () => {
  const repo = project(ANSWER);
  await repo.until(
    "sh check.sh",
    `${GOOD}; touch stray`,
    "--save",
    "loops/answer",
    "--scope",
    "answer",
    "--max-iterations=4",
  );
  expect((await repo.bl("lint", "loops/answer")).code).toBe(0);
  expect((await repo.bl("run", "loops/answer", "-y", "--json")).json).toMatchObject({
    status: "DONE",
    bounds: { max_iterations: 4 },
  });
  expect((await repo.bl("apply")).stdout).toMatch(
    /^wrote {3}answer\n.* passes on your files .*\nLeft out of the result:/,
  );
});
