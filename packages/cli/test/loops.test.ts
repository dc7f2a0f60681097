import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { packageDigest } from "@bounded-loops/core/internal/prepare";
import { BL, project, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { shipCatalog } from "../../../scripts/catalog/ship.mjs";
import { smallLoop } from "./small-loop.ts";

const names = ({ json }) => json.map(({ name }) => name);
const WRONG = `sha256:${"0".repeat(64)}`;

test("the list is filtered in any letter case, and a search finds by task", async () => {
  const { bl } = project({});
  const { json } = await bl("loops", "list", "--role", "Finance", "--gate", "checker", "--keyless", "--json");
  expect(names({ json })).toContain("journal-entries-balance");
  for (const loop of json)
    expect(loop).toMatchObject({ gate_kind: "checker", roles: expect.arrayContaining(["finance"]) });
  expect(names(await bl("loops", "search", "my debit and credit totals differ", "--json"))[0]).toBe(
    "journal-entries-balance",
  );
  expect(names(await bl("loops", "search", "zzzzqq", "--json"))).toEqual([]);
});

test("an installed loop is replaced only on request, and never by the wrong files", async () => {
  const repo = project({});
  const install = (...flags) => repo.bl("loops", "install", "cors-not-wildcard", "--json", ...flags);
  const { json } = await install();
  expect(packageDigest(json.path)).toBe(json.digest);
  writeFiles(json.path, { "notes.txt": "mine" });
  expect((await install()).code).toBe(2);
  expect((await install("--overwrite", "--digest", WRONG)).json.reason).toContain(json.digest);
  expect(repo.read(`${json.path}/notes.txt`)).toBe("mine");
  expect((await install("--overwrite")).code).toBe(0);
  expect(packageDigest(json.path)).toBe(json.digest);
  expect(readdirSync(path.dirname(json.path))).toEqual(["cors-not-wildcard"]);
});

test("a folder that is not a loop is not overwritten", async () => {
  const repo = project({ "cors-not-wildcard/work.txt": "mine" });
  expect((await repo.bl("loops", "install", "cors-not-wildcard", "--dest", ".", "--overwrite")).code).toBe(2);
  expect(repo.read("cors-not-wildcard/work.txt")).toBe("mine");
});

test("a folder or a git URL is installed only with its digest", async () => {
  const source = project(smallLoop({}, "loops/totals"));
  const folder = path.join(source.dir, "loops/totals");
  const digest = packageDigest(folder);
  const repo = project({});
  const install = (...args) => repo.bl("loops", "install", ...args, "--overwrite", "--json");
  expect((await install(folder)).json.reason).toMatch(/needs --digest/);
  expect((await install(folder, "--digest", digest.slice(7).toUpperCase())).code).toBe(0);

  source.git("tag", "v1");
  source.write({ "loops/totals/PROMPT.md": "Changed." });
  source.git("commit", "--quiet", "--all", "--message=Change");
  const url = [pathToFileURL(source.dir).href, "--digest", digest];
  expect((await install(...url)).json.reason).toMatch(/--path/);
  expect((await install(...url, "--path", "loops/totals")).json.reason).toMatch(/Nothing was installed/);
  const { json } = await install(...url, "--path", "loops/totals", "--ref", "v1");
  expect(packageDigest(json.path)).toBe(digest);
});

const PNPM = fileURLToPath(new URL("../../../scripts/pnpm.mjs", import.meta.url));
const DOTFILES = {
  "seed/.gitignore": "*.log\n",
  "seed/kept.log": "x",
  "seed/.npmrc": "fund=false\n",
  ".env.example": "A=",
};

test.each([
  ["npm", ["npm"]],
  ["pnpm", [process.execPath, PNPM]],
])("modes, dotfiles and empty folders survive %s pack", async (_, [packer, ...words]) => {
  const repo = project({});
  const [source, cli] = ["source", "cli"].map((name) => path.join(repo.root, name));
  writeFiles(source, smallLoop(DOTFILES));
  mkdirSync(path.join(source, "totals/seed/empty"));
  const filter = (file) => !/dist\/(catalog|templates)$/.test(file);
  for (const part of ["bin", "dist"])
    cpSync(path.resolve(BL, "../..", part), path.join(cli, part), { recursive: true, filter });
  writeFiles(cli, {
    "package.json": '{ "name": "cli", "version": "1.0.0", "type": "module", "files": ["bin", "dist"] }',
  });
  shipCatalog(source, path.join(cli, "dist/catalog"));
  execFileSync(packer, [...words, "pack"], { cwd: cli, stdio: "ignore" });
  execFileSync("tar", ["xzf", "cli/cli-1.0.0.tgz"], { cwd: repo.root });

  const packed = path.join(repo.root, "package/bin/bl.js");
  const bl = (...args) =>
    execFileSync(process.execPath, [packed, ...args, "--json"], { cwd: repo.dir, env: repo.env, stdio: "pipe" });
  const digest = packageDigest(path.join(source, "totals"));
  const run = { json: JSON.parse(String(bl("run", "totals", "--yes"))) };
  expect(run.json.status).toBe("DONE");
  expect(JSON.stringify(repo.events(run)[0])).toContain(digest);
  const installed = JSON.parse(String(bl("loops", "install", "totals"))).path;
  expect(packageDigest(installed)).toBe(digest);
  expect(statSync(path.join(installed, "wreck.sh")).mode & 0o100).toBeTruthy();
});
