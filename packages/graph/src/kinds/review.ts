// A person accepts or drops each of several tasks. What remains is merged, and checked again if no lap has judged it.
import {
  ancestorsOf,
  type GraphState,
  latestAttempt,
  plural,
  someOf,
  tasksOf,
} from "@bounded-loops/core/internal/model";
import { editsBefore, replay } from "../run/merge.ts";
import { type Edit, judgeAgain } from "../run/recheck.ts";
import { evidenceDigest } from "./approval.ts";
import { type AttemptContext, failed, type NodeKind, succeeded } from "./kind.ts";

export const review: NodeKind<"review"> = {
  define: () => ({ details: {} }),
  async perform(work) {
    const { ledger, node, nodeState } = work;
    const tasks = tasksOf(ledger.state, node);
    const setAside = tasks.filter(({ status }) => status !== "SUCCEEDED");
    const [first] = setAside;
    if (first && setAside.length === tasks.length)
      return failed("item_failed", `no task was finished. ${first.node.id}: ${first.outcome?.reason}`);

    const evidence = evidenceDigest(work);
    const decision = nodeState.decision?.evidence === evidence ? nodeState.decision : undefined;
    const { dropped = [] } = decision ?? {};
    const edits = editsBefore(ledger.state, node.id, dropped);
    const merged = await mergeAndCheck(work, edits);
    // Nothing is lost by a choice that does not work: the person is asked again.
    if ("problem" in merged) {
      const without = dropped.length > 0 ? `without ${someOf(dropped)}, ` : "";
      return { asks: "approval", evidence, problem: work.clean(without + merged.problem) };
    }
    if (!decision) return { asks: "approval", evidence };

    const steps = merged.steps.filter((step) => tasks.some((task) => task.node.id === step.node));
    // Each step becomes a commit, so the last has to hold the edits of any other loops that follow it.
    const accepted = steps.map((step) => (step === steps.at(-1) ? { ...step, tree: merged.tree } : step));
    const reason = [
      tasks.length > 0 ? `${decision.by} accepted ${plural(accepted.length, "task")}` : `approved by ${decision.by}`,
      ...(dropped.length > 0 ? [`dropped: ${someOf(dropped)}`] : []),
      ...(first ? [`set aside: ${someOf(setAside.map((each) => each.node.id))}`] : []),
    ].join("; ");
    const outcome = { tree: merged.tree, accepted: accepted.length > 0 ? accepted : undefined, dropped };
    return { ...succeeded("approved", reason, outcome), facts: decision };
  },
};

async function mergeAndCheck(work: AttemptContext, edits: Edit[]) {
  const { ledger, node, nodeState } = work;
  const merged = await replay(work, edits);
  if ("conflict" in merged)
    return { problem: `${merged.conflict}. Drop that task too, or have it done again with bl resume --retry` };
  const { tree } = merged;
  if (latestAttempt(nodeState)?.merge?.tree === tree) return merged;

  const checks = [];
  for (const edit of gatesDue(ledger.state, node.id, edits, tree)) {
    work.doing(`${node.id}: checking the tasks together`);
    // A person's choice can come after the run's time is up.
    const verdict = await judgeAgain({ ...work, signal: work.stopSignal }, edit, edits, tree);
    if (verdict.status !== "pass") return { problem: `the checks do not pass: ${verdict.summary}` };
    checks.push({ gate_of: edit.id, verdict });
  }
  ledger.append({ type: "node.merged", node: node.id, tree, checks, unapproved: edits.map(({ id }) => id) });
  return merged;
}

/** Tasks with the same checks need one run of them, beside the lap 0 of the first, which saw the fewest edits. */
function gatesDue(state: GraphState, id: string, edits: Edit[], tree: string): Edit[] {
  const gateOf = ({ loop }: Pick<Edit, "loop">) => JSON.stringify(loop.plan.gate.spec);
  const earliest = ancestorsOf(state, id).flatMap((each) => {
    const loop = latestAttempt(each)?.loop;
    const hasLapZero = loop?.baseline && loop.baseline.verdict.status !== "error";
    // Such a lap 0 ran tests that have been left out with their code.
    const isOutdated = loop?.plan.task_kind === "implement" && !edits.some((edit) => edit.id === each.node.id);
    return hasLapZero && !isOutdated && loop.plan.task_kind && loop.plan.task_kind !== "tests"
      ? { id: each.node.id, loop, recheck: true }
      : [];
  });
  const tasks = edits.filter(({ loop, recheck }) => recheck && loop.plan.task_kind);
  const gates = new Set(tasks.map(gateOf));
  for (const task of tasks) if (task.loop.tree === tree) gates.delete(gateOf(task));
  return [
    ...edits.filter(({ loop, recheck }) => recheck && !loop.plan.task_kind && loop.tree !== tree),
    ...[...gates].flatMap((gate) => earliest.find((each) => gateOf(each) === gate) ?? []),
  ];
}
