import { groupBy, shareKept } from "../values/words.ts";
import { type ContentNode, childrenOf, textOf } from "./content.ts";

/** How many edited items are tried for one item of the base, which keeps a wholly rewritten list from taking long. */
const CANDIDATES = 200;

export interface Pairing {
  /** Items of the base, each with what it has become. Unchanged items are left out. */
  edited: [ContentNode, ContentNode][];
  gone: ContentNode[];
  added: ContentNode[];
}

export interface Matching {
  fingerprint(part: ContentNode): number;
  /** True if `now` differs from `base` only where it has permission to. */
  fits(base: ContentNode, now: ContentNode): boolean;
  /** The whole list has permission to change. */
  free: boolean;
  /** `fits` may accept a record that has lost a field, as when its value has moved to another name. */
  fieldsMayGo: boolean;
}

const hasPermission = (part: ContentNode): boolean =>
  part.place.permission !== undefined || childrenOf(part).some(hasPermission);

/** Works out which item of a list each item of the base has become, whatever their order. */
export function pairItems(
  base: ContentNode[],
  now: ContentNode[],
  { fingerprint, fits, free, fieldsMayGo }: Matching,
): Pairing {
  const left = new Set(now);
  const edited: [ContentNode, ContentNode][] = [];
  /** Pairs the items that `find` has a partner for, and returns the rest. */
  const pairBy = (items: ContentNode[], find: (item: ContentNode) => ContentNode | undefined) =>
    items.filter((item) => {
      const partner = find(item);
      if (!partner) return true;
      left.delete(partner);
      if (fingerprint(partner) !== fingerprint(item)) edited.push([item, partner]);
      return false;
    });

  // Of two equal items, the one that had to stay as it was gets the one that did.
  const byPermission = groupBy(base, hasPermission);
  const copies = groupBy(now.toReversed(), fingerprint);
  const changed = pairBy([...(byPermission.get(false) ?? []), ...(byPermission.get(true) ?? [])], (item) =>
    copies.get(fingerprint(item))?.pop(),
  );
  const needed = changed.filter((item) => !item.place.permission?.go);
  const sameFixedValues = indexByFixedValues(left, free, fieldsMayGo);
  const unfit = pairBy(needed, (item) => firstOf(sameFixedValues(item), left).find((other) => fits(item, other)));
  // Pairing the rest by resemblance changes no verdict: it lets the message name the field that changed.
  const gone = pairBy(unfit.slice(0, CANDIDATES), (item) => closest(item, firstOf(left, left)));
  pairBy(
    changed.filter((item) => item.place.permission?.go),
    () => left.values().next().value,
  );
  return { edited, gone: [...gone, ...unfit.slice(CANDIDATES)], added: [...left] };
}

/** Finds the records that agree with an item on every plain field that it has no permission to change. */
function indexByFixedValues(
  records: Set<ContentNode>,
  free: boolean,
  fieldsMayGo: boolean,
): (item: ContentNode) => Set<ContentNode> {
  const indexes = new Map<string, Map<string, Set<ContentNode>>>();
  function agreeingOn(names: string[], item: ContentNode): Set<ContentNode> | undefined {
    const key = (record: ContentNode) => JSON.stringify(names.map((name) => record.fields?.get(name)?.value));
    const index =
      indexes.get(JSON.stringify(names)) ??
      new Map([...groupBy(records, key)].map(([values, group]) => [values, new Set(group)]));
    indexes.set(JSON.stringify(names), index);
    return index.get(key(item));
  }
  return (item) => {
    const open = free || item.place.permission?.change;
    const held = [...(item.fields ?? [])]
      .filter(([, field]) => field.value && !field.place.permission && (field.pinned || !open))
      .map(([name]) => name);
    const onAll = agreeingOn(held, item);
    if (onAll || !fieldsMayGo) return onAll ?? new Set();
    const onOne = held.flatMap((name) => agreeingOn([name], item) ?? []);
    return onOne.reduce((rarest, some) => (some.size < rarest.size ? some : rarest), records);
  };
}

function firstOf(candidates: Set<ContentNode>, left: Set<ContentNode>): ContentNode[] {
  const found: ContentNode[] = [];
  for (const candidate of candidates) {
    if (!left.has(candidate)) candidates.delete(candidate);
    else if (found.push(candidate) === CANDIDATES) break;
  }
  return found;
}

function closest(item: ContentNode, candidates: ContentNode[]): ContentNode | undefined {
  const text = textOf(item);
  const name = childrenOf(item).find(({ pinned }) => pinned)?.value;
  const scores = candidates.map((candidate) => {
    const other = textOf(candidate);
    const sameName = name !== undefined && childrenOf(candidate).some((each) => each.pinned && each.value === name);
    return Number(sameName) + (other ? shareKept(text, other) + shareKept(other, text) : 0);
  });
  const best = Math.max(...scores);
  return best >= 1 ? candidates[scores.indexOf(best)] : undefined;
}
