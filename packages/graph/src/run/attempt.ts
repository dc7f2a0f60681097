// Takes one attempt at a node as far as it goes, and records where it got to.
import {
  type Artifact,
  artifactsOf,
  type GraphState,
  liveEdges,
  type NodeState,
  nodeIn,
} from "@bounded-loops/core/internal/model";
import { explain } from "@bounded-loops/core/internal/system";
import { remembered } from "../compile/packages.ts";
import { handsOn, OUTCOME } from "../compile/wiring.ts";
import { kindNamed } from "../kinds/index.ts";
import type { Result, Session, Work } from "../kinds/kind.ts";
import { keepArtifact } from "./artifacts.ts";
import { fanOut } from "./fan-out.ts";
import { receiveTree } from "./merge.ts";
import { BetweenLaps } from "./node-loop.ts";
import { trafficOf } from "./traffic.ts";

export async function performAttempt(session: Session, standing: NodeState): Promise<void> {
  const { ledger, signal, clean } = session;
  const { node, item } = standing;
  let tree: string | undefined;
  let result: Result;
  try {
    const received = item ? { tree: item.tree } : await receiveTree(session, standing);
    tree = "tree" in received ? received.tree : undefined;
    const inputs = item?.inputs ?? inputsOf(ledger.state, standing);
    result = "tree" in received ? await perform({ ...session, node, standing, inputs, tree }) : received;
  } catch (error) {
    if (error instanceof BetweenLaps) return;
    result = signal.aborted
      ? { held: { status: "KILLED", cause: "stopped", reason: String(signal.reason) } }
      : { held: { status: "ERROR", cause: "engine", reason: `${node.id}: ${explain(error)}` } };
  }

  if ("spawns" in result) ledger.append({ type: "node.spawned", node: node.id, ...result.spawns, tree });
  else if ("asks" in result)
    ledger.append({ type: "node.asked", node: node.id, about: result.asks, evidence: result.evidence });
  else if ("held" in result)
    ledger.append({ type: "node.held", node: node.id, ending: { ...result.held, reason: clean(result.held.reason) } });
  else {
    const outcome = { ...result.ended, reason: clean(result.ended.reason) };
    const { status, reason } = outcome;
    const about = {
      node_id: node.id,
      status,
      reason,
      attempt: standing.attempts.length,
      repair_round: ledger.state.round,
    };
    const document = keepArtifact(ledger.dir, `${JSON.stringify({ ...about, ...result.facts })}\n`);
    // An output that is no file and no input handed on is another name for the outcome.
    const aliases = Object.entries(node.outputs).filter(
      ([port, path]) => path === null && !(handsOn(node.kind) && port in node.inputs),
    );
    const handedOn = Object.entries(outcome.artifacts ?? {}).filter(([port]) => port in node.outputs);
    const artifacts = Object.fromEntries([
      ...aliases.map(([port]) => [port, document]),
      [OUTCOME, document],
      ...handedOn,
    ]);
    ledger.append({
      type: "node.ended",
      node: node.id,
      ...outcome,
      artifacts,
      tree: status === "SUCCEEDED" ? (outcome.tree ?? tree) : undefined,
    });
  }
}

async function perform(work: Work): Promise<Result> {
  const { node, standing, ledger } = work;
  if (node.for_each) return fanOut(work, node.for_each);
  const result = await kindNamed(node.kind).perform(work);
  const forEach = standing.item && nodeIn(ledger.state, standing.item.of).node.for_each;
  if (!forEach || !("ended" in result)) return result;
  return { ...result, ended: { ...result.ended, ...trafficOf(work, forEach, result.ended) } };
}

/** Where several edges lead to one input, it is filled by the first whose parent has that artifact. */
function inputsOf(state: GraphState, { node }: NodeState): Record<string, Artifact> {
  const outputsOf = remembered((id) => artifactsOf(state, id));
  const filled = liveEdges(state, node).flatMap(({ from, output, input }): [string, Artifact][] => {
    const artifact = output && outputsOf(from)[output];
    return artifact && input ? [[input, artifact]] : [];
  });
  return Object.fromEntries(filled.reverse());
}
