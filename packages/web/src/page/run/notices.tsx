// What a reader must know before trusting the rest, and what the run waits for.

import {
  latestAttempt,
  movedSources,
  type NodeState,
  type RunState,
  unjudgedNotice,
} from "@bounded-loops/core/internal/model";
import type { RunBrief, Update } from "../../protocol.ts";
import { LeftOut } from "../loop/evidence.tsx";
import { Notice } from "../parts/blocks.tsx";
import { Result } from "../review/result.tsx";
import { Review } from "../review/review.tsx";
import type { Controls } from "./controls.ts";
import type { Folded, ShownStatus } from "./position.ts";

interface Props {
  run: Folded;
  shownStatus: ShownStatus;
  brief: RunBrief;
  chain: Update["chain"];
  isDemo: boolean;
  controls: Controls | undefined;
}

export function Notices({ run, shownStatus, brief, chain, isDemo, controls }: Props) {
  const isBroken = brief.status === "BROKEN";
  const isLive = shownStatus.status === "RUNNING";
  const caveat = run.kind === "graph" && unjudgedNotice(run.state);
  return (
    <>
      {isBroken && (
        <Notice mark="error" title="This ledger was altered">
          <p>
            {chain.problem}. Only its first {chain.lines} lines are shown, and they cannot be relied on.
          </p>
        </Notice>
      )}
      {shownStatus.status === "INTERRUPTED" && (
        <Notice mark="warning" title="This run's process has died">
          <p>
            Nothing is working on it. Resuming goes on from its last event, and stopping saves the last turn's edits.
          </p>
        </Notice>
      )}
      {caveat && (
        <Notice mark="warning" title="Nothing was checked">
          <p>{caveat}</p>
        </Notice>
      )}
      {isDemo && (
        <Notice mark="warning" title="This is a demonstration">
          <p>Its work was replayed from a recording, so it says nothing of what an agent can do.</p>
        </Notice>
      )}
      {!isLive && loopsIn(run).map(({ loop, node }) => <LeftOut key={node} state={loop} node={node} />)}
      {heldIn(run).map((held) => (
        <PendingRun key={held.node} {...held} isLive={isLive} controls={controls} />
      ))}
      {!isBroken && <Review {...{ run, shownStatus, controls }} />}
      {controls && <Result {...{ run, brief, controls }} />}
    </>
  );
}

interface NodeLoop {
  loop: RunState;
  node?: string;
}

const heldIn = (run: Folded) => loopsIn(run, ({ held }) => held !== undefined);

function loopsIn({ kind, state }: Folded, isWanted = ({ node }: NodeState) => node.kind === "loop"): NodeLoop[] {
  if (kind === "loop") return [{ loop: state }];
  return [...state.nodes].flatMap(([node, each]) => {
    const loop = latestAttempt(each)?.loop;
    return isWanted(each) && loop ? { loop, node } : [];
  });
}

/** Nothing, unless the loop waits for a person's answer. */
function PendingRun({ loop, node, isLive, controls }: NodeLoop & { isLive: boolean; controls: Controls | undefined }) {
  const { ending, obstacle, sources } = loop;
  const of = node ? ` of ${node}` : "";
  const later = controls && isLive && <p>You can answer once the other nodes have stopped.</p>;
  const now = isLive ? undefined : controls;
  if (ending?.cause === "drift") {
    const moved = movedSources(sources).map(({ name }) => name);
    return (
      <Notice mark="waiting" title={`The source of truth${of} has moved`}>
        <blockquote>{moved.join(", ")}</blockquote>
        <p>Put it back and resume, accept the move, or start a new run from the source as it is now.</p>
        {later}
        {now && <now.AcceptMove loop={loop} node={node} />}
      </Notice>
    );
  }
  if (ending?.cause !== "blocked" || obstacle?.kind !== "blocked") return null;
  return (
    <Notice mark="waiting" title={`The worker${of} asks`}>
      <blockquote>{obstacle.question}</blockquote>
      {later}
      {now && <now.Answer loop={loop} node={node} question={obstacle.question} />}
    </Notice>
  );
}
