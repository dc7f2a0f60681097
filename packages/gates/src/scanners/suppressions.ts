// A suppression is judged by what it hides, not by how it is written. The snapshot is scanned with all of them off, and
// a hit is excused only if the base had that exact hit and hid it. So adding, moving or widening one earns nothing, and
// neither does moving bad code beneath one.
import { groupBy } from "@bounded-loops/kit";
import type { Hit } from "./scanner.ts";

/** A hit, with what tells it from the others wherever its lines have moved to. */
export type Known<Found extends Hit = Hit> = Found & { identity: string };

export async function identify<Found extends Hit>(hits: Found[], text: (file: string) => Promise<string>) {
  const lines = new Map<string, string[]>();
  const known: Known<Found>[] = [];
  for (const hit of hits) {
    const { rule, file, subject, line, endLine } = hit;
    let code = "";
    if (file && line && endLine) {
      const all = lines.get(file) ?? (await text(file)).split("\n");
      lines.set(file, all);
      code = all.slice(line - 1, endLine).join("");
    }
    known.push({ ...hit, identity: JSON.stringify([rule, file, subject, code.replace(/\s+/g, "")]) });
  }
  // Tools that work in parallel report in any order.
  const place = (hit: Hit) => hit.file ?? "";
  return known.sort(
    (a, b) => place(a).localeCompare(place(b)) || (a.line ?? 0) - (b.line ?? 0) || a.identity.localeCompare(b.identity),
  );
}

/** `hits` less `others`, one for one: a second copy of a suppressed line is not excused by the first. */
export function without<Found extends Hit>(hits: Known<Found>[], others: Known[]): Known<Found>[] {
  const left = groupBy(others, ({ identity }) => identity);
  return hits.filter(({ identity }) => !left.get(identity)?.pop());
}

export const noLongerSuppressed = (hit: Hit): Hit => ({
  ...hit,
  message: `This was suppressed and no longer is. Put it back as it was, on the same line, or else: ${hit.message}`,
});
