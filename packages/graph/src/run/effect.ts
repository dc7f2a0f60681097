// An effect fires at most once for a run and a node. Its intent is on disk before it does, and only the certainty
// that nothing took place can take that intent back.

import { type GraphEventOf, latestAttempt, type RunState } from "@bounded-loops/core/internal/model";
import { digestOfJson } from "@bounded-loops/core/internal/system";
import { type AttemptContext, type AttemptResult, failed, succeeded } from "../kinds/kind.ts";
import { driveLoop, resultOfLoop, type Start } from "./node-loop.ts";

export type Fired = Pick<GraphEventOf<"effect.ended">, "outcome" | "detail">;
type Fire = () => Promise<Fired>;

export const keyOf = ({ ledger: { state }, node }: AttemptContext): string =>
  `${state.id}/${state.plan.digest.slice(7, 23)}/${node.id}`;

/** What an effect acts on. */
export const effectPayload = ({ ledger: { state }, node, inputs, tree }: AttemptContext) => ({
  run_id: state.id,
  graph: state.plan.name,
  graph_digest: state.plan.digest,
  node_id: node.id,
  tree: tree ?? null,
  inputs: Object.fromEntries(Object.entries(inputs).map(([port, { digest }]) => [port, digest])),
});

const lost: Fire = async () => ({ outcome: "unknown", detail: "the engine ended before its outcome was recorded" });

/**
 * `prepare` does all that can fail harmlessly, and returns the act itself. `recover` is asked instead when an intent
 * has no recorded end, and must never repeat the act.
 */
export async function fireOnce(
  work: AttemptContext,
  prepare: () => Promise<Fire>,
  recover = lost,
): Promise<AttemptResult> {
  const { ledger, nodeState, signal, clean } = work;
  const node = work.node.id;
  const payload = digestOfJson(effectPayload(work));
  if (nodeState.effect && nodeState.effect.intent.payload !== payload)
    return failed("effect_failed", "it was fired on work that has since been done again, and it is not fired twice");

  let fired: Fired | undefined = nodeState.effect?.end;
  if (!fired) {
    const fire = nodeState.effect ? recover : await prepare();
    if (!nodeState.effect) {
      signal.throwIfAborted();
      ledger.append({ type: "effect.intended", node, key: keyOf(work), payload });
    }
    const { outcome, detail } = await fire();
    fired = { outcome, detail: clean(detail) };
    ledger.append({ type: "effect.ended", node, ...fired });
  }

  const { outcome, detail } = fired;
  if (outcome === "fired") return succeeded("fired", detail);
  if (outcome === "failed") return failed("effect_failed", detail);
  if (outcome === "unsent")
    return { held: { status: "ERROR", cause: "runner", reason: `${node} was not fired: ${detail}` } };
  const evidence = digestOfJson([keyOf(work), payload, detail]);
  const { decision } = nodeState;
  return decision?.evidence === evidence
    ? succeeded("fired", `${decision.by} says that it took place`)
    : { asks: "effect", evidence };
}

/** A command with an effect. Its loop has one lap, which is spent once it has begun. */
export async function fireCommand(work: AttemptContext, start?: Start): Promise<AttemptResult> {
  const { nodeState, node } = work;
  const attempt = latestAttempt(nodeState);
  const ranBefore = nodeState.attempts.find((each) => each !== attempt && each.loop?.turns.length);
  // A turn that failed and changed nothing gives its lap back, so that loop must not be driven again.
  const finishLoop = async () => (attempt?.loop?.obstacle?.kind === "failed" ? attempt.loop : driveLoop(work, start));
  const fire: Fire = async () => (ranBefore ? lost() : firedBy(await finishLoop()));

  const result = await fireOnce(work, async () => fire, fire);
  if (node.kind === "publish" || nodeState.effect?.end?.outcome !== "fired" || !("ended" in result)) return result;
  // A tool still has its gate to pass, and its outputs to pass on.
  if (result.ended.status !== "SUCCEEDED") return result;
  if (ranBefore)
    return ranBefore.outcome ? { ended: ranBefore.outcome } : failed("effect_failed", "it fired, but was never judged");
  return resultOfLoop(work, await finishLoop());
}

function firedBy({ turns, laps, obstacle, ending, settings }: RunState): Fired {
  const turn = laps.at(-1)?.work?.turn;
  if (turns.length === 0) return { outcome: "unsent", detail: ending?.reason ?? "it did not start" };
  if (obstacle?.kind === "failed") return { outcome: "failed", detail: obstacle.reason };
  if (turn?.outcome === "finished") return { outcome: "fired", detail: `${settings.runner.label} exited 0` };
  return { outcome: "unknown", detail: `its command was cut short: ${turn?.reason ?? ending?.reason}` };
}
