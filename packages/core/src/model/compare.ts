// Whether two runs of one gate on one tree behaved alike: test by test, and in why they failed.

import { steadyFailure } from "./failure.ts";
import { notAmong } from "./test-names.ts";
import type { TestCount, Verdict } from "./verdict.ts";

const CAUSE = /error\b|exception\b|panic|assert|expect|\b(want|got)\b/i;
const ASIDE = /\b(warn(ing)?|notice|deprecat\w*|hint|info)\b/i;

/** Words for something that is not there. They are only ever a reason to compare, never the finding itself. */
const ABSENCE =
  /not found|(can ?not|can't|could ?n[o']t|failed to|unable to) (find|open|resolve|load|connect|import)|no such|no module named|ENOENT|ECONNREFUSED|EAI_AGAIN|connection refused|not set|KeyError/i;

export const speaksOfAbsence = (verdict: Verdict): boolean =>
  verdict.status !== "pass" && ABSENCE.test(`${verdict.summary}\n${verdict.output ?? ""}`);

function sameOutcome(one: Verdict, other: Verdict): boolean {
  const [counts = [], others = []] = [one.counts, other.counts];
  const isMatched = (count: TestCount) =>
    others.some(
      (each) =>
        (["source", "total", "failed", "skipped"] as const).every((key) => each[key] === count[key]) &&
        notAmong(count.names?.failed ?? [], each.names?.failed ?? []).length === 0,
    );
  return one.status === other.status && counts.length === others.length && counts.every(isMatched);
}

/** Some runners give a time only for a slow test, so the marks that stand for times go too. */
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
      .filter((line) => /\w/.test(line) && !ASIDE.test(line)),
  );

/** Whether a failure puts itself down to the lack of this variable. The summary is left out, as it quotes the command. */
export const saysMissing = (verdict: Verdict, name: string): boolean =>
  [...linesOf({ ...verdict, summary: "" })].some(
    (line) =>
      line.includes(name) && !/skip/i.test(line) && (ABSENCE.test(line) || /error|missing|must be set/i.test(line)),
  );

/** What `subject` says of its failure and `reference` does not. A test can fail in both for different reasons. */
function symptomsOf(subject: Verdict, reference: Verdict): string[] {
  const [own, others] = [linesOf(subject), linesOf(reference)];
  const [extra, lacking] = [[...own].filter((line) => !others.has(line)), [...others].filter((line) => !own.has(line))];
  // One run may only say more than the other. Another reason shows as a line that has taken the place of another.
  if (subject.counts)
    return lacking.some((line) => CAUSE.test(line))
      ? extra.filter((line) => CAUSE.test(line) || ABSENCE.test(line))
      : [];
  return lacking.length > 0 ? extra : extra.filter((line) => ABSENCE.test(line));
}

export const behavesAlike = (subject: Verdict, reference: Verdict): boolean =>
  sameOutcome(subject, reference) && symptomsOf(subject, reference).length === 0;

/**
 * Given two runs in one setting that differ from `reference`, a test of whether another run is rid of that difference.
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
      sameOutcome(run, reference) && !symptoms.some((line) => ABSENCE.test(line) && linesOf(run).has(line));
  return (run) => sameOutcome(run, reference) && !symptoms.some((line) => linesOf(run).has(line));
}
