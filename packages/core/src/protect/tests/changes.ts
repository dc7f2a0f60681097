// Lists what became of a file's old items.
import type { SyntaxNode } from "../../syntax/node.ts";
import { isImport, onlyGained, wordsOf } from "./additions.ts";
import { flatten, headerOf, type Item } from "./items.ts";

/** Puts `text` in the place of a stretch of the worker's version. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

export interface Change {
  /** `extended` and `added` leave what was there as it was. */
  kind: "changed" | "removed" | "extended" | "added";
  /** The old items that it affects. */
  items: Item[];
  titles: string[];
  /** An offset in the worker's version or, for what was removed, in the base's. */
  at: number;
  undo: Splice[];
}

const MOST_COMPARISONS = 250_000;

const textOf = ({ node, start, end }: Item) => node.source.slice(start, end);
const replacing = ({ start, end }: Item, text: string): Splice[] => [{ start, end, text }];

/** Matches each old item with a new one: the same, one of its name, one that grew from it, or one in its place. */
function match(old: Item[], now: Item[]): Map<Item, Item> {
  const [pairs, free] = [new Map<Item, Item>(), new Set(now)];
  const pair = (item: Item, other: Item | undefined) => other && free.delete(other) && pairs.set(item, other);
  const unpaired = () => old.filter((item) => !pairs.has(item));
  const suiteKey = (item: Item) => item.body && headerOf(item);
  for (const keyOf of [(item: Item) => item.fingerprint, suiteKey, (item: Item) => item.name]) {
    const byKey = new Map<string | undefined, Item[]>();
    for (const item of [...free].reverse()) {
      const key = keyOf(item);
      if (!byKey.get(key)?.push(item)) byKey.set(key, [item]);
    }
    for (const item of unpaired()) if (keyOf(item) !== undefined) pair(item, byKey.get(keyOf(item))?.pop());
  }
  if (unpaired().length * free.size > MOST_COMPARISONS) return pairs;
  const lead = ({ node }: Item) => /^[\w.]*/.exec(node.text)?.[0];
  const isInPlace = (item: Item, other: Item) =>
    item.name === undefined &&
    other.name === undefined &&
    item.node.type === other.node.type &&
    lead(item) === lead(other) &&
    (!isImport(item) || shared(item, other)) &&
    item.titles[0] === other.titles[0];
  const shared = (item: Item, other: Item) => [...wordsOf(item.node)].some((word) => wordsOf(other.node).has(word));
  for (const fits of [onlyGained, isInPlace])
    for (const item of unpaired())
      pair(
        item,
        [...free].find((other) => fits(item, other)),
      );
  return pairs;
}

interface Side {
  block: SyntaxNode;
  items: Item[];
}

/** `isTest` picks the items that count, in a file that also holds code. All that lies in one of them counts too. */
export function changesBetween(old: Side, now: Side, isTest: (item: Item) => boolean, suites: string[] = []): Change[] {
  const pairs = match(old.items, now.items);
  const changes: Change[] = [];
  const counts = (item: Item) => flatten([item]).some(isTest);
  const titlesOf = ({ name }: Item) => (name === undefined ? suites : [...suites, name]);
  let anchor: Item | undefined;
  for (const [index, item] of old.items.entries()) {
    const other = pairs.get(item);
    const about = { items: flatten([item]), titles: titlesOf(item), at: (other ?? item).start };
    if (other?.fingerprint === item.fingerprint || !(counts(item) || (other && counts(other)))) {
      anchor = other ?? anchor;
      continue;
    }
    if (!other) {
      const kind = isImport(item) && isStillImported(item, now) ? "extended" : "removed";
      changes.push({ ...about, kind, undo: [reinsertion(item, old.items[index - 1], anchor, now)] });
    } else if (item.body && other.body) {
      const [before, after] = [
        { block: item.body, items: item.children },
        { block: other.body, items: other.children },
      ];
      changes.push(...changesBetween(before, after, isTest(item) ? () => true : isTest, about.titles));
      const undo = [
        { start: other.start, end: other.body.start, text: item.node.source.slice(item.start, item.body.start) },
        { start: other.body.end, end: other.end, text: item.node.source.slice(item.body.end, item.end) },
      ];
      if (headerOf(item) !== headerOf(other) && counts(item)) changes.push({ ...about, kind: "changed", undo });
    } else {
      const isKept = !counts(item) || (isImport(item) ? isStillImported(item, now) : onlyGained(item, other));
      changes.push({ ...about, kind: isKept ? "extended" : "changed", undo: replacing(other, textOf(item)) });
    }
    anchor = other ?? anchor;
  }
  const matched = new Set(pairs.values());
  const defined = new Map(old.items.filter(isDefinition).map((item) => [item.name, item]));
  for (const item of now.items.filter((each) => !matched.has(each) && counts(each))) {
    // A second definition of a name takes the place of the first.
    const first = isDefinition(item) ? defined.get(item.name) : undefined;
    const undo = outermostTests(item, isTest).flatMap((each) => replacing(each, ""));
    const kind = first && counts(first) ? "changed" : "added";
    changes.push({ kind, items: first ? flatten([first]) : [], titles: titlesOf(item), at: item.start, undo });
  }
  return changes;
}

const isDefinition = ({ node, name }: Item) =>
  name !== undefined &&
  /^(function_definition|class_definition|decorated_definition|function_declaration)$/.test(node.type);

const outermostTests = (item: Item, isTest: (item: Item) => boolean): Item[] =>
  isTest(item) ? [item] : item.children.flatMap((child) => outermostTests(child, isTest));

/** Whether an import was only regrouped, or lost only what the code no longer mentions. */
function isStillImported(item: Item, now: Side): boolean {
  const [wanted, imports] = [[...wordsOf(item.node)], now.items.filter(isImport).map(({ node }) => wordsOf(node))];
  const used = wordsOf(now.block);
  const needed = wanted.filter((word) => used.has(word));
  const isName = (word: string) => /^\w+$/.test(word);
  // The source of a name that is still used has to stay.
  const kept = needed.some(isName) ? [...needed, ...wanted.filter((word) => !isName(word))] : needed;
  return kept.length === 0 || imports.some((words) => kept.every((word) => words.has(word)));
}

/** Puts a removed item back after the one that it followed, with the comments and blank lines that it had. */
function reinsertion(item: Item, previous: Item | undefined, anchor: Item | undefined, now: Side): Splice {
  const { source } = item.node;
  const insert = (start: number, text: string) => ({ start, end: start, text });
  if (anchor && previous) return insert(anchor.end, source.slice(previous.end, item.end));
  const indent = /[ \t]*$/.exec(source.slice(source.lastIndexOf("\n", item.start) + 1, item.start))?.[0];
  const start = now.block.named[0]?.start ?? now.block.end - Number(now.block.text.endsWith("}"));
  return insert(start, `${textOf(item)}\n${indent}`);
}

/** Of two splices that overlap, the first is taken. */
export function spliced(text: string, splices: Splice[]): string {
  let [result, at] = ["", 0];
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < at) continue;
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at);
}
