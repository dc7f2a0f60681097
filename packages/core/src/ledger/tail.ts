// Follows a ledger that another process is writing.
import { statSync } from "node:fs";
import type { Event } from "../model/events.ts";
import type { GraphEvent } from "../model/graph/events.ts";
import { type AnyRun, ledgerFile, readAnyRun } from "./read.ts";

/** Differs after any write to a run's ledger. */
export function ledgerStamp(dir: string): string {
  const stats = statSync(ledgerFile(dir), { bigint: true, throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeNs}`;
}

export class LedgerTail {
  readonly #dir: string;
  #seen: { run: AnyRun; stamp: string } | undefined;
  /** Each event read so far, with the head after it. */
  rows: { event: Event | GraphEvent; head: string }[] = [];

  constructor(dir: string) {
    this.#dir = dir;
  }

  /**
   * The run as it is now. While the ledger grows with a valid chain, only its new lines are read. Any other change has it read
   * whole, and so does an ending: an edit to an old line must not hide behind new ones when the result is shown.
   */
  read(): AnyRun {
    const stamp = ledgerStamp(this.#dir);
    const seen = this.#seen;
    if (seen?.stamp === stamp) return seen.run;
    // Reading on changes the state in place, so one that was left half read is never used again.
    this.#seen = undefined;
    const run = (seen && this.#readOn(seen.run)) ?? this.#readWhole();
    this.#seen = { run, stamp };
    return run;
  }

  #readOn(past: AnyRun): AnyRun | undefined {
    if (past.chain.status !== "intact") return undefined;
    const run = readAnyRun(this.#dir, (event, head) => this.rows.push({ event, head }), past);
    const hasGrown = run.chain.status === "intact" && run.chain.lines > past.chain.lines;
    return hasGrown && !run.state.ending ? run : undefined;
  }

  #readWhole(): AnyRun {
    this.rows = [];
    return readAnyRun(this.#dir, (event, head) => this.rows.push({ event, head }));
  }
}
