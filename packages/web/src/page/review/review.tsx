// Each decision that a run waits for.

import { askedIn, latestAttempt, nodeIn, takesNotes } from "@bounded-loops/core/internal/model";
import { useState } from "preact/hooks";
import { Question } from "../graph/question.tsx";
import type { Controls } from "../run/controls.ts";
import type { Folded, ShownStatus } from "../run/position.ts";
import { ReviewCard } from "./card.tsx";
import { TaskReview } from "./tasks.tsx";
import { Work } from "./work.tsx";

interface Props {
  run: Folded;
  shownStatus: ShownStatus;
  controls: Controls | undefined;
}

export function Review({ run: { kind, state }, shownStatus, controls }: Props) {
  // The review is gone while a task that was sent back is done again, and the choice must outlast that.
  const [dropped, setDropped] = useState<string[]>([]);
  const isLive = shownStatus.status === "RUNNING";
  if (kind === "loop") {
    const isLast = state.plan.repository !== null && state.tree !== state.plan.base;
    const returnable = takesNotes(state) ? { loop: state } : undefined;
    return shownStatus.cause === "approval" ? (
      <ReviewCard
        mark="waiting"
        title="The work waits for your review"
        buttons={controls && <controls.Decide isWork {...{ isLast, returnable }} />}
      >
        <Work loop={state} />
      </ReviewCard>
    ) : null;
  }
  return (
    <>
      {askedIn(state).map((matter) => {
        if (matter.about === "tasks")
          return (
            <TaskReview key={matter.question.node} {...matter} {...{ state, isLive, controls, dropped, setDropped }} />
          );
        if (matter.about !== "approval" || !matter.question) return null;
        const { question } = matter;
        const own = latestAttempt(nodeIn(state, question.node))?.loop;
        const loop = question.about === "approval" && own?.ending?.cause === "approval" ? own : undefined;
        const returnable = loop && !isLive && takesNotes(loop) ? { loop, node: question.node } : undefined;
        const buttons = controls && <controls.Decide isWork={loop !== undefined} {...{ question, returnable }} />;
        return <Question key={question.node} {...{ question, state, loop, buttons }} />;
      })}
    </>
  );
}
