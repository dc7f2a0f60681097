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
  const fix = `needs ${missing.join(" and ")}: npm run tools -- ${missing.join(" ")}`;
  return test(title, ({ skip }) => {
    if (process.env.BL_TEST_REQUIRE_TOOLS) throw new Error(fix);
    console.log(`skipped "${title}", which ${fix}`);
    skip(fix);
  });
}
