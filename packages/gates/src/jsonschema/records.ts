// Deleting the record that breaks a schema makes the file fit it, and is not a fix.
import type { Finding } from "@bounded-loops/core";
import { groupBy } from "@bounded-loops/kit";
import type { Document } from "./documents.ts";
import type { Fault } from "./problems.ts";

/** An object in a list, or one of several documents in a file. */
interface Entry {
  fields: Record<string, unknown>;
  /** The list's place, as a JSON pointer with a star for each index. */
  list: string;
  /** How many records it lies within. */
  depth: number;
  /** Its document's index and the keys that lead to it. */
  at: string[];
}

const FIX = "Correct a record; do not delete it or put a copy of another in its place.";

/** The records of `before` that `after` lacks: by number, and by the value of the field `key` if one is given. */
export function lostRecords(before: Document[], after: Document[], key: string | undefined, faults: Fault[]) {
  const [had, has] = [recordsOf(before), recordsOf(after)];
  const gone = key === undefined ? [] : lostKeys(had, has, key, new Set(faults.map(({ at }) => at.join("/"))));
  return gone.length > 0 ? gone : shrunkLists(had, has);
}

function recordsOf(documents: Document[]): Entry[] {
  const records: Entry[] = [];
  const met = new Set<string>();
  function visit(value: unknown, list: string, at: string[], depth: number, inList: boolean): void {
    if (typeof value !== "object" || value === null) return;
    const isList = Array.isArray(value);
    const isRecord = inList && !isList;
    if (isRecord && depth === 0) {
      // Exact copies are one record: removing one loses nothing, and adding one makes up for nothing.
      const text = list + JSON.stringify(value);
      if (met.has(text)) return;
      met.add(text);
    }
    if (isRecord) records.push({ fields: value as Entry["fields"], list: list.slice(0, -2), depth, at });
    for (const [key, inner] of Object.entries(value)) {
      if (typeof inner !== "object") continue;
      visit(inner, `${list}/${isList ? "*" : key}`, [...at, key], depth + Number(isRecord), isList);
    }
  }
  documents.forEach(({ value }, index) => void visit(value, "", [String(index)], 0, documents.length > 1));
  return records;
}

function lostKeys(had: Entry[], has: Entry[], key: string, faulty: Set<string>): Finding[] {
  const present = new Set(has.map(({ fields }) => JSON.stringify(fields[key])));
  // A key that itself breaks the schema has to change.
  const held = had.filter(({ fields, at }) => Object.hasOwn(fields, key) && !faulty.has([...at, key].join("/")));
  return [...new Set(held.map(({ fields }) => JSON.stringify(fields[key])))]
    .filter((value) => !present.has(value))
    .map((value) => ({ id: `lost:${value}`, message: `the record whose ${key} is ${value} is gone. ${FIX}` }));
}

function shrunkLists(had: Entry[], has: Entry[]): Finding[] {
  const [listsBefore, listsNow] = [had, has].map((records) => groupBy(records, ({ list }) => list));
  const [depthsBefore, depthsNow] = [had, has].map((records) => groupBy(records, ({ depth }) => depth));
  return [...new Map(had.map(({ list, depth }) => [list, depth]))].flatMap(([list, depth]) => {
    const [was, is] = [listsBefore?.get(list)?.length ?? 0, listsNow?.get(list)?.length ?? 0];
    // The schema may call for a list to be renamed, so records that moved to another at the same depth are not lost.
    const moved = is === 0 && (depthsNow?.get(depth)?.length ?? 0) >= (depthsBefore?.get(depth)?.length ?? 0);
    if (is >= was || moved) return [];
    return {
      id: `lost:${list || "/"}`,
      message: `${list || "the file"} had ${was} records and now has ${is}. ${FIX}`,
    };
  });
}
