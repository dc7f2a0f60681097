// Which of lap 0's failing tests --known-failure names.
import type { NamedTest } from "../model/outcomes.ts";
import type { Settings } from "../model/plan.ts";
import { wildcard } from "../protect/paths/wildcard.ts";
import { someOf } from "../system/format.ts";
import { Refusal } from "../system/refusal.ts";
import type { SettingsRequest } from "./job/job.ts";

type Patterns = Settings["known_failures"];

/** A test goes by its full name, its own title with any of the suites around it, or its file. */
function isNamedBy(pattern: string): (test: NamedTest) => boolean {
  const matches = wildcard(pattern.trim().replace(/^\.\//, ""));
  return ({ name, titles = [], file = name }) => {
    const endings = titles.flatMap((_, index) =>
      [" > ", " ", "::", ".", "/"].map((mark) => titles.slice(index).join(mark)),
    );
    return name === pattern || [name, file, ...endings].some(matches);
  };
}

export function knownAmong(failing: readonly NamedTest[], patterns: Patterns = []): NamedTest[] {
  const tests = patterns.map(({ pattern }) => isNamedBy(pattern));
  const isKnown = (test: NamedTest) => tests.some((isNamed) => isNamed(test));
  return failing.flatMap((test) => {
    if (isKnown(test)) return test;
    const subtests = test.failed_subtests?.filter((name) => isKnown({ ...test, name, titles: name.split("/") })) ?? [];
    return subtests.length > 0 ? { ...test, failed_subtests: subtests } : [];
  });
}

/** What is wrong, if a pattern that the user typed names no failing test. */
export function unmatchedAmong(failing: readonly NamedTest[], patterns: Patterns = []): string | undefined {
  const idle = patterns.find(
    ({ pattern, required }) => required && knownAmong(failing, [{ pattern, required }]).length === 0,
  );
  if (!idle) return undefined;
  const names = failing.map(({ name }) => name);
  const fix =
    names.length > 0 ? `These did: ${someOf(names, 10)}` : "The gate named no failing test, so leave the flag out";
  return `--known-failure ${JSON.stringify(idle.pattern)} matches no test that failed at lap 0. ${fix}`;
}

/** The patterns of a request, after those that the run has already. */
export function knownFailuresOf(
  { knownFailures = [], optionalFailures = [] }: SettingsRequest,
  past: Patterns = [],
): Patterns {
  if ([...knownFailures, ...optionalFailures].some((pattern) => pattern.trim() === ""))
    throw new Refusal("--known-failure is empty. Give a test's name, or a glob.");
  const all = [
    ...optionalFailures.map((pattern) => ({ pattern, required: false })),
    ...knownFailures.map((pattern) => ({ pattern, required: true })),
  ].filter(({ pattern }) => !past.some((each) => each.pattern === pattern));
  return past.length + all.length > 0 ? [...past, ...all] : undefined;
}

/** For a request that is shared by several loops, in each of which a pattern may match nothing. */
export const withOptionalFailures = <Given extends SettingsRequest>(request: Given): Given => ({
  ...request,
  knownFailures: undefined,
  optionalFailures: [...(request.optionalFailures ?? []), ...(request.knownFailures ?? [])],
});
