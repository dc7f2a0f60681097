import {
  artifactsOf,
  finalFailure,
  type GraphEvent,
  type GraphState,
  itemsOf,
  latestAttempt,
  type NodeState,
  showCount,
  showMoney,
  showTotal,
  spentIn,
  verdictOf,
} from "@bounded-loops/core/internal/model";
import { useContext } from "preact/hooks";
import { VerdictView } from "../loop/verdict.tsx";
import { Disclosure, type FactRows, Facts, Notice, Tag } from "../parts/blocks.tsx";
import { Icon, toneOf } from "../parts/icon.tsx";
import { ControlsContext } from "../run/controls.ts";
import { Note } from "../run/note.tsx";
import { loopSettings, Sandbox } from "../run/settings-tab.tsx";
import { Attempts } from "./attempts.tsx";
import { Items } from "./items.tsx";
import { isReviewed, statusOfNode } from "./node-status.ts";
import { Outputs } from "./outputs.tsx";

interface Props {
  state: GraphState;
  node: NodeState;
  events: GraphEvent[];
  isLive: boolean;
  choose(id: string): void;
}

export function NodePanel({ state, node, events, isLive, choose }: Props) {
  const { id, kind } = node.node;
  const { mark, status } = statusOfNode(node, isLive);
  const { merge } = latestAttempt(node) ?? {};
  const checks = merge?.checks ?? [];
  const controls = useContext(ControlsContext);
  const isOver = state.ending?.status === "DONE" || finalFailure(state) !== undefined;
  const isConflict = node.outcome?.cause === "conflict";
  // The same edits would conflict again, and a review fails only for its tasks.
  const isFixable = node.status === "FAILED" && !isOver && !node.effect && !(isConflict && !merge) && kind !== "review";
  const halted = [node, ...itemsOf(state, node)]
    .map((each) => (each.status === "FAILED" && kind === "loop" ? latestAttempt(each)?.loop : undefined))
    .find((loop) => loop?.ending?.status === "HALT");
  const history = events.filter((event) => "node" in event && event.node === id && event.type !== "node.loop");
  const settings = state.settings.nodes[id];
  return (
    <section class="stack" aria-label="The chosen node">
      <div class="card">
        <div class="card-head">
          <Icon mark={mark} />
          <h2>{id}</h2>
          <Tag>{kind}</Tag>
          <Tag tone={toneOf(mark)}>{status}</Tag>
          {controls && isFixable && !isLive && <controls.Fix node={id} halted={halted} />}
        </div>
        <div class="padded">
          <Facts rows={factsOf(state, node)} />
        </div>
      </div>
      {isConflict && (
        <Notice
          mark="warning"
          title={
            merge ? "The same edits would fail again, unless that gate is flaky" : "The same edits would conflict again"
          }
        >
          <p>
            Under Changes, each node's edits can be read and applied by themselves. To have them all, make one node need
            the other in the manifest, and start a new run.
          </p>
        </Notice>
      )}
      {checks.length > 0 && (
        <div class="card rows">
          <h3 class="card-head">Each gate, on the merged tree</h3>
          {checks.map(({ gate_of, verdict }) => (
            <div key={gate_of} class="padded">
              <Facts rows={[[gate_of, <VerdictView verdict={verdict} isOpinion={false} />]]} />
            </div>
          ))}
        </div>
      )}
      {node.items && <Items state={state} node={node} isLive={isLive} choose={choose} />}
      <Outputs node={node} artifacts={artifactsOf(state, id)} />
      <Attempts node={node} events={events} isLive={isLive} />
      {history.length > 0 && (
        <Disclosure class="card rows" title="History" open={!node.node.loop}>
          {history.map((event, index) => (
            <Note key={index} event={event} />
          ))}
        </Disclosure>
      )}
      {node.node.loop && settings && (
        <Disclosure class="card" title="Its loop's settings">
          <div class="padded">
            <Facts rows={loopSettings(node.node.loop, settings)} />
          </div>
        </Disclosure>
      )}
    </section>
  );
}

function factsOf(state: GraphState, each: NodeState): FactRows {
  const { settings } = state;
  const { node, outcome, held, decision, effect, item, items = [] } = each;
  const attempts = [each, ...itemsOf(state, each)].flatMap((some) => some.attempts);
  const sandbox = (latestAttempt(each)?.loop?.settings ?? (node.loop ? settings.nodes[node.id] : undefined))?.sandbox;
  const bounds = settings.nodes[node.id]?.bounds;
  const spent = (measure: "tokens" | "cost_usd", ceiling: number | null, show: (amount: number) => string) =>
    node.spends &&
    `${showTotal(spentIn(attempts, measure), show)} (ceiling${node.for_each ? " for each item" : ""}: ${ceiling === null ? "none" : show(ceiling)})`;
  const needs = node.needs
    .filter(({ from }) => !items.includes(from))
    .map(({ from, when }) => (when && !item ? `${from} (${when})` : from));
  const fate = effect ? (effect.end?.outcome ?? "begun, with no recorded end") : "not fired";
  return [
    ["Task", state.plan.title !== undefined && node.loop?.title],
    ["Verdict", <VerdictView verdict={verdictOf(each)} isOpinion={isReviewed(each)} />],
    ["Accepted on", outcome?.cause === "structural" && "its structure only: nothing checked that it is right"],
    ["Item", item && `${item.label}, of ${item.of}`],
    ["Its own summary", outcome?.summary && <span class="prose">{outcome.summary}</span>],
    ["Reason", (outcome ?? held) && <span class="prose">{(outcome ?? held)?.reason}</span>],
    [
      "Isolation",
      <>
        <code>{node.isolation}</code> · {sandbox ? <Sandbox name={sandbox} /> : "it runs no command"}
      </>,
    ],
    ["Needs", [...new Set(needs)].join(", ")],
    ["Chose", outcome?.chosen?.join(", ")],
    ["Effects", node.effects.join(", ")],
    ["Does", node.fires !== null && <code>{node.fires}</code>],
    ["Its effect", node.fires !== null && fate],
    ["Decision", decision && `${decision.decision} by ${decision.by}`],
    ["Model", node.connection && `${node.connection.model_target} at ${node.connection.provider_id}`],
    ["Attempts", node.loop && !node.for_each && `${attempts.length} (at most ${node.max_attempts} in a round)`],
    ["Tokens", spent("tokens", bounds?.max_tokens ?? null, showCount)],
    ["Cost", spent("cost_usd", bounds?.max_cost_usd ?? null, showMoney)],
    ["Tree", outcome?.tree && <code>{outcome.tree}</code>],
  ];
}
