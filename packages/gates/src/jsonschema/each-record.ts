// A schema describes one record, and people keep one, a list of them, or a list under a field such as `products`.
import type { Document } from "./documents.ts";
import type { Fault } from "./problems.ts";
import { canonical, isRecord, pointerTo } from "./values.ts";

/** A value for the schema, with its document's index and the keys that lead to it. */
export interface LocatedValue {
  value: unknown;
  at: string[];
}

/** The keys that lead to the records: the place that has the most of the schema's `required` fields, nearest the top. */
export function holderOf([document]: Document[], required: string[]): string[] {
  const likeness = (value: unknown): number =>
    Array.isArray(value)
      ? value.reduce((best: number, item) => Math.max(best, likeness(item)), 0)
      : required.filter((field) => isRecord(value) && Object.hasOwn(value, field)).length;
  const places: LocatedValue[] = [{ value: document?.value, at: [] }];
  // The loop also reaches the places that it adds, so they end up in order of depth.
  for (const { value, at } of places) {
    const fields = Object.entries(isRecord(value) ? value : {}).filter(([field]) => !required.includes(field));
    for (const [field, inner] of fields)
      if (typeof inner === "object") places.push({ value: inner, at: [...at, field] });
  }
  return places.reduce((best, place) => (likeness(place.value) > likeness(best.value) ? place : best)).at;
}

export function recordsIn(documents: Document[], holder: string[]): LocatedValue[] {
  return documents.flatMap(({ value: top }, index) => {
    const value = holder.reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), top);
    const at = [String(index), ...holder];
    if (value === undefined) return { value: top, at: [String(index)] };
    return Array.isArray(value) ? value.map((item, n) => ({ value: item, at: [...at, String(n)] })) : { value, at };
  });
}

/** A problem for each record whose `field` has the value of an earlier one's. */
export function repeatedIn(records: LocatedValue[], field: string): Fault[] {
  const met = new Set<string>();
  return records.flatMap(({ value, at }) => {
    if (!isRecord(value) || !Object.hasOwn(value, field)) return [];
    const text = canonical(value[field]);
    if (met.size < met.add(text).size) return [];
    const place = pointerTo([...at.slice(1), field]);
    const message = `${place} must be unique, but an earlier record also has ${text}`;
    return { id: `${place}:unique`, keyword: "unique", at: [...at, field], message };
  });
}
