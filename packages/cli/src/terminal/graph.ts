// A graph's status: a row for each node, and what a person is asked.

import {
  type AuditReport,
  type FanOut,
  type NodeQuestion,
  shorten,
  showCount,
  showFinding,
  someOf,
} from "@bounded-loops/core/internal/model";
import { type GraphSummary, type NodeSummary, statusCells } from "@bounded-loops/core/internal/runs";
import { table } from "./layout.ts";
import { type Line, oneLine, styled } from "./print.ts";

/** In a larger graph, only the nodes that need attention get a row. */
const MAX_ROWS = 60;

export function describeGraph({ status, task, run_state, nodes, audit, questions, fan_outs }: GraphSummary): Line[] {
  const isRoutine = ({ state }: NodeSummary) => ["SUCCEEDED", "SKIPPED", "PENDING"].includes(state);
  const shown = nodes.length > MAX_ROWS ? nodes.filter((node) => !isRoutine(node)).slice(0, MAX_ROWS) : nodes;
  const rows = shown.map((node) => [
    node.item ? `${node.node_id} ${shorten(node.item.label, 24)}` : node.node_id,
    task ? shorten(node.task ?? "", 40) : node.kind,
    ...statusCells(node, status),
    shorten(node.reason ?? node.gate_reason ?? "", 100),
  ]);
  return [
    "",
    ...(rows.length > 0 ? table(["NODE", task ? "TASK" : "KIND", "STATE", "GATE", "REASON"], rows) : []),
    ...(shown.length < nodes.length ? [`${nodes.length - shown.length} more nodes; --json lists them all`] : []),
    ...(audit ? describeAudit(audit) : []),
    ...fan_outs.flatMap(describeFanOut),
    // The table has all that there is to say of a graph that was made for a task.
    ...(task
      ? []
      : [
          `run_state : ${status === "PAUSE" ? "PAUSED" : run_state}`,
          ...questions.flatMap((question) => describeQuestion(question, nodes)),
        ]),
    ...nodes.flatMap(({ kind, state, reason }) =>
      task && kind === "review" && state === "AWAITING_APPROVAL" && reason
        ? [styled("yellow", oneLine(`That cannot be taken: ${reason}`))]
        : [],
    ),
    "",
  ];
}

export function describeQuestion(
  { node, about, role, evidence, shown, releases, withheld }: NodeQuestion,
  nodes: NodeSummary[],
): Line[] {
  const having = (test: (each: NodeQuestion["shown"][number]) => boolean, label: string) => {
    const names = shown.filter(test).map((each) => each.node);
    return names.length > 0 ? [`  ${label}: ${someOf(names, 12)}`] : [];
  };
  const why = nodes.find(({ node_id }) => node_id === node)?.reason;
  const heading =
    about === "approval"
      ? `${node} waits for approval${role ? ` by the ${role}` : ""}${why ? `: ${why}` : ""}`
      : `${node} may or may not have taken place${why ? ` (${why})` : ""}. It will not be fired again: find out, and say which`;
  return [
    "",
    styled("yellow", oneLine(heading)),
    ...having(({ gate }) => gate === "pass", "passed a gate"),
    ...having(({ status }) => status === "FAILED", "FAILED"),
    ...having(({ status }) => status === "SKIPPED", "skipped"),
    `  evidence: ${evidence}`,
    ...releases.map(
      ({ node: effect, action, can_be_undone }): Line => [
        `  releases ${effect}: ${oneLine(action)}`,
        styled("red", can_be_undone ? "" : " (cannot be undone)"),
      ],
    ),
    ...(releases.length === 0 ? ["  releases no effect"] : []),
    ...withheld.map(({ node: effect, action, why }) => `  ${oneLine(`not ${effect} (${action}) for now: ${why}`)}`),
  ];
}

const MAX_FINDINGS = 20;

function describeAudit({ cells, findings, dissent, blocked }: AuditReport): Line[] {
  const more = findings.length - MAX_FINDINGS;
  const lines: Line[] = [
    ...cells.map(({ name, mandatory, reviews }) => {
      const by = reviews.map(({ node }) => node).join(", ");
      return oneLine(`${name}${mandatory ? "" : " (optional)"}: ${by ? `covered by ${by}` : "not covered"}`);
    }),
    ...findings.slice(0, MAX_FINDINGS).map((finding) => oneLine(`${finding.node} found ${showFinding(finding)}`)),
    ...(more > 0 ? [`${more} more findings; --json lists them all`] : []),
    ...dissent.map(({ cell, reviews }) => {
      const views = reviews.map(({ node, worst }) => `${node} found ${worst ?? "nothing"}`).join(", ");
      return styled("yellow", oneLine(`dissent${cell ? ` on ${cell}` : ""}: ${views}`));
    }),
  ];
  if (lines.length === 0) return [];
  return [
    `audit     : ${blocked ? "BLOCKS effects and DONE" : "does not block"}`,
    ...lines.map((line) => ["  ", line].flat()),
  ];
}

const MAX_ITEMS = 20;

/** How much each of a fan-out's workers read and returned. */
function describeFanOut({ node_id, items, material_bytes, parent_context_bytes, ratio }: FanOut): Line[] {
  const rows = items.map(({ node_id: id, held_bytes, returned_bytes, summary }) => [
    id,
    showCount(held_bytes),
    showCount(returned_bytes),
    shorten(summary, 80),
  ]);
  // Rounded down, so that a ratio is never shown as better than it is.
  const shown =
    ratio === null ? "" : `, ${ratio < 10 ? Math.floor(ratio * 100) / 100 : showCount(Math.floor(ratio))} to 1`;
  return [
    "",
    ...(rows.length <= MAX_ITEMS ? table(["ITEM", "BYTES HELD", "RETURNED", "SUMMARY (UNVERIFIED)"], rows) : []),
    `${node_id}: ${showCount(material_bytes)} bytes of material, ${showCount(parent_context_bytes)} of parent context${shown}`,
    "",
  ];
}
