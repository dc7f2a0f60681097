// A user's label on work that a gate judged. Labels are stored beside the ledger, since they come after its receipt is signed.

import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { type AnyRun, isGraph, refuseIfBroken } from "../../ledger/read.ts";
import { ObjectId } from "../../model/plan.ts";
import type { RecordedJudgement, RunState } from "../../model/state.ts";
import { writeAtomically } from "../../system/disk.ts";
import { orUndefined } from "../../system/errors.ts";
import { showCount, someOf } from "../../system/format.ts";
import { MANIFEST_BYTES, readTextFile } from "../../system/input/text-file.ts";
import { Refusal } from "../../system/refusal.ts";
import { sha256 } from "../../system/sha256.ts";
import { findNode } from "./find.ts";

const LONGEST_TEXT = 2000;

const RunLabel = z.object({
  node: z.string(),
  attempt: z.int(),
  lap: z.int(),
  tree: ObjectId,
  label: z.enum(["good", "bad"]),
  note: z.string().optional(),
  by: z.string(),
  ts: z.string(),
});
export type RunLabel = z.infer<typeof RunLabel>;

/** A snapshot with a gate's verdict on it. A single loop is one node, of the loop's name, with one attempt. */
export interface JudgedWork {
  node: string;
  attempt: number;
  gate: string;
  judgement: RecordedJudgement;
}

/** In the order in which each node's were judged. */
function judgedWorkOf(run: AnyRun): JudgedWork[] {
  const of = (node: string, attempt: number, loop: RunState | undefined) =>
    [loop?.baseline, ...(loop?.laps ?? []).map((lap) => lap.judgement)].flatMap((judgement) =>
      loop && judgement ? { node, attempt, gate: loop.plan.gate.label, judgement } : [],
    );
  if (!isGraph(run)) return of(run.state.plan.name, 1, run.state);
  return [...run.state.nodes].flatMap(([id, { attempts }]) => attempts.flatMap(({ loop }, at) => of(id, at + 1, loop)));
}

export interface WorkChoice {
  node?: string;
  attempt?: number;
  lap?: number;
}

/** The latest judged work that fits the choice. */
export function findJudgedWork(run: AnyRun, { node, attempt, lap }: WorkChoice): JudgedWork {
  if (node !== undefined && isGraph(run)) findNode(run, node);
  const all = judgedWorkOf(run);
  const nodes = [...new Set(all.map((work) => work.node))];
  if (nodes.length === 0) throw new Refusal(`no gate has judged anything in run ${run.state.id}`);
  const ofNode = all.filter((work) => work.node === (node ?? (nodes.length === 1 && nodes[0])));
  if (ofNode.length === 0) {
    const why = node === undefined ? "say which node" : `no gate has judged a node ${node}. Name another`;
    throw new Refusal(`${why} with --node: ${someOf(nodes, 20)}`);
  }
  const found = ofNode.findLast(
    (work) => work.attempt === (attempt ?? work.attempt) && work.judgement.lap === (lap ?? work.judgement.lap),
  );
  if (found) return found;
  const judged = ofNode.map((work) => `attempt ${work.attempt} lap ${work.judgement.lap}`);
  throw new Refusal(`there is no such judged lap. There are: ${someOf(judged, 20)}`);
}

const folderOf = (runDir: string) => path.join(runDir, "labels");

export const hasLabels = (runDir: string): boolean => existsSync(folderOf(runDir));

/** The same files at the same node take one label, however often they were judged, and a later label replaces it. */
export function saveLabel(run: AnyRun, work: JudgedWork, given: Pick<RunLabel, "label" | "note" | "by">): RunLabel {
  if (given.by.length + (given.note?.length ?? 0) > LONGEST_TEXT) {
    throw new Refusal(`a label's note and name may have ${showCount(LONGEST_TEXT)} characters in all. Shorten them.`);
  }
  const { node, attempt, judgement } = work;
  const label = { node, attempt, lap: judgement.lap, tree: judgement.tree, ...given, ts: new Date().toISOString() };
  const name = sha256(`${label.tree} ${node}`);
  writeAtomically(path.join(folderOf(refuseIfBroken(run).dir), `${name}.json`), `${JSON.stringify(label, null, 2)}\n`);
  return label;
}

/** Each label with the work that it is on, in the ledger's order. The verdict always comes from the ledger. */
export function labelledWorkOf(run: AnyRun): (JudgedWork & { label: RunLabel })[] {
  const folder = folderOf(refuseIfBroken(run).dir);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^[0-9a-f]{64}\.json$/.test(name)) : [];
  const keyOf = (...parts: unknown[]) => JSON.stringify(parts);
  const labels = new Map(
    names
      .map((name) => readLabel(path.join(folder, name)))
      .map((label) => [keyOf(label.node, label.attempt, label.lap, label.tree), label]),
  );
  return judgedWorkOf(run).flatMap((work) => {
    const label = labels.get(keyOf(work.node, work.attempt, work.judgement.lap, work.judgement.tree));
    return label ? { ...work, label } : [];
  });
}

function readLabel(file: string): RunLabel {
  const text = readTextFile(file, MANIFEST_BYTES);
  const label = orUndefined(() => RunLabel.parse(JSON.parse(text)));
  if (!label) throw new Refusal(`${file} is not a label as bl writes one. Delete it, and label that work again.`);
  return label;
}
