import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { Event, FORMAT } from "../model/events.ts";
import { advance } from "../model/fold.ts";
import { GraphEvent } from "../model/graph/events.ts";
import { advanceGraph } from "../model/graph/fold.ts";
import type { GraphState } from "../model/graph/state.ts";
import { unsavedNodes, whyNotDone } from "../model/graph/status.ts";
import { isEarned } from "../model/lap-rule.ts";
import { type RunState, unsavedLap } from "../model/state.ts";
import { messageOf } from "../system/errors.ts";
import { Refusal } from "../system/refusal.ts";
import { type Chain, walkChain } from "./chain.ts";
import type { LedgerKind } from "./ledger.ts";

export const ledgerFile = (runDir: string): string => path.join(runDir, "ledger.jsonl");

/** A run as its ledger tells it, up to the first line that is not valid. */
export interface Run<State = RunState> {
  dir: string;
  state: State;
  chain: Chain;
}
export type GraphRun = Run<GraphState>;
export type AnyRun = Run | GraphRun;

export const isGraph = (run: AnyRun): run is GraphRun => "nodes" in run.state;

/** Whether a turn began and has no snapshot. If the run is not live, its edits are only in a work tree. */
export const hasUnsavedLap = (run: AnyRun): boolean =>
  isGraph(run) ? unsavedNodes(run.state).length > 0 : unsavedLap(run.state) !== undefined;

const NewerFormat = z.object({ format: z.number().gt(FORMAT) });

/** Reads a loop's run or a graph's: its first event says which. Given `past`, it reads on from there into that state. */
export function readAnyRun(
  dir: string,
  visit?: (event: Event | GraphEvent, head: string) => void,
  past?: AnyRun,
): AnyRun {
  const file = ledgerFile(dir);
  if (!existsSync(file)) throw new Refusal(`${dir} holds no ledger.jsonl`);
  let loop = past && !isGraph(past) ? past.state : undefined;
  let graph = past && isGraph(past) ? past.state : undefined;
  let line = past?.chain.lines ?? 0;

  function take<Entry extends Event | GraphEvent, State>(
    { schema, advance }: LedgerKind<Entry, State>,
    state: State | undefined,
    row: object,
    head: string,
  ): State {
    const { data: event, error } = schema.safeParse(row);
    if (error) throw new Refusal(`${file}:${line} is not an event of a bl ledger:\n${z.prettifyError(error)}`);
    visit?.(event, head);
    try {
      return advance(state, event);
    } catch (problem) {
      throw new Refusal(`${file}:${line} is out of place: ${messageOf(problem)}`);
    }
  }
  function takeRow(row: object, head: string) {
    line += 1;
    if (line === 1 && NewerFormat.safeParse(row).success) {
      throw new Refusal(`${file} was written by a newer bl. Upgrade to open it.`);
    }
    const opensGraph = line === 1 && "type" in row && row.type === "graph.started";
    if (graph || opensGraph) graph = take({ schema: GraphEvent, advance: advanceGraph }, graph, row, head);
    else loop = take({ schema: Event, advance }, loop, row, head);
  }
  const chain = walkChain(file, takeRow, past?.chain);

  // No later hash covers the last line, so a DONE is checked against the lap rule.
  const checked = <State extends RunState | GraphState>(state: State, isValid: () => boolean): Run<State> =>
    state.ending?.status === "DONE" && !isValid()
      ? { dir, state, chain: { ...chain, status: "broken", problem: "it ends in DONE without a passing verdict" } }
      : { dir, state, chain };
  const [ofLoop, ofGraph] = [loop, graph];
  if (ofGraph) return checked(ofGraph, () => whyNotDone(ofGraph) === undefined);
  if (ofLoop) return checked(ofLoop, () => isEarned(ofLoop));
  throw new Refusal(`${file} holds no run: ${chain.problem ?? "it is empty"}`);
}

export function readRun(dir: string): Run {
  const run = readAnyRun(dir);
  if (!isGraph(run)) return run;
  throw new Refusal(`run ${run.state.id} is a graph's, and this is for a single loop`);
}

export function readGraphRun(dir: string): GraphRun {
  const run = readAnyRun(dir);
  if (isGraph(run)) return run;
  throw new Refusal(`run ${run.state.id} is a single loop's, and this is for a graph`);
}

/** For anything that acts on a run: an altered ledger can be shown, but not built on. */
export function refuseIfBroken<Given extends AnyRun>(run: Given): Given {
  if (run.chain.status !== "broken") return run;
  throw new Refusal(`the ledger of run ${run.state.id} was altered: ${run.chain.problem}`);
}
