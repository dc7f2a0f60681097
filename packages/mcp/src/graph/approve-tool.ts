// The agent can put a graph's question to the person, and can do nothing else about it.

import { type NodeQuestion, someOf } from "@bounded-loops/core/internal/model";
import type { GraphSummary } from "@bounded-loops/core/internal/runs";
import * as z from "zod";
import { watch } from "../confirm.ts";
import { Failure } from "../failure.ts";
import { withLaunch } from "../launch/launcher.ts";
import { DecisionValue } from "../launch/protocol.ts";
import { RunStatus, WAIT_S, waitArgument } from "../status.ts";
import { graphTool } from "./graph-tool.ts";
import { GRAPH_RUN, graphSummary } from "./read-tools.ts";
import { HAS_EFFECTS } from "./start-tools.ts";
import { questionLines } from "./state-markdown.ts";

export const APPROVE_TOOL = graphTool({
  name: "graph_approve",
  title: "Ask the person for a decision",
  description:
    "Put a waiting node's question to the person, in a form that only they can fill in. " +
    "Their choice is recorded, and the run goes on. You cannot decide for them.",
  annotations: HAS_EFFECTS,
  input: {
    run: GRAPH_RUN,
    node_id: z.string().optional().describe("The node (default: the one that waits)"),
    decision: DecisionValue.optional().describe("What you would advise. It decides nothing"),
    confirm: z.boolean().default(false).describe("False only returns the question. True asks the person"),
    wait_s: waitArgument(WAIT_S),
  },
  output: RunStatus.partial().extend({
    ok: z.boolean(),
    status: z.string().describe("not_confirmed, not_decided, or the run's status after the decision"),
    node_id: z.string(),
    question: z.string().optional(),
    decision: DecisionValue.optional().describe("What the person chose"),
  }),
  async run({ run, node_id, confirm, wait_s }, call) {
    const summary = graphSummary(call.bl, run);
    const question = questionIn(summary, node_id);
    const { node, evidence } = question;
    const text = [
      `Run ${run} of the graph ${JSON.stringify(summary.name)}`,
      ...questionLines(question, summary.nodes),
    ].join("\n");
    const undecided = (status: string, next: string) => ({ ok: true, status, node_id: node, question: text, next });
    if (!confirm) return undecided("not_confirmed", "Nobody has been asked. To ask, call again with confirm true.");

    const command = `bl approve ${run} --node ${node} --evidence ${evidence.slice("sha256:".length).slice(0, 12)}`;
    const by = await call.person.name();
    if (by === undefined) {
      const why = "this client cannot put a question to a person who may decide";
      throw new Failure("RequiresInteractiveApproval", `${why}. Ask the person to type: ${command}`);
    }
    const digest = JSON.stringify([summary.out, by, text]);
    const answer = call.person.answer();
    if (!answer) return call.person.ask(text, digest);
    const { decision } = answer;
    if (!decision) return undecided("not_decided", `Nothing was decided. The person can type: ${command}`);
    answer.verify(digest);

    const launch = { kind: "graph-decide", run_id: run, decided: { node, evidence, decision, by } } as const;
    const runStatus = await withLaunch(call.bl, launch, async ({ go }) => watch(call, await go(), wait_s));
    return { ok: true, ...runStatus, node_id: node, decision };
  },
});

function questionIn({ run_id, status, reason, questions }: GraphSummary, id: string | undefined): NodeQuestion {
  if (status === "BROKEN") throw new Failure("Refused", `run ${run_id} cannot be trusted: ${reason}`);
  const [question, ...others] = questions.filter(({ node }) => id === undefined || node === id);
  if (question && others.length === 0) return question;
  if (questions.length === 0) throw new Failure("Refused", `run ${run_id} waits for no decision: it is ${status}`);
  throw new Failure("Refused", `name a node that waits in node_id: ${someOf(questions.map(({ node }) => node))}`);
}
