// A run's work and the gates that judged it, in one shape for a run's folder and for an exported receipt.
import type { GateSettings } from "../../engine/judge/judge.ts";
import { type AnyRun, type GraphRun, isGraph, type Run } from "../../ledger/read.ts";
import { statementOf } from "../../ledger/receipt/statement.ts";
import type { Statement } from "../../ledger/receipt/statement-schema.ts";
import { FileTree } from "../../model/file-tree.ts";
import type { NodeState } from "../../model/graph/state.ts";
import { resultTreeOf } from "../../model/graph/status.ts";
import { isDropped, reviewedLoop } from "../../model/graph/tasks.ts";
import type { Plan, Settings } from "../../model/plan.ts";
import { isInner } from "../../protect/paths/paths.ts";
import { inline } from "../../system/format.ts";
import { Refusal } from "../../system/refusal.ts";
import { RESERVED } from "../../workspace/git/ignore-rules.ts";
import { type Store, storeOf } from "../../workspace/git/store.ts";

/** What a receipt says of one loop. */
type Claim = Omit<Statement["predicate"], "ledger">;

export interface RecordedLoop {
  /** Absent for a lone loop. */
  node?: string;
  plan: Plan;
  /** An export has no `env` and no `isolation`. */
  settings: Omit<GateSettings, "env"> & Partial<Pick<Settings, "env" | "isolation">>;
  claim: Claim;
  /** Whether its edits to the repository are part of the result, and whether its gate must pass on all of that. */
  edits: boolean;
  recheck: boolean;
}

export interface RecordedWork {
  store: Store;
  /** A lone loop, or those of a graph that passed. */
  loops: RecordedLoop[];
  /** Of a graph that edits the repository. */
  repository?: { base: string; result: string };
  isDone: boolean;
  /** Untracked files that an export names and does not carry. */
  leftOut?: string[];
  /** The commit whose files cannot be left out: the base commit, or the one that has replaced it. */
  shared?: string | null;
}

const NOT_ENDED = { status: "KILLED", cause: "stopped", reason: "" } as const;

export function recordedLoop(run: Pick<Run, "state" | "chain">): RecordedLoop {
  const { plan, settings, ending = NOT_ENDED } = run.state;
  const claim = statementOf(run, ending, false).predicate;
  return { plan, settings, claim, edits: plan.repository !== null, recheck: true };
}

export function recordedNode({ state, chain }: GraphRun, each: NodeState): RecordedLoop[] {
  const { node } = each;
  const loop = reviewedLoop(state, each);
  if (!loop) return [];
  const edits = node.kind === "loop" && node.edits;
  return [{ ...recordedLoop({ state: loop, chain }), node: node.id, edits, recheck: edits && node.recheck }];
}

export function recordedRun(run: AnyRun): RecordedWork {
  const common = { store: storeOf(run), isDone: run.state.ending?.status === "DONE" };
  if (!isGraph(run)) return { ...common, loops: [recordedLoop(run)] };
  const { state } = run;
  const loops = [...state.nodes.values()]
    .filter(({ status, node }) => status === "SUCCEEDED" && node.kind !== "publish" && !isDropped(state, node))
    .flatMap((each) => recordedNode(run, each));
  const [base, result] = [state.plan.repository?.base, resultTreeOf(state)];
  return { ...common, loops, repository: base && result ? { base, result } : undefined };
}

/** Only a file that the commit lacks and the result does not edit can be left out, so that no work goes unjudged. */
export function treesOf(
  { store, leftOut: named = [], shared }: RecordedWork,
  oids: { base: string; result: string },
): Record<"before" | "after", FileTree> {
  const [base, left] = [readSafely(store, oids.base), readSafely(store, oids.result)];
  const leftOut = named.filter((file) => base.leaf(file) || left.leaf(file));
  const committed = leftOut.length > 0 && shared ? store.readTree(shared) : FileTree.empty;
  const isEdited = (file: string) => left.leaf(file) && left.leaf(file)?.oid !== base.leaf(file)?.oid;
  const needed = leftOut.find((file) => committed.at(file) || isEdited(file));
  if (needed !== undefined) throw new Refusal(`the export leaves out ${inline(needed)}, which the gate must see`);
  return { before: base.without(leftOut), after: left.without(leftOut.filter((file) => left.leaf(file))) };
}

/** Someone else's tree is written to disk, so no name in it may lead out of its folder. */
export function readSafely(store: Store, oid: string): FileTree {
  const tree = store.readTree(oid);
  const unsafe = tree.find((each) => RESERVED.test(each) || !isInner(each));
  if (unsafe !== undefined)
    throw new Refusal(`the recorded tree holds the path ${unsafe}, which no run could have made`);
  return tree;
}

/** The edits that the loops made to the repository, in the order in which a graph merges them. */
export const editsOf = (loops: readonly RecordedLoop[]) =>
  loops.flatMap(({ node = "", edits, plan, claim }) =>
    edits ? { node, base: plan.base, tree: claim.result.tree } : [],
  );
