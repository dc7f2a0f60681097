// Plugins are called from here, so that one that hangs cannot hold a run past its bounds.

import { setMaxListeners } from "node:events";
import { activeMs } from "./suspend.ts";

/** After an abort, how long a plugin has to return: time for its command to be ended, and to clean up. */
const GRACE_PERIOD_MS = 4000;

export const HUNG = Symbol("hung");

/** The result of `call`, or HUNG if it has not resolved soon after `signal` aborts. */
export async function withGracePeriod<Result>(
  signal: AbortSignal,
  call: () => Promise<Result>,
): Promise<Result | typeof HUNG> {
  let timer: NodeJS.Timeout | undefined;
  let onAbort = () => {};
  const hung = new Promise<typeof HUNG>((resolve) => {
    onAbort = () => {
      timer = setTimeout(resolve, GRACE_PERIOD_MS, HUNG);
    };
  });
  if (signal.aborted) onAbort();
  else signal.addEventListener("abort", onAbort, { once: true });
  try {
    return await Promise.race([call(), hung]);
  } finally {
    signal.removeEventListener("abort", onAbort);
    clearTimeout(timer);
  }
}

/** Runs `body` with a signal that aborts along with `outer`, or after `ms`. Its timer keeps the process alive. */
export async function withDeadline<Result>(
  outer: AbortSignal,
  ms: number,
  reason: string,
  body: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const deadline = new AbortController();
  const dueMs = activeMs() + ms;
  let timer = setTimeout(function expire() {
    // A timer also counts the time for which the run was suspended.
    const leftMs = dueMs - activeMs();
    if (leftMs > 0) timer = setTimeout(expire, leftMs);
    else deadline.abort(reason);
  }, ms);
  // Node holds a signal from AbortSignal.any, and all that its listeners hold, for as long as one of them is left on it.
  const follow = () => deadline.abort(outer.reason);
  setMaxListeners(0, outer);
  if (outer.aborted) follow();
  else outer.addEventListener("abort", follow, { once: true });
  try {
    return await body(deadline.signal);
  } finally {
    outer.removeEventListener("abort", follow);
    clearTimeout(timer);
  }
}
