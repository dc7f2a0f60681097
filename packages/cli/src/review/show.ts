// The evidence and the change that a person decides by.
import { Readable } from "node:stream";
import { type AnyRun, isGraph, type Run } from "@bounded-loops/core/internal/ledger";
import { lastJudgement, type Matter, plural, type WorkItem } from "@bounded-loops/core/internal/model";
import { deliverablesOf, diffOf, runArgument, summarizeGraph } from "@bounded-loops/core/internal/runs";
import { describeEvidence } from "../terminal/evidence.ts";
import { describeQuestion } from "../terminal/graph.ts";
import { printPatch } from "../terminal/patch.ts";
import { oneLine, print, styled } from "../terminal/print.ts";
import { detailOf } from "../terminal/result.ts";

/** A longer patch would push the evidence out of a terminal's history. */
const MOST_LINES = 600;

export async function show(run: AnyRun, matter: Matter): Promise<void> {
  showProblem(run, matter);
  for (const work of matter.work) await showWork(run, work);
  if (isGraph(run) && matter.about === "result")
    for (const { run: own } of deliverablesOf(run)) await showChange(run, own);
  showQuestion(run, matter);
}

/** Why the tasks could not be taken together, or as they were last chosen. */
export function showProblem(run: AnyRun, matter: Matter): void {
  const problem =
    isGraph(run) && matter.about === "tasks" && run.state.nodes.get(matter.question.node)?.question?.problem;
  if (problem) print("", styled("yellow", oneLine(`That cannot be taken: ${problem}`)));
}

export function showQuestion(run: AnyRun, matter: Matter): void {
  if (matter.about === "obstacle") print("", styled("yellow", oneLine(matter.ending.reason)));
  if (!isGraph(run) || !("question" in matter) || !matter.question) return;
  const { question } = matter;
  if (matter.about === "approval" || question.releases.length > 0)
    print(...describeQuestion(question, summarizeGraph(run).nodes));
}

export async function showWork(run: AnyRun, { node, title, loop, setAside, tests = [] }: WorkItem): Promise<void> {
  for (const each of tests) await showWork(run, each);
  const heading = [node, title].filter(Boolean).join(": ");
  print("", ...(heading ? [styled("bold", oneLine(heading))] : []));
  if (setAside) print(styled("yellow", oneLine(`Set aside: ${setAside}`)));
  if (!loop) return;
  const { verdict } = lastJudgement(loop) ?? {};
  if (verdict && !setAside) {
    print(`${oneLine(loop.plan.gate.label)}: ${verdict.status}, ${oneLine(verdict.summary)}`);
    if (verdict.status !== "pass") print(...detailOf(verdict, loop.plan, 10));
  }
  print(...describeEvidence({ state: loop, prefix: "" }));
  await showChange(run, { ...run, state: loop }, node, Boolean(setAside));
}

async function showChange(run: AnyRun, own: Run, node?: string, isBrief = false): Promise<void> {
  const { state } = own;
  if (state.tree === state.plan.base) return print("It changed nothing.");
  const proposed = new Set(lastJudgement(state)?.proposals?.flatMap(({ file }) => file || []));
  const patch = isBrief ? undefined : await upTo(MOST_LINES, diffOf(own, "patch", [...proposed]));
  print("");
  await printPatch(Readable.from(patch ?? diffOf(own, "stat")));
  const why = isBrief ? "" : `The change is over ${plural(MOST_LINES, "line")}. `;
  if (!patch) print(styled("dim", `${why}To read it: bl diff ${runArgument(run)}${node ? ` --node ${node}` : ""}`));
}

/** Undefined if there are more lines. */
async function upTo(most: number, chunks: AsyncIterable<Buffer>): Promise<Buffer[] | undefined> {
  const all: Buffer[] = [];
  let lines = 0;
  for await (const chunk of chunks) {
    lines += chunk.toString("latin1").split("\n").length - 1;
    if (lines > most) return undefined;
    all.push(chunk);
  }
  return all;
}
