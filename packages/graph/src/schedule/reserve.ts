// One ceiling covers the whole run. Each attempt is launched with a share that no other can spend.
import {
  type Allowance,
  type Attempt,
  allowanceFrom,
  attemptsIn,
  attemptsOfRound,
  type Ending,
  type GraphState,
  latestAttempt,
  MEASURES,
  type NodeState,
  nodeIn,
  spentIn,
  unreportedIn,
} from "@bounded-loops/core/internal/model";

type Measure = (typeof MEASURES)[number];

/** The attempt that a launch would continue, if it does not begin a new one. */
const unfinished = (node: NodeState) => (node.status === "PENDING" ? [] : attemptsOfRound(node).slice(-1));

/** A call whose spend is unknown counts as the most that it could have spent. */
const usedBy = (attempts: Attempt[], measure: Measure["measure"]) =>
  spentIn(attempts, measure).amount + unreportedIn(attempts, measure);

/** What these attempts' calls may have spent without saying so. The default cap counts only what is known. */
export const unreportedSpend = (
  state: GraphState,
  { node }: NodeState,
  attempts: Attempt[],
  measure: Measure["measure"],
) => (measure === "cost_usd" && state.settings.nodes[node.id]?.default_cap ? 0 : unreportedIn(attempts, measure));

/** The attempts whose spend counts against a node's default cap. */
export const attemptsSharingCaps = (state: GraphState, node: NodeState): Attempt[] =>
  state.plan.shares_caps ? attemptsIn(state) : node.attempts;

/** What the node's own cap leaves for its attempt. One that was asked for is for each round, and the default for all. */
export function ownCap(state: GraphState, node: NodeState, { measure, cap }: Measure): number | null {
  const settings = state.settings.nodes[node.node.id];
  const own = settings?.bounds[cap] ?? null;
  const isForAll = state.plan.shares_caps || (measure === "cost_usd" && settings?.default_cap);
  const counted = isForAll ? attemptsSharingCaps(state, node) : attemptsOfRound(node);
  const earlier = counted.filter((attempt) => !unfinished(node).includes(attempt));
  return own === null ? null : own - spentIn(earlier, measure).amount - unreportedSpend(state, node, earlier, measure);
}

/** A node with `for_each` leaves the spending to its items. */
export const maySpend = ({ node }: NodeState): boolean => node.spends && !node.for_each;

export type Reservation =
  | { allowance: Allowance }
  /** The node's own cap is used up. */
  | { spent: string }
  /** The ceiling leaves it nothing now. If no node is running, this is how the run ends. */
  | { refused: Ending };

/** `starting` counts the nodes that could be launched now and spend, this one included. */
export function reserve(
  state: GraphState,
  node: NodeState,
  active: ReadonlySet<string>,
  starting: () => number,
): Reservation {
  const allowance: Allowance = { tokens: null, cost_usd: null };
  if (!maySpend(node)) return { allowance };
  for (const each of MEASURES) {
    const { measure, cause, name, grain, show } = each;
    const own = ownCap(state, node, each);
    if (own !== null && own < grain) return { spent: `its ${name} budget is spent` };
    const ceiling = state.settings[each.cap];
    allowance[measure] = own;
    if (ceiling === null) continue;

    const silent = state.unmetered[measure];
    if (silent) {
      const reason = `${silent} did not report its ${cause}, so the ${name} ceiling cannot be kept`;
      return { refused: { status: "HALT", cause: "unmetered", reason } };
    }
    const spent = spentIn(attemptsIn(state), measure).amount;
    const running = [...active].flatMap((id) => unfinished(nodeIn(state, id)));
    const reserved = running.reduce(
      (sum, attempt) => sum + Math.max(0, (attempt.allowance[measure] ?? 0) - spentIn([attempt], measure).amount),
      0,
    );
    // The calls of a running attempt lie within what it has reserved.
    const unreported = unreportedIn(
      attemptsIn(state).filter((attempt) => !running.includes(attempt)),
      measure,
    );
    const granted = allowanceFrom(each, {
      free: ceiling - spent - unreported - reserved,
      othersRunning: reserved > 0,
      starting: starting(),
      minimum: 0,
      cap: own,
      used: usedBy(unfinished(node), measure),
      exhausted: node.held?.cause === cause ? (latestAttempt(node)?.allowance[measure] ?? 0) : undefined,
    });
    if (granted === undefined) {
      const unknown = unreported > 0 ? `, and up to ${show(unreported)} by calls that gave no count` : "";
      const reason = `the ${name} ceiling of ${show(ceiling)} leaves too little for ${node.node.id} (${show(spent)} spent${unknown})`;
      return { refused: { status: "HALT", cause, reason } };
    }
    allowance[measure] = granted;
  }
  return { allowance };
}
