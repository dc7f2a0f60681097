// What our own packages build on. Unlike the package's main entry, none of this is promised to stay.
import { Refusal } from "@bounded-loops/core";
import { readTable } from "./formats/csv.ts";
import type { Columns } from "./formats/header.ts";
import type { Row } from "./formats/table.ts";
import { Unreadable } from "./place.ts";
import { Value } from "./value.ts";

/** The rows of a CSV or TSV file that is no loop's input, read as a checker would read them. */
export function readSheet<const Wanted extends Columns>(file: string, text: string, columns: Wanted): Row<Wanted>[] {
  try {
    return readTable(text.replace(/\r\n?/g, "\n"), { path: file, truth: true, report() {} }, columns).rows;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new Refusal(`${file}${error.line ? `:${error.line}` : ""} ${error.message}`);
  }
}

export { splitTable } from "./formats/csv.ts";
export { newFormulas } from "./formats/formula.ts";
export type { ContentNode } from "./keep/content.ts";
export { compareRecords, type Violation } from "./keep/records.ts";
export { Unreadable } from "./place.ts";
export { isZero } from "./values/substance.ts";

/** A value that no checker read, for `compareRecords`. One that is at fault is not used to recognise its record. */
export function standaloneValue(label: string, text: string, isAtFault: boolean): Value {
  const value = Value.of(text, label);
  if (isAtFault) value.permission = {};
  return value;
}
