import { stemOf } from "@bounded-loops/core/internal/model";

/** Whether a text has every word of a query, in any order and with any ending. */
export function matches(text: string, query: string): boolean {
  const lower = text.toLowerCase();
  return query.split(/[\s,]+/).every((word) => lower.includes(stemOf(word)));
}
