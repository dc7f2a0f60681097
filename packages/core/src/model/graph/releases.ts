// The effects that wait behind a node, and which of them a yes at that node lets fire.
import { someOf } from "../../system/format.ts";
import { auditOf } from "./audit.ts";
import { routesAhead } from "./edges.ts";
import type { Effect } from "./plan.ts";
import { ancestorsOf, descendantsOf, type GraphState, type NodeState } from "./state.ts";
import { stoppingFailure } from "./status.ts";

export interface Release {
  node: string;
  /** What it will do, in words. */
  action: string;
  effects: Effect[];
  /** True only of a local receipt. Nothing that leaves this machine can be taken back by us. */
  can_be_undone: boolean;
}

/** An effect that a yes does not fire by itself. The yes still counts once that obstacle is gone. */
export interface Withheld extends Release {
  why: string;
}

/** Every effect after a node that has not fired. A decision's digest covers them all. */
export const effectsBehind = (state: GraphState, id: string): Release[] =>
  descendantsOf(state, id).flatMap(({ node, effect }) => {
    if (node.fires === null || effect) return [];
    const isLocal = node.kind === "publish" && !node.loop && !node.https;
    const isFinal = node.effects.includes("irreversible") || node.effects.includes("financial");
    return { node: node.id, action: node.fires, effects: node.effects, can_be_undone: isLocal && !isFinal };
  });

/** An effect that may or may not fire, as behind a router that has yet to choose, counts as released. */
export function releasedBy(state: GraphState, id: string): { releases: Release[]; withheld: Withheld[] } {
  const behind = effectsBehind(state, id);
  if (behind.length === 0) return { releases: [], withheld: [] };
  const routes = routesAhead(state);
  const stopping = stoppingFailure(state);
  const names = (nodes: NodeState[]) => someOf(nodes.map(({ node }) => node.id));
  const willAsk = ({ node, question, outcome, decision }: NodeState) =>
    question !== undefined ||
    (["approval", "review"].includes(node.kind) && !outcome && !decision && routes.get(node.id) === "taken");

  function obstacleTo(effect: string): string | undefined {
    const before = ancestorsOf(state, effect);
    const failed = before.filter(({ status }) => status === "FAILED");
    if (failed.length > 0) return `${names(failed)} failed`;
    if (stopping) return `${stopping.node.id} failed, which stops the run`;
    const isAudited = before.every(({ node, outcome }) => node.kind !== "audit" || outcome);
    if (isAudited && auditOf(before)?.blocked) return "the audit blocks it";
    if (routes.get(effect) === "not taken") return "its route was not taken";
    const others = before.filter((each) => each.node.id !== id && willAsk(each));
    return others.length > 0 ? `it also waits for a decision on ${names(others)}` : undefined;
  }
  const all = behind.map((release) => ({ release, why: obstacleTo(release.node) }));
  return {
    releases: all.flatMap(({ release, why }) => (why ? [] : release)),
    withheld: all.flatMap(({ release, why }) => (why ? { ...release, why } : [])),
  };
}
