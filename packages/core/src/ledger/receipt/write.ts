import path from "node:path";
import * as z from "zod";
import { writeAtomically } from "../../system/disk.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { type AnyRun, isGraph } from "../read.ts";
import { type Envelope, signEnvelope } from "./envelope.ts";
import { graphReceiptMarkdown } from "./graph-markdown.ts";
import { GraphStatement, graphStatementOf } from "./graph-statement.ts";
import { signingKey } from "./keys.ts";
import { receiptMarkdown } from "./markdown.ts";
import { statementOf } from "./statement.ts";
import { Statement } from "./statement-schema.ts";

export const receiptFile = (runDir: string): string => path.join(runDir, "receipt.json");

export const AnyStatement = z.union([Statement, GraphStatement]);
export type AnyStatement = z.infer<typeof AnyStatement>;

export const isOfLoop = (statement: AnyStatement): statement is Statement => !("nodes" in statement.predicate);

/** What the receipt of a run that has ended says. By default it is redacted if the run's plan says so. */
export function statementFor(run: AnyRun, redacted?: boolean): AnyStatement {
  const { id, ending } = run.state;
  if (!ending) throw new Refusal(`run ${id} has not ended, so it has no receipt yet`);
  return isGraph(run)
    ? graphStatementOf(run, ending, redacted ?? false)
    : statementOf(run, ending, redacted ?? run.state.plan.redact);
}

/** `exported` names the file that a colleague is reading, so that the commands offered are ones that they can run. */
export const markdownOf = (statement: AnyStatement, exported?: string): string =>
  isOfLoop(statement) ? receiptMarkdown(statement, exported) : graphReceiptMarkdown(statement);

export const signReceipt = (project: Project, statement: AnyStatement): Envelope =>
  signEnvelope(statement, signingKey(project));

export function writeReceipt(project: Project, run: AnyRun): void {
  const statement = statementFor(run);
  writeAtomically(receiptFile(run.dir), `${JSON.stringify(signReceipt(project, statement))}\n`);
  writeAtomically(path.join(run.dir, "receipt.md"), markdownOf(statement));
}
