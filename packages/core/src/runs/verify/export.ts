// An exported receipt is a DSSE envelope with one more member, `evidence`. The signed statement names the trees and the
// digest of each gate.

import { existsSync } from "node:fs";
import type { AnyRun } from "../../ledger/read.ts";
import { readReceipt } from "../../ledger/receipt/verify.ts";
import { type AnyStatement, signReceipt } from "../../ledger/receipt/write.ts";
import { writeAtomically } from "../../system/disk.ts";
import { orRefuse } from "../../system/errors.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { evidenceOf } from "./evidence.ts";

/**
 * A redacted export carries no evidence, since that is the work itself. Returns the untracked files that it leaves out,
 * and those that it carries.
 */
export function exportReceipt(
  project: Project,
  run: AnyRun,
  statement: AnyStatement,
  { file, include = [] }: { file: string; include?: readonly string[] },
): { left_out: string[]; carried: string[]; hasWork: boolean } {
  if (existsSync(file) && !readReceipt(file))
    throw new Refusal(`${file} exists, and is not a receipt. Name a new file.`);
  const { evidence, carried = [] } = (!statement.predicate.redacted && evidenceOf(project, run, include)) || {};
  const text = `${JSON.stringify({ ...signReceipt(project, statement), evidence })}\n`;
  orRefuse(`${file} could not be written`, () => writeAtomically(file, text));
  return { left_out: evidence?.left_out ?? [], carried, hasWork: evidence !== undefined };
}
