// Verifies a run's folder, an exported receipt, or a ledger of the Python package.
import type { KeyObject } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Text } from "../../model/plan.ts";
import { isFolder } from "../../system/disk.ts";
import { messageOf } from "../../system/errors.ts";
import { readAtMost } from "../../system/input/text-file.ts";
import { Refusal } from "../../system/refusal.ts";
import { checkBlob, textsOf } from "../blobs.ts";
import type { Chain } from "../chain.ts";
import { type AnyRun, ledgerFile, readAnyRun } from "../read.ts";
import { type Check, checkAnchor, failed, passing, type Verification, verification } from "./check.ts";
import { Envelope, isSignedBy, keyIdOf, payloadOf } from "./envelope.ts";
import { isPythonLedger, verifyPythonLedger } from "./python-ledger.ts";
import { AnyStatement, receiptFile, statementFor } from "./write.ts";

export interface VerifyOptions {
  /** The signer's public key. Without one, the signature check fails. */
  key: KeyObject | undefined;
  expectHead?: string;
}

export interface Receipt<Statement = AnyStatement> {
  envelope: Envelope;
  /** The statement as it was signed. */
  text: string;
  statement: Statement;
}

/** What ties a receipt to its ledger. The rest is compared whole with what that ledger says. */
const Claim = z.object({
  predicate: z.object({ ledger: z.object({ head: z.string(), events: z.int() }), redacted: z.boolean() }),
});

const ENVELOPE_BYTES = 32 * 1024 * 1024;

/** An export may be far larger than its envelope, which comes first. Of a large file, no more than that is read. */
function envelopeTextOf(file: string): string {
  const start = readAtMost(file, ENVELOPE_BYTES + 1);
  if (start.length <= ENVELOPE_BYTES) return start.toString();
  return `${start.toString("utf8", 0, Math.max(0, start.indexOf(',"evidence":')))}}`;
}

function readSigned<Statement>(file: string, schema: z.ZodType<Statement>): Receipt<Statement> | undefined {
  try {
    const envelope = Envelope.parse(JSON.parse(envelopeTextOf(file)));
    const text = payloadOf(envelope).toString();
    return { envelope, text, statement: schema.parse(JSON.parse(text)) };
  } catch {
    return undefined;
  }
}

/** Undefined if the file is missing or is not a receipt. */
export const readReceipt = (file: string): Receipt | undefined => readSigned(file, AnyStatement);

const nothing = { status: null, ledger_path: null, head: null, lines: 0 };

/** `target` is a folder, a ledger file or a receipt file. */
export function verify(target: string, options: VerifyOptions): Verification {
  const inside = ["ledger.jsonl", ".ledger.jsonl", "receipt.json"].map((name) => path.join(target, name));
  const file = isFolder(target) ? inside.find((each) => existsSync(each)) : target;
  if (!file || !existsSync(file))
    return verification({ ...nothing, checks: [failed("chain", "BROKEN", `${target} holds no ledger`)] });
  if (file.endsWith(".jsonl"))
    return isPythonLedger(file) ? verifyPythonLedger(file, options.expectHead) : verifyRun(path.dirname(file), options);

  // A run's own folder has a store, and must have its ledger too. Only an export is valid without one.
  const lacksLedger = isFolder(target) && existsSync(path.join(target, "store.git"));
  const receipt = readReceipt(file);
  if (!receipt) {
    const why =
      statSync(file).size > ENVELOPE_BYTES ? `: it is too large, as the limit is ${ENVELOPE_BYTES / 2 ** 20} MB` : "";
    return verification({ ...nothing, checks: [failed("signature", "NO_RECEIPT", `${file} is not a receipt${why}`)] });
  }
  const { run, ledger } = receipt.statement.predicate;
  const checks = [
    ...(lacksLedger ? [failed("chain", "BROKEN", "the ledger is missing")] : []),
    checkSignature(receipt, options.key),
    ...(options.expectHead === undefined ? [] : [checkAnchor(ledger.head, options.expectHead)]),
  ];
  return verification({ ...nothing, status: run.status, head: ledger.head, checks });
}

