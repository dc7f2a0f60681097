import fs from "node:fs";
import path from "node:path";
import { ledgerFile } from "./read.ts";

/** A ledger's file, open for appending. It must stay the file that other processes read, or they would repeat its work. */
export class LedgerFile {
  readonly #fd: number;
  readonly #identity: fs.Stats;
  #dir: string;

  /** Opens a new file, or else one that exists, cutting it to `bytes`. */
  constructor(dir: string, bytes: number | undefined) {
    this.#dir = dir;
    this.#fd = fs.openSync(ledgerFile(dir), bytes === undefined ? "ax" : "a");
    this.#identity = fs.fstatSync(this.#fd);
    this.truncate(bytes ?? 0);
  }

  /** The run's folder. If that has been moved, as with its repository, Linux gives the new path. */
  get dir(): string {
    if (fs.existsSync(ledgerFile(this.#dir)) || !fs.existsSync(`/proc/self/fd/${this.#fd}`)) return this.#dir;
    const moved = path.dirname(fs.readlinkSync(`/proc/self/fd/${this.#fd}`));
    if (path.basename(moved) === path.basename(this.#dir) && this.#statIn(moved)) this.#dir = moved;
    return this.#dir;
  }

  #statIn(dir: string): fs.Stats | undefined {
    const stats = fs.statSync(ledgerFile(dir), { throwIfNoEntry: false });
    return stats?.ino === this.#identity.ino && stats.dev === this.#identity.dev ? stats : undefined;
  }

  /** Whether the file at the run's path is this one, with the `bytes` that were written to it. */
  isInPlace(bytes: number): boolean {
    return this.#statIn(this.dir)?.size === bytes;
  }

  check(bytes: number): void {
    if (!this.isInPlace(bytes))
      throw new Error(`${ledgerFile(this.#dir)} was removed, replaced or written to while the run was going on`);
  }

  /** Returns once the text is on disk. */
  append(text: string): void {
    fs.writeFileSync(this.#fd, text);
    fs.fdatasyncSync(this.#fd);
  }

  truncate(bytes: number): void {
    if (fs.fstatSync(this.#fd).size > bytes) fs.ftruncateSync(this.#fd, bytes);
  }

  close(): void {
    fs.closeSync(this.#fd);
  }
}
