// What a person is asked, and what they are told before they answer.
import { someOf } from "../../system/format.ts";
import type { GraphEventOf } from "./events.ts";
import type { Artifact } from "./plan.ts";
import { type Release, releasedBy, type Withheld } from "./releases.ts";
import { ancestorsOf, type GraphState, latestAttempt, type NodeState, nodeIn } from "./state.ts";
import { finalFailure, unapprovedMerge, verdictOf } from "./status.ts";

export interface NodeEvidence {
  node: string;
  status: NodeState["status"];
  gate: "pass" | "fail" | "error" | null;
  /** The edited repository, or the tree of the node's own loop. */
  tree: string | null;
  artifacts: Record<string, Artifact["digest"]>;
}

export interface NodeQuestion extends Pick<GraphEventOf<"node.asked">, "node" | "about" | "evidence"> {
  role: string | null;
  shown: NodeEvidence[];
  releases: Release[];
  withheld: Withheld[];
}

/** The evidence for a decision on a node: all the work before it, and its own if it has any. */
export function evidenceFor(state: GraphState, id: string, judged = verdictOf): NodeEvidence[] {
  const own = nodeIn(state, id);
  return [...ancestorsOf(state, id), ...(own.node.loop ? [own] : [])].map((each) => ({
    node: each.node.id,
    status: each === own ? "AWAITING_APPROVAL" : each.status,
    gate: judged(each)?.status ?? null,
    tree: each.outcome?.tree ?? latestAttempt(each)?.loop?.tree ?? null,
    artifacts: Object.fromEntries(
      Object.entries(each.outcome?.artifacts ?? {}).map(([port, { digest }]) => [port, digest]),
    ),
  }));
}

/** Why a node asks for approval, if it is not simply an approval node. */
export function whyAsked(node: NodeState): string | undefined {
  if (node.question?.about !== "approval") return undefined;
  if (node.node.kind === "review") return node.question.problem;
  const unapproved = unapprovedMerge(node)?.unapproved;
  if (unapproved) return `${someOf(unapproved)} was approved before other edits joined it, and no script can judge it`;
  return latestAttempt(node)?.loop?.ending?.reason.match(/^awaiting-approval: (.*)/s)?.[1];
}

/** What a node asks. Once the run has failed for good, no approval could lead to anything. */
export function openQuestion(state: GraphState, id: string): NodeState["question"] {
  const question = state.nodes.get(id)?.question;
  return question?.about === "approval" && finalFailure(state) ? undefined : question;
}

export const questionsOf = (state: GraphState): NodeQuestion[] =>
  [...state.open].flatMap((id) => {
    const { node } = nodeIn(state, id);
    const question = openQuestion(state, id);
    if (!question) return [];
    const { about, evidence } = question;
    const role = node.kind === "approval" ? node.role : null;
    return { node: id, about, evidence, role, shown: evidenceFor(state, id), ...releasedBy(state, id) };
  });
