// ledger -> fold -> scheduler -> command -> ledger. A resume is this same path on a longer ledger.
import { setMaxListeners } from "node:events";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { endRun, type RunOptions, supervise } from "@bounded-loops/core/internal/engine";
import type { GraphLedger, GraphListener, GraphRun } from "@bounded-loops/core/internal/ledger";
import { type Bounds, type Ending, nodeIn } from "@bounded-loops/core/internal/model";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { explain } from "@bounded-loops/core/internal/system";
import { packBase, storeOf } from "@bounded-loops/core/internal/workspace";
import type { Broker } from "../broker/broker.ts";
import type { Sandboxes } from "../compile/isolation.ts";
import type { GraphSession } from "../kinds/kind.ts";
import { nextCommand, type SchedulerCommand } from "../schedule/schedule.ts";
import { performAttempt } from "./attempt.ts";

/** How soon a decision or the end of the run's time is acted on while nodes are running. */
const POLL_MS = 150;

export interface GraphOptions extends Pick<RunOptions, "signal" | "onActivity" | "onLog" | "onlyRecord"> {
  /** Called with each event once it is on disk. */
  onEvent?: GraphListener;
  /** Called before any node runs, with the bounds of their loops, if a plugin was loaded by name. */
  onPlugins?(...bounds: Bounds[]): void;
}

export interface GraphContext {
  engine: Engine;
  ledger: GraphLedger;
  broker: Broker;
  sandboxes: Sandboxes;
}

/** Drives a graph to an ending, and signs its receipt. The caller holds its lock. */
export async function driveGraph(course: GraphContext, options: GraphOptions): Promise<GraphRun> {
  const packed = packBase(course.ledger.run);
  try {
    return options.onlyRecord ? course.ledger.run : await driveToEnding(course, options);
  } finally {
    await packed;
  }
}

async function driveToEnding(course: GraphContext, options: GraphOptions): Promise<GraphRun> {
  const { engine, ledger } = course;
  const { state } = ledger;
  const bounds = Object.values(state.settings.nodes).map((settings) => settings.bounds);
  if (engine.named.size > 0 && bounds.length > 0) options.onPlugins?.(...bounds);
  const { session, watch, halt, checkClock } = openSession(course, options);
  const active = new Set<string>();
  const running = new Set<Promise<void>>();
  let woken = new AbortController();
  let fault: { error: unknown } | undefined;

  function launch(id: string) {
    active.add(id);
    const attempt = performAttempt(session, nodeIn(state, id))
      .catch((error) => {
        fault ??= { error };
      })
      .finally(() => {
        active.delete(id);
        running.delete(attempt);
        woken.abort();
      });
    running.add(attempt);
  }

  let ending: Ending | undefined;
  try {
    while (!ending) {
      watch.check();
      if (fault) throw fault.error;
      const command = nextCommand(state, checkClock(), active);
      if (command.do === "end") ending = command.ending;
      else if (command.do !== "wait") {
        recordCommand(ledger, command);
        if (command.do === "launch") launch(command.node);
      } else {
        woken = new AbortController();
        await sleep(POLL_MS, undefined, { signal: woken.signal }).catch(() => {});
      }
      // Nodes that never wait would otherwise block signals and timers.
      await setImmediate();
    }
  } catch (error) {
    ending = { status: "ERROR", cause: "engine", reason: watch.clean(explain(error)) };
    halt.abort("the engine failed");
    await Promise.all(running);
  } finally {
    watch.end();
  }
  endRun(engine.project, ledger, ending);
  return ledger.run;
}

/** Records what the scheduler has decided, wherever it runs. */
export function recordCommand(ledger: GraphLedger, command: Exclude<SchedulerCommand, { do: "wait" | "end" }>): void {
  if (command.do === "repair") ledger.append({ type: "repair.started", node: command.node });
  else if (command.do === "settle") ledger.append({ type: "node.ended", node: command.node, ...command.outcome });
  else ledger.append({ type: "node.started", node: command.node, allowance: command.allowance });
}

/** Takes one launched node as far as a lap, for a scheduler that runs on another machine. */
export async function driveNode(course: GraphContext, id: string, options: GraphOptions): Promise<void> {
  const { session, watch, checkClock } = openSession(course, options);
  const stopClock = watch.every(POLL_MS, checkClock);
  try {
    watch.check();
    checkClock();
    await performAttempt(session, nodeIn(course.ledger.state, id));
  } finally {
    stopClock();
    watch.end();
  }
}

function openSession({ engine, ledger, broker, sandboxes }: GraphContext, options: GraphOptions) {
  const watch = supervise(engine.env, ledger, options);
  const halt = new AbortController();
  const signal = AbortSignal.any([watch.signal, halt.signal]);
  setMaxListeners(0, signal);
  const store = storeOf(ledger);
  const session: GraphSession = {
    ...watch,
    engine,
    ledger,
    broker,
    signal,
    stopSignal: watch.signal,
    onLog: options.onLog,
    store,
    sandboxFor: sandboxes.for,
  };

  /** Reads the run's clock, and aborts the running nodes once its time is up. */
  function checkClock(): number {
    const { clockMs } = ledger.now();
    const { max_wallclock_s } = ledger.state.settings;
    if (max_wallclock_s !== null && clockMs >= max_wallclock_s * 1000) halt.abort("the run's time is up");
    return clockMs;
  }
  return { session, watch, halt, checkClock };
}
