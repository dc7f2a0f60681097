import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, type YAMLMap } from "yaml";
import { limitDepth, MAX_VALUES } from "../limits.ts";
import { type FileOrigin, Unreadable } from "../place.ts";
import { notationOf } from "../values/notation.ts";
import { Data, type DataContent, pathTo } from "./data.ts";

/** Reads YAML with its aliases and merge keys. Several documents are a list. */
export function readYaml(text: string, origin: FileOrigin): Data {
  const lineCounter = new LineCounter();
  // The library's own search for repeated keys takes quadratic time, so `fieldsOf` looks for them.
  const documents = parseAllDocuments(text, { lineCounter, prettyErrors: false, uniqueKeys: false });
  const lineOf = (node: unknown) => (isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : undefined);
  const invalid = (why: string, line?: number) =>
    new Unreadable(origin, `This is not valid YAML: ${why}. Correct the syntax.`, line);
  const [error] = documents.flatMap((document) => document.errors);
  const hint = error?.code === "BLOCK_AS_IMPLICIT_KEY" ? '; put a value that has ": " in it in quotes' : "";
  if (error) throw invalid(error.message + hint, lineCounter.linePos(error.pos[0]).line);

  const strings: string[] = [];
  const notation = notationOf(() => strings);
  const anchors = new Map<string, { data: Data; size: number }>();
  let values = 0;

  function dataOf(node: unknown, path: string, depth: number, line = lineOf(node)): Data {
    limitDepth(depth, origin, line);
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor)
        throw invalid(`*${node.source} names no anchor before it; put text that starts with * in quotes`, line);
      values += anchor.size;
      if (values > MAX_VALUES) throw invalid(`its aliases stand for more than ${MAX_VALUES} values`, line);
      return anchor.data;
    }
    const before = values++;
    const data = new Data(origin, path, line, contentOf(node, path, depth + 1));
    if (isNode(node) && node.anchor) anchors.set(node.anchor, { data, size: values - before });
    return data;
  }

  function contentOf(node: unknown, path: string, depth: number): DataContent {
    if (isMap(node)) return { kind: "object", fields: fieldsOf(node, path, depth) };
    if (isSeq(node))
      return { kind: "list", items: node.items.map((item, at) => dataOf(item, pathTo(path, at), depth)) };
    if (!isScalar(node) || node.value === null) return { kind: "null" };
    const written = node.source ?? String(node.value);
    if (typeof node.value === "number") return { kind: "number", text: written };
    if (typeof node.value === "boolean") return { kind: "boolean", text: written };
    // YAML reads this line as one string, so the setting that its author meant would go unseen.
    if (node.type === "PLAIN" && /:\u00a0/.test(written)) throw invalid(NO_BREAK_SPACE, lineOf(node));
    strings.push(written);
    return { kind: "string", text: written, notation };
  }

  function fieldsOf(map: YAMLMap, path: string, depth: number): Map<string, Data> {
    const [own, merged] = [new Map<string, Data>(), [] as Data[]];
    for (const { key, value } of map.items) {
      const name = isScalar(key) ? (key.source ?? String(key.value)) : String(key);
      if (name.includes("\u00a0")) throw invalid(NO_BREAK_SPACE, lineOf(key));
      if (own.has(name)) throw invalid(`the key ${name} is given twice`, lineOf(key));
      const data = dataOf(value, pathTo(path, name), depth, lineOf(key));
      if (name === "<<") merged.unshift(...data.items.toReversed());
      else own.set(name, data);
    }
    return new Map([...merged.flatMap((data) => [...data.fields]), ...own]);
  }

  const roots = documents.map(({ contents }) => contents).filter((root) => !isScalar(root) || root.value !== null);
  if (roots.length <= 1) return dataOf(roots[0], "", 0);
  return new Data(origin, "", 1, { kind: "list", items: roots.map((root, at) => dataOf(root, pathTo("", at), 1)) });
}

const NO_BREAK_SPACE = "a no-break space is used where an ordinary space is needed";
