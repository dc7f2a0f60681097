// JSON and YAML. One parser reads both, and gives the place of each node.
import { isCollection, isMap, isNode, isPair, isScalar, parseAllDocuments, visit } from "yaml";
import { lineComment, type Outline, type OutlineEntry, type OutlineValue, type TextSpan } from "./outline.ts";

export function outline(text: string, extension: string): Outline | undefined {
  const documents = Array.from(parseAllDocuments(text));
  if (documents.length === 0 || documents.some(({ errors }) => errors.length > 0)) return undefined;
  const values: OutlineValue[] = [];
  const entries: OutlineEntry[] = [];

  function spanOf(node: unknown): TextSpan {
    if (isPair(node)) return { start: spanOf(node.key).start, end: spanOf(node.value ?? node.key).end };
    let [start = 0, end = 0] = (isNode(node) && node.range) || [];
    while (end > start && /\s/.test(text.charAt(end - 1))) end--;
    return { start, end };
  }

  for (const document of documents) {
    visit(document, {
      Scalar(key, node) {
        if (key === "key" || node.value === null || typeof node.value === "boolean") return;
        values.push({ ...spanOf(node), text: String(node.value), write: JSON.stringify });
      },
      Collection(_, node) {
        const spans = node.items.map(spanOf);
        for (const [index, span] of spans.entries()) {
          const [previous, next] = [spans[index - 1], spans[index + 1]];
          // The cut takes one separator with it, be that a comma, a dash or an indent.
          const cut = next
            ? { start: span.start, end: next.start }
            : previous && { start: previous.end, end: span.end };
          entries.push({
            ...span,
            key: nameOf(node.items[index]),
            removal: cut ? { ...cut, text: "" } : { ...spanOf(node), text: isMap(node) ? "{}" : "[]" },
            neighbour: isMap(node) ? undefined : previous,
          });
        }
      },
    });
  }

  const isJson = extension === "json";
  return {
    values,
    entries,
    skeleton: isMap(documents[0]?.contents) ? "{}\n" : "[]\n",
    comment: isJson ? undefined : lineComment("#"),
    layouts: {
      // A JSON string holds no raw line break, so the indents can be changed without reading the numbers.
      reindented: isJson
        ? text.replace(/^[ \t]+/gm, "$&$&")
        : documents.map((document) => document.toString({ indent: 4, lineWidth: 0 })).join(""),
    },
  };
}

/** A field goes by its key, and an item by its first value. */
function nameOf(node: unknown): string {
  if (isPair(node)) return nameOf(node.key);
  if (!isCollection(node)) return isScalar(node) ? String(node.value) : "";
  const [first] = node.items;
  return nameOf(isPair(first) ? first.value : first);
}
