// Refuses a resume of a graph that would end again at once.
import { Refusal, showCommand } from "@bounded-loops/core";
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
  const { ending } = run.state;
  if (!ending) return;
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

function resumed({ run, settings, answers, reopened }: PreparedGraphResume): GraphState {
  const stamp = { ts: run.state.updatedAt, clock_ms: run.state.clockMs };
  const state = advanceGraph(structuredClone(run.state), { type: "graph.resumed", terms: settings, answers, ...stamp });
  for (const each of reopened)
    if (mayReopen(state, each.node)) advanceGraph(state, { type: "node.reopened", ...each, ...stamp });
  return state;
}
