// A plugin that never yields stops every timer and signal handler of this thread, so another thread keeps the time.
import { Worker } from "node:worker_threads";
import type { Bounds } from "@bounded-loops/core";

const BEAT_MS = 250;
const GRACE_S = 10;

// It counts beats and not time, so that a sleeping laptop or a suspended job does not look like a blocked thread.
const WATCHER = `
const { pulse, mostMissed } = require("node:worker_threads").workerData;
let missed = 0;
setInterval(() => {
  missed = Atomics.exchange(pulse, 0, 0) ? 0 : missed + 1;
  if (missed !== mostMissed) return;
  // The inspector can interrupt a loop, but not a system call.
  setTimeout(() => process.kill(process.pid, "SIGKILL"), ${GRACE_S * 1000});
  const session = new (require("node:inspector").Session)();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: "process.exit()" });
}, ${BEAT_MS});`;

/** Ends the process if this thread stays blocked for longer than a gate may take, under the most patient of these. */
export function watchThread(...bounds: Bounds[]): void {
  const patienceS = Math.max(...bounds.map((each) => Math.min(each.gate_timeout_s, each.max_wallclock_s)));
  const pulse = new Int32Array(new SharedArrayBuffer(4));
  const mostMissed = Math.ceil(((patienceS + GRACE_S) * 1000) / BEAT_MS);
  setInterval(() => Atomics.store(pulse, 0, 1), BEAT_MS).unref();
  new Worker(WATCHER, { eval: true, workerData: { pulse, mostMissed } }).unref();
}
