import type { GateContext, TestResult } from "@bounded-loops/core";
import type { Wanted } from "../counts/run.ts";

/**
 * The tests of a JUnit report as the runners that may have written it know them. Undefined if some test's runner
 * cannot be told from its file.
 */
export function asRunnersKnow(tests: readonly TestResult[], { files }: GateContext): Wanted | undefined {
  const has = (name: RegExp) => files.some((file) => name.test(file));
  const [hasMaven, hasGradle, hasCMake] = [/pom\.xml$/, /\.gradle(?:\.kts)?$/, /CMakeLists\.txt$/].map(has);
  const wanted = tests.map((test) => {
    const { file = "", titles } = test;
    const from = (...sources: (string | false | undefined)[]) =>
      sources.flatMap((source) => (source ? { ...test, source } : []));
    if (/\.(?:java|kt|groovy|scala)$/.test(file)) return from(hasMaven && "Maven Surefire", hasGradle && "Gradle");
    if (file.endsWith(".php")) return from("PHPUnit");
    if (!file.endsWith(".py") || !titles) return from(file === "" && hasCMake && "CTest");
    return [{ ...test, source: "pytest", name: [file, ...titles].join("::") }];
  });
  return wanted.every((each) => each.length > 0) ? wanted.flat() : undefined;
}
