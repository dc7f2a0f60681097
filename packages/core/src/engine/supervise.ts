import type { CommonMessage } from "../ledger/inbox.ts";
import type { Journal, Listener } from "../ledger/ledger.ts";
import type { Step } from "../model/lap-rule.ts";
import type { LogEntry } from "../model/log.ts";
import type { Environment } from "../system/environment.ts";
import { shorten } from "../system/format.ts";
import { cleaner } from "../system/redact.ts";
import type { Session } from "./session.ts";

const INBOX_MS = 150;
const ALIVE_MS = 30_000;

export interface RunOptions {
  /** Stops the run, which ends as KILLED with its edits kept. */
  signal?: AbortSignal;
  /** Called with each event once it is on disk. */
  onEvent?: Listener;
  /** Called before each step. */
  onStep?(step: Step): void;
  /** Called, at most a few times a second, with what the worker is doing. It is not recorded. */
  onActivity?(activity: string): void;
  /** Called with each entry of the run's log, as it is written. */
  onLog?(entry: LogEntry): void;
  /** Leaves the trees in place when the run ends, and calls this with the worker's. */
  onKept?(workTree: string): void;
  /** If it says so, a run that stops before any spend keeps its record, since nobody would see a refusal. */
  isUnwatched?(): boolean;
  /** Records the start or the resume, and leaves the steps to another session. */
  onlyRecord?: boolean;
  /** Asked before each step but the end. If it says so, the session stops there, and the run has no ending yet. */
  yieldsAt?(step: Step): boolean;
}

interface Supervisor extends Pick<Session, "clean" | "every" | "signal" | "doing"> {
  /** Polls now, and throws if a task has failed. */
  check(): void;
  end(): void;
}

/** A loop's journal or a graph's ledger. */
interface Supervised extends Pick<Journal, "now" | "collect"> {
  state: { stop?: string; clockMs: number };
  append(event: CommonMessage | { type: "run.alive" }): void;
}

/** What runs alongside the steps: the kill switches, the inbox, the heartbeat and the worker's activity. */
export function supervise(
  env: Environment,
  ledger: Supervised,
  { signal, onActivity }: Pick<RunOptions, "signal" | "onActivity">,
): Supervisor {
  const { state } = ledger;
  const clean = cleaner(env);
  const halt = new AbortController();
  let fault: { error: unknown } | undefined;
  let activity: string | undefined;

  function guarded(task: () => void) {
    try {
      task();
    } catch (error) {
      fault ??= { error };
      halt.abort("the engine failed");
    }
  }
  function every(ms: number, task: () => void) {
    const timer = setInterval(guarded, ms, task);
    return () => clearInterval(timer);
  }
  function stop(reason: string) {
    if (state.stop === undefined) ledger.append({ type: "stop.requested", reason });
    halt.abort(reason);
  }
  function poll() {
    if (env.BOUNDED_LOOPS_KILL) stop("BOUNDED_LOOPS_KILL is set");
    if (signal?.aborted) stop(typeof signal.reason === "string" ? signal.reason : "stopped");
    ledger.collect((message) => {
      if (message.type === "stop.requested") stop(message.reason);
      else ledger.append({ ...message, text: clean(message.text) });
    });
    if (ledger.now().clockMs - state.clockMs > ALIVE_MS) ledger.append({ type: "run.alive" });
    if (activity) onActivity?.(shorten(clean(activity.slice(0, 1000)).replace(/\s+/g, " ").trim(), 200));
    activity = undefined;
  }
  const onAbort = () => guarded(poll);
  signal?.addEventListener("abort", onAbort);
  const stopPolling = every(INBOX_MS, poll);

  return {
    clean,
    every,
    signal: halt.signal,
    doing(text: string) {
      activity = text || activity;
    },
    check() {
      if (fault) throw fault.error;
      poll();
    },
    end() {
      stopPolling();
      signal?.removeEventListener("abort", onAbort);
    },
  };
}
