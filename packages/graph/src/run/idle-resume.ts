// Refuses a resume of a graph that would end again at once.
import { Refusal } from "@bounded-loops/core";
import {
  advanceGraph,
  describeLacking,
  type GraphState,
  lackingIn,
  latestAttempt,
  nextGraphCommands,
  nodeIn,
} from "@bounded-loops/core/internal/model";
import { runArgument } from "@bounded-loops/core/internal/runs";
import { nextCommand } from "../schedule/schedule.ts";
import type { PreparedGraphResume } from "./resume.ts";
import { mayReopen } from "./retries.ts";

export function refuseIdleGraphResume(prepared: PreparedGraphResume): void {
  const { run, settings, answers, reopened } = prepared;
  if (!run.state.ending) return;
  const state = resumed(prepared);
  const command = nextCommand(state, state.clockMs, new Set());
  if (command.do === "end" && command.ending.status === "HALT") {
    const offered = nextGraphCommands({ ...state, ending: command.ending }, runArgument(run));
    const resumes = offered.filter((each) => each.command.startsWith("bl resume"));
    const next = resumes.map((each) => `\n  ${each.command}  # ${each.purpose}`).join("");
    throw new Refusal(
      `run ${state.id} would halt again at once: ${command.ending.reason}. ${next ? `To go on:${next}` : "Start a new run."}`,
    );
  }

  // One node that can go on is reason enough to resume.
  const lacking = [...state.runnable].map((id) => {
    const loop = state.nodes.get(id)?.status === "RUNNING" ? latestAttempt(nodeIn(state, id))?.loop : undefined;
    const own = settings.nodes[id];
    const needs = loop && own && lackingIn(loop, { settings: own, answer: nodeIn(state, id).answer });
    return needs && { id, needs };
  });
  const isAskedFor = (id: string) => id in answers || reopened.some(({ node }) => node === id);
  const stuck = lacking.flatMap((each) => each ?? []);
  const isPointless =
    stuck.length === lacking.length && stuck.some(({ id }) => isAskedFor(id) || run.state.held.has(id));
  if (isPointless && state.skips.size === 0)
    throw new Refusal(stuck.map(({ id, needs }) => `${id} ${describeLacking(needs, `--node ${id}`)}`).join("\n"));
}

function resumed({ run, settings, answers, reopened }: PreparedGraphResume): GraphState {
  const stamp = { ts: run.state.updatedAt, clock_ms: run.state.clockMs };
  const state = advanceGraph(structuredClone(run.state), { type: "graph.resumed", terms: settings, answers, ...stamp });
  for (const each of reopened)
    if (mayReopen(state, each.node)) advanceGraph(state, { type: "node.reopened", ...each, ...stamp });
  return state;
}
