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
export function redactor(env: Environment): Redact {
  const values = Object.entries(env)
    .flatMap(([name, value = ""]) => {
      const isSecret = SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET && !value.startsWith("/");
      return isSecret ? { name, value } : [];
    })
    .sort((a, b) => b.value.length - a.value.length);
  return (text) => {
    const named = values.reduce((rest, { name, value }) => rest.split(value).join(`[redacted ${name}]`), text);
    return SECRET_SHAPES.reduce((rest, shape) => rest.replace(shape, "[redacted]"), named);
  };
}

/** What a program printed, fit for a record and a prompt: no colours, no NUL bytes, no secrets. */
export function cleaner(env: Environment): Redact {
  const redact = redactor(env);
  return (text) => redact(stripVTControlCharacters(text).replaceAll("\0", ""));
}
