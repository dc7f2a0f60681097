// Reads a manifest of any format into a flat list of fields, so that layout, order and comments do not count.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { fold, nameOf } from "../paths/paths.ts";
import { readGoMod, readIni, readYarnLock } from "./line-formats.ts";

export interface Field {
  /** An item of a list has the list's keys; a table in a list is known by its name. */
  keys: string[];
  value: string;
}

const DEEPEST = 64;
/** The YAML parser takes seconds for each megabyte. */
const LONGEST_YAML = 4 * 1024 * 1024;
const JSON_EXTRAS = /("[^"\\]*(?:\\.[^"\\]*)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|,(?=\s*[\]}])/g;

/** Undefined if the text is not valid in the format that its name stands for. */
export function readManifest(path: string, text: string): Field[] | undefined {
  if (text.trim() === "") return [];
  try {
    const fields: Field[] = [];
    flatten(parse(fold(nameOf(path)), text), [], fields);
    return fields;
  } catch {
    return undefined;
  }
}

function parse(name: string, text: string): unknown {
  if (name === "go.mod" || name === "go.work") return readGoMod(text);
  if (name === "yarn.lock") return readYarnLock(text);
  if (/\.(toml|lock)$|^pipfile$/.test(name)) return parseToml(text, { integersAsBigInt: "asNeeded" });
  if (/\.(ini|cfg)$/.test(name)) return readIni(text);
  if (name.endsWith(".txt")) return { requirements: text.split("\n") };
  if (name.endsWith(".xml")) return fromXml(parseXml(text, { ignoreUndefinedEntities: true }).root);
  if (!/\.ya?ml$/.test(name)) return JSON.parse(text.replace(JSON_EXTRAS, "$1"));
  if (text.length > LONGEST_YAML) throw new RangeError("too long");
  return parseYaml(text, { logLevel: "error", merge: true, uniqueKeys: false });
}

function fromXml(element: XmlElement | null): unknown {
  const children = element?.children.filter((child) => child instanceof XmlElement) ?? [];
  const attributes = Object.entries(element?.attributes ?? {}).filter(([name]) => name.startsWith("combine."));
  if (children.length + attributes.length === 0) return element?.text.trim();
  const byName = new Map<string, unknown[]>(attributes.map(([name, value]) => [name, [value]]));
  for (const child of children) {
    if (!byName.has(child.name)) byName.set(child.name, []);
    byName.get(child.name)?.push(fromXml(child));
  }
  return Object.fromEntries(byName);
}

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !(value instanceof Date);

function flatten(value: unknown, keys: string[], into: Field[]) {
  if (keys.length > DEEPEST) throw new RangeError("nested too deeply");
  if (!isTable(value)) into.push({ keys, value: String(value) });
  else if (Object.keys(value).length === 0) into.push({ keys, value: "" });
  else if (!Array.isArray(value)) for (const [key, item] of Object.entries(value)) flatten(item, [...keys, key], into);
  else {
    for (const item of value) {
      const name = isTable(item) ? (item.artifactId ?? item.name ?? item.id) : undefined;
      flatten(item, name === undefined ? keys : [...keys, String(name)], into);
    }
  }
}
