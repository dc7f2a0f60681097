import { decodeText, MAX_TEXT_MB } from "@bounded-loops/core/internal/formats";
import { readFrontMatter } from "./front-matter.ts";
import { parseJson, readJsonLines } from "./json.ts";
import { parseTable } from "./table.ts";
import { ParseError } from "./values.ts";
import { parseXml } from "./xml.ts";
import { parseYamlFile } from "./yaml.ts";

interface Format {
  format: string;
  megabytes: number;
  read(name: string, text: string, expected: string[]): Document[];
}

const FORMATS: (Format & { named: RegExp })[] = [
  { format: "YAML", named: /\.ya?ml$/i, megabytes: 2, read: parseYamlFile },
  { format: "Markdown", named: /\.(?:mdx?|markdown)$/i, megabytes: 2, read: readFrontMatter },
  { format: "JSON Lines", named: /\.(?:jsonl|ndjson)$/i, megabytes: 16, read: readJsonLines },
  {
    format: "XML",
    named: /\.(?:xml|rss)$/i,
    megabytes: 16,
    read: (name, text) => [parseXml(name, text, MAX_DEPTH)],
  },
  // A workbook that is given as an input arrives as CSV, under its own name.
  {
    format: "CSV",
    named: /\.(?:[ct]sv|txt|xls[xm])$/i,
    megabytes: MAX_TEXT_MB,
    read: (...given) => [parseTable(...given)],
  },
];
const JSON_FORMAT: Format = { format: "JSON", megabytes: 16, read: (name, text) => [parseJson(name, text)] };
const MAX_DEPTH = 200;

export interface Document {
  value: unknown;
  /** For a table, the cells of all its rows. */
  rows?: { line: number; texts: string[] }[];
  /** The line of the value at these keys, or of the nearest one above it that exists. */
  lineOf(keys: readonly string[]): number | undefined;
}

/** The documents of a file, whose name tells its format. A table's header is found by the `expected` fields. */
export function readDocuments(name: string, bytes: Uint8Array, expected: string[] = []): Document[] {
  if (/\.(?:xls|ods|toml)$/i.test(name)) {
    throw new ParseError(`${name} is not JSON, YAML, XML, CSV or Markdown. Save it as one of those`);
  }
  const { format, megabytes, read } = FORMATS.find(({ named }) => named.test(name)) ?? JSON_FORMAT;
  if (bytes.length > megabytes * 2 ** 20) {
    throw new ParseError(`${name} is over the limit of ${megabytes} MB for ${format}`);
  }
  const text = decodeText(bytes)?.replace(/\r\n?/g, "\n");
  if (text === undefined) throw new ParseError(`${name} is not text`);
  const documents = text.trim() === "" ? [] : read(name, text, expected);
  if (documents.length === 0) throw new ParseError(`${name} is empty`);
  if (documents.some(({ value }) => deeperThan(MAX_DEPTH, value))) {
    throw new ParseError(`${name} is nested more than ${MAX_DEPTH} levels deep`);
  }
  return documents;
}

function deeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => deeperThan(levels - 1, inner));
}
