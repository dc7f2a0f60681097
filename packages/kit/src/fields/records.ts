// People keep one record, a list of them, or a list under a field such as `products`, in any of several formats.
import { Data } from "../formats/data.ts";
import type { Element } from "../formats/element.ts";
import { bare, type Columns } from "../formats/header.ts";
import type { Input } from "../input.ts";
import { looseName } from "../values/words.ts";
import { Entry, type Naming } from "./entry.ts";

/** The columns for a rule's fields. A field that the user has required is one of them. */
export function columnsOf({ names = {}, required = [] }: Naming): Columns {
  const fields = [...new Set([...Object.keys(names), ...required])];
  return Object.fromEntries(fields.map((name) => [required.includes(name) ? name : `${name}?`, names[name] ?? []]));
}

/** `columns` has the user's own names in place of the rule's. */
export async function readRecords(file: Input, naming: Naming, columns: Columns): Promise<Entry[]> {
  const names = Object.fromEntries(Object.entries(columns).map(([name, others]) => [bare(name), others]));
  const own = { ...naming, names };
  if (/\.(?:[ct]sv|txt|xls[xm])$/i.test(file.name))
    return (await file.table(columnsOf(naming))).rows.map((row) => new Entry(row.row, own, row));
  if (/\.(?:mdx?|markdown)$/i.test(file.name)) return [new Entry((await file.markdown()).frontmatter, own)];

  const known = new Set(Object.entries(names).flat(2).map(looseName));
  const root = /\.(?:xml|rss)$/i.test(file.name) ? await file.xml() : await file.data();
  if (/\.json$/i.test(file.name)) checkStrict(file);
  return recordsUnder(root, known).map((record) => new Entry(record, own));
}

/** The reader takes comments and trailing commas, and the program that the file is for will not. */
function checkStrict(file: Input): void {
  try {
    JSON.parse(file.text());
  } catch {
    file.fail("not-json", "JSON allows no comments and no trailing commas. Take them out.");
  }
}

type Node = Data | Element;

const childrenOf = (node: Node): [string, Node][] => {
  if (!(node instanceof Data)) return node.children.map((child) => [child.name, child]);
  return node.kind === "list" ? node.items.map((item) => ["[]", item]) : [...node.fields];
};

/** The nodes at the path where one has the most `known` fields, and of two such paths the shorter. */
function recordsUnder(root: Node, known: Set<string>): Node[] {
  const likeness = (node: Node) =>
    new Set(childrenOf(node).flatMap(([name]) => (known.has(looseName(name)) ? name : []))).size;
  // Records may be in several lists, such as one for each category.
  const isList = (node: Node) => node instanceof Data && node.items.some((item) => likeness(item) > 2);
  const paths = new Map([["", [root]]]);
  const seen = new Set([root]);
  // The loop also reaches the paths that it adds, so they end up in order of depth.
  for (const [path, nodes] of paths) {
    for (const node of nodes) {
      const children = childrenOf(node);
      const isMap = likeness(node) === 0 && children.every(([, child]) => likeness(child) > 0 || isList(child));
      for (const [name, child] of children) {
        if (seen.size === seen.add(child).size) continue;
        const key = `${path}/${isMap ? "*" : name}`;
        if (!paths.get(key)?.push(child)) paths.set(key, [child]);
      }
    }
  }
  let [best, most] = [root instanceof Data ? root.items : [root], 0] as [Node[], number];
  for (const nodes of paths.values()) {
    const score = nodes.reduce((top, node) => Math.max(top, likeness(node)), 0);
    if (score > most) [best, most] = [nodes, score];
  }
  return best;
}
