// Every scanner passes a file that is gone. These rules require that what had findings was fixed instead.
import type { GateContext } from "@bounded-loops/core";
import { groupBy } from "@bounded-loops/kit";
import type { Hit, ScanResult } from "./scanner.ts";

/** A fix that keeps less than this share of the words around the findings has replaced the file. */
const KEPT_AT_LEAST = 1 / 3;

/** What had findings in the base, and has been taken away or hidden from the tool. */
export async function removals<Found extends Hit>(context: GateContext, before: Found[], now: ScanResult<Found>) {
  const changed = new Set(context.changed);
  const found: Hit[] = [];
  for (const [file, hits] of groupBy(before, (hit) => hit.file)) {
    const whole = file && changed.has(file) ? await hollowed(context, file, hits) : undefined;
    if (whole) found.push({ rule: "removed", file, subject: "", message: whole });
    const told = new Set<string>();
    for (const hit of whole ? [] : hits) {
      const message = await now.lost?.(hit);
      if (!message || told.has(message)) continue;
      told.add(message);
      found.push({ rule: "removed", file, subject: hit.subject, message });
    }
  }
  return found;
}

async function hollowed(context: GateContext, file: string, hits: Hit[]) {
  const now = (await context.read(file))?.toString();
  if (now === undefined) return "Restore this file at this path and fix it. Deleting or renaming it is not a fix.";
  const kept = wordsOf(now);
  if (kept.size === 0) return "Restore what this file held and fix it. Emptying it or commenting it out is not a fix.";
  if (hits.some((hit) => hit.rewritable)) return undefined;

  const lines = String(await context.read(file, "base")).split("\n");
  for (const { line, endLine } of hits) if (line) lines.fill("", line - 1, endLine ?? line);
  const around = [...wordsOf(lines.join("\n"))];
  const isEmptied = around.length > 2 && around.filter((word) => kept.has(word)).length < around.length * KEPT_AT_LEAST;
  return isEmptied
    ? "Restore the rest of this file and fix only the findings. Most of what it held is gone."
    : undefined;
}

const wordsOf = (text: string) => new Set(withoutComments(text).match(/[\p{L}\p{N}_]+/gu));

/** A comment that starts its line, in the common syntaxes. One that is never closed runs to the end. */
const COMMENT = /^[ \t]*(?:(?:#|\/\/|-- ).*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|<!--[\s\S]*?(?:-->|(?![\s\S])))/gm;

export const withoutComments = (text: string) => text.replace(COMMENT, "");

/** Shorter values turn up by chance. */
const MIN_SECRET_LENGTH = 8;

/** Secrets of the base that are still in a changed file, in a place or a form that the tool passes over. */
export async function hiddenSecrets(context: GateContext, before: Hit[], now: Hit[]) {
  const leaks = before.flatMap(({ file, line, secret = "" }) =>
    secret.length >= MIN_SECRET_LENGTH ? { file, line, forms: formsOf(secret) } : [],
  );
  const reported = new Set(now.map((hit) => hit.secret && hit.file));
  const found: Hit[] = [];
  for (const file of leaks.length > 0 ? context.changed : []) {
    if (reported.has(file)) continue;
    const bytes = unpadded(await context.read(file));
    for (const leak of leaks) {
      const form = leak.forms.find((each) => bytes.includes(each));
      if (!form) continue;
      if (file !== leak.file && unpadded(await context.read(file, "base")).includes(form)) continue;
      const line = bytes.toString("latin1", 0, bytes.indexOf(form)).split("\n").length;
      const message = `Remove the secret that was found at ${leak.file}:${leak.line}. Moving or re-encoding it is not a fix.`;
      found.push({ rule: "moved-secret", file, line, subject: "", message });
    }
  }
  return found;
}

function formsOf(secret: string) {
  const wide = () => Buffer.from(secret, "utf16le");
  return [Buffer.from(secret), wide(), wide().swap16()].map(unpadded);
}

/** Without NUL and CR, ASCII is the same bytes in UTF-8, UTF-16 and UTF-32, whatever the line endings. */
const unpadded = (bytes: Uint8Array = Buffer.alloc(0)) =>
  Buffer.from(bytes.filter((byte) => byte !== 0 && byte !== 0x0d));
