// Single tests in a gate's verdict.
import * as z from "zod";
import { TestResult, type Verdict } from "./verdict.ts";

/** A test, with the runner that reported it. */
export const NamedTest = TestResult.extend({ source: z.string() });
export type NamedTest = z.infer<typeof NamedTest>;

type Outcome = TestResult["outcome"];

const keyOf = ({ source, name }: NamedTest) => `${source}\n${name}`;

export const testsIn = ({ counts = [] }: Verdict, outcome: Outcome): NamedTest[] =>
  counts.flatMap(({ source, tests = [] }) =>
    tests.flatMap((test) => (test.outcome === outcome ? { ...test, source } : [])),
  );

export function isAmong(tests: readonly NamedTest[]): (test: NamedTest) => boolean {
  const keys = new Set(tests.map(keyOf));
  return (test) => keys.has(keyOf(test));
}

export function without(tests: readonly NamedTest[], others: readonly NamedTest[]): NamedTest[] {
  const isOther = isAmong(others);
  return tests.filter((test) => !isOther(test));
}

export const union = (...lists: (readonly NamedTest[])[]): NamedTest[] => [
  ...new Map(lists.flat().map((test) => [keyOf(test), test])).values(),
];

/** Whether a test was seen to pass. Where a runner does not list passes, a complete run that lacks its failure does. */
export function passesIn(verdict: Verdict): (test: NamedTest) => boolean {
  const isListed = isAmong(testsIn(verdict, "passed"));
  const didNotPass = isAmong([...testsIn(verdict, "failed"), ...testsIn(verdict, "skipped")]);
  const unlisted = (verdict.counts ?? []).filter(
    ({ unlisted_passes, partial, total, failed, skipped }) =>
      unlisted_passes && partial !== true && total > failed + skipped,
  );
  return (test) => isListed(test) || (!didNotPass(test) && unlisted.some(({ source }) => source === test.source));
}

/** Whether each of these tests was seen to pass or to fail. */
export function showsAll(verdict: Verdict, tests: readonly NamedTest[]): boolean {
  const [passes, fails] = [passesIn(verdict), isAmong(testsIn(verdict, "failed"))];
  return tests.every((test) => passes(test) || fails(test));
}

const NAMES_KEPT = 50;

/** Tests as a record lists them. */
export const named = (tests: readonly { name: string }[]): { count: number; names: string[] } => ({
  count: tests.length,
  names: tests.slice(0, NAMES_KEPT).map(({ name }) => name),
});

/** Some runners report a file that does not load as one failed test. */
export const standsForFile = ({ name, file }: NamedTest): boolean => name === file;
