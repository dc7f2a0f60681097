import path from "node:path";
import type { TestResult } from "@bounded-loops/core";

/**
 * Patterns such as "Outer$Inner#method" for these tests, or for their class where the method is not known. Undefined
 * if some test's class is not known either.
 */
export function javaPatterns(tests: readonly TestResult[], beforeMethod: string): string[] | undefined {
  const patterns = tests.map(({ name, file, titles }) => {
    if (!titles) return file && `${path.parse(file).name}*`;
    // JUnit 4 makes a test's parameters part of its method's name.
    return `${titles.slice(0, -1).join("$")}${beforeMethod}${titles.at(-1)}${name.endsWith("]") ? "*" : ""}`;
  });
  const isPlain = (pattern?: string): pattern is string => /^[\p{L}\p{N}_$#.*]+$/u.test(pattern ?? "");
  return patterns.every(isPlain) ? [...new Set(patterns)] : undefined;
}
