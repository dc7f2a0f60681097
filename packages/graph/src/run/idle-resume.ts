// Refuses a resume of a graph that would end again at once.
import { Refusal, showCommand } from "@bounded-loops/core";
import {
  advanceGraph,
  describeLacking,
  type GraphState,
  lackingIn,
  latestAttempt,
  MEASURES,
  nextGraphCommands,
  nodeIn,
  raisedForTasks,
  showRaised,
  totalOf,
} from "@bounded-loops/core/internal/model";
import { runArgument } from "@bounded-loops/core/internal/runs";
import { nextCommand, type SchedulerCommand } from "../schedule/schedule.ts";
import type { PreparedGraphResume } from "./resume.ts";
import { mayReopen } from "./retries.ts";

export function refuseIdleGraphResume(prepared: PreparedGraphResume): void {
  const { run, settings, answers, reopened } = prepared;
  const { ending } = run.state;
  if (!ending || prepared.back !== undefined) return;
  const state = resumed(prepared);
  const command = nextCommand(state, state.clockMs, new Set());
  // The task would lose the pass that it has, and gain no lap.
  const spent = "node" in command && command.node in answers && spentBudget(state, command);
  if (spent)
    throw new Refusal(
      `${command.node} could not take a lap: ${spent}. Add: ${showRaised(raisedForTasks(state, spent))}`,
    );
  if (command.do === "end" && command.ending.status === "HALT") {
    const offered = nextGraphCommands({ ...state, ending: command.ending }, runArgument(run));
    const resumes = offered.filter((each) => each.command.startsWith("bl resume"));
    const next = resumes.map((each) => `\n  ${each.command}  # ${each.purpose}`).join("");
    throw new Refusal(
      `run ${state.id} would halt again at once: ${command.ending.reason}. ${next ? `To go on:${next}` : "Start a new run."}`,
    );
  }

  // A run that was cut short may have other work left, and so has one with any node that can go on.
  if (ending.status === "KILLED" || ending.status === "ERROR" || state.skips.size > 0) return;
  const stuck = [...state.runnable].flatMap((id) => {
    const each = nodeIn(state, id);
    const loop = each.node.kind === "loop" && each.status === "RUNNING" ? latestAttempt(each)?.loop : undefined;
    const own = settings.nodes[id];
    const isMeant = id in answers || reopened.some(({ node }) => node === id) || loop?.ending?.cause === "blocked";
    const needs = isMeant && loop && own && lackingIn(loop, { settings: own, answer: each.answer });
    return needs ? `${id} ${describeLacking(needs, showCommand(["--node", id]))}` : [];
  });
  if (stuck.length > 0 && stuck.length === state.runnable.size) throw new Refusal(stuck.join("\n"));
}

/** Why a task that is sent back has nothing left to spend. */
function spentBudget(state: GraphState, command: SchedulerCommand): string | undefined {
  if (command.do === "settle") return command.outcome.cause === "budget_spent" ? command.outcome.reason : undefined;
  if (command.do !== "launch" || !state.plan.shares_caps) return undefined;
  const loop = latestAttempt(nodeIn(state, command.node))?.loop;
  const used = MEASURES.find(
    ({ measure }) => loop && totalOf(loop, measure).amount >= (command.allowance[measure] ?? Number.POSITIVE_INFINITY),
  );
  return used && `the ${used.name} budget is spent`;
}

function resumed({ run, settings, answers, reopened }: PreparedGraphResume): GraphState {
  const stamp = { ts: run.state.updatedAt, clock_ms: run.state.clockMs };
  const state = advanceGraph(structuredClone(run.state), { type: "graph.resumed", terms: settings, answers, ...stamp });
  for (const each of reopened)
    if (mayReopen(state, each.node)) advanceGraph(state, { type: "node.reopened", ...each, ...stamp });
  return state;
}
