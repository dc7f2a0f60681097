import type * as z from "zod";
import { Event, type NewEvent } from "../model/events.ts";
import { advance } from "../model/fold.ts";
import type { Now } from "../model/lap-rule.ts";
import type { RunState } from "../model/state.ts";
import { activeMs } from "../system/process/suspend.ts";
import { sha256 } from "../system/sha256.ts";
import { type Chain, GENESIS, LINE_BYTES } from "./chain.ts";
import { type CommonMessage, collect } from "./inbox.ts";
import { LedgerFile } from "./ledger-file.ts";
import type { Run } from "./read.ts";

/** `dir` is the run's folder. It is absent if the run is driven on another machine. */
export type Listener<Entry = Event, State = RunState> = (event: Entry, state: State, dir?: string) => void;

/** A kind of ledger: its events, and their fold. */
export interface LedgerKind<Entry, State> {
  schema: z.ZodType<Entry>;
  advance(state: State | undefined, event: Entry): State;
}

/** Where one loop's events go: a ledger of its own, or its part of a graph's. */
export interface Journal {
  readonly dir: string;
  /** The key that tells apart the loops in one run's folder. The workspace stores it under this name. */
  readonly seat?: string;
  /** The node whose loop it is. */
  readonly node?: string;
  readonly state: RunState;
  now(): Now;
  append(newEvent: NewEvent): void;
  /** Hands over what others have asked of the loop since the last call. */
  collect(take: (message: CommonMessage) => void): void;
}

/** A record that other machines write to as well. It writes the ledger's file instead of the writer. */
export interface RemoteLedger {
  /** The length of the ledger, as far as it is known here. */
  readonly bytes: number;
  /** Adds the text unless another writer came first. `lines` are all that the ledger has gained, either way. */
  offer(text: string): { isTaken: boolean; lines: string[] };
}

/** A run's clock, continuing from `clockMs`. */
export function clockFrom(clockMs: number): () => Now {
  const zeroMs = activeMs() - clockMs;
  return () => ({ clockMs: Math.round(activeMs() - zeroMs), wallMs: Date.now() });
}

/** The one writer of a run's ledger. Whoever makes one must hold the run's lock. */
export class Writer<Entry, State extends { clockMs: number }> {
  readonly now = (): Now => this.#clock();
  readonly #kind: LedgerKind<Entry, State>;
  readonly #file: LedgerFile;
  readonly #listener: Listener<Entry, State> | undefined;
  #clock: () => Now;
  #remote: RemoteLedger | undefined;
  #chain: Chain;
  #state: State | undefined;

  /** Opens a new ledger, or continues from `past`, cutting off a torn last line. */
  constructor(kind: LedgerKind<Entry, State>, dir: string, past?: Run<State>, listener?: Listener<Entry, State>) {
    this.#clock = clockFrom(past?.state.clockMs ?? 0);
    this.#kind = kind;
    this.#state = past?.state;
    this.#chain = { head: GENESIS, lines: 0, bytes: 0, ...past?.chain, status: "intact", problem: undefined };
    this.#listener = listener;
    this.#file = new LedgerFile(dir, past?.chain.bytes);
  }

  /** The run's folder, which changes if it is moved. */
  get dir(): string {
    return this.#file.dir;
  }

  /** Throws unless the file that other processes read is the one that this has written. */
  checkFile(): void {
    if (!this.#remote) this.#file.check(this.#chain.bytes);
  }

  get state(): State {
    if (!this.#state) throw new Error("the run has not started");
    return this.#state;
  }

  get run(): Run<State> {
    return { dir: this.dir, state: this.state, chain: this.#chain };
  }

  /** From now on, an event counts only once the shared record has it. */
  useRemote(remote: RemoteLedger): void {
    if (remote.bytes !== this.#chain.bytes) throw new Error("the ledger here is not the one on the git remote");
    this.#remote = remote;
  }

  /** Returns once the event is on disk. If it throws, the ledger does not hold the event. */
  append(newEvent: NewEvent<Entry>): void {
    if (this.#remote) {
      while (!this.#offer(this.#remote, newEvent));
      return;
    }
    const { event, line } = this.#stamp(newEvent);
    this.checkFile();
    try {
      this.#file.append(`${line}\n`);
      this.#file.check(this.#chain.bytes + Buffer.byteLength(line) + 1);
      // An event that the fold refuses would make the whole ledger unreadable, so it is rolled back too.
      this.#state = this.#kind.advance(this.#state, event);
    } catch (error) {
      this.#file.truncate(this.#chain.bytes);
      throw error;
    }
    this.#extend(line, event);
  }

  #offer(remote: RemoteLedger, newEvent: NewEvent<Entry>): boolean {
    const own = this.#stamp(newEvent);
    // What was pushed cannot be rolled back, so the fold is tried on a copy first.
    this.#kind.advance(structuredClone(this.#state), own.event);
    const { isTaken, lines } = remote.offer(`${own.line}\n`);
    for (const line of lines) {
      const event = this.#kind.schema.parse(JSON.parse(line));
      this.#state = this.#kind.advance(this.#state, event);
      if (this.#state.clockMs > this.now().clockMs) this.#clock = clockFrom(this.#state.clockMs);
      this.#extend(line, event);
    }
    return isTaken;
  }

  #stamp(newEvent: NewEvent<Entry>): { event: Entry; line: string } {
    const { clockMs, wallMs } = this.now();
    // Parsed as a reader will parse it, so that the writer's state is the same as the fold of what it wrote.
    const event = this.#kind.schema.parse({ ...newEvent, ts: new Date(wallMs).toISOString(), clock_ms: clockMs });
    // Some readers also break lines at these three characters.
    const line = JSON.stringify({ prev: this.#chain.head, ...event }).replace(
      /[\u0085\u2028\u2029]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    if (Buffer.byteLength(line) > LINE_BYTES)
      throw new Error(`an event may take ${LINE_BYTES / 2 ** 20} MB, and this one is larger`);
    return { event, line };
  }

  #extend(line: string, event: Entry): void {
    const { lines, bytes } = this.#chain;
    this.#chain = {
      status: "intact",
      head: sha256(line),
      lines: lines + 1,
      bytes: bytes + Buffer.byteLength(line) + 1,
    };
    this.#listener?.(event, this.state, this.dir);
  }

  close(): void {
    this.#file.close();
  }
}

/** A single loop's ledger. */
export class Ledger extends Writer<Event, RunState> implements Journal {
  constructor(dir: string, past: Run | undefined, listener?: Listener) {
    super({ schema: Event, advance }, dir, past, listener);
  }

  collect(take: (message: CommonMessage) => void): void {
    this.checkFile();
    collect(this.dir, (message) => message.type !== "node.decided" && take(message));
  }
}
