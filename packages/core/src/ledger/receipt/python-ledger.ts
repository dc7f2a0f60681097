// The Python package chains its ledgers by the same rule, and keeps the head in an unsigned metadata.json.
import path from "node:path";
import * as z from "zod";
import { readTextFile, TASK_BYTES } from "../../system/input/text-file.ts";
import { linesOf, parseRow, walkChain } from "../chain.ts";
import { checkAnchor, failed, passing, type Verification, verification } from "./check.ts";

const Row = z.object({ lap: z.number(), decision: z.string() });
const Metadata = z.object({
  status: z.string().optional(),
  laps: z.number().optional(),
  ledger_rows: z.number().optional(),
  ledger_head: z.string().optional(),
});

const STATUS: Record<string, string> = { done: "DONE", halt: "HALT", pause: "PAUSE", killed: "KILLED", error: "ERROR" };

export function isPythonLedger(file: string): boolean {
  const [first] = linesOf(file);
  return Row.safeParse(first && parseRow(first.line)).success;
}

export function verifyPythonLedger(file: string, expectHead: string | undefined): Verification {
  let last: object | undefined;
  const { status, problem = "", head, lines } = walkChain(file, (row) => (last = row));
  const metadata = readMetadata(path.join(path.dirname(file), "metadata.json"));
  const chainStatus =
    status === "torn" ? "TORN_TAIL" : lines === 0 && problem.includes("no prev") ? "UNCHAINED" : "BROKEN";
  const chain =
    status === "intact"
      ? passing("chain", "VERIFIED", `each of ${lines} rows follows from the one before`)
      : failed("chain", chainStatus, problem);

  const knownHead = expectHead ?? metadata?.ledger_head;
  let anchor =
    knownHead === undefined
      ? failed("anchor", "NO_WITNESS", "nothing records the head. Pass it with --expect-head")
      : checkAnchor(head, knownHead);
  if (anchor.passed && expectHead === undefined) {
    anchor = passing(
      "anchor",
      "MATCH_COLOCATED",
      "the head matches metadata.json, which is not signed and could have been rewritten with it",
    );
  }

  // A head that was kept elsewhere proves the length as well.
  const rows = metadata?.ledger_rows ?? metadata?.laps ?? (anchor.passed ? lines : undefined);
  const completeness =
    rows === undefined
      ? failed("completeness", "NO_RECEIPT", "there is no metadata.json to say how long the ledger was")
      : lines >= rows
        ? passing("completeness", "COMPLETE", "no rows are missing")
        : failed("completeness", "TRUNCATED", `the ledger has ${lines} rows, and metadata.json says ${rows}`);
  const ended = STATUS[Row.safeParse(last).data?.decision ?? ""] ?? null;
  return verification({ status: ended, ledger_path: file, head, lines, checks: [chain, anchor, completeness] });
}

function readMetadata(file: string): z.infer<typeof Metadata> | undefined {
  try {
    return Metadata.parse(JSON.parse(readTextFile(file, TASK_BYTES)));
  } catch {
    return undefined;
  }
}
