import { Refusal } from "@bounded-loops/core";
import { lintLoop } from "@bounded-loops/core/internal/prepare";
import { findLoop } from "../catalog.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { CommonOptions } from "../locate.ts";
import { engineFor } from "../plugins.ts";
import { indented } from "../terminal/layout.ts";
import { type Line, printResult, styled } from "../terminal/print.ts";

export interface Linted {
  path: string;
  passed: boolean;
  problems: string[];
}

export const showLinted = ({ path, passed, problems }: Linted): Line[] => [
  [passed ? styled("green", "[PASS] ") : styled("red", "[FAIL] "), path],
  ...problems.map((each) => indented(each)),
];

/** A refused package fails, and the others are still linted. */
export function refused(error: unknown): { problems: string[] } {
  if (!(error instanceof Refusal)) throw error;
  return { problems: error.message.split("\n") };
}

export async function lint(given: string[], options: CommonOptions): Promise<ExitCode> {
  const engine = await engineFor(options);
  async function lintOne(path: string) {
    await lintLoop(engine, findLoop(engine.project, path));
    return { problems: [] };
  }
  const loops: Linted[] = [];
  for (const path of given.length > 0 ? given : ["."]) {
    const { problems } = await lintOne(path).catch(refused);
    loops.push({ path, passed: problems.length === 0, problems });
  }
  const passed = loops.every((loop) => loop.passed);
  printResult(options, { subcommand: "lint", passed, loops }, () => loops.flatMap(showLinted));
  return passed ? EXIT.done : EXIT.failed;
}
