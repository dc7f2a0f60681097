// How long the git remote is tried for. Waiting blocks the process, so it depends on what is going on meanwhile.
import * as z from "zod";

const USUAL_PAUSES_MS = [100, 1000, 3000];
/** About ten minutes in all. */
const OUTAGE_PAUSES_MS = [...USUAL_PAUSES_MS, ...Array<number>(60).fill(10_000)];
/** Long enough for the first push of a large repository. */
const USUAL_MS = 30 * 60_000;
const MID_TURN_MS = 30_000;

/** These are written while an agent runs, whose bounds nothing watches until the push is over. */
const MID_TURN = ["run.alive", "lap.spent", "review.spent", "egress.blocked", "stop.requested"];
/** These hold what was paid for or has been done, which cannot be redone. */
const OUTCOMES = ["lap.worked", "review.ended", "effect.ended"];

export class Retries {
  readonly #pausesMs: number[];
  readonly #untilMs: number;

  constructor(pausesMs = USUAL_PAUSES_MS, withinMs = USUAL_MS) {
    this.#pausesMs = [...pausesMs];
    this.#untilMs = Date.now() + withinMs;
  }

  static throughOutage = (): Retries => new Retries(OUTAGE_PAUSES_MS);

  static forLine(line: string): Retries {
    const type = typeOf(line);
    if (OUTCOMES.includes(type)) return Retries.throughOutage();
    return new Retries(USUAL_PAUSES_MS, MID_TURN.includes(type) ? MID_TURN_MS : USUAL_MS);
  }

  get leftMs(): number {
    return Math.max(1, this.#untilMs - Date.now());
  }

  /** Waits for the next try, or returns false if there is none. An append returns only once it is durable, so it blocks. */
  pause(): boolean {
    const ms = this.#pausesMs.shift();
    if (ms === undefined || ms >= this.leftMs) return false;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    return true;
  }
}

export const isOutcome = (line: string): boolean => OUTCOMES.includes(typeOf(line));

/** A graph's ledger wraps the events of its nodes' loops. */
const Line = z.object({ type: z.string(), event: z.object({ type: z.string() }).optional() });

function typeOf(line: string): string {
  if (line === "") return "";
  const { type, event } = Line.parse(JSON.parse(line));
  return event?.type ?? type;
}
