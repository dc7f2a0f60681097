import { isGraph, type Run, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import { plural, shorten, someOf } from "@bounded-loops/core/internal/model";
import { requireAwaitingApproval, summarize, summarizeGraph } from "@bounded-loops/core/internal/runs";
import { readRunNamed } from "../bl.ts";
import { ASKING, askPerson, Decided, type Question } from "../decide.ts";
import { evidenceLines, onOneLine } from "../evidence-lines.ts";
import { Failure } from "../failure.ts";
import { questionOfGraph } from "../graph/approve-tool.ts";
import { RunId } from "../launch/protocol.ts";
import { defineTool, RUNS } from "../tool.ts";

export const LOOP_APPROVE_TOOL = defineTool({
  name: "bl_approve",
  title: "Ask the person to accept a run's work",
  description:
    "Put the evidence of a loop, a task or a list that waits for review to the person, in a form that only they can fill in. " +
    "Show them bl_diff first. Their choice is recorded, and you cannot decide for them.",
  annotations: RUNS,
  input: { run_id: RunId.describe("The run"), ...ASKING },
  output: Decided,
  run({ run_id, ...asking }, call) {
    const run = readRunNamed(call.bl, run_id);
    if (!isGraph(run)) return askPerson(call, questionOfLoop(run_id, refuseIfBroken(run)), asking);
    // This tool tells clients that it fires no effect.
    if (run.state.plan.title === undefined)
      throw new Failure("Refused", `run ${run_id} is a graph's. graph_approve asks the person.`);
    return askPerson(call, questionOfGraph(run_id, summarizeGraph(run)), asking);
  },
});

function questionOfLoop(run_id: string, run: Run): Question {
  requireAwaitingApproval(run);
  const summary = summarize(run);
  const { task, name, reason, ledger_head: head } = summary;
  const { added, edited, deleted, files } = run.state.net;
  const [, why] = /^awaiting-approval: (.*)/s.exec(reason) ?? [];
  const lines = [
    `Run ${run_id} waits for your approval: ${task ?? name}`,
    ...(why ? [`Why: ${shorten(why, 500)}`] : []),
    `Checked by: ${run.state.plan.gate.label}`,
    `Changes ${plural(files, "file")}: ${someOf([...added, ...edited, ...deleted], 12)}`,
    ...evidenceLines(summary),
    `To read the change, decline and type: bl review ${run_id}`,
  ];
  return {
    text: lines.map(onOneLine).join("\n"),
    subject: head,
    command: `bl review ${run_id}`,
    launch: (decision, by) => ({ kind: "decide", run_id, head, decision, by }),
  };
}
