// How a gate's score against labels is shown, for `bl calibrate` and `bl graph metrics` alike.

import { type Bar, type JudgedCase, mistakeIn, type Score, showRate } from "@bounded-loops/audit";
import { plural, someOf } from "@bounded-loops/core/internal/model";
import { EXIT, type ExitCode } from "../exit.ts";
import { facts, indented } from "./layout.ts";
import { type Line, noteLine, oneLine, styled } from "./print.ts";

export function barFrom({ minAgreement, maxFalseAccepts, maxFalseRejects }: Bar): Bar | undefined {
  const bar = { minAgreement, maxFalseAccepts, maxFalseRejects };
  return Object.values(bar).some((limit) => limit !== undefined) ? bar : undefined;
}

export function describeScore(samples: readonly JudgedCase[], score: Score, notes: string[], spent?: string): Line[] {
  const good = samples.filter(({ label }) => label === "good").length;
  const labellers = new Set(samples.map(({ labelled_by }) => labelled_by ?? "not stated"));
  const rate = (of: Score["agreement"]) => (of.of > 0 ? showRate(of) : "none to judge by");
  const unscored = (count: number) => count > 0 && `${plural(count, "case")}, in none of the rates`;
  return [
    ...samples.flatMap(describeSample),
    ...(samples.some((sample) => describeSample(sample).length > 0) ? [""] : []),
    ...facts({
      labels: `${good} good, ${samples.length - good} bad`,
      "labelled by": samples.some(({ labelled_by }) => labelled_by) && someOf([...labellers]),
      agreement: rate(score.agreement),
      "false accepts": rate(score.false_accepts),
      "false rejects": rate(score.false_rejects),
      "gate errors": unscored(score.errors),
      referred: unscored(score.referred),
      "not judged": unscored(score.unjudged),
      spent,
      bar: score.bar.map(({ summary }) => summary),
    }),
    ...notes.map((note) => noteLine(oneLine(note))),
  ];
}

const UNSCORED: Partial<Record<JudgedCase["answer"], string>> = {
  error: "gate error",
  referred: "referred to a person",
};

function describeSample(sample: JudgedCase): Line[] {
  const kind = mistakeIn(sample) ?? UNSCORED[sample.answer];
  if (!kind) return [];
  const reasons = [`gate: ${sample.summary}`, ...(sample.note ? [`label: ${sample.note}`] : [])];
  return [
    ["  ", styled(mistakeIn(sample) ? "red" : "yellow", `${kind}: `), oneLine(sample.name)],
    ...reasons.map((reason) => styled("dim", indented(oneLine(reason), "    "))),
  ];
}

export function conclusion({ cleared, errors, unjudged, bar }: Score): Line {
  if (cleared) return [styled("green", "✓ [PASS] "), "the gate clears the bar"];
  if (errors > 0) return [styled("red", "✗ [ERROR] "), `the gate could not judge ${plural(errors, "case")}`];
  if (unjudged > 0) return [styled("red", "✗ [HALT] "), `${plural(unjudged, "case")} not judged`];
  const isMissed = bar.some(({ status }) => status === "missed");
  return [
    styled("red", "✗ [FAIL] "),
    isMissed ? "the gate misses the bar" : "too few cases to show that the gate clears the bar",
  ];
}

export const exitFor = ({ cleared, errors }: Score): ExitCode =>
  cleared ? EXIT.done : errors > 0 ? EXIT.error : EXIT.failed;
