import { statSync } from "node:fs";
import type { RemoteLedger } from "../ledger/ledger.ts";
import { tryLock } from "../ledger/lock.ts";
import { type AnyRun, ledgerFile, readAnyRun, refuseIfBroken } from "../ledger/read.ts";
import { signingKey } from "../ledger/receipt/keys.ts";
import type { Engine } from "../prepare/config/engine.ts";
import { Refusal } from "../system/refusal.ts";
import { storeOf } from "../workspace/git/store.ts";
import { isRemote, linkOf } from "./remote/link.ts";
import { SharedRecord } from "./remote/shared-record.ts";

export const runningNow = (id: string): Refusal =>
  new Refusal(`run ${id} is running now. Watch it with bl status, or end it with bl stop.`);

interface Reopened {
  useRemote(remote: RemoteLedger): void;
  close(): void;
}

/**
 * Takes a run's lock and its ledger for the length of `body`. `tornBytes` is the unfinished line that was cut off.
 * A remote run opens only for an engine that will hand it back to the workers.
 */
export async function reopen<Seen extends AnyRun, Opened extends Reopened, Listener, Result>(
  seen: Seen,
  Kind: new (dir: string, past: Seen, listener?: Listener) => Opened,
  { engine, onEvent }: { engine?: Engine; onEvent?: Listener },
  body: (ledger: Opened, tornBytes: number) => Promise<Result>,
): Promise<Result> {
  const { dir, state } = seen;
  if (isRemote(dir) && engine?.remote !== "submitter")
    throw new Refusal(`run ${state.id} is on Temporal. Stop, approve or resume it with the bl command.`);
  // As at a start: a key that cannot sign the ending must be found before any spend.
  if (engine) signingKey(engine.project);
  const lock = tryLock(dir);
  if (!lock) throw runningNow(state.id);
  try {
    const past = refuseIfBroken(readAnyRun(dir));
    if (past.chain.head !== seen.chain.head)
      throw new Refusal(`run ${state.id} has moved on since it was shown. Look at it again.`);
    const tornBytes = statSync(ledgerFile(dir)).size - past.chain.bytes;
    // With the same head, it is the same kind of run.
    const ledger = new Kind(dir, past as Seen, onEvent);
    if (engine && isRemote(dir)) ledger.useRemote(new SharedRecord(dir, storeOf(past), linkOf(engine.project, past)));
    return await body(ledger, tornBytes).finally(() => ledger.close());
  } finally {
    lock.release();
  }
}