function verifyRun(dir: string, { key, expectHead }: VerifyOptions): Verification {
  const receipt = readSigned(receiptFile(dir), Claim);
  const texts: Text[] = [];
  let hasSignedHead = false;
  let run: AnyRun;
  try {
    run = readAnyRun(dir, (event, head) => {
      texts.push(...textsOf(event).filter((text) => typeof text !== "string"));
      hasSignedHead ||= head === receipt?.statement.predicate.ledger.head;
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return verification({
      ...nothing,
      ledger_path: ledgerFile(dir),
      checks: [failed("chain", "BROKEN", error.message)],
    });
  }
  const { chain, state } = run;
  // A crash tears only a line that no receipt covers yet.
  const isCut = chain.status === "torn" && receipt !== undefined && !hasSignedHead;
  const checks = [
    isCut ? failed("chain", "BROKEN", "the ledger was cut short after its receipt was signed") : checkChain(chain),
    checkCompleteness(run, receipt, hasSignedHead),
    receipt ? checkSignature(receipt, key) : failed("signature", "NO_RECEIPT", "there is no signed receipt"),
    checkContents(dir, texts),
    ...(expectHead === undefined ? [] : [checkAnchor(chain.head, expectHead)]),
  ];
  return verification({
    status: state.ending?.status ?? null,
    ledger_path: ledgerFile(dir),
    head: chain.head,
    lines: chain.lines,
    checks,
  });
}

function checkChain({ status, problem, lines }: Chain): Check {
  if (status === "intact") return passing("chain", "VERIFIED", `each of ${lines} events follows from the one before`);
  if (status === "broken") return failed("chain", "BROKEN", `the ledger was altered: ${problem}`);
  return failed(
    "chain",
    "TORN_TAIL",
    `${problem}, as a crash does. The lines before it are sound, and bl resume goes on from them`,
  );
}

function checkCompleteness(
  run: AnyRun,
  receipt: Receipt<z.infer<typeof Claim>> | undefined,
  hasSignedHead: boolean,
): Check {
  const { chain, state } = run;
  const signed = receipt?.statement.predicate.ledger;
  if (signed && !hasSignedHead) {
    const isShort = chain.status !== "broken" && chain.lines < signed.events;
    return isShort
      ? failed(
          "completeness",
          "TRUNCATED",
          `the ledger has ${chain.lines} events, and its receipt says ${signed.events}`,
        )
      : failed("completeness", "MISMATCH", "the ledger is not the one that its receipt was signed for");
  }
  if (!state.ending)
    return failed("completeness", "UNFINISHED", "the run has not ended: it is going on, or its process died");
  if (!receipt || signed?.head !== chain.head)
    return failed("completeness", "NO_RECEIPT", "no receipt covers the end of the ledger");

  const expected = JSON.stringify(statementFor(run, receipt.statement.predicate.redacted));
  // Another version may have written the same in another order.
  const saysTheSame =
    expected === receipt.text ||
    isDeepStrictEqual(JSON.parse(expected), AnyStatement.safeParse(JSON.parse(receipt.text)).data);
  if (!saysTheSame) return failed("completeness", "MISMATCH", "the receipt does not say what the ledger says");
  return passing("completeness", "COMPLETE", "the run ended, and its receipt says what the ledger says");
}

function checkSignature({ envelope }: Receipt<unknown>, key: KeyObject | undefined): Check {
  const short = (id = "unknown") => id.slice(0, 16);
  if (key && isSignedBy(envelope, key)) return passing("signature", "SIGNED", `signed with key ${short(keyIdOf(key))}`);
  const claimed = envelope.signatures[0]?.keyid;
  if (key && claimed === keyIdOf(key))
    return failed("signature", "BAD_SIGNATURE", "the receipt was altered after it was signed");
  return failed(
    "signature",
    "UNKNOWN_KEY",
    `it names key ${short(claimed)}, which is not yours. Pass the signer's public key with --key`,
  );
}

function checkContents(dir: string, texts: Text[]): Check {
  try {
    for (const text of texts) if (typeof text !== "string") checkBlob(dir, text.blob);
    return passing("contents", "VERIFIED", "the stored prompts and output match their digests");
  } catch (error) {
    return failed("contents", "BROKEN", messageOf(error));
  }
}
