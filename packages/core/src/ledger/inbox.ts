// Only the writer appends to a ledger, so other processes leave messages here. A sandbox hides the folder.

import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { Decision } from "../model/graph/events.ts";
import { writeAtomically } from "../system/disk.ts";
import { isLocked } from "./lock.ts";

const InboxMessage = z.discriminatedUnion("type", [
  z.object({ type: z.literal("stop.requested"), reason: z.string() }),
  z.object({ type: z.literal("guidance.given"), text: z.string() }),
  Decision.extend({ type: z.literal("node.decided") }),
]);
export type InboxMessage = z.infer<typeof InboxMessage>;
/** The messages that loops and graphs both take. */
export type CommonMessage = Exclude<InboxMessage, { type: "node.decided" }>;

const inboxOf = (runDir: string) => path.join(runDir, "inbox");

export function post(runDir: string, message: InboxMessage): void {
  writeAtomically(path.join(inboxOf(runDir), `${Date.now()}-${randomUUID()}.json`), JSON.stringify(message));
}

/** Hands over each waiting message, oldest first, and removes it only once `take` has returned. */
export function collect(runDir: string, take: (message: InboxMessage) => void): void {
  const inbox = inboxOf(runDir);
  const names = existsSync(inbox) ? readdirSync(inbox).filter((name) => /^\d.*\.json$/.test(name)) : [];
  for (const name of names.sort()) {
    take(InboxMessage.parse(JSON.parse(readFileSync(path.join(inbox, name), "utf8"))));
    rmSync(path.join(inbox, name));
  }
}

/** Asks whoever holds a folder's lock to stop, and waits until they have. `what` names the run or the fleet. */
export async function stopAndWait(dir: string, what: string, reason: string): Promise<void> {
  if (isLocked(dir)) post(dir, { type: "stop.requested", reason });
  for (const until = Date.now() + 60_000; isLocked(dir); await sleep(50))
    if (Date.now() > until) throw new Error(`${what} was asked to stop, but has not ended yet`);
}
