// Node's monotonic clock stops while Linux sleeps, but runs on while a Mac does, so there the kernel is asked.
import { execFileSync } from "node:child_process";
import { orUndefined } from "../errors.ts";

/** A live run reads its clock several times a second. */
const GAP_MS = 5000;

/** `report` is what sysctl prints for kern.sleeptime and kern.waketime. Times are since the epoch. */
export function sleptBetween(report: string, fromMs: number, toMs: number): number {
  const times = Array.from(report.matchAll(/\bsec = (\d+)/g), ([, seconds]) => Number(seconds) * 1000);
  const [sleptAtMs = 0, wokeAtMs = 0] = times;
  return sleptAtMs > 0 ? Math.max(0, Math.min(toMs, wokeAtMs) - Math.max(fromMs, sleptAtMs)) : 0;
}

let lastReadMs = performance.now();
let totalMs = 0;

/** How much of `performance.now()` the machine was asleep for. A gap alone is no proof: the commands may have run on. */
export function asleepMs(): number {
  if (process.platform !== "darwin") return 0;
  const gapMs = performance.now() - lastReadMs;
  lastReadMs += gapMs;
  if (gapMs > GAP_MS) {
    const nowMs = Date.now();
    const ask = () => execFileSync("/usr/sbin/sysctl", ["-n", "kern.sleeptime", "kern.waketime"], { encoding: "utf8" });
    totalMs += sleptBetween(orUndefined(ask) ?? "", nowMs - gapMs, nowMs);
  }
  return totalMs;
}
