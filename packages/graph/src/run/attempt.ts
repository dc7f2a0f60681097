// Takes one attempt at a node as far as it goes, and records where it got to.

import {
  type Artifact,
  artifactsOf,
  type GraphState,
  liveEdges,
  type NodeState,
  nodeIn,
} from "@bounded-loops/core/internal/model";
import { explain, memoize } from "@bounded-loops/core/internal/system";

import { OUTCOME, passesThrough } from "../compile/wiring.ts";
import { kindNamed } from "../kinds/index.ts";
import type { AttemptContext, AttemptResult, GraphSession } from "../kinds/kind.ts";
import { keepArtifact } from "./artifacts.ts";
import { fanOut, itemSizesOf } from "./fan-out.ts";
import { receiveTree } from "./merge.ts";
import { BetweenLaps } from "./node-loop.ts";

export async function performAttempt(session: GraphSession, nodeState: NodeState): Promise<void> {
  const { ledger, signal, clean } = session;
  const { node, item } = nodeState;
  let tree: string | undefined;
  let result: AttemptResult;
  try {
    const received = item ? { tree: item.tree } : await receiveTree(session, nodeState);
    tree = "tree" in received ? received.tree : undefined;
    const inputs = item?.inputs ?? inputsOf(ledger.state, nodeState);
    result = "tree" in received ? await perform({ ...session, node, nodeState, inputs, tree }) : received;
  } catch (error) {
    if (error instanceof BetweenLaps) return;
    result = signal.aborted
      ? { held: { status: "KILLED", cause: "stopped", reason: String(signal.reason) } }
      : { held: { status: "ERROR", cause: "engine", reason: `${node.id}: ${explain(error)}` } };
  }

  if ("spawns" in result) ledger.append({ type: "node.spawned", node: node.id, ...result.spawns, tree });
  else if ("asks" in result)
    ledger.append({
      type: "node.asked",
      node: node.id,
      about: result.asks,
      evidence: result.evidence,
      problem: result.problem,
    });
  else if ("held" in result)
    ledger.append({ type: "node.held", node: node.id, ending: { ...result.held, reason: clean(result.held.reason) } });
  else {
    const outcome = { ...result.ended, reason: clean(result.ended.reason) };
    const { status, reason } = outcome;
    const about = {
      node_id: node.id,
      status,
      reason,
      attempt: nodeState.attempts.length,
      repair_round: ledger.state.round,
    };
    const document = keepArtifact(ledger.dir, `${JSON.stringify({ ...about, ...result.facts })}\n`);
    // An output that is no file and no input passed on is another name for the outcome.
    const aliases = Object.entries(node.outputs).filter(
      ([port, path]) => path === null && !(passesThrough(node.kind) && port in node.inputs),
    );
    const passedOn = Object.entries(outcome.artifacts ?? {}).filter(([port]) => port in node.outputs);
    const artifacts = Object.fromEntries([
      ...aliases.map(([port]) => [port, document]),
      [OUTCOME, document],
      ...passedOn,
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

async function perform(work: AttemptContext): Promise<AttemptResult> {
  const { node, nodeState, ledger } = work;
  if (node.for_each) return fanOut(work, node.for_each);
  const result = await kindNamed(node.kind).perform(work);
  const forEach = nodeState.item && nodeIn(ledger.state, nodeState.item.of).node.for_each;
  if (!forEach || !("ended" in result)) return result;
  return { ...result, ended: { ...result.ended, ...itemSizesOf(work, forEach, result.ended) } };
}

/** Where several edges lead to one input, it is filled by the first whose parent has that artifact. */
function inputsOf(state: GraphState, { node }: NodeState): Record<string, Artifact> {
  const outputsOf = memoize((id) => artifactsOf(state, id));
  const filled = liveEdges(state, node).flatMap(({ from, output, input }): [string, Artifact][] => {
    const artifact = output && outputsOf(from)[output];
    return artifact && input ? [[input, artifact]] : [];
  });
  return Object.fromEntries(filled.reverse());
}
