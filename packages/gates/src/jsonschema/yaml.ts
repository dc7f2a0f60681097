import { isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments } from "yaml";
import type { Document } from "./documents.ts";
import { ParseError } from "./values.ts";

const MAX_ALIASES = 10_000;

export function parseYamlFile(name: string, text: string): Document[] {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;
  const startOf = (node: unknown) => (isNode(node) ? node.range?.[0] : undefined);
  function offsetOf(node: unknown, [key, ...rest]: readonly string[], offset = startOf(node)): number | undefined {
    const pair = isMap(node) && node.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
    if (pair) return offsetOf(pair.value, rest, startOf(pair.key));
    const item = isSeq(node) && node.items[Number(key)];
    return item ? offsetOf(item, rest) : offset;
  }

  return parseAllDocuments(text, { lineCounter, merge: true, prettyErrors: false, logLevel: "silent" }).flatMap(
    (document) => {
      const [error] = document.errors;
      if (error) throw new ParseError(`${name} is not valid YAML: ${error.message}`, lineAt(error.pos[0]));
      // A `---` at the end of a file opens a document with nothing in it.
      if (isScalar(document.contents) && document.contents.source === "" && document.contents.value === null) return [];
      try {
        const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
        return { value, lineOf: (keys) => lineAt(offsetOf(document.contents, keys)) };
      } catch (cause) {
        throw new ParseError(`${name} has aliases that cannot be expanded: ${(cause as Error).message}`);
      }
    },
  );
}
