import { type NodeQuestion, someOf } from "@bounded-loops/core/internal/model";
import type { GraphSummary } from "@bounded-loops/core/internal/runs";
import { isInputRequiredResult } from "@modelcontextprotocol/server";
import * as z from "zod";
import { ASKING, askPerson, Decided, type Question } from "../decide.ts";
import { Failure } from "../failure.ts";
import { DecisionValue } from "../launch/protocol.ts";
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
    ...ASKING,
  },
  output: Decided.extend({ ok: z.boolean(), node_id: z.string() }),
  async run({ run, node_id, ...asking }, call) {
    const question = questionOfGraph(run, graphSummary(call.bl, run), node_id);
    const answer = await askPerson(call, question, asking);
    return isInputRequiredResult(answer) ? answer : { ok: true, ...answer, node_id: question.node };
  },
});

export function questionOfGraph(run: string, summary: GraphSummary, id?: string): Question & { node: string } {
  const question = questionIn(summary, id);
  const { node, evidence } = question;
  const tasks = summary.nodes.filter(({ reviewed_by }) => reviewed_by === node);
  return {
    node,
    text: [
      `Run ${run} of the graph ${JSON.stringify(summary.name)}`,
      ...questionLines(question, summary.nodes),
      ...(tasks.length > 0 ? [`To read the change, or to drop single tasks, decline and type: bl review ${run}`] : []),
    ].join("\n"),
    subject: summary.out,
    command:
      tasks.length > 0
        ? `bl review ${run}`
        : `bl approve ${run} --node ${node} --evidence ${evidence.slice("sha256:".length).slice(0, 12)}`,
    launch: (decision, by) => ({ kind: "graph-decide", run_id: run, decided: { node, evidence, decision, by } }),
  };
}

function questionIn({ run_id, status, reason, questions }: GraphSummary, id: string | undefined): NodeQuestion {
  if (status === "BROKEN") throw new Failure("Refused", `run ${run_id} cannot be trusted: ${reason}`);
  const [question, ...others] = questions.filter(({ node }) => id === undefined || node === id);
  if (question && others.length === 0) return question;
  if (questions.length === 0) throw new Failure("Refused", `run ${run_id} waits for no decision: it is ${status}`);
  throw new Failure("Refused", `name a node that waits in node_id: ${someOf(questions.map(({ node }) => node))}`);
}
