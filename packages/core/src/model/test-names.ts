import type { TestCount, TestResult } from "./verdict.ts";

const NAMES_SHOWN = 5;

/** A count's names by outcome: from its list of tests, or else as the gate or the ledger gave them. */
export function namesOf({ tests, unlisted_passes, unloaded, names }: TestCount): TestCount["names"] {
  if (!tests && (names || !unloaded)) return names;
  const having = (outcome: TestResult["outcome"]) =>
    (tests ?? []).filter((test) => test.outcome === outcome).map(({ name }) => name);
  return {
    ...(tests && !unlisted_passes && { passed: having("passed") }),
    failed: having("failed"),
    skipped: having("skipped"),
    unloaded: unloaded ?? [],
  };
}

/** What differs between two runs of one test: its parameters, a line number, an id, a date or a random number. */
const UNSTABLE = /\[.*\]|\(line \d+\)|(?:0x)?[\da-f][\da-f:.-]{3,}/gi;

const shape = (name: string) => name.replace(UNSTABLE, (part) => (/^[a-f:.-]+$/i.test(part) ? part : "#"));

/** The names for which `others` has no test of the same name. */
export function notAmong(names: readonly string[], others: readonly string[]): string[] {
  if (names.length === 0) return [];
  const shapes = new Set(others.map(shape));
  return names.filter((name) => !shapes.has(shape(name)));
}

/** The first few names in brackets, to end a sentence with; nothing if there are none. */
export function listed(names: readonly string[] = []): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  return names.length === 0 ? "" : ` (${names.slice(0, NAMES_SHOWN).join(", ")}${more})`;
}
