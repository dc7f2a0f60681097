// The agent can put a graph's question to the person, and can do nothing else about it.

import { type Question, someOf } from "@bounded-loops/core/internal/model";
import type { GraphSummary } from "@bounded-loops/core/internal/runs";
import * as z from "zod";
import { Failure } from "../failure.ts";
import { Standing, WAIT_S, waitArgument } from "../follow.ts";
import { withLaunch } from "../launch/launcher.ts";
import { Decision } from "../launch/order.ts";
import { watch } from "../two-calls.ts";
import { graphTool } from "./graph-tool.ts";
import { GRAPH_RUN, graphSummary } from "./look-tools.ts";
import { FIRES } from "./start-tools.ts";
import { linesOf } from "./state-markdown.ts";

export const APPROVE_TOOL = graphTool({
  name: "graph_approve",
  title: "Ask the person for a decision",
  description:
    "Put a waiting node's question to the person, in a form that only they can fill in. " +
    "Their choice is recorded, and the run goes on. You cannot decide for them.",
  annotations: FIRES,
  input: {
    run: GRAPH_RUN,
    node_id: z.string().optional().describe("The node (default: the one that waits)"),
    decision: Decision.optional().describe("What you would advise. It decides nothing"),
    confirm: z.boolean().default(false).describe("False only returns the question. True asks the person"),
    wait_s: waitArgument(WAIT_S),
  },
  output: Standing.partial().extend({
    ok: z.boolean(),
    status: z.string().describe("not_confirmed, not_decided, or the run's status after the decision"),
    node_id: z.string(),
    question: z.string().optional(),
    decision: Decision.optional().describe("What the person chose"),
  }),
  async run({ run, node_id, confirm, wait_s }, call) {
    const summary = graphSummary(call.bl, run);
    const question = questionIn(summary, node_id);
    const { node, evidence } = question;
    const text = [`Run ${run} of the graph ${JSON.stringify(summary.name)}`, ...linesOf(question, summary.nodes)].join(
      "\n",
    );
    const undecided = (status: string, next: string) => ({ ok: true, status, node_id: node, question: text, next });
    if (!confirm) return undecided("not_confirmed", "Nobody has been asked. To ask, call again with confirm true.");

    const command = `bl approve ${run} --node ${node} --evidence ${evidence.slice("sha256:".length).slice(0, 12)}`;
    const by = await call.person.name();
    if (by === undefined) {
      const why = "this client cannot put a question to a person who may decide";
      throw new Failure("RequiresInteractiveApproval", `${why}. Ask the person to type: ${command}`);
    }
    const seal = JSON.stringify([summary.out, by, text]);
    const answer = call.person.answer();
    if (!answer) return call.person.ask(text, seal);
    const { decision } = answer;
    if (!decision) return undecided("not_decided", `Nothing was decided. The person can type: ${command}`);
    answer.holdTo(seal);

    const order = { kind: "graph-decide", run_id: run, decided: { node, evidence, decision, by } } as const;
    const standing = await withLaunch(call.bl, order, async ({ go }) => watch(call, await go(), wait_s));
    return { ok: true, ...standing, node_id: node, decision };
  },
});

function questionIn({ run_id, status, reason, questions }: GraphSummary, id: string | undefined): Question {
  if (status === "BROKEN") throw new Failure("Refused", `run ${run_id} cannot be trusted: ${reason}`);
  const [question, ...others] = questions.filter(({ node }) => id === undefined || node === id);
  if (question && others.length === 0) return question;
  if (questions.length === 0) throw new Failure("Refused", `run ${run_id} waits for no decision: it is ${status}`);
  throw new Failure("Refused", `name a node that waits in node_id: ${someOf(questions.map(({ node }) => node))}`);
}
