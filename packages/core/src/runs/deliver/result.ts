// What `bl apply` takes, from a run's folder or from an exported receipt.
import { readText } from "../../ledger/blobs.ts";
import { type AnyRun, isGraph } from "../../ledger/read.ts";
import { verifyingKey } from "../../ledger/receipt/keys.ts";
import { verify } from "../../ledger/receipt/verify.ts";
import type { AnyStatement } from "../../ledger/receipt/write.ts";
import { nodeIn } from "../../model/graph/state.ts";
import { showCommand } from "../../system/command-line.ts";
import { someOf } from "../../system/format.ts";
import { suggest } from "../../system/input/validate.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { replayEdits } from "../../workspace/git/merge.ts";
import { type Store, storeOf } from "../../workspace/git/store.ts";
import { findNode } from "../records/find.ts";
import { runArgument } from "../records/graph-summary.ts";
import { openExport, uncommittedNote } from "../verify/open-export.ts";
import { editsOf, type RecordedLoop, recordedLoop, recordedNode, treesOf } from "../verify/recorded.ts";
import { type Deliverable, deliverablesOf } from "./deliverables.ts";
import type { Work } from "./diff.ts";
import { isFinished } from "./preconditions.ts";

export interface Result {
  id: string;
  head: string;
  /** What follows `bl apply` in a command that names this same work. */
  argument: string;
  /** The name of the loop or the graph, and its task's first line. */
  name: string;
  title: string | undefined;
  store: Store;
  /** Each tree that was changed. At most one is the repository's. */
  work: { node?: string; run: Work }[];
  /** The loops whose edits the repository's tree holds. */
  loops: RecordedLoop[];
  /** For the tasks of a list, the repository after each. */
  steps?: { node: string; tree: string }[];
  missing: NonNullable<Deliverable["missing"]>;
  /** Whether it passed, and was accepted if it had to be. */
  isFinished: boolean;
  /** Whether the user's own key vouches for all of its gates and their settings. */
  isOwn(): boolean;
  /** A loop's whole task, where the record has it. */
  taskOf(loop: RecordedLoop): string | undefined;
}

const isChanged = ({ run: { state } }: { run: Work }) => state.tree !== state.plan.base;

export function resultOfRun(project: Project, run: AnyRun, node?: string): Result {
  const { id, plan } = run.state;
  const all = deliverablesOf(run, node);
  const { nodes = [], missing = [] } = all.find((each) => each.nodes) ?? {};
  const finished = isFinished(run, node);
  const result = {
    id,
    head: run.chain.head,
    argument: `${runArgument(run)}${node === undefined ? "" : ` ${showCommand(["--node", node])}`}${finished ? "" : " --unfinished"}`,
    name: plan.name,
    title: plan.title,
    store: storeOf(run),
    work: all.filter(isChanged),
    missing,
    isFinished: finished,
    isOwn: () => verify(run.dir, { key: verifyingKey(project, undefined) }).verified,
    taskOf: (loop: RecordedLoop) => readText(run.dir, loop.plan.task),
  };
  if (!isGraph(run)) return { ...result, loops: [recordedLoop(run)] };
  const chosen = node ?? run.state.plan.repository?.result;
  const last = chosen === undefined ? undefined : findNode(run, chosen);
  return {
    ...result,
    title: (node !== undefined && last?.node.loop?.title) || plan.title,
    loops: nodes.flatMap((each) => recordedNode(run, nodeIn(run.state, each))),
    steps: last?.outcome?.accepted,
  };
}

/** `node` picks one node's own edits. `notes` say how the author's files differed from the commit that both have. */
export function resultOfExport(
  project: Project,
  { file, statement, node }: { file: string; statement: AnyStatement; node?: string },
  scratch: string,
): Result & { notes: string[] } {
  const { predicate } = statement;
  const recorded = openExport(project, process.cwd(), file, scratch);
  const { store, loops, repository, isDone } = recorded;
  function workOf({ plan, claim }: RecordedLoop, oids = { base: plan.base, result: claim.result.tree }): Work {
    const { before, after } = treesOf(plan.repository ? recorded : { ...recorded, leftOut: [] }, oids);
    return { dir: scratch, state: { plan: { ...plan, base: store.putTree(before) }, tree: store.putTree(after) } };
  }
  const chosen = loops.filter((loop) => node === undefined || loop.node === node);
  if (node !== undefined && chosen.length === 0)
    throw new Refusal(
      `${file} holds no work of a node ${node}. ${suggest(
        node,
        loops.flatMap((each) => each.node ?? []),
      )}`,
    );

  const editors = chosen.filter(({ edits }) => edits);
  const [editor] = editors;
  // Short of its result, a graph's statement names the tree of only one of its nodes.
  const merged = repository && node === undefined && replayEdits(store, repository.base, editsOf(editors), scratch);
  const oids = merged ? { base: repository.base, result: isDone ? repository.result : merged.tree } : undefined;
  const work = editor
    ? [{ run: workOf(editor, oids) }]
    : chosen.map((loop) => ({ node: loop.node, run: workOf(loop) }));

  const nodes = "nodes" in predicate && merged ? predicate.nodes : [];
  const conflicting = merged ? merged.skipped : [];
  const unfinished = isDone
    ? []
    : nodes.filter(({ status, loop }) => status !== "SUCCEEDED" && loop?.result.change.files);
  const isList = merged && merged.tree === oids?.result && nodes.some(({ kind }) => kind === "review");
  const tasks = new Set(editors.flatMap((loop) => (loop.plan.task_kind === "tests" ? [] : loop.node)));
  const withoutLeftOut = (tree: string) =>
    store.putTree(treesOf(recorded, { base: oids?.base ?? tree, result: tree }).after);
  return {
    id: predicate.run.id,
    head: predicate.ledger.head,
    argument: `${showCommand([file])}${isDone ? "" : " --unfinished"}`,
    name: predicate.run.name,
    title: predicate.run.task,
    store,
    work: work.filter(isChanged),
    loops: editors.filter((loop) => !conflicting.some((each) => each.node === loop.node)),
    steps: isList
      ? merged.steps
          .filter((step) => tasks.has(step.node))
          .map((step) => ({ ...step, tree: withoutLeftOut(step.tree) }))
      : undefined,
    missing: [
      ...conflicting.map((each) => ({ node: each.node, why: `its edits conflict in ${someOf(each.conflicts)}` })),
      ...unfinished.map(({ id, status }) => ({ node: id, why: `it is ${status}` })),
    ],
    isFinished: isDone,
    // No signature covers the gate's settings.
    isOwn: () => false,
    taskOf: () => undefined,
    notes: work.flatMap(({ run: { state } }) =>
      node === undefined ? uncommittedNote(store, state.plan, store.readTree(state.plan.base)) : [],
    ),
  };
}
