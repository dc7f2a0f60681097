// A graph's pending approval, with the effects that it would release.
import {
  type GraphState,
  type NodeQuestion,
  nodeIn,
  plural,
  type Release,
  type RunState,
  stoppingFailure,
  whyAsked,
} from "@bounded-loops/core/internal/model";
import type { ComponentChildren } from "preact";
import { Tag } from "../parts/blocks.tsx";
import { ReviewCard } from "../review/card.tsx";
import { Work } from "../review/work.tsx";
import { Evidence } from "./evidence.tsx";

interface Props {
  question: NodeQuestion;
  state: GraphState;
  /** The node's own loop, if it is that loop's pass which waits. */
  loop: RunState | undefined;
  buttons: ComponentChildren;
}

export function Question({ question, state, loop, buttons }: Props) {
  const { node, about, role } = question;
  const { effect, node: plan } = nodeIn(state, node);
  const title =
    about === "effect"
      ? `Did the effect of ${node} take place?`
      : `${node} waits for approval${role ? ` by ${role}` : ""}`;
  const why = !loop && whyAsked(nodeIn(state, node));
  const failure = stoppingFailure(state);
  return (
    <ReviewCard mark="waiting" {...{ title, buttons }}>
      {loop && <Work loop={loop} />}
      <div class="padded stack close">
        {about === "effect" && (
          <p>
            <code>{plan.fires}</code> was begun, and its outcome is unknown{effect?.end && `: ${effect.end.detail}`}.
            Look at the other end before you answer.
          </p>
        )}
        {why && <p class="prose">{why}.</p>}
        {failure && <p>Nothing more runs while {failure.node.id} has failed, whatever you decide.</p>}
        <Releases question={question} />
        <Evidence question={question} state={state} />
      </div>
    </ReviewCard>
  );
}

export const Releases = ({ question: { releases, withheld } }: { question: NodeQuestion }) => (
  <>
    <p>Approving releases {releases.length > 0 ? `${plural(releases.length, "effect")}:` : "no effect now."}</p>
    <Effects effects={releases} />
    {withheld.length > 0 && <p>It also counts for {plural(withheld.length, "effect")} that cannot fire yet:</p>}
    <Effects effects={withheld} />
  </>
);

const Effects = ({ effects: all }: { effects: (Release & { why?: string })[] }) => (
  <div class="card rows">
    {all.map(({ node, action, effects, can_be_undone, why }) => (
      <div key={node} class="release">
        <p>
          <strong>{node}</strong> <code>{action}</code> {why && <span class="muted small why">{why}</span>}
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
);
