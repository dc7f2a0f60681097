// A ledger cannot be edited afterwards, so secrets are taken out of text before it is hashed.
import { stripVTControlCharacters } from "node:util";
import type { Environment } from "./environment.ts";

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL|AUTH(?!OR)|(^|_)(PASS|PAT|DSN)$/i;
const SHORTEST_SECRET = 8;

const SECRET_SHAPES = [
  /\bsk-(ant|proj|svcacct|or)-[\w-]{20,}|\bsk-[A-Za-z0-9]{32,}|\bxai-[A-Za-z0-9]{32,}|\bAIza[\w-]{35}|\bya29\.[\w-]{20,}/g,
  /\bgh[pousr]_[A-Za-z0-9]{36,}|\bgithub_pat_\w{40,}|\bglpat-[\w-]{20,}|\bnpm_[A-Za-z0-9]{36}|\bxox[abeprs]-[\w-]{20,}/g,
  /\b(AKIA|ASIA)[A-Z0-9]{16}\b|\b[sr]k_live_[A-Za-z0-9]{20,}|\beyJ[\w-]{10,4000}\.eyJ[\w-]{10,8000}\.[\w-]{10,}/g,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[A-Za-z0-9+/=\s\\]{32,}(-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,
  /(?<=:\/\/[^\s:/@]{1,100}:)[^\s/@]{8,200}(?=@)/g,
];

/** Whether a text holds something shaped like a well-known kind of credential. */
export const holdsCredential = (text: string): boolean => SECRET_SHAPES.some((shape) => text.search(shape) !== -1);

export type Redact = (text: string) => string;

/** Masks the values of secret-looking variables in `env`, and text shaped like a well-known kind of credential. */
export function redactor(env: Environment, partsOf = (value: string) => [value]): Redact {
  const values = Object.entries(env)
    .flatMap(([name, whole = ""]) => {
      const parts = SECRET_NAME.test(name) && !whole.startsWith("/") ? partsOf(whole) : [];
      return parts.flatMap((value) => (value.length >= SHORTEST_SECRET ? { name, value } : []));
    })
    .sort((a, b) => b.value.length - a.value.length);
  return (text) => {
    const named = values.reduce((rest, { name, value }) => rest.split(value).join(`[redacted ${name}]`), text);
    return SECRET_SHAPES.reduce((rest, shape) => rest.replace(shape, "[redacted]"), named);
  };
}

/** What a program printed, fit for a record and a prompt: no colours, no NUL bytes, no secrets. */
export function cleaner(env: Environment, redact = redactor(env)): Redact {
  return (text) => redact(stripVTControlCharacters(text).replaceAll("\0", ""));
}

/** A `cleaner` for text that arrives a few whole lines at a time, where a secret of several lines is never seen at once. */
export function lineCleaner(env: Environment): Redact {
  const clean = cleaner(
    env,
    redactor(env, (value) => value.split("\n").map((line) => line.trim())),
  );
  // Line by line, so that no match can swallow a line break.
  return (lines) => (lines.includes("PRIVATE KEY") ? lines.split("\n").map(clean).join("\n") : clean(lines));
}

/** How many lines after a private key's first one are searched for its body, if its last one never comes. */
const LONGEST_KEY_LINES = 200;

/** Masks the body of each private key in one stream of whole lines, whatever prefix a tool gives those lines. */
export function keyMasker(): Redact {
  let linesLeft = 0;
  function mask(line: string): string {
    const isInKey = linesLeft > 0;
    linesLeft = Math.max(0, linesLeft - 1);
    if (/-----BEGIN [A-Z ]{0,20}PRIVATE KEY/.test(line)) linesLeft = LONGEST_KEY_LINES;
    if (/-----END [A-Z ]{0,20}PRIVATE KEY/.test(line)) linesLeft = 0;
    return isInKey ? line.replace(/[A-Za-z0-9+/=]{20,}|^[A-Za-z0-9+/]{2,}=*$/g, "[redacted]") : line;
  }
  return (lines) => (linesLeft > 0 || lines.includes("PRIVATE KEY") ? lines.split("\n").map(mask).join("\n") : lines);
}
