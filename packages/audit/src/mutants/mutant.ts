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

/** One way of hollowing out one file. */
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
