// What is kept of a gate's output: an excerpt for the worker, and a form that stays the same while the failure does.

import { shorten } from "../system/format.ts";
import type { Verdict } from "./verdict.ts";

const EXCERPT_CHARS = 8000;
const LINE_CHARS = 400;
const SIGN_OF_FAILURE = /\b(fail(s|ed|ure|ing)?|not ok|panic(ked)?|expected)\b|error\b|exception\b|assert|[✖✗×●]|^E /i;

/** Trims output to fit a prompt. It keeps the end, where totals are, and then the earliest failures with context. */
export function excerpt(output: string): string {
  if (output.length <= EXCERPT_CHARS) return output;
  const lines = output.split("\n").map((line) => shorten(line, LINE_CHARS));
  const kept = new Set<number>();
  let charsLeft = EXCERPT_CHARS;
  function keep(index: number) {
    const cost = (lines[index]?.length ?? Number.POSITIVE_INFINITY) + 1;
    if (kept.has(index) || cost > charsLeft) return;
    kept.add(index);
    charsLeft -= cost;
  }

  for (let index = lines.length - 1; index >= 0 && charsLeft > EXCERPT_CHARS * 0.7; index--) keep(index);
  for (const [index, line] of lines.entries()) {
    if (charsLeft > LINE_CHARS && SIGN_OF_FAILURE.test(line)) for (let near = -1; near <= 8; near++) keep(index + near);
  }
  for (let index = lines.length - 1; index >= 0 && charsLeft > LINE_CHARS; index--) keep(index);
  return lines.flatMap((line, index) => (kept.has(index) ? line : kept.has(index + 1) ? "[…]" : [])).join("\n");
}

const NOISE = [
  /\d{4}-\d\d-\d\d[T ][\d:_.,]+(Z|[+-]\d\d:?\d\d)?|\b\d\d?:\d\d:\d\d([.,]\d+)?/g, // dates and clock times
  /\b\d{1,12}(\.\d{1,12})? ?(ns|[µu]s|ms|s|secs?|seconds?|m|mins?)\b|\bduration\w{0,4}\W{1,4}[\d.]+/gi, // durations
  /\b0x[0-9a-f]{6,}|\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b1\d{9}(\d{3}){0,3}\b/gi, // addresses, ids, epochs
  /\b(pid|port|seed|goroutine|node|localhost|127\.0\.0\.1)\W{1,3}\d+|(?<=thread '[^']{1,200}' )\(\d+\)/gi,
  /\/(tmp|var\/folders)\/[^\s'":]*/g, // temporary paths
  /(?<=\.[a-z]{1,5}):\d+(:\d+)?\b/g, // positions, which move with any edit above them
];

/** A failure with its times, addresses and order taken out. Undefined if the gate gave no detail to compare. */
export function steadyFailure(verdict: Verdict): string | undefined {
  if (verdict.status !== "fail") return undefined;
  const detail = [verdict.output ?? "", ...verdict.findings.map(({ id, message }) => `${id} ${message}`)].join("\n");
  if (detail.trim() === "") return undefined;
  const steady = NOISE.reduce((text, noise) => text.replace(noise, "~"), `${verdict.summary}\n${detail}`);
  // Test runners that work in parallel print the same lines in another order each time.
  return steady.split("\n").sort().join("\n");
}

/** The same for the failing tests alone. Undefined unless each finding is a test's, and says why it failed. */
export function steadyTestFailure(verdict: Verdict, tests: readonly { name: string }[]): string | undefined {
  const names = new Set(tests.map(({ name }) => name));
  if (verdict.status !== "fail") return undefined;
  const isTold = verdict.findings.every(({ id, message }) => names.has(id) && message !== `${id} failed`);
  return isTold ? steadyFailure({ ...verdict, summary: "", output: undefined }) : undefined;
}
