import {
  lastJudgement,
  latestAttempt,
  type NodeState,
  RESULT_JOIN,
  verdictOf,
} from "@bounded-loops/core/internal/model";
import type { IconName } from "../parts/icon.tsx";
import { markOfRun } from "../run/position.ts";

export interface NodeStatus {
  mark: IconName;
  status: string;
  /** What a gate said, which a node's status does not tell. */
  verdict: string;
}

/** Whether the node's verdict came from a model. */
export function isReviewed(node: NodeState): boolean {
  const loop = latestAttempt(node)?.loop;
  return loop !== undefined && lastJudgement(loop)?.review !== undefined;
}

/** A join is there to have the merged tree judged. Any other node that merges has no gate of its own. */
function judgeOf(each: NodeState): string {
  const { kind } = each.node;
  if (isReviewed(each)) return "model";
  return kind === "join" || (latestAttempt(each)?.loop && kind !== "publish") ? "gate" : "merge";
}

export function statusOfNode(node: NodeState, isLive: boolean): NodeStatus {
  const said = verdictOf(node)?.status;
  const verdict = said ? `${judgeOf(node)} ${said}` : "no verdict";
  const as = (mark: IconName, status: string) => ({ mark, status, verdict });
  switch (node.status) {
    case "SUCCEEDED":
      // It gathers whatever there is, in a run that failed too.
      if (node.node.id === RESULT_JOIN) return as("note", "gathered");
      return as(verdict === "gate pass" ? "pass" : "unjudged", "succeeded");
    case "FAILED":
      return as("fail", "failed");
    case "SKIPPED":
      return as("skipped", "skipped");
    case "AWAITING_APPROVAL":
      return as("waiting", "waiting");
    case "PENDING":
      return as("pending", "pending");
    case "RUNNING":
      if (node.held) return as(markOfRun(node.held.status), "held");
      return isLive ? as("running", "running") : as("warning", "unfinished");
  }
}
