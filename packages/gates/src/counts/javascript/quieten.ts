import { stripVTControlCharacters } from "node:util";
import { streamSplitter } from "../streams.ts";
import type { Lines } from "../test-runner.ts";

const PASSED = /^ *(?:[✓✔√] |\(pass\) |PASS +\S+.*\.[cm]?[jt]sx?\b|ok \d+\b|# Subtest: |Test results written to: )/;
const MAX_HELD = 50;

/** Leaves out the lines of tests that passed, with their YAML in TAP and the titles of the suites just above them. */
export function withoutPasses(next: Lines): Lines {
  const split = streamSplitter();
  /** Lines that are each indented more than the last, and so may be titles. */
  let held: string[] = [];
  let depth = 0;
  let yaml: "may start" | "started" | undefined;

  function release() {
    for (const line of held) next.add(line);
    [held, depth] = [[], 0];
  }

  return {
    add(printed) {
      const [, line] = split(stripVTControlCharacters(printed.slice(0, 1000)));
      const [text, indent] = [line.trim(), line.search(/\S/)];
      if (yaml === "started" ? indent > 0 : yaml && text === "---") {
        yaml = text === "..." ? undefined : "started";
        return;
      }
      yaml = /^ok \d/.test(text) ? "may start" : undefined;
      if (PASSED.test(line)) {
        if (indent > depth) held = [];
        return release();
      }
      if (held.length >= MAX_HELD || (text && indent <= depth)) release();
      if (text && (indent === 0 || /^(?:[✖✘✕×❯]|\d+\) )/.test(text))) {
        release();
        return next.add(printed);
      }
      held.push(printed);
      if (text) depth = indent;
    },
    end() {
      release();
      next.end();
    },
  };
}
