// Whether two runs of one gate on one tree behaved alike: test by test, and in why they failed.

import { steadyFailure } from "./failure.ts";
import { namesOf, notAmong } from "./test-names.ts";
import type { TestCount, Verdict } from "./verdict.ts";

const CAUSE = /error\b|exception\b|panic|assert|expect|\b(want|got)\b/i;
const WARNING = /\b(warn(ing)?|notice|deprecat\w*|hint|info)\b/i;

/** Words for something missing. A match only triggers a comparison, and proves nothing by itself. */
const MISSING =
  /not found|(can ?not|can't|could ?n[o']t|failed to|unable to) (find|open|resolve|load|connect|import)|no such|no module named|ENOENT|ECONNREFUSED|EAI_AGAIN|connection refused|not set|KeyError/i;

export const mentionsMissing = (verdict: Verdict): boolean =>
  verdict.status !== "pass" && MISSING.test(`${verdict.summary}\n${verdict.output ?? ""}`);

function sameOutcome(one: Verdict, other: Verdict): boolean {
  const [counts = [], others = []] = [one.counts, other.counts];
  const isMatched = (count: TestCount) =>
    others.some(
      (each) =>
        (["source", "total", "failed", "skipped"] as const).every((key) => each[key] === count[key]) &&
        notAmong(namesOf(count)?.failed ?? [], namesOf(each)?.failed ?? []).length === 0,
    );
  return one.status === other.status && counts.length === others.length && counts.every(isMatched);
}

/** Some runners give a time only for a slow test, so the placeholders for times are removed too. */
const linesOf = (verdict: Verdict) =>
  new Set(
    (steadyFailure(verdict) ?? "")
      .split("\n")
      .map((line) =>
        line
          .replace(/\(?~\)?/g, "")
          .trim()
          .replace(/\s+/g, " "),
      )
      .filter((line) => /\w/.test(line) && !WARNING.test(line)),
  );

/** Whether a failure says that this variable is missing. The summary is left out, as it quotes the command. */
export const blamesVariable = (verdict: Verdict, name: string): boolean =>
  [...linesOf({ ...verdict, summary: "" })].some(
    (line) =>
      line.includes(name) && !/skip/i.test(line) && (MISSING.test(line) || /error|missing|must be set/i.test(line)),
  );

/** What `subject` says of its failure and `reference` does not. A test can fail in both for different reasons. */
function symptomsOf(subject: Verdict, reference: Verdict): string[] {
  const [own, others] = [linesOf(subject), linesOf(reference)];
  const [extra, lacking] = [[...own].filter((line) => !others.has(line)), [...others].filter((line) => !own.has(line))];
  // One run may just print more than the other. A different cause shows as one line replacing another.
  if (subject.counts)
    return lacking.some((line) => CAUSE.test(line))
      ? extra.filter((line) => CAUSE.test(line) || MISSING.test(line))
      : [];
  return lacking.length > 0 ? extra : extra.filter((line) => MISSING.test(line));
}

export const behavesAlike = (subject: Verdict, reference: Verdict): boolean =>
  sameOutcome(subject, reference) && symptomsOf(subject, reference).length === 0;

/**
 * Given two runs with the same settings that differ from `reference`, a test of whether another run no longer has that difference.
 * Undefined if the two do not differ from it in the same way, as with a flaky test or a random name.
 */
export function lastingDifference(
  runs: [Verdict, Verdict],
  reference: Verdict,
): ((run: Verdict) => boolean) | undefined {
  const [first, second] = runs;
  const again = new Set(symptomsOf(second, reference));
  const symptoms = symptomsOf(first, reference).filter((line) => again.has(line));
  if (!sameOutcome(first, second) || (sameOutcome(first, reference) && symptoms.length === 0)) return undefined;
  // Where the outcomes differ they are the surer sign, since a failure's wording may still vary.
  if (!sameOutcome(first, reference))
    return (run) =>
      sameOutcome(run, reference) && !symptoms.some((line) => MISSING.test(line) && linesOf(run).has(line));
  return (run) => sameOutcome(run, reference) && !symptoms.some((line) => linesOf(run).has(line));
}
