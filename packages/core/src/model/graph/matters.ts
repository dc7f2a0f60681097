// What a run needs from a person.
import { takesNotes } from "../approval.ts";
import type { Ending } from "../events.ts";
import { lapNeeds, type Raised } from "../lap-needs.ts";
import type { RunState } from "../state.ts";
import { higherCeilings } from "./higher-ceilings.ts";
import { type NodeQuestion, questionsOf } from "./questions.ts";
import { ancestorsOf, type GraphState, latestAttempt, type NodeState, nodeIn } from "./state.ts";
import { finalFailure } from "./status.ts";
import { reviewerOf, reviewOf, tasksOf } from "./tasks.ts";

/** One piece of work to look at. `node` is absent for a single loop, and `loop` for a task that never began. */
export interface WorkItem {
  node?: string;
  title?: string;
  loop?: RunState;
  /** Why it is not part of the result. */
  setAside?: string;
  /** The tests that another worker wrote for it, which are accepted with it. */
  tests?: WorkItem[];
}

export type Matter =
  /** A pass, an approval node or an effect. */
  | { about: "approval"; work: WorkItem[]; question?: NodeQuestion; takesNotes: boolean }
  /** Tasks that can be accepted or dropped singly. */
  | { about: "tasks"; work: WorkItem[]; question: NodeQuestion }
  /** The run stopped short. `raised` and `needsAnswer` are what it needs to take a lap. */
  | { about: "obstacle"; work: WorkItem[]; node?: string; ending: Ending; raised: Raised; needsAnswer?: boolean }
  | { about: "result"; work: WorkItem[] };

const workOf = (each: NodeState): WorkItem => ({
  node: each.node.id,
  title: each.node.loop?.title,
  loop: latestAttempt(each)?.loop,
  setAside: each.status === "FAILED" || each.status === "SKIPPED" ? each.outcome?.reason : undefined,
});

function withItsTests(state: GraphState, task: NodeState): WorkItem {
  const review = reviewerOf(state, task.node);
  const tests = ancestorsOf(state, task.node.id).filter(
    ({ node }) => reviewerOf(state, node) === review && !reviewOf(state, node),
  );
  return { ...workOf(task), tests: tests.map(workOf) };
}

/** What a graph asks, which it may do while other nodes are running. */
export const askedIn = (state: GraphState): Matter[] =>
  questionsOf(state).map((question): Matter => {
    const each = nodeIn(state, question.node);
    const loop = latestAttempt(each)?.loop;
    const tasks = tasksOf(state, each.node);
    if (tasks.length > 0) return { about: "tasks", work: tasks.map((task) => withItsTests(state, task)), question };
    const before = ancestorsOf(state, each.node.id).filter(({ node }) => node.kind === "loop");
    const work = (each.node.kind === "loop" ? [each] : before).map(workOf);
    return {
      about: "approval",
      work,
      question,
      takesNotes: each.node.kind === "loop" && Boolean(loop && takesNotes(loop)),
    };
  });

/** Nothing, until the run has ended. */
export function mattersIn(state: RunState | GraphState): Matter[] {
  const { ending } = state;
  if (!ending) return [];
  if (!("nodes" in state)) {
    const work = [{ title: state.plan.title, loop: state }];
    if (ending.status === "DONE") return [{ about: "result", work }];
    if (ending.cause === "approval") return [{ about: "approval", work, takesNotes: takesNotes(state) }];
    return [{ about: "obstacle", work, ending, ...lapNeeds(state) }];
  }

  const nodes = [...state.nodes.values()];
  if (ending.status === "DONE") return [{ about: "result", work: [] }];
  const asked = askedIn(state);
  if (finalFailure(state)) return asked;
  const ceiling = higherCeilings(state, ending.cause);
  const stuck = nodes.flatMap((each): Matter | [] => {
    const loop = each.node.kind === "loop" ? latestAttempt(each)?.loop : undefined;
    const own =
      each.held ?? (each.status === "FAILED" && each.outcome?.cause !== "approval_rejected" ? loop?.ending : undefined);
    if (!loop || !own || ceiling || asked.length > 0) return [];
    return { about: "obstacle", work: [workOf(each)], node: each.node.id, ending: own, ...lapNeeds(loop) };
  });
  const whole: Matter[] =
    ceiling || ending.cause !== "node" ? [{ about: "obstacle", work: [], ending, raised: ceiling ?? {} }] : [];
  return asked.length + stuck.length > 0 ? [...asked, ...stuck] : whole;
}
