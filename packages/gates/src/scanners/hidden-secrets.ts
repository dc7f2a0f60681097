import type { GateContext } from "@bounded-loops/core";
import type { Hit } from "./scanner.ts";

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
