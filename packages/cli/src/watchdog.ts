// A plugin that never yields stops every timer and signal handler of this thread, so another thread watches it.
import { Worker } from "node:worker_threads";
import type { Bounds } from "@bounded-loops/core";

const HEARTBEAT_MS = 250;
const GRACE_S = 10;

// It counts heartbeats, not time, so that a sleeping laptop or a suspended job does not look like a blocked thread.
const WATCHER = `
const { heartbeat, maxMissed } = require("node:worker_threads").workerData;
let missed = 0;
setInterval(() => {
  missed = Atomics.exchange(heartbeat, 0, 0) ? 0 : missed + 1;
  if (missed !== maxMissed) return;
  // The inspector can interrupt a loop, but not a system call.
  setTimeout(() => process.kill(process.pid, "SIGKILL"), ${GRACE_S * 1000});
  const session = new (require("node:inspector").Session)();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: "process.exit()" });
}, ${HEARTBEAT_MS});`;

/** Ends the process if this thread stays blocked for longer than any of these bounds lets a gate take. */
export function watchThread(...bounds: Bounds[]): void {
  const timeoutS = Math.max(...bounds.map((each) => Math.min(each.gate_timeout_s, each.max_wallclock_s)));
  const heartbeat = new Int32Array(new SharedArrayBuffer(4));
  const maxMissed = Math.ceil(((timeoutS + GRACE_S) * 1000) / HEARTBEAT_MS);
  setInterval(() => Atomics.store(heartbeat, 0, 1), HEARTBEAT_MS).unref();
  new Worker(WATCHER, { eval: true, workerData: { heartbeat, maxMissed } }).unref();
}
