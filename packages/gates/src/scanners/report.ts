import { readFile } from "node:fs/promises";
import { stripVTControlCharacters } from "node:util";
import type { Exit } from "@bounded-loops/core";
import * as z from "zod";
import { CannotJudge } from "./scanner.ts";

/** For an exit code that is no verdict. The tool's last line usually names the cause. */
export function toolFailure(tool: string, { code, output }: Exit, fix = "Fix its settings, or install it again") {
  const plain = stripVTControlCharacters(output).trimEnd();
  const lastLine = plain.slice(plain.lastIndexOf("\n") + 1).slice(0, 300);
  const ending = code === null ? "was ended by a signal" : `exited ${code}`;
  return new CannotJudge(`${tool} ${ending} without a verdict${lastLine && ` (${lastLine})`}. ${fix}`, plain);
}

/** The JSON report that a tool wrote, which must have the expected shape. */
export async function readReport<Report>(tool: string, exit: Exit, file: string, schema: z.ZodType<Report>) {
  let json: unknown;
  try {
    json = JSON.parse(await readFile(file, "utf8"));
  } catch {
    // The parser's message would quote the report, which may hold secrets.
    throw toolFailure(tool, exit, "It wrote no JSON report: fix its settings, or install it again");
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const fix = "Install the version that docs/gates.md names";
  throw new CannotJudge(`${tool} wrote a report of an unknown shape. ${fix}`, z.prettifyError(parsed.error));
}

/** A list that a tool leaves out, or writes as null, when it is empty. */
export const listOf = <Item>(item: z.ZodType<Item>) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const CONTROLS: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** The path that a line of a Go program's log gives as `field=path` or, with Go's escapes, as `field="path"`. */
export function loggedPath(line: string, field: string): string | undefined {
  const [, quoted, bare] = line.match(new RegExp(String.raw`\s${field}=(?:"((?:[^"\\]|\\.)*)"|(\S+))`, "s")) ?? [];
  const unescaped = quoted?.replace(/\\(x\w{2}|u\w{4}|U\w{8}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (CONTROLS[code] ?? code),
  );
  return unescaped ?? bare;
}
