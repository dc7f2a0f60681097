import {
  type GraphState,
  isAccepted,
  resultTreeOf,
  someOf,
  unsavedLap,
  unsavedNodes,
} from "@bounded-loops/core/internal/model";
import { editsOfNode, pairOf } from "../../view-model/pairs.ts";
import { statusOfNode } from "../graph/node-status.ts";
import { Diff } from "../loop/diff.tsx";
import { Disclosure, Notice } from "../parts/blocks.tsx";
import { Icon } from "../parts/icon.tsx";
import type { Controls } from "./controls.ts";
import type { Folded, ShownStatus } from "./position.ts";

interface Props {
  run: Folded;
  status: ShownStatus["status"];
  controls: Controls | undefined;
}

const UNFINISHED = {
  loop: "From the base to the latest snapshot. The run is not DONE.",
  graph: "The run is not DONE. This is the latest tree that a node passed on, which may lack the edits of others.",
};

/** The turns whose edits are only in a work tree. */
function unsavedIn({ kind, state }: Folded): string | undefined {
  if (kind === "graph") return someOf(unsavedNodes(state)) || undefined;
  return unsavedLap(state) && `lap ${state.laps.length}`;
}

export function ChangesTab({ run, status, controls }: Props) {
  const [base, result] =
    run.kind === "loop"
      ? [run.state.plan.base, run.state.tree]
      : [run.state.plan.repository?.base, resultTreeOf(run.state)];
  const pair = base && pairOf(base, result);
  const [isDone, isLive] = [status === "DONE", status === "RUNNING"];
  const unsaved = unsavedIn(run);
  const applier = isLive || unsaved || !run.state.plan.repository ? undefined : controls;
  const hasNodeEdits = run.kind === "graph" && (!isDone || !base) && [...run.state.nodes.values()].some(editsOfNode);
  return (
    <>
      {unsaved && (
        <Notice mark={isLive ? "running" : "warning"} title={`The edits of ${unsaved} are not shown yet`}>
          <p>
            {isLive
              ? "They appear when the worker's turn ends."
              : "Its process died before they were saved. They are still on disk, and stopping or resuming the run saves them."}
          </p>
        </Notice>
      )}
      {pair && (
        <>
          <div class="page-head">
            <p class="muted">{isDone ? "From the base to the result." : UNFINISHED[run.kind]}</p>
            {applier && run.kind === "loop" && !isDone && <applier.Apply label="Apply as it is" isUnfinished />}
          </div>
          <Diff pair={pair} />
        </>
      )}
      {hasNodeEdits && <NodeEdits state={run.state} isLive={isLive} controls={applier} />}
      {!pair && !unsaved && !hasNodeEdits && <p class="card blank">Nothing has changed.</p>}
    </>
  );
}

/** Short of its result, a graph's tree need not hold every node's work. */
function NodeEdits({
  state,
  isLive,
  controls,
}: {
  state: GraphState;
  isLive: boolean;
  controls: Controls | undefined;
}) {
  return (
    <section class="card rows" aria-label="Each node's own edits">
      <h2 class="card-head">Each node's own edits</h2>
      {Array.from(state.nodes, ([id, node]) => {
        const pair = editsOfNode(node);
        const { mark, status } = statusOfNode(node, isLive);
        const title = (
          <>
            <Icon mark={mark} />
            <strong>{id}</strong>
            <span class="muted clip">{[status, node.node.loop?.title].filter(Boolean).join(" · ")}</span>
          </>
        );
        return (
          pair && (
            <section key={id} class="task" aria-label={id}>
              <Disclosure title={title}>
                <div class="lap-body">
                  <Diff pair={pair} />
                </div>
              </Disclosure>
              <div class="buttons">
                {controls && node.node.edits && (
                  <controls.Apply
                    label="Apply"
                    node={id}
                    isUnfinished={node.status !== "SUCCEEDED" || !isAccepted(state, node)}
                  />
                )}
              </div>
            </section>
          )
        );
      })}
    </section>
  );
}
