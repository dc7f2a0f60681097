// A run's trees live in a slot in the user's cache folder. A project reuses its slots, and with them what is slow to
// make: large trees, and copies of shared dependencies.

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { tryLock } from "../ledger/lock.ts";
import { ledgerFile } from "../ledger/read.ts";
import { entriesOf, removeAll, tryReadJson } from "../system/disk.ts";
import type { Project } from "../system/project.ts";
import { sha256 } from "../system/sha256.ts";

export interface Slot {
  dir: string;
  /** Names this reservation, and stays the same when the run's folder is moved. */
  token: string;
  /** Frees the slot. One that is `kept` stays reserved for this run, until it resumes or is pruned. */
  release(kept: boolean): void;
}

/** A loop: the folder of its run and, in a graph, its key there, which is stored as `seat`. */
export interface Owner {
  dir: string;
  seat?: string;
}

/** Kept in the slot. `parent` is the inode of the run's parent folder, which tells a moved run from a deleted one. */
const Reservation = z.object({
  dir: z.string(),
  seat: z.string().optional(),
  token: z.string(),
  parent: z.number().optional(),
});
type Reservation = z.infer<typeof Reservation>;
/** Kept in the run's folder, so that the run finds its slot from wherever it has been moved to. */
const Pointer = z.object({ slot: z.string(), token: z.string() });

/** How long a slot waits for a run whose project is no longer at its path. */
const MOVED_MS = 30 * 24 * 3600 * 1000;

const treesOf = ({ cacheDir }: Project) => path.join(cacheDir, "trees");
const slotsOf = (project: Project) => path.join(treesOf(project), sha256(project.root).slice(0, 12));
/** The stat cache of the project's checkout. */
export const statCacheFileOf = (project: Project): string => `${slotsOf(project)}.stamps`;
const markerOf = (slot: string) => path.join(slot, "run");
const pointerOf = ({ dir, seat = "" }: Owner) => path.join(dir, "store.git/slots", sha256(seat).slice(0, 16));
const parentOf = (runDir: string) => statSync(path.dirname(runDir), { throwIfNoEntry: false })?.ino;
const hasLedger = (dir: string) => existsSync(ledgerFile(dir));

function reservationOf(slot: string): Reservation | undefined {
  if (!existsSync(markerOf(slot))) return undefined;
  const stored = tryReadJson(markerOf(slot), Reservation);
  if (stored) return stored;
  // Version 0.1 stored the run's folder and the key, as text.
  const token = readFileSync(markerOf(slot), "utf8");
  const [dir, seat] = token.split("\0");
  return dir && hasLedger(dir) ? { dir: realpathSync(dir), seat, token } : undefined;
}

const hasMoved = ({ dir, parent }: Reservation) => parent !== undefined && parent !== parentOf(dir);

/** Whether a run that still exists may come back for the edits in this slot. */
function isReserved(slot: string): boolean {
  const reservation = reservationOf(slot);
  if (!reservation) return false;
  const reservedMs = statSync(markerOf(slot), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return hasLedger(reservation.dir) || (hasMoved(reservation) && Date.now() - reservedMs < MOVED_MS);
}

/** The owner's reservation of a slot. A copy of a run has none while the original is still in its place. */
function ownReservation(slot: string, owner: Owner, pointer?: { token: string }): Reservation | undefined {
  const reservation = reservationOf(slot);
  if (!reservation || reservation.seat !== owner.seat) return undefined;
  const isHere = reservation.dir === owner.dir;
  if (reservation.token !== pointer?.token) return isHere && !hasMoved(reservation) ? reservation : undefined;
  return isHere || hasMoved(reservation) || !hasLedger(reservation.dir) ? reservation : undefined;
}

/** The slot that this run died in, if there is one, or else the first that is free. */
export function claimSlot(project: Project, owner: Owner): Slot {
  const pointer = tryReadJson(pointerOf(owner), Pointer);
  const pointed = pointer && /^\w+\/\d+$/.test(pointer.slot) ? [path.join(treesOf(project), pointer.slot)] : [];
  const own = [...pointed, ...entriesOf(slotsOf(project))].filter((slot) => ownReservation(slot, owner, pointer));
  for (let index = 0; ; index++) {
    const dir = own[index] ?? path.join(slotsOf(project), String(index - own.length));
    const lock = tryLock(dir);
    const earlier = lock && ownReservation(dir, owner, pointer);
    if (!lock || (!earlier && isReserved(dir))) {
      lock?.release();
      continue;
    }
    const token = earlier?.token ?? randomUUID();
    reserve(project, dir, owner, token);
    return {
      dir,
      token,
      release(kept) {
        if (!kept) for (const file of [markerOf(dir), pointerOf(owner)]) rmSync(file, { force: true });
        lock.release();
      },
    };
  }
}

function reserve(project: Project, slot: string, owner: Owner, token: string): void {
  const { dir, seat } = owner;
  // A gate that judges outside any run has no edits to come back for.
  const parent = hasLedger(dir) ? parentOf(dir) : undefined;
  if (parent !== undefined) {
    mkdirSync(path.dirname(pointerOf(owner)), { recursive: true });
    writeFileSync(pointerOf(owner), JSON.stringify({ slot: path.relative(treesOf(project), slot), token }));
  }
  writeFileSync(markerOf(slot), JSON.stringify({ dir, seat, token, parent }));
}

/** Empties every slot that no run is using or has reserved. Returns how many held anything. */
export function pruneSlots(project: Project): number {
  removeAll(statCacheFileOf(project));
  return entriesOf(slotsOf(project)).filter((dir) => {
    const lock = isReserved(dir) ? undefined : tryLock(dir);
    const contents = lock ? entriesOf(dir).filter((entry) => path.basename(entry) !== "lock") : [];
    for (const entry of contents) removeAll(entry);
    lock?.release();
    return contents.length > 0;
  }).length;
}
