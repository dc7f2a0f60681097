import { UNJUDGED } from "../../model/graph/status.ts";
import { markdownTable, plain, sections } from "../../model/text/markdown.ts";
import { showTotal } from "../../model/text/use.ts";
import { plural, showCount, showDuration, showMoney, someOf } from "../../system/format.ts";
import type { GraphStatement } from "./graph-statement.ts";
import { lastEvidence, opening, openQuestion, workSections } from "./review-sections.ts";

type Predicate = GraphStatement["predicate"];

/** A graph's receipt for people. The signed form is receipt.json. */
export function graphReceiptMarkdown({ predicate }: GraphStatement): string {
  const { run, graph, spent, repository, ledger } = predicate;
  const facts = [
    ["Graph", `\`${graph.digest}\`, after ${plural(graph.repairs, "repair")}`],
    ["Time", showDuration(spent.seconds * 1000)],
    ["Tokens", showTotal(spent.tokens, showCount)],
    ["Cost", showTotal(spent.cost_usd, showMoney)],
    ...(repository ? [["Base and result tree", `\`${repository.base}\`, \`${repository.result}\``]] : []),
    ["Ledger head", `\`${ledger.head}\`, after ${plural(ledger.events, "event")}`],
  ];
  const nodes = predicate.nodes.map(({ id, kind, status, gate, reason, loop }) => [
    plain(id),
    kind,
    status,
    gate ?? "no verdict",
    loop?.terms.at(-1)?.sandbox.replace("none", "**no sandbox**") ?? "",
    plain(reason ?? ""),
  ]);
  const reviews = predicate.nodes.flatMap(({ id, kind, loop }) =>
    kind === "loop" && loop
      ? [
          [
            `Node ${plain([id, loop.run.task].filter(Boolean).join(": "))}`,
            sections(workSections(loop), "###").trimEnd(),
          ],
        ]
      : [],
  );
  return [
    ...opening(predicate),
    ...(run.demonstration ? ["This run is a demonstration: some of its work was replayed from a recording."] : []),
    markdownTable(["", ""], facts),
    markdownTable(["Node", "Kind", "Status", "Gate", "Sandbox", "Reason"], nodes),
    sections({ ...Object.fromEntries(reviews), Result: graphConclusion(predicate) }),
  ].join("\n\n");
}

function graphConclusion({ run, nodes }: Predicate): string {
  const ids = (some: Predicate["nodes"]) => some.map(({ id }) => id);
  const named = (some: Predicate["nodes"]) => plain(someOf(ids(some), 12)) || "no node";
  const judged = nodes.filter(({ gate }) => gate === "pass");
  const passed = `a gate passed the work of ${named(judged)}`;
  if (run.status === "DONE") {
    const approved = nodes.filter(({ decision }) => decision?.decision === "approved");
    const evidence = `Evidence: ${passed}${approved.length > 0 ? `; a person approved ${named(approved)}` : ""}.`;
    return judged.length > 0 ? `**PASS.** ${evidence}` : `**PASS.** ${UNJUDGED} ${evidence}`;
  }
  const stuck = nodes.find(({ status }) => ["AWAITING_APPROVAL", "FAILED", "RUNNING"].includes(status));
  const evidence = stuck?.loop ? `in ${plain(stuck.id)}, ${lastEvidence(stuck.loop)}` : passed;
  const ofNode = stuck?.decision?.decision === "rejected" ? "rejected" : stuck?.loop?.run.cause;
  const cause = (run.cause === "node" && ofNode) || run.cause;
  return `**BLOCKED.** ${run.status}: ${plain(run.reason)}. Last evidence: ${evidence}. Open question: ${openQuestion(cause)}`;
}
