import * as z from "zod";
import { TreePath } from "../tree-path.ts";

const MAX_CRITERIA = 20;
const MAX_REVIEWERS = 5;
const DEFAULT_JOB =
  "Try to falsify the work. Check each of its claims against the sources, and look for what it omits.";

const words = z.string().trim().min(1);
/** A list, or its one item written plainly. */
const listOf = <List extends z.ZodArray>(list: List) =>
  z.preprocess((value) => (value === undefined || Array.isArray(value) ? value : value === null ? [] : [value]), list);
const SEVERAL = "looks like several names. Write a list, as in [a, b], or put ? for a comma in a name";
const paths = z.array(words.refine((name) => !/[,;] (?![^{]*\})/.test(name), SEVERAL).pipe(TreePath));

/** A mapping from names to meanings, or a list of such mappings, which is all that `--gate` can spell. */
const Criteria = z
  .preprocess(
    (value, context) => {
      if (!Array.isArray(value) || !value.every((item) => typeof item === "object" && item !== null)) return value;
      const pairs = value.flatMap(Object.entries);
      const twice = pairs.find(([name], index) => pairs.findIndex(([other]) => other === name) < index);
      if (twice) context.addIssue({ code: "custom", message: `names ${twice[0]} twice. Write each as NAME: MEANING` });
      return Object.fromEntries(pairs);
    },
    z.record(
      z.string().regex(/^\p{L}[\p{L}\p{N} _-]{0,39}$/u, "must be a name of up to 40 letters, digits, spaces, - and _"),
      words,
    ),
  )
  .refine((all) => Object.keys(all).length > 0, "must name at least one criterion")
  .refine((all) => Object.keys(all).length <= MAX_CRITERIA, `may name at most ${MAX_CRITERIA} criteria`);

/** `5`, `1-5`, `1 to 5` or `[1, 5]`. */
const Scale = z.preprocess(
  (value) => {
    if (typeof value === "number") return [1, value];
    const ends = typeof value === "string" && /^\s*(\d+)\s*(?:-|–|\.\.|to)\s*(\d+)\s*$/.exec(value);
    return ends ? ends.slice(1).map(Number) : value;
  },
  z.custom<[lowest: number, highest: number]>((value) => {
    const { data } = z.tuple([z.int().min(0), z.int().max(100)]).safeParse(value);
    return data !== undefined && data[0] < data[1];
  }, "must run from a lower whole number to a higher one, up to 100, such as 1-5"),
);

/** Its other keys are the runner's own options. */
const Reviewer = z.preprocess(
  (value) => (typeof value === "string" ? { runner: value } : value),
  z.looseObject({ runner: words, job: words.default(DEFAULT_JOB), criteria: listOf(z.array(words).min(1)).optional() }),
);

export const Rubric = z
  .strictObject({
    artifact: listOf(paths.min(1)),
    sources: listOf(paths).default([]),
    criteria: Criteria,
    scale: Scale.default([1, 5]),
    threshold: z.number(),
    confidence_floor: z.number().min(0).max(1).optional(),
    reviewers: listOf(z.array(Reviewer).min(1).max(MAX_REVIEWERS)),
  })
  .superRefine(({ criteria, scale: [lowest, highest], threshold, reviewers }, context) => {
    const refuse = (message: string, ...path: (string | number)[]) =>
      context.addIssue({ code: "custom", message, path });
    if (threshold <= lowest || threshold > highest)
      refuse(`must be above ${lowest} and at most ${highest}, so that work can both miss it and meet it`, "threshold");
    const names = Object.keys(criteria);
    for (const [index, reviewer] of reviewers.entries()) {
      const unknown = reviewer.criteria?.find((name) => !names.includes(name));
      if (unknown) refuse(`names ${unknown}, which is not among ${names.join(", ")}`, "reviewers", index, "criteria");
    }
    const unscored = names.find((name) => !reviewers.some((each) => each.criteria?.includes(name) ?? true));
    if (unscored) refuse("is scored by no reviewer", "criteria", unscored);
  });
export type Rubric = z.output<typeof Rubric>;
export type Reviewer = Rubric["reviewers"][number];

export const criteriaOf = (rubric: Rubric, reviewer: Reviewer): string[] =>
  Object.keys(rubric.criteria).filter((name) => reviewer.criteria?.includes(name) ?? true);
