import { parse, type ValueNode } from "@humanwhocodes/momoa";
import { limitDepth } from "../limits.ts";
import { type FileOrigin, Unreadable } from "../place.ts";
import { notationOf } from "../values/notation.ts";
import { quote } from "../values/words.ts";
import { Data, type DataContent, pathTo } from "./data.ts";

/** Reads JSON, with the comments and trailing commas that configuration files often have. JSON Lines is a list. */
export function readJson(file: string, origin: FileOrigin, isLines = false): Data {
  const text = isLines ? `[${file.replace(/.+/g, (line) => line.trim() && `${line},`)}]` : file;
  const strings: string[] = [];
  const notation = notationOf(() => strings);

  function contentOf(node: ValueNode, path: string, depth: number): DataContent {
    limitDepth(depth, origin, node.loc.start.line);
    const child = (value: ValueNode, step: string | number, line: number) =>
      new Data(origin, pathTo(path, step), line, contentOf(value, pathTo(path, step), depth + 1));
    switch (node.type) {
      case "Array":
        return { kind: "list", items: node.elements.map(({ value, loc }, at) => child(value, at, loc.start.line)) };
      case "Object": {
        const fields = new Map<string, Data>();
        for (const { name, value, loc } of node.members) {
          const key = name.type === "String" ? name.value : name.name;
          if (fields.has(key)) throw new Unreadable(origin, `${quote(key)} is given twice. Keep one.`, loc.start.line);
          fields.set(key, child(value, key, loc.start.line));
        }
        return { kind: "object", fields };
      }
      case "String":
        strings.push(node.value);
        return { kind: "string", text: node.value, notation };
      case "Null":
        return { kind: "null" };
      default: {
        // Numbers keep the digits that were written, which a float would not.
        const written = text.slice(node.loc.start.offset, node.loc.end.offset);
        return { kind: node.type === "Boolean" ? "boolean" : "number", text: written };
      }
    }
  }

  const body = parseOrThrow(text, origin);
  return new Data(origin, "", body.loc.start.line, contentOf(body, "", 0));
}

function parseOrThrow(text: string, origin: FileOrigin): ValueNode {
  try {
    return parse(text, { mode: "jsonc", allowTrailingCommas: true }).body;
  } catch (error) {
    if (!(error instanceof Error && "line" in error)) throw error;
    throw new Unreadable(origin, `This is not valid JSON: ${error.message}. Correct the syntax.`, Number(error.line));
  }
}
