// A graph's run and its pending approvals, as Markdown.
import {
  describeAt,
  fenced,
  markdownTable,
  type NodeQuestion,
  plain,
  sections,
  shorten,
  someOf,
} from "@bounded-loops/core/internal/model";
import { type GraphSummary, type NodeSummary, statusCells } from "@bounded-loops/core/internal/runs";

const MAX_NAMES = 12;

export function stateMarkdown({ name, run_id, status, reason, nodes, ...rest }: GraphSummary): string {
  const rows = nodes.map((node) => [
    plain(node.node_id),
    node.kind,
    ...statusCells(node, status),
    String(node.attempt),
    plain(shorten(node.reason ?? node.gate_reason ?? "", 200)),
  ]);
  const listed = (question: NodeQuestion) => questionLines(question, nodes).map((line) => `- ${plain(line)}`);
  return [
    `# ${plain(name)}: run ${plain(run_id)}\n`,
    `**${status}**: ${plain(reason)}${rest.demonstration ? ". This is a demonstration." : ""}\n`,
    ...(rest.notice ? [`${rest.notice}\n`] : []),
    sections({
      Nodes: markdownTable(["Node", "Kind", "State", "Gate", "Attempts", "Reason"], rows),
      "Waiting for a person": rest.questions.flatMap(listed).join("\n"),
      Next: rest.next_commands.length > 0 ? fenced(rest.next_commands.join("\n")) : "",
    }),
  ].join("\n");
}

/** A decision's evidence, and the effects that it releases. A manifest's text cannot start a line of its own. */
export function questionLines(
  { node, about, role, evidence, shown, releases }: NodeQuestion,
  nodes: NodeSummary[],
): string[] {
  const { reason: why, proposals = [], doubts = [] } = nodes.find(({ node_id }) => node_id === node) ?? {};
  const having = (label: string, test: (each: NodeQuestion["shown"][number]) => boolean) => {
    const names = shown.filter(test).map((each) => each.node);
    return names.length > 0 ? [`${label}: ${someOf(names, MAX_NAMES)}`] : [];
  };
  return [
    about === "approval"
      ? `${node} waits for approval${role ? ` by the ${role}` : ""}`
      : `${node} may or may not have taken place, and will not be fired again. Approve if it did, and reject if not`,
    ...(why ? [`Why: ${shorten(why, 500)}`] : []),
    ...proposals.map((each) => `Changes an old test: ${shorten(describeAt(each), 500)}`),
    ...doubts.flatMap((each) => [
      `Doubt: ${shorten(describeAt(each), 500)}`,
      ...(each.code?.split("\n") ?? []).map((line) => `| ${line}`),
    ]),
    ...having("Passed a gate", ({ gate }) => gate === "pass"),
    ...having("FAILED", ({ status, gate }) => status === "FAILED" || gate === "fail"),
    ...having("Skipped", ({ status }) => status === "SKIPPED"),
    ...releases.map(
      (each) => `Releases ${each.node}${each.can_be_undone ? "" : " (cannot be undone)"}: ${each.action}`,
    ),
    ...(releases.length === 0 ? ["Releases no effect"] : []),
    `Evidence: ${evidence}`,
  ].map((line) => line.replace(/[\s\p{Cc}\p{Cf}]+/gu, " "));
}
