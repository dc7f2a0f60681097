// A worker's conversation, kept over a pause. It holds the user's code and whatever their skills say, so it lives in
// the user's cache, where no command can reach it and no export, artifact or git remote carries it.

import path from "node:path";
import * as z from "zod";
import type { Journal } from "../../ledger/ledger.ts";
import type { Ending } from "../../model/events.ts";
import { workersOf } from "../../model/plan.ts";
import { removeAll, tryReadJson, writeAtomically } from "../../system/disk.ts";
import { orUndefined } from "../../system/errors.ts";
import type { Project } from "../../system/project.ts";
import type { Redact } from "../../system/redact.ts";
import { sha256 } from "../../system/sha256.ts";
import type { TurnResult } from "./metered-turn.ts";

const Saved = z.object({ after: z.string(), conversation: z.unknown() });

export const conversationsDir = ({ cacheDir }: Project, runDir: string): string =>
  path.join(cacheDir, "conversations", sha256(runDir).slice(0, 16));

export class Conversation {
  /** What the next turn is to continue. Only a pause sets it, so any other lap starts afresh. */
  toContinue: unknown;
  #latest: unknown;
  readonly #file: string;
  readonly #ledger: Journal;

  constructor(project: Project, ledger: Journal) {
    this.#ledger = ledger;
    this.#file = path.join(conversationsDir(project, ledger.dir), sha256(ledger.seat ?? "").slice(0, 16));
    const saved = tryReadJson(this.#file, Saved);
    if (saved?.after === this.#position()) this.toContinue = this.#latest = saved.conversation;
  }

  /** For when the next turn is another worker's. */
  forget(): void {
    this.toContinue = this.#latest = undefined;
  }

  took({ turn, conversation }: TurnResult): void {
    // A turn that the provider refused is tried again, as it was.
    const isRetried = turn.outcome === "limited" && this.toContinue !== undefined;
    this.#latest = conversation ?? (isRetried ? this.toContinue : undefined);
    this.toContinue = isRetried ? this.#latest : undefined;
  }

  /** Without an ending, the run goes on in another session. A conversation that cannot be saved is only begun again. */
  close(ending: Ending | undefined, clean: Redact): void {
    const conversation = ending ? (ending.status === "PAUSE" ? this.#latest : undefined) : this.toContinue;
    const cleaned = (_: string, value: unknown) => (typeof value === "string" ? clean(value) : value);
    orUndefined(() => {
      if (conversation === undefined) removeAll(this.#file);
      else writeAtomically(this.#file, JSON.stringify({ after: this.#position(), conversation }, cleaned), 0o600);
    });
  }

  /** Differs once another turn has been taken, perhaps on another machine, or another kind of runner takes over. */
  #position(): string {
    const { startedAt, turns, settings, worker } = this.#ledger.state;
    const workerTurns = turns.filter(({ by }) => by === undefined).length;
    return sha256(JSON.stringify([startedAt, workerTurns, workersOf(settings)[worker]?.runner.spec.kind]));
  }
}
