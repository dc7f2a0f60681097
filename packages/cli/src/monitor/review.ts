// The monitor's decisions on a graph, and its applies.
import path from "node:path";
import { Refusal, showCommand } from "@bounded-loops/core";
import { isLocked, readGraphRun } from "@bounded-loops/core/internal/ledger";
import { nodeIn } from "@bounded-loops/core/internal/model";
import { findNode } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import { decisionOn } from "@bounded-loops/graph";
import type { ApplyRequest, ApplyResult, NodeDecision } from "@bounded-loops/web";
import * as z from "zod";
import { identity } from "../identity.ts";
import { flagsOf, refusalIn, spawnBl } from "./spawn.ts";

export async function decideNode(project: Project, dir: string, given: NodeDecision): Promise<void> {
  const request = { ...given, by: identity() };
  const before = readGraphRun(dir);
  // This refuses other evidence, and a decision that someone else has made another way.
  if (decisionOn(before, request).idempotent) return;
  const { node, tickets = [] } = findNode(before, given.node);
  const child = spawnBl(project, ["approve", dir, ...flagsOf({ ...given })]);
  await child.until(() => {
    const run = readGraphRun(dir);
    // A choice of tasks that does not work is recorded, and then no longer counts.
    return decisionOn(run, request).idempotent || (nodeIn(run.state, node.id).tickets ?? []).length > tickets.length;
  });
  if (node.kind !== "review") return;

  const isChecked = () => {
    const { state } = readGraphRun(dir);
    return nodeIn(state, node.id).status !== "RUNNING" && (state.open.size > 0 || !isLocked(dir));
  };
  // The decision is recorded, so whatever else ends that process shows on the run's page.
  await child.until(isChecked).catch(() => {});
  const problem = nodeIn(readGraphRun(dir).state, node.id).question?.problem;
  if (problem) throw new Refusal(`That cannot be taken: ${problem}`);
}

const paths = z.array(z.string()).default([]);
const Applied = z.object({
  subcommand: z.literal("apply"),
  status: z.undefined().optional(),
  written: paths,
  deleted: paths,
  merged: paths,
  skipped: paths,
  backups: z.array(z.object({ file: z.string(), copy: z.string() })).default([]),
  checks: z.array(z.object({ gate: z.string(), status: z.string(), summary: z.string() })).default([]),
  install: z.object({ files: paths, command: z.string().nullish() }).optional(),
});
const Failed = z.object({ subcommand: z.literal("apply"), status: z.string(), reason: z.string() });

export async function applyResult(project: Project, dir: string, request: ApplyRequest): Promise<ApplyResult> {
  const child = spawnBl(project, ["apply", dir, ...flagsOf({ ...request })]);
  // It asks only before it runs the gate of a run that another key signed.
  if (await child.preview().catch(() => undefined)) {
    child.cancel();
    throw new Refusal(
      `This run was not made here, so its gate needs your consent. In a terminal: ${showCommand(["bl", "apply", dir])}`,
    );
  }
  const result = await child.result;
  const failed = Failed.safeParse(result).data;
  if (failed)
    throw new Refusal(
      `${failed.reason.replace(/\.$/, "")}. Your files are as they were, and a new branch can still take the result.`,
    );
  const applied = Applied.safeParse(result).data;
  if (!applied) throw refusalIn(result);
  const { written, deleted, merged, ...rest } = applied;
  const named = (files: string[]) => files.map((file) => path.relative(project.root, path.resolve(project.root, file)));
  return { ...rest, written: named(written), deleted: named(deleted), merged: named(merged) };
}
