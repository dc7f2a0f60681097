import type { Place } from "../place.ts";

/** One value, sentence, line or piece of code that a repair changed, added or removed. */
export interface Change {
  /** As it was written. Undefined for an addition. */
  before: string | undefined;
  /** As it is written now. Undefined for a removal. */
  after: string | undefined;
  /** Its place in the base, and in the edited file. */
  was: Place | undefined;
  now: Place | undefined;
  /** The names of the fields that lead to it from the place whose evidence is asked. */
  path: string[];
  /** True if it only stands elsewhere among its neighbours. */
  reordered?: boolean;
}

export type Support = { is: "supported" } | { is: "contradicted" | "unverifiable"; why: string };

/** Says what the base or the ground truth shows about a change, or gives undefined if it shows nothing. */
export type Evidence = (change: Change) => Support | undefined;

export const supported: Support = { is: "supported" };

/** Fails the lap. `why` is for the worker: what the file says instead, and what to do. */
export const contradicted = (why: string): Support => ({ is: "contradicted", why });

/** Leaves the change to a person, as no answer does, and tells them what to look for. */
export const unverifiable = (why: string): Support => ({ is: "unverifiable", why });

/** A contradiction outweighs any support, and support outweighs the lack of it. */
export const strongest = (answers: (Support | undefined)[]): Support | undefined =>
  answers.find((each) => each?.is === "contradicted") ??
  answers.find((each) => each?.is === "supported") ??
  answers.find(Boolean);
