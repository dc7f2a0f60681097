import { randomUUID } from "node:crypto";
import { Refusal } from "@bounded-loops/core";
import type { PendingRun } from "./host.ts";

const MAX_HELD = 4;
const HELD_MS = 10 * 60_000;

/** The processes that wait for a person to read their previews. Each can be started once. */
export class Previews {
  readonly #held = new Map<string, PendingRun>();

  add(held: PendingRun): string {
    const id = randomUUID();
    this.#held.set(id, held);
    setTimeout(() => this.cancel(id), HELD_MS).unref();
    const [oldest] = this.#held.keys();
    if (oldest && this.#held.size > MAX_HELD) this.cancel(oldest);
    return id;
  }

  start(id: string): Promise<string> {
    const held = this.#held.get(id);
    if (!held) throw new Refusal("that preview has expired. Preview it again.");
    this.#held.delete(id);
    return held.start();
  }

  cancel(id: string): void {
    this.#held.get(id)?.cancel();
    this.#held.delete(id);
  }
}
