// A run's record as a chain of commits on one ref of a git remote. Each commit holds the ledger's next lines, with
// the blobs and trees that they name. The ref moves only from the commit that a writer last saw, so the ledger has
// one order however many machines write to it, and a writer that has been replaced finds out before it can add a line.

import { constants, existsSync, openSync, readFileSync, statSync, writeSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { blobFile, keepBlob } from "../../ledger/blobs.ts";
import type { RemoteLedger } from "../../ledger/ledger.ts";
import { ledgerFile } from "../../ledger/read.ts";
import { FORMAT } from "../../model/events.ts";
import { ObjectId } from "../../model/plan.ts";
import { withOpenFile, writeAtomically } from "../../system/disk.ts";
import { sha256 } from "../../system/sha256.ts";
import type { Store } from "../../workspace/git/store.ts";
import { fetchRef, LOCAL_REF, probeRemote, type Route, refOf, swapRef } from "./git-remote.ts";
import { isOutcome, Retries } from "./retries.ts";

/** The right to write under one key, `seat`, until a higher number claims that key or `WHOLE_RUN`. */
export interface Lease {
  seat: string;
  number: number;
}
const WHOLE_RUN = "*";

/** A commit's message. */
const Index = z.object({
  format: z.literal(FORMAT),
  /** The ledger's length with this commit's lines. */
  bytes: z.int(),
  lines: ObjectId,
  blobs: z.array(ObjectId),
  trees: z.array(ObjectId),
  leases: z.array(z.object({ seat: z.string(), number: z.number() })),
});
/** The last commit that a folder holds, and the digest of its ledger's last line. */
const Position = Index.extend({ commit: ObjectId, head: z.string().optional() });
type Position = z.infer<typeof Position>;

/** Git leaves out of a push only what the parent commit holds, so each commit holds on to the first and latest trees. */
const RECENT_TREES = 8;
const NAMED = /"(?:sha256:)?([0-9a-f]{64}|[0-9a-f]{40})"/g;

export class SharedRecord implements RemoteLedger {
  readonly #dir: string;
  readonly #store: Store;
  readonly #route: Route;
  #at: Position | undefined;
  #lease: Lease | undefined;
  /** After a failure, what the remote holds is unknown, so the session is over. Only the outcomes of paid work are still sent. */
  #failure: Error | undefined;

  constructor(dir: string, store: Store, { url, record }: { url: string; record: string }) {
    this.#dir = dir;
    this.#store = store;
    this.#route = { gitDir: store.gitDir, url, ref: refOf(record) };
    const saved = this.#positionFile;
    this.#at = existsSync(saved) ? Position.parse(JSON.parse(readFileSync(saved, "utf8"))) : undefined;
  }

  get bytes(): number {
    return this.#at?.bytes ?? 0;
  }

  /** Whether this is the head of the ledger as the remote had it. */
  endsWith(head: string): boolean {
    return this.#at?.head === head;
  }

  /** Sends a new run's ledger, as far as it goes. */
  begin(): void {
    const text = readFileSync(ledgerFile(this.#dir), "utf8");
    const { next, problem } = this.#push(text, new Retries());
    if (problem) throw new Error(`the git remote did not take the run: ${problem}`);
    this.#advanceTo(next, text);
  }

  /** Brings the run's folder up to date. Returns whether the ledger grew. */
  update(retries = new Retries()): boolean {
    return this.#fetch(retries).lines.length > 0;
  }

  /** Fetches the record. Whatever is pushed from now on carries the lease, which replaces the previous holder's. */
  hold(lease: Lease): void {
    this.#lease = lease;
    try {
      this.update();
    } catch (error) {
      // A remote that answers, and lacks the run, is the wrong one. Waiting would not fix that.
      if (probeRemote(this.#route.url) === undefined) throw error;
      this.update(Retries.throughOutage());
    }
  }

  /** Claims the lease now, unless a push already has. */
  claim(): void {
    const own = this.#lease;
    const isOwn = ({ seat, number }: Lease) => seat === own?.seat && number === own.number;
    while (!this.#at?.leases.some(isOwn) && !this.offer("").isTaken);
  }

  offer(text: string): ReturnType<RemoteLedger["offer"]> {
    if (this.#failure && !isOutcome(text)) throw this.#failure;
    try {
      return this.#offer(text, Retries.forLine(text));
    } catch (error) {
      if (error instanceof Error) this.#failure = error;
      throw error;
    }
  }

  #offer(text: string, retries: Retries): ReturnType<RemoteLedger["offer"]> {
    this.#checkLease();
    const { next, problem } = this.#push(text, retries);
    if (!problem) {
      this.#advanceTo(next, text);
      return { isTaken: true, lines: linesIn(text) };
    }
    // A push can land and still be reported as failed, so only the remote can say what happened.
    const { commits, lines } = this.#fetch(retries);
    this.#checkLease();
    // An earlier try can land late, and is then another commit with the same line.
    const isTaken = commits.includes(next.commit) || lines.includes(text.trimEnd());
    if (!isTaken && lines.length > 0 && !this.#lease) throw new Error("the run has moved on. Look at it again.");
    if (commits.length > 0) return { isTaken, lines };
    if (!retries.pause()) throw new Error(`the git remote refused the run's next event: ${problem}`);
    return this.#offer(text, retries);
  }

  #checkLease(): void {
    const own = this.#lease;
    const isReplaced = ({ seat, number }: Lease) => own && [own.seat, WHOLE_RUN].includes(seat) && number > own.number;
    if (this.#at?.leases.some(isReplaced))
      throw new Error("this worker was taken for dead, and another has replaced it");
  }

  #push(text: string, { leftMs }: Retries): { next: Position; problem: string | undefined } {
    const [store, at, own] = [this.#store, this.#at, this.#lease];
    const named = [...new Set(Array.from(text.matchAll(NAMED), ([, id = ""]) => id))];
    const [first, ...rest] = at?.trees ?? [];
    const kept = first === undefined ? [] : [first, ...rest.slice(-RECENT_TREES)];
    const others = (at?.leases ?? []).filter(({ seat, number }) =>
      own?.seat === WHOLE_RUN ? number > own.number : seat !== own?.seat,
    );
    const index: z.infer<typeof Index> = {
      format: FORMAT,
      bytes: this.bytes + Buffer.byteLength(text),
      lines: store.put("blob", Buffer.from(text)),
      blobs: named
        .map((digest) => blobFile(this.#dir, digest))
        .filter((file) => existsSync(file))
        .map((file) => store.putFile(file, statSync(file)).oid),
      trees: [...kept, ...this.#treesAmong(named.filter((id) => !kept.includes(id)))],
      leases: own ? [...others, own] : others,
    };
    const next = { ...index, commit: commitOf(store, index, at?.commit) };
    return { next, problem: swapRef(this.#route, at?.commit ?? "", next.commit, leftMs) };
  }

  /** A commit of the user's, which a plan names too, is no tree, and so none of their history is sent. */
  #treesAmong(ids: string[]): string[] {
    const fitting = ids.filter((id) => id.length === (this.#store.format === "sha1" ? 40 : 64));
    if (fitting.length === 0) return [];
    const kinds = this.#store.git(["cat-file", "--batch-check=%(objecttype)"], `${fitting.join("\n")}\n`).split("\n");
    return fitting.filter((_, index) => kinds[index] === "tree");
  }

  #fetch(retries: Retries): { commits: string[]; lines: string[] } {
    const [store, at] = [this.#store, this.#at];
    const problem = fetchRef(this.#route, retries.leftMs);
    if (problem !== undefined) {
      if (!retries.pause()) throw new Error(`the run could not be fetched from the git remote: ${problem}`);
      return this.#fetch(retries);
    }
    const tip = path.join(store.gitDir, LOCAL_REF);
    if (existsSync(tip) && readFileSync(tip, "utf8").trim() === at?.commit) return { commits: [], lines: [] };

    const range = at ? `${at.commit}..${LOCAL_REF}` : LOCAL_REF;
    const rows = store.git(["log", "--reverse", "--format=%H;%P;%s", range, "--"]).split("\n").filter(Boolean);
    let parent = at?.commit ?? "";
    const fetched = rows.map((row) => {
      const [, commit, from, message = ""] = /^(\w+);([\w ]*);(.*)$/s.exec(row) ?? [];
      if (from !== parent) throw new Error(`${this.#route.ref} was rewritten on the git remote, so it is not followed`);
      const position = Position.parse({ ...JSON.parse(message), commit });
      parent = position.commit;
      return position;
    });
    const last = fetched.at(-1);
    if (!last) return { commits: [], lines: [] };

    for (const blob of fetched.flatMap(({ blobs }) => blobs)) keepBlob(this.#dir, store.read(blob));
    const batch = store.git(["cat-file", "--batch=%(objecttype)"], fetched.map(({ lines }) => `${lines}\n`).join(""));
    const lines = linesIn(batch).filter((line) => line !== "blob");
    this.#advanceTo(last, lines.map((line) => `${line}\n`).join(""));
    return { commits: fetched.map(({ commit }) => commit), lines };
  }

  /** The lines are written at their own offset, so that two processes which fetch at once write the same thing. */
  #advanceTo(next: Position, text: string): void {
    withOpenFile(openSync(ledgerFile(this.#dir), constants.O_WRONLY | constants.O_CREAT), (fd) => {
      const bytes = Buffer.from(text);
      for (let done = 0; done < bytes.length; )
        done += writeSync(fd, bytes, done, bytes.length - done, this.bytes + done);
    });
    writeAtomically(path.join(this.#store.gitDir, LOCAL_REF), `${next.commit}\n`);
    const line = linesIn(text).at(-1);
    this.#at = { ...next, head: line === undefined ? this.#at?.head : sha256(line) };
    writeAtomically(this.#positionFile, JSON.stringify(this.#at));
  }

  get #positionFile(): string {
    return path.join(this.#store.gitDir, "position.json");
  }
}

function commitOf(store: Store, index: z.infer<typeof Index>, parent: string | undefined): string {
  const entry = (mode: string, name: string, oid: string) => [
    Buffer.from(`${mode} ${name}\0`),
    Buffer.from(oid, "hex"),
  ];
  const entries = [
    ...index.blobs.toSorted().flatMap((oid) => entry("100644", `blob-${oid}`, oid)),
    ...entry("100644", "lines.jsonl", index.lines),
    ...index.trees.toSorted().flatMap((oid) => entry("40000", `tree-${oid}`, oid)),
  ];
  const who = `bounded-loops <bounded-loops@localhost> ${Math.floor(Date.now() / 1000)} +0000`;
  const head = [`tree ${store.put("tree", Buffer.concat(entries))}`, ...(parent ? [`parent ${parent}`] : [])];
  const text = [...head, `author ${who}`, `committer ${who}`, "", JSON.stringify(index), ""].join("\n");
  return store.put("commit", Buffer.from(text));
}

const linesIn = (text: string) => text.split("\n").filter(Boolean);
