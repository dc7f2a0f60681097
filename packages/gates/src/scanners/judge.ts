// When a scanner gate passes: nothing is found, nothing that had findings is gone, and something was checked.
import type { GateContext, Verdict } from "@bounded-loops/core";
import { hiddenSecrets } from "./hidden-secrets.ts";
import { removals } from "./hollowing.ts";
import { CannotJudge, type Hit, outOfSight, type Scan, UNREADABLE } from "./scanner.ts";
import { type Known, lapsed, without } from "./suppressions.ts";
import { counted, failure } from "./verdict.ts";

/** A summary is one line, so it names only so many files. */
const MOST_NAMED = 5;

/** Scans a tree, with suppressions off unless `honour` is set. */
export type Look<Found extends Hit> = (
  from: "snapshot" | "base",
  how?: { honour?: boolean; fixed?: string[] },
) => Promise<Sight<Found>>;

interface Sight<Found extends Hit> extends Scan<Found> {
  hits: Known<Found>[];
  /** Whether the tree has any suppression. */
  suppresses: boolean;
}

/** The base's scan, with its hits divided into those it has to answer for and those it suppresses. */
export interface Baseline<Found extends Hit> {
  base: Sight<Found>;
  standing: Known<Found>[];
  excused: Known<Found>[];
}

export async function survey<Found extends Hit>(look: Look<Found>): Promise<Baseline<Found>> {
  const base = await look("base");
  const standing = await unsuppressed(base, () => look("base", { honour: true }));
  return { base, standing, excused: without(base.hits, standing) };
}

export async function judge<Found extends Hit>(
  context: GateContext,
  look: Look<Found>,
  { base, standing, excused }: Baseline<Found>,
  { name, unit, allowRemoval }: { name: string; unit: string; allowRemoval: boolean },
): Promise<Verdict> {
  const untouched = context.changed.length === 0;
  const flagged = new Set(standing.map((hit) => hit.file));
  const now = untouched ? base : await look("snapshot", { fixed: context.changed.filter((file) => flagged.has(file)) });

  const open = without(now.hits, excused);
  const broken = unparsedFiles(open);
  const toKeep = allowRemoval ? [] : standing.filter((hit) => !broken.has(hit.file));
  const hits = [...open, ...(await removals(context, toKeep, now)), ...(await hiddenSecrets(context, standing, open))];
  if (hits.length > 0) return failure(name, hits);

  const hidden = newlyUnread(toKeep, base, now);
  if (hidden.length > 0)
    return failure(
      name,
      hidden.map((file) => ({ rule: "removed", file, subject: "", message: outOfSight(name) })),
    );

  // All that is left was suppressed in the base. The tool as the user runs it must still see it that way.
  const exposed = untouched ? [] : await unsuppressed(now, () => look("snapshot", { honour: true }));
  if (exposed.length > 0) return failure(name, exposed.map(lapsed));

  if (now.checked > 0) {
    const summary = `${name}: no findings in ${counted(now.checked, unit)}${excuses(now.hits)}${passedOver(now, context.changed)}`;
    return { status: "pass", summary, checked: now.checked };
  }
  const nothing = `${name} found no ${unit} that it can check${passedOver(now, context.changed)}`;
  if (untouched) throw new CannotJudge(`${nothing}. Check its options, and that git does not ignore the files`);
  return failure(name, [{ rule: "nothing-checked", subject: "", message: `Restore what you removed: ${nothing}.` }]);
}

/** The hits that remain with suppressions on. It scans again only if that can make a difference. */
async function unsuppressed<Found extends Hit>(sight: Sight<Found>, again: () => Promise<Sight<Found>>) {
  const { hits } = sight.suppresses && sight.hits.length > 0 ? await again() : sight;
  return hits.filter((hit) => !hit.waived);
}

/** The files that had findings, and that the tool read in the base but does not read now. */
function newlyUnread(before: Hit[], base: Pick<Scan, "unread">, { unread = [] }: Pick<Scan, "unread">) {
  const flagged = new Set(before.map((hit) => hit.file));
  return unread.filter((file) => flagged.has(file) && !base.unread?.includes(file));
}

/** Names the files that were not read, the worker's first. */
function passedOver({ unread = [] }: Pick<Scan, "unread">, changed: readonly string[]) {
  if (unread.length === 0) return "";
  const edited = new Set(changed);
  const named = unread.toSorted((a, b) => Number(edited.has(b)) - Number(edited.has(a))).slice(0, MOST_NAMED);
  const rest = unread.length > named.length ? ` and ${unread.length - named.length} more` : "";
  return `; ${counted(unread.length, "file")} not read: ${named.join(", ")}${rest}`;
}

const unparsedFiles = (hits: Hit[]) => new Set(hits.flatMap((hit) => (hit.rule === UNREADABLE ? [hit.file] : [])));

/** A pass says what it overlooked. */
function excuses(excused: Hit[]) {
  const unparsed = unparsedFiles(excused).size;
  const suppressed = excused.filter((hit) => hit.rule !== UNREADABLE).length;
  return [
    suppressed > 0 ? `; ${suppressed} suppressed in the base` : "",
    unparsed > 0 ? `; ${counted(unparsed, "more file")} only partly parsed, as in the base` : "",
  ].join("");
}
