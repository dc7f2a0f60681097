import { parse, TomlError } from "smol-toml";
import { type FileOrigin, Unreadable } from "../place.ts";
import type { Data } from "./data.ts";
import { readJson } from "./json.ts";

/** The parser gives no positions, so every value is at line 1. */
export function readToml(text: string, origin: FileOrigin): Data {
  try {
    return readJson(JSON.stringify(parse(text)), origin);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Unreadable(origin, `${error.message.split("\n")[0]}. Correct the syntax.`, error.line);
  }
}
