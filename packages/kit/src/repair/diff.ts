// Lists the values in which two versions of a file's content differ. A wrong pairing can only list more of them.
import { type ContentNode, childrenOf, fingerprinter, textOf } from "../keep/content.ts";
import type { Place } from "../place.ts";
import { Value } from "../value.ts";
import { groupBy, shareKept } from "../values/words.ts";
import type { Change } from "./change.ts";

/** The places of the base that hold a change, each with how many names of its path lie above that place. */
type Holders = { place: Place; depth: number }[];
export type FoundChange = Change & { holders: Holders };

/** How many edited items are tried for one item of the base, which keeps a wholly rewritten list from taking long. */
const CANDIDATES = 100;

/** As the file has it, where the node holds only what it means. */
export function writtenOf(node: ContentNode): string {
  const { place, value } = node;
  if (value !== undefined) return place instanceof Value && place.meaning === value ? place.text : value;
  return node.rewritable && "text" in place ? String(place.text) : textOf(node);
}

export function changesBetween(base: ContentNode, now: ContentNode, ordered: boolean): FoundChange[] {
  const fingerprint = fingerprinter(ordered);
  const found: FoundChange[] = [];

  function visit(was: ContentNode | undefined, is: ContentNode | undefined, path: string[], outer: Holders): void {
    if (was && is && fingerprint(was) === fingerprint(is)) return;
    const isKnown = !was || outer.some(({ place }) => place === was.place);
    const holders = isKnown ? outer : [...outer, { place: was.place, depth: path.length }];
    const sides = [was, is].filter((each) => each !== undefined);
    const change = (old: ContentNode | undefined, edited: ContentNode | undefined) => ({
      before: old && writtenOf(old),
      after: edited && writtenOf(edited),
      was: old?.place,
      now: edited?.place,
      path,
      holders,
    });
    // A piece of code is one change, unless only the pieces inside it differ.
    const isWhole = sides.some(({ rewritable }) => rewritable) && !(was && is && ownFields(was) === ownFields(is));
    const isEmpty = sides.every((side) => childrenOf(side).length === 0);

    if (isWhole || isEmpty) found.push(change(was, is));
    else if (sides.every(({ fields }) => fields)) {
      for (const name of new Set(sides.flatMap(({ fields }) => [...(fields?.keys() ?? [])])))
        visit(was?.fields?.get(name), is?.fields?.get(name), [...path, name], holders);
    } else if (sides.every(({ items }) => items)) {
      const { pairs, moved } = pairUp(was?.items ?? [], is?.items ?? [], fingerprint);
      for (const [old, edited] of pairs) visit(old, edited, path, holders);
      if (ordered && moved) found.push({ ...change(...moved), reordered: true });
    } else {
      visit(was, undefined, path, outer);
      visit(undefined, is, path, holders);
    }
  }
  visit(base, now, [], []);
  // An absent value and a blank one are the same, but for the name of a field.
  return found.filter(({ before, after, path }) => before || after || path.at(-1) !== "#text");
}

const ownFields = ({ place, fields = new Map<string, ContentNode>() }: ContentNode): string =>
  JSON.stringify([...fields].flatMap(([name, it]) => (it.place === place && !it.items ? [name, it.value] : [])));

type Pair = [ContentNode | undefined, ContentNode | undefined];

function pairUp(base: ContentNode[], now: ContentNode[], fingerprint: (node: ContentNode) => number) {
  const left = new Set(now);
  const pairs: Pair[] = [];
  const partners = new Map<ContentNode, ContentNode>();
  const pairBy = (items: ContentNode[], find: (item: ContentNode, index: number) => ContentNode | undefined) =>
    items.filter((item, index) => {
      const partner = find(item, index);
      if (!partner || !left.delete(partner)) return true;
      partners.set(item, partner);
      pairs.push([item, partner]);
      return false;
    });
  const best = (candidates: Iterable<ContentNode>, score: (other: ContentNode) => number, least: number) => {
    let [winner, most, tried]: [ContentNode | undefined, number, number] = [undefined, least, 0];
    for (const other of candidates) {
      const points = score(other);
      if (points > most) [winner, most] = [other, points];
      if (++tried === CANDIDATES) break;
    }
    return winner;
  };

  const isCopy = (item: ContentNode, other?: ContentNode) => other && fingerprint(other) === fingerprint(item);
  const displaced = pairBy(base, (item, index) => (isCopy(item, now[index]) ? now[index] : undefined));
  const copies = groupBy([...left].reverse(), fingerprint);
  const edited = pairBy(displaced, (item) => copies.get(fingerprint(item))?.pop());

  const featuresOf = ({ fields = new Map<string, ContentNode>(), place }: ContentNode) =>
    [...fields].flatMap(([name, it]) =>
      it.value === "" || (it.place === place && !it.items && name === "type") ? [] : `${name} ${fingerprint(it)}`,
    );
  const having = new Map<string, Set<ContentNode>>();
  for (const item of left)
    for (const key of featuresOf(item)) having.set(key, (having.get(key) ?? new Set()).add(item));
  const unlike = pairBy(edited, (item) => {
    const own = new Set(featuresOf(item));
    const [rarest = []] = [...own]
      .flatMap((key) => having.get(key) ?? [])
      .filter(({ size }) => size > 0)
      .sort((a, b) => a.size - b.size);
    const partner = best(rarest, (other) => featuresOf(other).filter((key) => own.has(key)).length, 0);
    if (partner) for (const key of featuresOf(partner)) having.get(key)?.delete(partner);
    return partner;
  });

  const rest = [...left];
  const likeness = (one: string, other: string) => shareKept(one, other) + shareKept(other, one);
  const gone = pairBy(unlike, (item, index) => {
    if (unlike.length === rest.length) return rest[index];
    return index < CANDIDATES ? best(left, (other) => likeness(textOf(item), textOf(other)), 1) : undefined;
  });

  // Equal items could have been paired either way, so they say nothing of order.
  const [before, after] = [groupBy(base, fingerprint), groupBy(now, fingerprint)];
  const position = new Map(now.map((item, index) => [item, index]));
  const kept = [...base].flatMap((item): { pair: Pair; at: number }[] => {
    const partner = partners.get(item);
    const isUnique =
      partner && before.get(fingerprint(item))?.length === 1 && after.get(fingerprint(partner))?.length === 1;
    return isUnique ? [{ pair: [item, partner], at: position.get(partner) ?? 0 }] : [];
  });
  return {
    pairs: [
      ...pairs,
      ...gone.map((item): Pair => [item, undefined]),
      ...[...left].map((item): Pair => [undefined, item]),
    ],
    moved: kept.find(({ at }, index) => at < (kept[index - 1]?.at ?? 0))?.pair,
  };
}
