// An exported receipt is a DSSE envelope with one more member, `evidence`, from which a reviewer who has the
// repository can rebuild both trees and run the gate. The signed statement names the trees and the gate's digest.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import * as z from "zod";
import { type AnyRun, isGraph, type Run } from "../ledger/read.ts";
import { Plan, Terms } from "../model/plan.ts";
import type { Project } from "../project.ts";
import { Refusal } from "../refusal.ts";
import { storeOf } from "../workspace/store.ts";
import { readReceipt } from "./verify.ts";
import { type AnyStatement, signReceipt } from "./write.ts";

const Evidence = z.object({
  plan: Plan,
  terms: Terms.pick({ bounds: true, gate_network: true, build: true }),
  /** A git pack, in base64, of what the trees hold beyond the base commit. */
  pack: z.string(),
});
export type Evidence = z.infer<typeof Evidence>;

/** A redacted export carries no evidence, since that is the work itself. Nor does a graph's. */
export function exportReceipt(project: Project, run: AnyRun, statement: AnyStatement, file: string): void {
  if (existsSync(file) && !readReceipt(file))
    throw new Refusal(`${file} exists, and is not a receipt. Name a new file.`);
  const evidence = statement.predicate.redacted || isGraph(run) ? undefined : evidenceOf(run);
  writeFileSync(file, `${JSON.stringify({ ...signReceipt(project, statement), evidence })}\n`);
}

function evidenceOf(run: Run): Evidence {
  const { plan, terms, tree } = run.state;
  const store = storeOf(run);
  const commit = plan.repository?.commit;
  const wanted = [
    plan.base,
    tree,
    ...(plan.package ? [plan.package.tree] : []),
    ...(commit ? [`^${commit}^{tree}`] : []),
  ];
  const objects = store.git(["rev-list", "--objects", "--no-object-names", ...wanted]);
  const pack = store.gitBytes(["pack-objects", "--stdout", "--quiet"], objects && `${objects}\n`);
  // What only describes the author's machine stays behind.
  const inputs = Object.entries(plan.package?.inputs ?? {}).map(([port, { path }]) => [port, { path, name: path }]);
  const shared = { ...plan, task: "", memory: "", lent: [], quarantined: [], excludes: "" };
  return {
    plan: { ...shared, package: plan.package && { ...plan.package, dir: "", inputs: Object.fromEntries(inputs) } },
    terms: { bounds: terms.bounds, gate_network: terms.gate_network, build: terms.build },
    pack: pack.toString("base64"),
  };
}

export function readEvidence(file: string): Evidence {
  const { data } = z.object({ evidence: Evidence }).safeParse(JSON.parse(readFileSync(file, "utf8")));
  if (data) return data.evidence;
  throw new Refusal(
    `${file} does not carry the work, so its gate cannot be run again. Ask for one made with bl receipt --export, without --redact.`,
  );
}
