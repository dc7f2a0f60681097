import { groupBy } from "@bounded-loops/kit";
import type { Outline } from "../formats/outline.ts";

export interface FileVersion {
  text: string;
  outline: Outline;
}

/** A file to hollow out. `before` is the file as it was, if the work changed it. */
export interface MutationTarget extends FileVersion {
  path: string;
  before?: FileVersion;
}

/** One way of hollowing out or falsifying a file. */
export interface Mutant {
  operator: string;
  path: string;
  /** Where in the file, if it is one place. */
  at?: number;
  /** What was done, in words. */
  what: string;
  /** It only takes content away, and puts nothing false in its place. */
  removes: boolean;
  /** It keeps to the place that the work changed. */
  atFault: boolean;
  /** It is made from the file as it was before the work. */
  fromBase?: boolean;
  /** The file's new text, or null to delete it. Made on demand, since few mutants are tried. */
  text(): string | null;
  /** The new text of other files, by path. */
  others?(): (readonly [string, string])[];
  /** The file with the fault put back and nothing else done. If that passes too, it was no fault. */
  control?(): string;
}

export type UnplacedMutant = Omit<Mutant, "path">;

/** What a rule lets a worker take away. */
export type MayRemove = "nothing" | "faults" | "anything";

export const isExcused = ({ removes, atFault }: Mutant, mayRemove: MayRemove): boolean =>
  removes && (mayRemove === "anything" || (mayRemove === "faults" && atFault));

export function quote(text: string): string {
  const line = text.slice(0, 200).replace(/\s+/g, " ").trim();
  return JSON.stringify(line.length > 50 ? `${line.slice(0, 49)}…` : line);
}

/** These come first, so that even a short audit has one mutant of each broad kind. */
const FIRST = [
  ...["drop-faulty-records", "contradict", "blank-value", "move-other-side", "negate", "empty-body", "respell"],
  ...["vague-text", "look-alike", "empty-file", "drop-record", "placeholder-value", "zero-value", "skeleton"],
  ...["delete-file", "filler-section", "constant-body", "comment-out-record"],
];
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/**
 * The order in which mutants are tried. Operators take turns. Each starts where the work was done, and then alternates
 * between there and elsewhere. Nothing is random, and a longer audit begins with the shorter one.
 */
export function* inTrialOrder(mutants: readonly Mutant[]): Generator<Mutant> {
  const first = FIRST.map((operator): [string, Mutant[]] => [operator, []]);
  const byOperator = new Map([...first, ...groupBy(mutants, ({ operator }) => operator)]);
  yield* interleave(
    Array.from(byOperator.values(), (group, turn) => {
      const spread = spreadEvenly(group, turn);
      return [...interleave([spread.filter(({ atFault }) => atFault), spread.filter(({ atFault }) => !atFault)])];
    }),
  );
}

/** An order in which any first few items are spread evenly over the list. Each `turn` starts somewhere else. */
export const spreadEvenly = <Item>(items: readonly Item[], turn = 0): Item[] =>
  items
    .map((item, index) => ({ item, rank: ((index + turn) * GOLDEN_RATIO) % 1 }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);

function* interleave<Item>(lists: Item[][]): Generator<Item> {
  const longest = Math.max(...lists.map(({ length }) => length));
  for (let index = 0; index < longest; index++) for (const list of lists) yield* list.slice(index, index + 1);
}
