import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { describe, test } from "vitest";

const HOME = process.env.BL_TEST_TOOLS ?? path.join(homedir(), ".cache", "bounded-loops-tools");

/** Where the recipe scripts/tools/NAME.sh installed its tool. */
export const toolFolder = (name: string) => path.join(HOME, name);

/** A PATH with these tools' programs in front. */
export const toolPath = (...names: string[]) =>
  [...names.map((name) => path.join(toolFolder(name), "bin")), process.env.PATH].join(path.delimiter);

/** Options with which a JVM that lives for seconds takes half the CPU time. */
export const QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
/** For MAVEN_OPTS. `argLine` reaches the JVM that runs the tests. */
export const QUICK_MAVEN = `${QUICK_JVM} -DargLine=-XX:TieredStopAtLevel=1`;

/** A suite that drives outside tools. Without them it skips and says how to get them; in CI it fails. */
export function describeWith(tools: string[], title: string, suite: () => void) {
  const missing = tools.filter((name) => !existsSync(path.join(toolFolder(name), ".recipe")));
  if (missing.length === 0) return describe(title, suite);
  return skipped(title, `needs ${missing.join(" and ")}: npm run tools -- ${missing.join(" ")}`);
}

/** A test that runs programs of util-linux. Off Linux it skips; without them it skips too, but fails in CI. */
export function testWithLinux(programs: string[], title: string, body: () => unknown) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const missing = programs.filter((name) => !folders.some((folder) => existsSync(path.join(folder, name))));
  if (process.platform !== "linux") return test(title, ({ skip }) => skip("needs Linux"));
  return missing.length === 0 ? test(title, body) : skipped(title, `needs ${missing.join(" and ")}, from util-linux`);
}

function skipped(title: string, fix: string) {
  return test(title, ({ skip }) => {
    if (process.env.BL_TEST_REQUIRE_TOOLS) throw new Error(fix);
    console.log(`skipped "${title}", which ${fix}`);
    skip(fix);
  });
}
