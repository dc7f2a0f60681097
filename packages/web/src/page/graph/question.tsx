// A graph's pending approval, with the effects that it would release.
import {
  type GraphState,
  latestAttempt,
  type NodeQuestion,
  nodeIn,
  plural,
  whyAsked,
} from "@bounded-loops/core/internal/model";
import type { ComponentChildren } from "preact";
import { WorkToApprove } from "../loop/approval.tsx";
import { Notice, Tag } from "../parts/blocks.tsx";
import { Evidence } from "./evidence.tsx";

interface Props {
  question: NodeQuestion;
  state: GraphState;
  children: ComponentChildren;
}

export function QuestionNotice({ question, state, children }: Props) {
  const { node, about, role } = question;
  const { effect, node: plan } = nodeIn(state, node);
  const loop = latestAttempt(nodeIn(state, node))?.loop;
  const title =
    about === "effect"
      ? `Did the effect of ${node} take place?`
      : `${node} waits for approval${role ? ` by ${role}` : ""}`;
  const why = whyAsked(nodeIn(state, node));
  return (
    <Notice mark="waiting" title={title}>
      {about === "effect" && (
        <p>
          <code>{plan.fires}</code> was begun, and its outcome is unknown{effect?.end && `: ${effect.end.detail}`}. Look
          at the other end before you answer.
        </p>
      )}
      {loop && about === "approval" ? <WorkToApprove state={loop} /> : why && <p class="prose">{why}.</p>}
      <Releases question={question} />
      <Evidence question={question} state={state} />
      {children}
    </Notice>
  );
}

export function Releases({ question: { releases } }: { question: NodeQuestion }) {
  if (releases.length === 0) return <p>Approving releases no effect.</p>;
  return (
    <>
      <p>Approving releases {plural(releases.length, "effect")}:</p>
      <div class="card rows">
        {releases.map(({ node, action, effects, can_be_undone }) => (
          <div key={node} class="release">
            <p>
              <strong>{node}</strong> <code>{action}</code>
            </p>
            <span class="tags">
              {effects.map((each) => (
                <Tag key={each}>{each}</Tag>
              ))}
              {can_be_undone ? <Tag>can be undone</Tag> : <Tag tone="bad">cannot be undone</Tag>}
            </span>
          </div>
        ))}
      </div>
    </>
  );
}
