import { auditOf, type GraphEvent, type GraphState, type NodeState, nodeIn } from "@bounded-loops/core/internal/model";
import { useState } from "preact/hooks";
import { matches } from "../../view-model/search.ts";
import { Disclosure } from "../parts/blocks.tsx";
import { Icon } from "../parts/icon.tsx";
import { Note, SteeringContext } from "../run/note.tsx";
import { Audit } from "./audit.tsx";
import { Dag } from "./dag.tsx";
import { NodePanel } from "./node-panel.tsx";
import { statusOfNode } from "./node-status.ts";

const BY_URGENCY: NodeState["status"][] = ["AWAITING_APPROVAL", "FAILED", "RUNNING"];

interface Props {
  state: GraphState;
  events: GraphEvent[];
  isLive: boolean;
}

export function Graph({ state, events, isLive }: Props) {
  const nodes = [...state.nodes.values()];
  const [picked, choose] = useState<string>();
  const [filter, setFilter] = useState("");
  const urgent = BY_URGENCY.flatMap((status) => nodes.find((node) => node.status === status) ?? []);
  // A replay can go back to before the picked node was spawned.
  const chosen = (state.nodes.get(picked ?? "") ?? urgent[0] ?? nodes[0])?.node.id ?? "";
  const audit = auditOf(nodes);
  const listed = nodes
    .map((node) => ({ id: node.node.id, kind: node.node.kind, ...statusOfNode(node, isLive) }))
    .filter(({ id, kind, status }) => matches(`${id} ${kind} ${status}`, filter));
  // A decision reopens the ledger as a resume does, but it is not one.
  const ofRun = events.filter((event, index) =>
    event.type === "graph.resumed"
      ? events[index + 1]?.type !== "node.decided"
      : event.type === "node.decided" || !("node" in event || ["graph.started", "run.alive"].includes(event.type)),
  );
  return (
    <>
      <Dag state={state} isLive={isLive} chosen={chosen} choose={choose} />
      {audit && <Audit audit={audit} />}
      <div class="split">
        <nav class="stack close" aria-label="Nodes">
          <input
            type="search"
            aria-label="Filter nodes"
            placeholder="Filter by name or status"
            onInput={(input) => setFilter(input.currentTarget.value)}
          />
          <div class="node-list">
            {listed.map(({ id, kind, mark, status }) => (
              <button key={id} type="button" title={status} aria-current={id === chosen} onClick={() => choose(id)}>
                <Icon mark={mark} />
                <span class="clip">{id}</span>
                <span class="muted small">{kind}</span>
              </button>
            ))}
          </div>
        </nav>
        <SteeringContext.Provider value={state.guidance}>
          <NodePanel
            key={chosen}
            state={state}
            node={nodeIn(state, chosen)}
            events={events}
            isLive={isLive}
            choose={choose}
          />
        </SteeringContext.Provider>
      </div>
      {ofRun.length > 0 && (
        <Disclosure class="card rows" title="The run's endings, resumes, decisions and guidance">
          {ofRun.map((event, index) => (
            <Note key={index} event={event} />
          ))}
        </Disclosure>
      )}
    </>
  );
}
