import { parse, TomlError } from "smol-toml";
import type * as z from "zod";
import { Refusal } from "../refusal.ts";
import { pasteHint } from "./text-file.ts";
import { showPath, validate } from "./validate.ts";

/** `file` is what to call the text. */
export function parseToml<Output>(text: string, file: string, schema: z.ZodType<Output>): Output {
  try {
    return validate(schema, parse(text), (keys) => `${file}: ${showPath(keys)}`);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [, key] = /^\s*\[*([^=\]]+)/.exec(text.split("\n")[error.line - 1] ?? "") ?? [];
    if (key && error.message.includes("redefine"))
      throw new Refusal(`${file}:${error.line} repeats the key ${key.trim()}. Keep one of them.`);
    throw new Refusal(`${file}:${error.line} ${error.message.split("\n")[0]}${pasteHint(text)}`);
  }
}
