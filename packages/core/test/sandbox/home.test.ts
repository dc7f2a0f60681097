import { existsSync, readFileSync, realpathSync, statSync, utimesSync } from "node:fs";
import path from "node:path";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { homeLayout, prepareHome } from "../../src/sandbox/home.ts";

/** Prepares a home as for Seatbelt, which mounts nothing, so that all that a command would find is on the disk. */
function seatbeltHome(files, shared: string[] = []) {
  const HOME = writeFiles(temporaryFolder(), files);
  const directory = { root: temporaryFolder(), privateDir: temporaryFolder() };
  const request = { env: { HOME }, shared: shared.map((each) => `${HOME}/${each}`) };
  return { HOME, prepare: () => prepareHome(directory, homeLayout({ name: "seatbelt" }, request.env), request) };
}

test("under Seatbelt, what is shared from HOME is found in the private one, and nothing beside it", () => {
  const { HOME, prepare } = seatbeltHome({ "data/wanted": "", "data/other": "", ".npmrc": "" }, [
    "data/wanted",
    ".npmrc",
  ]);
  const { env } = prepare();
  for (const name of ["data/wanted", ".npmrc"]) expect(realpathSync(`${env.HOME}/${name}`)).toBe(`${HOME}/${name}`);
  expect(existsSync(`${env.HOME}/data/other`)).toBe(false);
});

test("under Seatbelt, Gradle is told of its private home, where the wrapper can make its lock", () => {
  const dist = "wrapper/dists/gradle-9-bin/hash";
  const names = [`${dist}/gradle-9/bin/gradle`, `${dist}/gradle-9-bin.zip.lck`, "caches/modules-2/files"];
  const { HOME, prepare } = seatbeltHome(Object.fromEntries(names.map((name) => [`.gradle/${name}`, ""])));
  const { env } = prepare();
  expect(env).toMatchObject({ GRADLE_USER_HOME: `${env.HOME}/.gradle`, GRADLE_RO_DEP_CACHE: `${HOME}/.gradle/caches` });
  expect(names.map((name) => existsSync(path.join(env.GRADLE_USER_HOME, name)))).toEqual([true, false, false]);
});

test("a settings file is written again only if it differs", () => {
  const { prepare } = seatbeltHome({ ".npmrc": "fund=false\n" });
  const copy = `${prepare().env.HOME}/.npmrc`;
  utimesSync(copy, 1, 1);
  prepare();
  expect(statSync(copy).mtimeMs).toBe(1000);
  writeFiles("/", { [copy]: "fund=other\n" });
  prepare();
  expect(readFileSync(copy, "utf8")).toBe("fund=false\n");
});
