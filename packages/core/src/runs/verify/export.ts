// An exported receipt is a DSSE envelope with one more member, `evidence`. The signed statement names the trees and the
// gate's digest.

import { existsSync } from "node:fs";
import * as z from "zod";
import { type AnyRun, isGraph } from "../../ledger/read.ts";
import { readReceipt } from "../../ledger/receipt/verify.ts";
import { type AnyStatement, signReceipt } from "../../ledger/receipt/write.ts";
import { writeAtomically } from "../../system/disk.ts";
import { orRefuse } from "../../system/errors.ts";
import { readTextFile } from "../../system/input/text-file.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { Evidence, evidenceOf } from "./evidence.ts";

/** Node's longest string. */
const EXPORT_BYTES = 2 ** 29 - 24;

/**
 * A redacted export carries no evidence, since that is the work itself. Nor does a graph's. Returns the untracked files
 * that it leaves out, and those that it carries.
 */
export function exportReceipt(
  project: Project,
  run: AnyRun,
  statement: AnyStatement,
  { file, include = [] }: { file: string; include?: readonly string[] },
): { left_out: string[]; carried: string[] } {
  if (existsSync(file) && !readReceipt(file))
    throw new Refusal(`${file} exists, and is not a receipt. Name a new file.`);
  const { evidence, carried } =
    statement.predicate.redacted || isGraph(run)
      ? { evidence: undefined, carried: [] }
      : evidenceOf(project, run, include);
  const text = `${JSON.stringify({ ...signReceipt(project, statement), evidence })}\n`;
  orRefuse(`${file} could not be written`, () => writeAtomically(file, text));
  return { left_out: evidence?.left_out ?? [], carried };
}

export function readEvidence(file: string): Evidence {
  const { data } = z.object({ evidence: Evidence }).safeParse(JSON.parse(readTextFile(file, EXPORT_BYTES)));
  if (data) return data.evidence;
  throw new Refusal(
    `${file} does not carry the work, so its gate cannot be run again. Ask for one made with bl receipt --export, without --redact.`,
  );
}
