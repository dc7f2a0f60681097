import {
  type Attempt,
  type GraphEvent,
  hasStructuralPass,
  latestAttempt,
  type NodeState,
  type RunState,
} from "@bounded-loops/core/internal/model";
import { useMemo, useState } from "preact/hooks";
import { loopsByNode } from "../../view-model/timeline.ts";
import { Laps } from "../loop/laps.tsx";
import { Disclosure, Tabs } from "../parts/blocks.tsx";
import { LongText } from "../run/source.tsx";

interface Props {
  node: NodeState;
  events: GraphEvent[];
  isLive: boolean;
}

/** Its loop checked only that it exited cleanly, which must not be shown as a gate's pass. */
const isUnjudged = ({ node }: NodeState, { outcome, loop }: Attempt) =>
  node.kind === "publish" ||
  outcome?.cause === "structural" ||
  outcome?.cause === "finding" ||
  (loop !== undefined && hasStructuralPass(loop));

export function Attempts({ node, events, isLive }: Props) {
  const loops = useMemo(() => loopsByNode(events).get(node.node.id) ?? [], [events, node.node.id]);
  const tried = node.attempts.flatMap((attempt, index) => {
    const { loop, round } = attempt;
    return loop ? { attempt, loop, name: `Attempt ${index + 1}${round > 0 ? `, repair ${round}` : ""}` } : [];
  });
  const [picked, choose] = useState<string>();
  const at = tried.findLastIndex(({ name }) => name === picked);
  const [chosen, itsEvents] = [tried.at(at), loops.at(at)];
  if (!chosen || !itsEvents) return null;
  const { attempt, loop, name } = chosen;
  const isAtWork = isLive && node.status === "RUNNING" && attempt === latestAttempt(node) && !loop.ending;
  return (
    <>
      {tried.length > 1 && (
        <Tabs label="Attempts" names={tried.map((each) => each.name)} chosen={name} choose={choose} />
      )}
      {isUnjudged(node, attempt) ? (
        <Turn loop={loop} isModel={node.node.spends} />
      ) : (
        <Laps key={name} state={loop} events={itsEvents} isLive={isAtWork} />
      )}
    </>
  );
}

function Turn({ loop, isModel }: { loop: RunState; isModel: boolean }) {
  const output = loop.laps.at(-1)?.work?.output;
  return (
    <div class="card rows">
      {isModel && (
        <Disclosure title="Task">
          <LongText text={loop.plan.task} />
        </Disclosure>
      )}
      {output && (
        <Disclosure title="Its output" open>
          <LongText text={output} />
        </Disclosure>
      )}
    </div>
  );
}
