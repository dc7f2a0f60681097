// Reading the user's own settings for an agent.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { Refusal } from "@bounded-loops/core";
import stripJsonComments from "strip-json-comments";
import type * as z from "zod";
import type { Env } from "./define.ts";

export const homeOf = (env: Env): string => env.HOME || homedir();

export const pick = (env: Env, names: string[]): Env =>
  Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));

export const parseJsonc = (text: string): unknown => JSON.parse(stripJsonComments(text, { trailingCommas: true }));

/** Undefined if the file is missing or empty. No message quotes the file, which may hold a credential. */
export function readSettings<T>(file: string, schema: z.ZodType<T>, parse = parseJsonc): T | undefined {
  let value: unknown;
  try {
    const text = new TextDecoder().decode(readFileSync(file));
    if (text.trim() === "") return undefined;
    value = parse(text);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw new Refusal(`${file} ${syscall ? `cannot be read (${code})` : "has a syntax error"}: fix it or move it away`);
  }
  const { data, error } = schema.safeParse(value);
  const issue = error?.issues[0];
  if (issue) throw new Refusal(`${file}: ${[issue.path.join("."), issue.message].filter(Boolean).join(": ")}`);
  return data;
}

/** The host of a base URL, in the egress allow-list's format. `source` names where the URL came from. */
export function hostOf(url: string, source: string): string {
  const parsed = URL.parse(url);
  if (!parsed?.hostname) throw new Refusal(`${source} must be a URL, such as https://gateway.example.com`);
  return parsed.protocol === "http:" ? `${parsed.hostname}:${parsed.port || 80}` : parsed.host;
}
