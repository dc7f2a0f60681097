import { defineGate, type Opinion, Refusal, type ReviewContext } from "@bounded-loops/core";
import { named, readReviewFiles } from "./files.ts";
import { opinionOf } from "./opinion.ts";
import { criteriaOf, Rubric } from "./options.ts";
import { promptFor, rubricPage } from "./prompt.ts";
import { readScorecard, type Scorecard } from "./reply.ts";

export const rubric = defineGate({
  description: "Reviewers score work that has no exact test. Meeting the rubric waits for a person.",
  options: Rubric,
  create(options) {
    const { artifact, sources, criteria, threshold, scale, reviewers } = options;
    const protectedArtifact = artifact.find((path) => sources.some((source) => named(source)(path)));
    if (protectedArtifact)
      throw new Refusal(
        `the artifact ${protectedArtifact} is among the sources, which the worker may not edit. Narrow them.`,
      );
    return {
      label: `rubric on ${artifact.join(", ")} (${Object.keys(criteria).join(", ")}: each ${threshold} of ${scale[1]})`,
      protects: sources.map((source) => `/${source}`),
      async check(context) {
        const reviewFiles = await readReviewFiles(options, context);
        return reviewFiles instanceof Map
          ? { status: "pass", summary: `${artifact.join(", ")} is there to review` }
          : reviewFiles;
      },
      review: {
        reviewers: reviewers.map(({ runner, job, criteria, ...rest }) => ({ ...rest, kind: runner })),
        criteria: Object.entries(criteria).map(([name, meaning]) => `${name}: ${meaning}`),
        artifacts: artifact,
        judge: (context) => judge(options, context),
      },
    };
  },
});

async function judge(options: Rubric, context: ReviewContext): Promise<Opinion> {
  const reviewFiles = await readReviewFiles(options, context);
  if (!(reviewFiles instanceof Map)) return reviewFiles;
  const cards: Scorecard[] = [];
  for (const [index, reviewer] of options.reviewers.entries()) {
    const files = { ...Object.fromEntries(reviewFiles), "RUBRIC.md": rubricPage(options, reviewer) };
    const reply = await context.ask(index, { prompt: promptFor(options, reviewer), files });
    const card = readScorecard(reply, criteriaOf(options, reviewer), options.scale);
    if (typeof card === "string")
      return { status: "error", summary: `the reply of ${reviewer.runner} is malformed: ${card}`, output: reply };
    cards.push(card);
  }
  return opinionOf(options, cards, context.confidenceFloor);
}
