// Inside the tree, everything is as in the checkout.
import { statSync, utimesSync } from "node:fs";
import path from "node:path";
import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { checking, gateSaid, MEND, once, shell, withAndWithoutOverlays, workerSaid } from "./answer.ts";

const manyFiles = (folder) =>
  Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`${folder}/p/${index}`, "old"]));

withAndWithoutOverlays("the tree", (env) => {
  test("has ignored folders, small and large, that can be removed and made again, and that come back", async () => {
    const renew = "for each in coverage node_modules; do grep -q old $each/p/1; rm -r $each; mkdir $each; done";
    const repo = checking(renew, { ".gitignore": "coverage\nnode_modules\n" }, env);
    repo.write({ "coverage/p/1": "old", ...manyFiles("node_modules") });
    expect((await once(repo, `set -e; ${renew}; ${MEND}`)).json).toMatchObject({ status: "DONE", laps: 1 });
    expect([repo.read("coverage/p/1"), repo.read("node_modules/p/1")]).toEqual(["old", "old"]);
  });

  test("lets no write through to a large folder, nor from one check to the next", async () => {
    const repo = checking(
      "cat node_modules/p/1; echo new > node_modules/p/1; chmod 0 node_modules/p/2",
      { ".gitignore": "node_modules\n" },
      env,
    );
    repo.write(manyFiles("node_modules"));
    const result = await once(repo, `echo new >> node_modules/p/1; ${MEND}`);
    expect(gateSaid(repo, result)).toEqual(["old", "old"]);
    expect([repo.read("node_modules/p/1"), statSync(path.join(repo.dir, "node_modules/p/2")).mode & 0o777]).toEqual([
      "old",
      0o644,
    ]);
  });

  test("keeps the times of files and folders, and dates an edit later than all of them", async () => {
    const times = "for each in deps.txt stamp node_modules answer; do date -r $each +%s; done";
    const repo = checking(times, { ".gitignore": "stamp\nnode_modules\n", "deps.txt": "" }, env);
    repo.write({ stamp: "", ...manyFiles("node_modules") });
    for (const [place, name] of ["deps.txt", "stamp", "node_modules", "answer"].entries())
      utimesSync(path.join(repo.dir, name), 1e9 + place, 1e9 + place);
    const result = await once(repo, `${times}; ${MEND}`);
    const [before, after] = gateSaid(repo, result).map((said) =>
      said
        .trim()
        .split("\n")
        .map((time) => Number(time) - 1e9),
    );
    expect([before, after.slice(0, 3)]).toEqual([
      [0, 1, 2, 3],
      [0, 1, 2],
    ]);
    expect(after[3]).toBeGreaterThan(1e8);
    expect(workerSaid(repo, result)).toBe(gateSaid(repo, result)[0]);
  });
});

test("a test may write its fixture and chmod its script, so long as their content ends as it was", async () => {
  const repo = checking(
    "cp fixtures/a.txt kept; echo other > fixtures/a.txt; mv kept fixtures/a.txt; chmod +x check.sh",
    { "fixtures/a.txt": "one\n" },
  );
  expect((await once(repo, MEND, "--forbid=fixtures")).json.status).toBe("DONE");
});

test("a gate that itself changes a protected file costs no lap, and names the flag that works", async () => {
  const repo = checking("echo new > report.expected", { "report.expected": "old\n" });
  expect(await once(repo)).toMatchObject({ code: 2, stderr: expect.stringContaining("Add --allow report.expected") });
  expect((await once(repo, MEND, "--allow", "report.expected")).json.status).toBe("DONE");
});

test.each(["auto", "none"])("standard streams open by name, with isolation %s", async (isolation) => {
  const streams = "cat /dev/stdin > /dev/null; echo out > /dev/stdout; echo err > /dev/stderr";
  const repo = checking(streams);
  const result = await once(repo, `grep -q '## Task' /dev/stdin && ${MEND}; ${streams}`, `--isolation=${isolation}`);
  expect(result.json.status).toBe("DONE");
  expect([...gateSaid(repo, result), workerSaid(repo, result)].map((said) => said.split("\n").sort())).toEqual(
    Array(3).fill(["", "err", "out"]),
  );
});

test.each([
  [{}, "  \n"],
  [{ CI: "1", NO_COLOR: "yes" }, "1 yes \n"],
])("CI and NO_COLOR are as the person has them: %j", async (env, said) => {
  const repo = checking('echo "$CI $NO_COLOR $UV_NO_SYNC"', {}, env);
  expect(gateSaid(repo, await once(repo))).toEqual([said, said]);
});

test("a runner that would watch for ever is told that it is on CI", async () => {
  const repo = project({
    ".gitignore": "node_modules\n",
    "package.json": '{ "scripts": { "test": "react-scripts test" } }',
  });
  repo.write({ "node_modules/.bin/react-scripts": '#!/bin/sh\n[ "$CI" = true ]\n' });
  expect((await repo.until("npm test", "true")).json).toMatchObject({ status: "DONE", laps: 0 });
});

function withSubmodule() {
  const inner = project({ answer: "bad\n", ".gitignore": "ignored\n" });
  const repo = project({
    "check.sh": "git -C lib log --format=%s; cat lib/ignored; git status --porcelain; grep -q good lib/answer\n",
  });
  repo.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", inner.dir, "lib");
  repo.git("commit", "--quiet", "--message=Add the library");
  repo.write({ "lib/ignored": "lent\n" });
  return repo;
}

test("an edit inside a submodule is judged and applied, but cannot go on a branch", async () => {
  const repo = withSubmodule();
  const result = await once(repo, "echo good > lib/answer");
  expect(gateSaid(repo, result)).toEqual(["Start\nlent\n", "Start\nlent\n M lib\n"]);
  expect(await repo.bl("apply", "--branch", "fix")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("in a submodule"),
  });
  expect((await repo.bl("apply")).code).toBe(0);
  expect(shell(repo, "git -C lib status --porcelain")).toBe(" M answer\n");
});

test("a branch leaves an untouched submodule as it is", async () => {
  const repo = withSubmodule();
  await repo.until("test -f new", "touch new");
  await repo.bl("apply", "--branch", "fix");
  expect(repo.git("diff", "--name-status", "main", "fix")).toBe("A\tnew\n");
});

test("from a subfolder, the preview leads with that folder's tests, and calls build output what it is", async () => {
  const tests = ["admin", "api", "blog", "docs", "shop"].map((app) => [`apps/${app}/a.test.js`, ""]);
  const repo = project({ ...Object.fromEntries(tests), "apps/shop/a.js": "", ".gitignore": "dist\nnode_modules\n" });
  repo.write({ "apps/shop/dist/a.js": "", "node_modules/a.js": "" });
  const { stdout } = await repo.start(["until", "node --test", "--agent-cmd", "true"], {
    cwd: path.join(repo.dir, "apps/shop"),
  }).done;
  expect(stdout).toMatch(/protected +apps\/shop\/a\.test\.js, apps\/admin/);
  expect(stdout).toMatch(/dependencies +node_modules\n +build output +apps\/shop\/dist /);
});
