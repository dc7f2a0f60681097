// A graph's run and its pending approvals, as Markdown.
import {
  fenced,
  markdownTable,
  type NodeQuestion,
  plain,
  sections,
  shorten,
  someOf,
} from "@bounded-loops/core/internal/model";
import { type GraphSummary, type NodeSummary, statusCells } from "@bounded-loops/core/internal/runs";
import { evidenceLines, onOneLine } from "../evidence-lines.ts";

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

/** A decision's evidence, and the effects that it releases. */
export function questionLines(
  { node, about, role, evidence, shown, releases, withheld }: NodeQuestion,
  nodes: NodeSummary[],
): string[] {
  const own = nodes.find(({ node_id }) => node_id === node);
  const having = (label: string, test: (each: NodeQuestion["shown"][number]) => boolean) => {
    const names = shown.filter(test).map((each) => each.node);
    return names.length > 0 ? [`${label}: ${someOf(names, MAX_NAMES)}`] : [];
  };
  return [
    about === "approval"
      ? `${node} waits for approval${role ? ` by the ${role}` : ""}`
      : `${node} may or may not have taken place, and will not be fired again. Approve if it did, and reject if not`,
    ...(own?.reason ? [`Why: ${shorten(own.reason, 500)}`] : []),
    ...(own ? evidenceLines(own) : []),
    ...nodes.filter(({ reviewed_by }) => reviewed_by === node).flatMap(taskLines),
    ...having("Passed a gate", ({ gate }) => gate === "pass"),
    ...having("FAILED", ({ status, gate }) => status === "FAILED" || gate === "fail"),
    ...having("Skipped", ({ status }) => status === "SKIPPED"),
    ...releases.map(
      (each) => `Releases ${each.node}${each.can_be_undone ? "" : " (cannot be undone)"}: ${each.action}`,
    ),
    ...(releases.length === 0 ? ["Releases no effect"] : []),
    ...withheld.map((each) => `Not ${each.node} (${each.action}) for now: ${each.why}`),
    `Evidence: ${evidence}`,
  ].map(onOneLine);
}

function taskLines(task: NodeSummary): string[] {
  const heading = `Task ${task.node_id}: ${task.task}`;
  if (task.state === "SUCCEEDED") return [heading, ...evidenceLines(task)];
  return [heading, `Set aside: ${shorten(task.reason ?? "", 500)}`];
}
