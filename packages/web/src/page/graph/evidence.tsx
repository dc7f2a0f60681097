// An approval's evidence: each node before it, with its verdict and its outputs.
import {
  artifactsOf,
  type GraphState,
  type NodeQuestion,
  nodeIn,
  plural,
  verdictOf,
} from "@bounded-loops/core/internal/model";
import { Disclosure } from "../parts/blocks.tsx";
import { Icon } from "../parts/icon.tsx";
import { statusOfNode } from "./node-status.ts";
import { Outputs } from "./outputs.tsx";

export function Evidence({ question: { shown, evidence }, state }: { question: NodeQuestion; state: GraphState }) {
  const unpassed = shown.filter(({ gate }) => gate !== "pass").length;
  const title = `The evidence: ${plural(shown.length, "node")}${unpassed ? `, ${unpassed} with no pass from a gate` : ""}`;
  return (
    <Disclosure title={title}>
      <div class="card rows evidence">
        {shown.map(({ node: id }) => {
          const node = nodeIn(state, id);
          const { mark, status, verdict } = statusOfNode(node, false);
          const row = (
            <>
              <Icon mark={mark} />
              <strong>{id}</strong>
              <span class="muted">
                {status} · {verdict}
              </span>
            </>
          );
          return (
            <Disclosure key={id} title={row}>
              <div class="lap-body stack">
                <p class="prose">{verdictOf(node)?.summary ?? node.outcome?.reason}</p>
                <Outputs node={node} artifacts={artifactsOf(state, id)} />
              </div>
            </Disclosure>
          );
        })}
      </div>
      <p class="small">
        A decision holds only for this evidence, <code>{evidence}</code>.
      </p>
    </Disclosure>
  );
}
