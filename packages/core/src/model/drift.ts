// Whether a contract's source of truth is still what the run's work was based on.

import { someOf } from "../system/format.ts";
import type { Ending, EventOf } from "./events.ts";

export type Reading = EventOf<"sources.read">["readings"][number];

export interface SourceReadings {
  /** Each source's digest as first read, or as the user last accepted it. */
  agreed?: (string | undefined)[];
  latest: Reading[];
  /** Whether nothing has been worked on, judged or resumed since the latest readings. */
  isFresh: boolean;
}

export const noReadings = (): SourceReadings => ({ latest: [], isFresh: false });

export function takeReadings(sources: SourceReadings, readings: Reading[]): void {
  sources.latest = readings;
  sources.isFresh = true;
  if (readings.some(({ problem }) => problem !== undefined)) return;
  const { agreed } = sources;
  // A change that only delivers this run's own work becomes the state to compare with.
  sources.agreed = readings.map(({ digest, undone }, index) =>
    agreed === undefined || undone === agreed[index] ? digest : agreed[index],
  );
}

export const movedSources = ({ agreed, latest }: SourceReadings): Reading[] =>
  latest.filter(({ digest }, index) => agreed && digest !== undefined && digest !== agreed[index]);

/** The user has seen the sources as they are now, and wants the run to go on. */
export function acceptDrift(sources: SourceReadings): void {
  sources.agreed = sources.agreed?.map((digest, index) => sources.latest[index]?.digest ?? digest);
}

/** How the latest readings end the run, if they do. */
export function driftEnding(sources: SourceReadings): Ending | undefined {
  const unreadable = sources.latest.find(({ problem }) => problem !== undefined);
  if (unreadable) {
    const reason = `the source of truth could not be read: ${unreadable.name}: ${unreadable.problem}`;
    return { status: "ERROR", cause: "engine", reason };
  }
  const moved = movedSources(sources).map(({ name }) => name);
  if (moved.length === 0) return undefined;
  return { status: "PAUSE", cause: "drift", reason: `the source of truth has moved: ${someOf(moved)}` };
}
