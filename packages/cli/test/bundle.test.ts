import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, truncateSync, utimesSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { BL, CALC, FIX, IS_FIXED, project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

const CHECK = `import { checked, defineChecker, equalTo } from "@bounded-loops/kit";
export default defineChecker(async ({ input }) => {
  const count = (await input("count").data()).get("count");
  if (count.text !== "1") count.fail("not-one", "Make it 1.");
  count.supportedBy(equalTo("1"));
  return checked(1, "count");
});`;

function install() {
  const repo = project(CALC, { env: { BOUNDED_LOOPS_CODE_COPY: undefined } });
  const cli = path.join(repo.root, "cli");
  for (const name of ["bin", "dist"]) cpSync(path.join(BL, "../..", name), path.join(cli, name), { recursive: true });
  async function bl(...args: string[]) {
    const argv = [path.join(cli, "bin/bl.js"), ...args, "--isolation=none", "--yes", "--json"];
    return JSON.parse((await promisify(execFile)(process.execPath, argv, { cwd: repo.dir, env: repo.env })).stdout);
  }
  return { repo, cli, bl, copies: path.join(repo.home, ".cache/bounded-loops/code") };
}

test.each([
  ["removed", (cli) => `rm -r '${cli}'`],
  ["overwritten", (cli) => `for file in '${cli}'/dist/code/*; do echo 'throw 1' > "$file"; done`],
])("a run ends with its receipt though bl was %s under it", async (_, upgrade) => {
  const { repo, cli, bl } = install();
  // Each check starts the checker's program, which then loads its JSON parser.
  repo.write({
    "loop/loop.yaml":
      "name: count\ndescription: Count.\ninputs: { count: { path: seed/count.json } }\ngate: { kind: checker }\n",
    "loop/bounds.yaml": "max_iterations: 1\nrequire_approval: false\n",
    "loop/PROMPT.md": "Count to one.\n",
    "loop/seed/count.json": '{ "count": 0 }',
    "loop/check.ts": CHECK,
  });
  const result = await bl("run", "./loop", ...repo.worker(`${upgrade(cli)}; echo '{ "count": 1 }' > seed/count.json`));
  expect(result).toMatchObject({ status: "DONE", laps: 1 });
  expect((await repo.bl("verify", "--json")).json.verified).toBe(true);
});

test("a damaged copy is repaired, and another version's copy is removed once it has long been unused", async () => {
  const { repo, bl, copies } = install();
  const until = () => bl("until", IS_FIXED, ...repo.worker(FIX));
  await until();
  truncateSync(path.join(copies, readdirSync(copies)[0], "main.js"));
  for (const name of ["old", "recent"]) mkdirSync(path.join(copies, name));
  utimesSync(path.join(copies, "old"), 0, 0);
  expect((await until()).status).toBe("DONE");
  expect(["old", "recent"].map((name) => existsSync(path.join(copies, name)))).toEqual([false, true]);
});

test("a command that only reads makes no copy", async () => {
  const repo = project(CALC, { env: { BOUNDED_LOOPS_CODE_COPY: undefined } });
  await repo.bl("runs");
  expect(readdirSync(repo.home)).toEqual([]);
});
