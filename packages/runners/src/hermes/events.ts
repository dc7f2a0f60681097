import * as z from "zod";
import type { Reader } from "../agent/define.ts";
import { Count, kindOfStatus, type Recorder, type TurnError } from "../agent/recorder.ts";

/** Hermes may wait this long by itself. The engine shows a longer one, or pauses the run. */
const SHORT_WAIT_MS = 10_000;

const Failure = z.object({
  type: z.literal("error"),
  /** Hermes' own class for it. */
  reason: z.string(),
  status: z.number().nullable(),
  message: z.string(),
  resets_at: z.number().nullable(),
});

const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("tool"), name: z.string(), input: z.unknown() }),
  z.object({ type: z.literal("answered"), text: z.string() }),
  z.object({
    type: z.literal("usage"),
    side: z.boolean(),
    model: z.string(),
    tokens: z.object({ input: Count, output: Count, cacheRead: Count, cacheWrite: Count }),
  }),
  Failure,
]);

/** The classes that say more than the status does. An empty account, for one, can come as a 400 or a 429. */
const KINDS: Record<string, TurnError["kind"]> = {
  billing: "permanent",
  model_not_found: "permanent",
  ssl_cert_verification: "permanent",
  content_policy_blocked: "request",
  context_overflow: "request",
  rate_limit: "wait",
};

function toTurnError({ reason, status, message, resets_at }: z.output<typeof Failure>): TurnError {
  // Providers give the time in seconds or in milliseconds, and Hermes passes on either.
  const retryAt = resets_at === null ? undefined : resets_at * (resets_at < 1e12 ? 1000 : 1);
  return { kind: KINDS[reason] ?? kindOfStatus(status), message: status ? `${status} ${message}` : message, retryAt };
}

export function hermesReader(recorder: Recorder): Reader {
  let calls = 0;
  return {
    event(value) {
      const event = Event.safeParse(value).data;
      if (event?.type === "tool") recorder.used(event.name, event.input);
      if (event?.type === "usage") {
        if (!event.side) recorder.replying();
        recorder.spent({ id: `call ${calls++}`, model: event.model || undefined, ...event.tokens });
      }
      if (event?.type === "answered") {
        recorder.replied ||= !recorder.error;
        recorder.said(event.text);
        recorder.finished();
      }
      if (event?.type === "error") {
        const error = toTurnError(event);
        // Hermes gives up on a bad login by itself, after the one refresh that may fix it.
        const longWait = error.kind === "wait" && (error.retryAt ?? 0) > Date.now() + SHORT_WAIT_MS;
        if (longWait) recorder.abandon(error);
        else recorder.failed(error);
      }
    },
  };
}
