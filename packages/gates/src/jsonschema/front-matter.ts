import type { Document } from "./documents.ts";
import { isRecord, ParseError } from "./values.ts";
import { parseYamlFile } from "./yaml.ts";

/** The field under which a schema finds the text that follows the front matter. */
export const BODY = "$body";

const FRONT_MATTER = /^(---[ \t]*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

export function readFrontMatter(name: string, text: string): Document[] {
  const misplaced = misplacedFrontMatter(text);
  if (misplaced) throw new ParseError(`${name} ${misplaced}`, 1);
  const { yaml, body } = splitFrontMatter(text);
  const [{ value, lineOf } = { value: {}, lineOf: () => 1 }] = parseYamlFile(name, yaml);
  if (!isRecord(value)) throw new ParseError(`${name} has front matter that is not a set of fields`, 2);
  return [{ value: { ...value, [BODY]: body }, lineOf }];
}

/** The YAML at the top of a Markdown file, with its opening line so that line numbers hold, and the rest. */
function splitFrontMatter(text: string): { yaml: string; body: string } {
  const [whole = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  return { yaml, body: text.slice(whole.length) };
}

/** Why a file that seems meant to have front matter has none that a tool would read. */
function misplacedFrontMatter(text: string): string | undefined {
  if (FRONT_MATTER.test(text)) return undefined;
  if (text.startsWith("+++")) return "has TOML front matter (+++), and only YAML between --- lines is read";
  if (text.startsWith("---")) return "has front matter with no closing --- line";
  return FRONT_MATTER.test(text.trimStart())
    ? "has blank space before its front matter, whose --- must come first"
    : undefined;
}

/** What a reader of the body gets: its words, and where code begins and ends. */
export const contentOfBody = (body: string): string =>
  (
    body
      .normalize()
      .replace(/<!--[\s\S]*?(?:-->|$)/g, " ")
      .match(/[\p{L}\p{M}\p{N}]+|```|~~/gu) ?? []
  ).join(" ");
