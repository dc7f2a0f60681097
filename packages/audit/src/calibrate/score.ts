// How far a gate's answers agree with labels, and whether that clears a bar.
import { percent, type Rate, rateOf } from "../interval.ts";

export type Label = "good" | "bad";

/** `referred` is a reviewer's doubt, which goes to a person. `unjudged` is a case that a cap left no money for. */
type Answer = "pass" | "fail" | "error" | "referred" | "unjudged";

export interface JudgedCase {
  name: string;
  label: Label;
  answer: Answer;
  /** Why the gate answered so. */
  summary: string;
  /** Why it was labelled so. */
  note?: string;
  labelled_by?: string;
}

/** Shares from 0 to 1. */
export interface Bar {
  minAgreement?: number;
  maxFalseAccepts?: number;
  maxFalseRejects?: number;
}

interface BarResult {
  measure: "agreement" | "false accepts" | "false rejects";
  limit: number;
  /** `unproven`: the cases keep to the limit, but are too few for the whole interval to. */
  status: "cleared" | "missed" | "unproven";
  summary: string;
}

export interface Score {
  agreement: Rate;
  /** Of the bad cases that it judged. */
  false_accepts: Rate;
  /** Of the good cases that it judged. */
  false_rejects: Rate;
  errors: number;
  referred: number;
  unjudged: number;
  bar: BarResult[];
  /** Never true while a case is an error or unjudged, since those may be the very ones that it would get wrong. */
  cleared: boolean;
}

export const NO_MISTAKE: Bar = { maxFalseAccepts: 0, maxFalseRejects: 0 };

export const mistakeIn = ({ label, answer }: Pick<JudgedCase, "label" | "answer">) =>
  label === "bad" && answer === "pass"
    ? "false accept"
    : label === "good" && answer === "fail"
      ? "false reject"
      : undefined;

export function score(samples: readonly JudgedCase[], bar: Bar): Score {
  const count = (answer: Answer) => samples.filter((sample) => sample.answer === answer).length;
  const mistakesAmong = (label: Label) => {
    const judged = samples.filter((each) => each.label === label && ["pass", "fail"].includes(each.answer));
    return rateOf(judged.filter(mistakeIn).length, judged.length);
  };
  const [accepts, rejects] = [mistakesAmong("bad"), mistakesAmong("good")];
  const all = rateOf(accepts.count + rejects.count, accepts.of + rejects.of);
  const barResults = [
    bar.minAgreement === undefined ? [] : barResult("agreement", bar.minAgreement, all),
    bar.maxFalseAccepts === undefined ? [] : barResult("false accepts", bar.maxFalseAccepts, accepts),
    bar.maxFalseRejects === undefined ? [] : barResult("false rejects", bar.maxFalseRejects, rejects),
  ].flat();
  return {
    agreement: rateOf(all.of - all.count, all.of),
    false_accepts: accepts,
    false_rejects: rejects,
    errors: count("error"),
    referred: count("referred"),
    unjudged: count("unjudged"),
    bar: barResults,
    cleared: count("error") + count("unjudged") === 0 && barResults.every(({ status }) => status === "cleared"),
  };
}

const CASES = { agreement: "cases", "false accepts": "bad cases", "false rejects": "good cases" };

/** No number of cases proves a rate of zero, so a limit that allows no mistake is held against the cases alone. */
function barResult(measure: BarResult["measure"], limit: number, mistakes: Rate): BarResult {
  const isFloor = measure === "agreement";
  // Rounded, because 1 - 0.9 is a little under 0.1.
  const allowed = Number((isFloor ? 1 - limit : limit).toFixed(12));
  const asked = allowed > 0 ? `${measure} at ${isFloor ? "least" : "most"} ${percent(limit)}` : exactly(measure);
  const as = (status: BarResult["status"], why = "") => ({
    measure,
    limit,
    status,
    summary: `${asked}: ${status}${why}`,
  });
  if (mistakes.of === 0) return as("unproven", `, as no ${CASES[measure]} were judged`);
  if (mistakes.count / mistakes.of > allowed) return as("missed");
  if (allowed === 0 || mistakes.interval[1] <= allowed) return as("cleared");
  const needed = casesToShow(mistakes.count, allowed);
  return as("unproven", `. It would take ${needed} ${CASES[measure]} in all, with no further mistake`);
}

const exactly = (measure: BarResult["measure"]) => (measure === "agreement" ? "full agreement" : `no ${measure}`);

/** The fewest cases among which this many mistakes keep the whole interval within the share allowed. */
function casesToShow(mistakes: number, allowed: number): number {
  const shows = (cases: number) => rateOf(mistakes, cases).interval[1] <= allowed;
  let [few, enough] = [mistakes, Number.MAX_SAFE_INTEGER];
  while (enough - few > 1) {
    const middle = few + Math.floor((enough - few) / 2);
    [few, enough] = shows(middle) ? [few, middle] : [middle, enough];
  }
  return enough;
}

const WORDS: Record<Label, string[]> = {
  good: ["good", "pass", "passed", "accept", "accepted", "ok", "yes", "y", "true", "1"],
  bad: ["bad", "fail", "failed", "reject", "rejected", "no", "n", "false", "0"],
};

/** A label as people write it, in a cell, a folder's name or a command. */
export function labelOf(text: string): Label | undefined {
  const word = text.normalize("NFKC").trim().toLowerCase().replace(/\.$/, "");
  return (["good", "bad"] as const).find((label) => WORDS[label].includes(word));
}
