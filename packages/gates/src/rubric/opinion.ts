// From the reviewers' scores to one opinion.

import type { Opinion } from "@bounded-loops/core";
import * as z from "zod";
import type { Rubric } from "./options.ts";

export interface Scorecard {
  scores: Record<string, { score: number; reason: string }>;
  confidence: number;
}

/** Models like to put JSON in a code block. */
const FENCED = /^```\w*\n(.*)\n```$/s;

/** A reviewer's scores for exactly these criteria, or what is wrong with its reply. Nothing is guessed. */
export function readScorecard(reply: string, names: string[], [lowest, highest]: Rubric["scale"]): Scorecard | string {
  const Score = z.object({ score: z.number().min(lowest).max(highest), reason: z.string().trim().min(1) });
  const Reply = z.object({
    scores: z.strictObject(Object.fromEntries(names.map((name) => [name, Score]))),
    confidence: z.number().min(0).max(1),
  });
  let value: unknown;
  try {
    value = JSON.parse(reply.trim().replace(FENCED, "$1"));
  } catch {
    return "it is not JSON";
  }
  const { data, error } = Reply.safeParse(value);
  return data ?? error.issues.map(({ path, message }) => `${path.join(".") || "the reply"}: ${message}`).join("; ");
}

const DEFAULT_FLOOR = 0.7;

export function opinionOf(rubric: Rubric, cards: Scorecard[], contractFloor: number | undefined): Opinion {
  const { threshold, scale } = rubric;
  const who = (index: number) => (cards.length > 1 ? `reviewer ${index + 1}` : "the reviewer");
  const criteria = Object.entries(rubric.criteria).map(([name, meaning]) => {
    const marks = cards.flatMap(({ scores }, index) =>
      Object.entries(scores).flatMap(([scored, mark]) => (scored === name ? { ...mark, by: who(index) } : [])),
    );
    const scores = marks.map(({ score }) => score);
    return { name, meaning, marks, scores, lowest: Math.min(...scores), highest: Math.max(...scores) };
  });
  const missed = criteria.filter(({ lowest }) => lowest < threshold);
  const shortfall = Number(missed.reduce((sum, { lowest }) => sum + threshold - lowest, 0).toFixed(2));
  const tally = criteria.map(({ name, scores }) => `${name} ${scores.join(" and ")}`).join(", ");
  const said = (outcome: string) => `${outcome}: ${tally} (each needs ${threshold} of ${scale[1]})`;
  const output = criteria
    .flatMap(({ name, marks }) => marks.map(({ by, score, reason }) => `${name}: ${score}, says ${by}. ${reason}`))
    .map((line) => line.replace(/\s+/g, " "))
    .join("\n");

  const floors = [rubric.confidence_floor, contractFloor].filter((floor) => floor !== undefined);
  const floor = floors.length > 0 ? Math.max(...floors) : DEFAULT_FLOOR;
  const unsure = cards.flatMap(({ confidence }, index) =>
    confidence < floor ? `the confidence of ${who(index)} is ${confidence}, under the floor of ${floor}` : [],
  );
  // While the reviewers agree on some fault, the worker has something to do, and a person need not be asked yet.
  const isSplit = missed.length > 0 && missed.every(({ highest }) => highest >= threshold);
  const doubts = [
    ...unsure,
    ...(isSplit ? [`the reviewers disagree on ${missed.map(({ name }) => name).join(", ")}`] : []),
  ];
  if (missed.length === 0 && doubts.length === 0)
    return { status: "pass", summary: said("meets the rubric"), output, shortfall };

  const findings = missed.flatMap(({ name, meaning, marks }) =>
    marks
      .filter(({ score }) => score < threshold)
      .map(({ score, reason }) => ({
        id: `rubric/${name}`,
        message: `Raise ${name} from ${score} to ${threshold}. It means: ${meaning}\n${reason}`,
      })),
  );
  if (doubts.length === 0) return { status: "fail", summary: said("misses the rubric"), findings, shortfall };
  return {
    status: "fail",
    summary: said("the review is in doubt"),
    output,
    findings,
    shortfall,
    doubt: doubts.join("; "),
  };
}
