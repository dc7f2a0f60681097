// Ctrl-Z. The terminal suspends only this process, which enforces the caps, so the commands have to be suspended with it.

import { asleepMs } from "./asleep.ts";
import { signalProcess } from "./orphans.ts";
import { listProcesses, treeOf } from "./process-tree.ts";

/** The first process of each running command. A signal is for the whole process, and so is this. */
const leaders = new Set<number>();
let suspendedMs = 0;

/** A clock in milliseconds that is paused while the commands are suspended, or the machine sleeps. */
export const activeMs = (): number => performance.now() - asleepMs() - suspendedMs;

/** Suspends a command whenever this process is, until the returned function is called. */
export function suspendWithUs(leader: number): () => void {
  if (leaders.size === 0) process.on("SIGTSTP", suspend);
  leaders.add(leader);
  return () => {
    leaders.delete(leader);
    if (leaders.size === 0) process.off("SIGTSTP", suspend);
  };
}

function suspend(): void {
  // A program that uses the library and handles the signal itself is not stopped by it, and nor is the meter.
  if (process.listenerCount("SIGTSTP") > 1) return;
  const beganMs = activeMs();
  const stopped = new Set<number>();
  // One may have forked since the list was made.
  for (let size = -1; size !== stopped.size; ) {
    size = stopped.size;
    const all = listProcesses();
    for (const pid of [...leaders].flatMap((leader) => treeOf(leader, all))) {
      if (!stopped.has(pid)) signalProcess(pid, "SIGSTOP");
      stopped.add(pid);
    }
  }
  // With no listener the signal has its usual effect, and the call returns once the job is continued.
  process.off("SIGTSTP", suspend);
  process.kill(process.pid, "SIGTSTP");
  process.on("SIGTSTP", suspend);
  // Children first, so that no shell sees its child stopped.
  for (const pid of [...stopped].reverse()) signalProcess(pid, "SIGCONT");
  suspendedMs += activeMs() - beganMs;
}
