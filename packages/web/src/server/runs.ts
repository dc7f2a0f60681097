// The runs that can be asked for. A name is looked up among them and never made into a path.
import { statSync } from "node:fs";
import path from "node:path";
import { Refusal, showCommand } from "@bounded-loops/core";
import { isLocked, LedgerTail, ledgerStamp } from "@bounded-loops/core/internal/ledger";
import { runArgument, runDirs } from "@bounded-loops/core/internal/runs";
import { explain } from "@bounded-loops/core/internal/system";
import type { RunListing, Update } from "../protocol.ts";
import { type Cursor, updateSince } from "../record/follow.ts";
import type { MonitorHost } from "./host.ts";

/** How many ledgers stay in memory. */
const MAX_TAILS = 16;

export class Runs {
  readonly #host: Pick<MonitorHost, "project" | "runDir" | "isElsewhere">;
  readonly #tails = new Map<string, LedgerTail>();
  #listed = new Map<string, { stamp: string; listing: RunListing }>();

  constructor(host: Pick<MonitorHost, "project" | "runDir" | "isElsewhere">) {
    this.#host = host;
  }

  #dirs(): Map<string, string> {
    const { project, runDir } = this.#host;
    return new Map([...runDirs(project), ...(runDir ? [runDir] : [])].map((dir) => [path.basename(dir), dir]));
  }

  dirOf(name: string): string {
    const dir = this.#dirs().get(name);
    if (!dir) throw new Refusal(`there is no run ${name}`);
    return dir;
  }

  update(name: string, cursor?: Cursor): Update {
    const { update, run } = updateSince(this.#tail(this.dirOf(name)), cursor);
    return { ...update, argument: this.#host.isElsewhere ? showCommand([run.dir]) : runArgument(run) };
  }

  /** A ledger is read again only if it has changed, its process has come or gone, or its result has been applied. */
  list(): RunListing[] {
    const rows = Array.from(this.#dirs(), ([name, dir]) => {
      const applied = statSync(path.join(dir, "applied"), { throwIfNoEntry: false });
      const stamp = `${ledgerStamp(dir)} ${isLocked(dir)} ${applied?.mtimeMs}`;
      const known = this.#listed.get(dir);
      return [dir, known?.stamp === stamp ? known : { stamp, listing: this.#listing(name, dir) }] as const;
    });
    this.#listed = new Map(rows);
    return rows.map(([, { listing }]) => listing);
  }

  #listing(name: string, dir: string): RunListing {
    try {
      return { name, brief: updateSince(this.#tail(dir)).update.brief };
    } catch (error) {
      return { name, unreadable: explain(error) };
    }
  }

  #tail(dir: string): LedgerTail {
    const tail = this.#tails.get(dir) ?? new LedgerTail(dir);
    this.#tails.delete(dir);
    this.#tails.set(dir, tail);
    const [oldest] = this.#tails.keys();
    if (oldest && this.#tails.size > MAX_TAILS) this.#tails.delete(oldest);
    return tail;
  }
}
