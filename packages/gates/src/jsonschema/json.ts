import { parse as parseJsonTree, type ValueNode } from "@humanwhocodes/momoa";
import type { Document } from "./documents.ts";
import { ParseError } from "./values.ts";

/** A syntax tree takes some fifty times the memory of its text, so larger JSON files get no line numbers. */
const LOCATED_CHARACTERS = 2 * 2 ** 20;

export function parseJson(name: string, text: string): Document {
  const locatable = text.length <= LOCATED_CHARACTERS;
  let tree: ValueNode | undefined;
  try {
    return {
      value: JSON.parse(text),
      lineOf(keys) {
        if (!locatable) return undefined;
        tree ??= parseJsonTree(text).body;
        return jsonLine(tree, keys);
      },
    };
  } catch (error) {
    const { message, line } = (locatable && syntaxError(text)) || (error as Error & { line?: number });
    throw new ParseError(`${name} is not valid JSON: ${message.replace(/\s+/g, " ")}`, line);
  }
}

export function readJsonLines(name: string, text: string): Document[] {
  return text.split("\n").flatMap((line, at) => {
    try {
      return line.trim() === "" ? [] : { value: JSON.parse(line), lineOf: () => at + 1 };
    } catch (error) {
      throw new ParseError(`${name} has a line that is not valid JSON: ${(error as Error).message}`, at + 1);
    }
  });
}

/** `JSON.parse` does not always say where it stopped. */
function syntaxError(text: string): (Error & { line?: number }) | undefined {
  try {
    parseJsonTree(text);
    return undefined;
  } catch (error) {
    return error instanceof RangeError ? undefined : (error as Error);
  }
}

function jsonLine(node: ValueNode, [key, ...rest]: readonly string[], line = node.loc.start.line): number {
  const members = node.type === "Object" ? node.members : [];
  const child =
    node.type === "Array"
      ? node.elements[Number(key)]
      : members.findLast(({ name }) => name.type === "String" && name.value === key);
  return child ? jsonLine(child.value, rest, child.loc.start.line) : line;
}
