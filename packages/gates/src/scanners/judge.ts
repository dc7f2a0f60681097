// When a scanner gate passes: nothing is found, nothing that had findings is gone, and something was checked.
import type { GateContext, Verdict } from "@bounded-loops/core";
import { hiddenSecrets, removals } from "./hollowing.ts";
import { CannotJudge, type Hit, noLongerScanned, type ScanResult, UNREADABLE } from "./scanner.ts";
import { type Known, noLongerSuppressed, without } from "./suppressions.ts";
import { counted, failure } from "./verdict.ts";

/** A summary is one line, so it names only so many files. */
const MAX_NAMED = 5;

/** Scans a tree, with suppressions off unless `useSuppressions` is set. */
export type ScanTree<Found extends Hit> = (
  from: "snapshot" | "base",
  how?: { useSuppressions?: boolean; fixed?: string[] },
) => Promise<TreeScan<Found>>;

interface TreeScan<Found extends Hit> extends ScanResult<Found> {
  hits: Known<Found>[];
  /** Whether the tree has any suppression. */
  suppresses: boolean;
}

/** The base's scan, with its hits divided into unsuppressed and suppressed ones. */
export interface Baseline<Found extends Hit> {
  base: TreeScan<Found>;
  active: Known<Found>[];
  suppressed: Known<Found>[];
}

export async function scanBaseline<Found extends Hit>(scanTree: ScanTree<Found>): Promise<Baseline<Found>> {
  const base = await scanTree("base");
  const active = await unsuppressed(base, () => scanTree("base", { useSuppressions: true }));
  return { base, active, suppressed: without(base.hits, active) };
}

export async function judge<Found extends Hit>(
  context: GateContext,
  scanTree: ScanTree<Found>,
  { base, active, suppressed }: Baseline<Found>,
  { name, unit, allowRemoval }: { name: string; unit: string; allowRemoval: boolean },
): Promise<Verdict> {
  const untouched = context.changed.length === 0;
  const flagged = new Set(active.map((hit) => hit.file));
  const now = untouched
    ? base
    : await scanTree("snapshot", { fixed: context.changed.filter((file) => flagged.has(file)) });

  const open = without(now.hits, suppressed);
  const broken = unparsedFiles(open);
  const toKeep = allowRemoval ? [] : active.filter((hit) => !broken.has(hit.file));
  const hits = [...open, ...(await removals(context, toKeep, now)), ...(await hiddenSecrets(context, active, open))];
  if (hits.length > 0) return failure(name, hits);

  const hidden = newlyUnread(toKeep, base, now);
  if (hidden.length > 0)
    return failure(
      name,
      hidden.map((file) => ({ rule: "removed", file, subject: "", message: noLongerScanned(name) })),
    );

  // All that is left was suppressed in the base. The tool as the user runs it must still see it that way.
  const exposed = untouched ? [] : await unsuppressed(now, () => scanTree("snapshot", { useSuppressions: true }));
  if (exposed.length > 0) return failure(name, exposed.map(noLongerSuppressed));

  if (now.checked > 0) {
    const summary = `${name}: no findings in ${counted(now.checked, unit)}${describeSuppressed(now.hits)}${describeUnread(now, context.changed)}`;
    return { status: "pass", summary, checked: now.checked };
  }
  const nothing = `${name} found no ${unit} that it can check${describeUnread(now, context.changed)}`;
  if (untouched) throw new CannotJudge(`${nothing}. Check its options, and that git does not ignore the files`);
  return failure(name, [{ rule: "nothing-checked", subject: "", message: `Restore what you removed: ${nothing}.` }]);
}

/** The hits that remain with suppressions on. It scans again only if that can make a difference. */
async function unsuppressed<Found extends Hit>(treeScan: TreeScan<Found>, again: () => Promise<TreeScan<Found>>) {
  const { hits } = treeScan.suppresses && treeScan.hits.length > 0 ? await again() : treeScan;
  return hits.filter((hit) => !hit.waived);
}

/** The files that had findings, and that the tool read in the base but does not read now. */
function newlyUnread(before: Hit[], base: Pick<ScanResult, "unread">, { unread = [] }: Pick<ScanResult, "unread">) {
  const flagged = new Set(before.map((hit) => hit.file));
  return unread.filter((file) => flagged.has(file) && !base.unread?.includes(file));
}

/** Names the files that were not read, the worker's first. */
function describeUnread({ unread = [] }: Pick<ScanResult, "unread">, changed: readonly string[]) {
  if (unread.length === 0) return "";
  const edited = new Set(changed);
  const named = unread.toSorted((a, b) => Number(edited.has(b)) - Number(edited.has(a))).slice(0, MAX_NAMED);
  const rest = unread.length > named.length ? ` and ${unread.length - named.length} more` : "";
  return `; ${counted(unread.length, "file")} not read: ${named.join(", ")}${rest}`;
}

const unparsedFiles = (hits: Hit[]) => new Set(hits.flatMap((hit) => (hit.rule === UNREADABLE ? [hit.file] : [])));

/** A pass reports what was suppressed or only partly parsed. */
function describeSuppressed(hits: Hit[]) {
  const unparsed = unparsedFiles(hits).size;
  const suppressed = hits.filter((hit) => hit.rule !== UNREADABLE).length;
  return [
    suppressed > 0 ? `; ${suppressed} suppressed in the base` : "",
    unparsed > 0 ? `; ${counted(unparsed, "more file")} only partly parsed, as in the base` : "",
  ].join("");
}
