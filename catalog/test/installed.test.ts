// The packed tarball, installed. contrib.test.ts tries every loop with the same build, so this is about packaging.
import { execFile, execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { accessSync, constants, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BL, describeOffline, loopbackOnly, project } from "../../packages/test-support/src/index.ts";
import { envFor, LOOPS_DIR, ON_NODE_ALONE, WITH_TOOLS } from "./needs.ts";

let prefix: string;

beforeAll(() => {
  prefix = mkdtempSync(path.join(tmpdir(), "bl-installed-"));
  const npm = (...args: string[]) => execFileSync("npm", [...args, "--silent"], { cwd: prefix, encoding: "utf8" });
  const tarball = npm("pack", path.resolve(BL, "../..")).trim();
  npm("install", "--prefix", prefix, "--offline", "--no-audit", `./${tarball}`);
});
afterAll(() => rmSync(prefix, { recursive: true, force: true }));

async function exec(argv: string[], extra = {}) {
  const { dir, env } = project({}, { env: extra });
  env.PATH = [path.join(prefix, "node_modules/.bin"), env.PATH].join(path.delimiter);
  const [file, ...args] = argv;
  const { stdout } = await promisify(execFile)(file, args, { cwd: dir, env }).catch((error) => {
    throw new Error(`${argv.join(" ")} exited ${error.code}\n${error.stdout}${error.stderr}`);
  });
  return stdout;
}

async function reachesDone(name: string, { env = {}, flags = [] as string[], under = [] as string[] } = {}) {
  const said = await exec([...under, "bl", "run", name, "--yes", "--json", ...flags], env);
  expect(JSON.parse(said)).toMatchObject({ status: "DONE" });
}

const shipped = (folder: string) => path.join(prefix, "node_modules/@bounded-loops/cli", folder);

/** The digest of each file in a folder. npm takes an ignore file as meant for itself, and ships none. */
const contentsOf = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !/^\.(git|npm)ignore$/.test(entry.name))
      .map((entry) => path.join(entry.parentPath, entry.name))
      .map((file) => [path.relative(folder, file), hash("sha256", readFileSync(file))]),
  );

test("every file of the build and of each loop is shipped", () => {
  expect(contentsOf(shipped("dist"))).toEqual(contentsOf(path.resolve(BL, "../../dist")));
  expect(contentsOf(shipped("dist/catalog/loops"))).toEqual(contentsOf(LOOPS_DIR));
});

// Between them: each kind of gate that needs only Node, and each library that a checker loads on demand.
test.each([
  "a11y",
  "assertion-density",
  "bibliography-completeness",
  "conventional-commits",
  "convergence-demo",
  "data-contract",
  "iso20022-payment-valid",
  "openapi-schema-valid",
])("%s reaches DONE from the installed package", (name) => reachesDone(name));

test("a loop is installed from its archive, and a graph is found", async () => {
  const loop = "journal-entries-balance";
  const said = await exec(["sh", "-c", `bl loops install ${loop} && bl run .bounded-loops/loops/${loop} --yes`]);
  expect(said).toContain("[DONE] gate-passed (laps: 1)");
  const { node_ids, warnings } = JSON.parse(await exec(["bl", "graph", "lint", "solo-builder-ship", "--json"]));
  expect([node_ids.length, warnings]).toEqual([7, []]);
});

// That each loop's gate rejects its wreck is a part of `bl lint --contrib`, in contrib.test.ts.
test("every installed loop has the same twin script, which runs from where it is installed", async () => {
  const loops = shipped("dist/catalog/loops");
  const twins = [...ON_NODE_ALONE, ...WITH_TOOLS.map(({ name }) => name)].map((name) =>
    path.join(loops, name, "wreck.sh"),
  );
  for (const twin of twins) accessSync(twin, constants.X_OK);
  expect(new Set(twins.map((twin) => readFileSync(twin, "utf8"))).size).toBe(1);
  expect(await exec([twins[0]])).toMatch(/Without a gate.*\[FAIL\]/s);
});

test("in the checkout, a twin finds bl without its being on PATH", () => {
  const { env } = project({}, { env: { npm_config_offline: "true", npm_config_update_notifier: "false" } });
  const output = execFileSync(path.join(LOOPS_DIR, "cors-not-wildcard/wreck.sh"), { env, encoding: "utf8" });
  expect(output).toContain("[FAIL]");
});

// One for each kind of worker that is a loop's own program: a module, a Python function and a shell script.
const WORKERS = ["langgraph-example", "autogen-example", "record-completeness"];

for (const { name, ...needs } of WITH_TOOLS.filter(({ name }) => WORKERS.includes(name))) {
  describeOffline(needs.tools, name, () => {
    test("reaches DONE from the installed package", async () =>
      reachesDone(name, { env: envFor(needs), flags: needs.flags, under: (await loopbackOnly()).prefix }));
  });
}
