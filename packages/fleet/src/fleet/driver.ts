// Drives a fleet on this machine. Each launch is an ordinary resume, under the caps that were reserved for it.

import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@bounded-loops/core";
import { endRun } from "@bounded-loops/core/internal/engine";
import { collect, isLocked, Ledger, type Run, stopAndWait, tryLock } from "@bounded-loops/core/internal/ledger";
import type { Allowance, Ending } from "@bounded-loops/core/internal/model";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { prepareResume, reopen, startRun } from "@bounded-loops/core/internal/runs";
import { explain, type Project } from "@bounded-loops/core/internal/system";
import { type FleetPlan, fleetDir, readMember, runDirsOf, saveFleet } from "./plan.ts";
import {
  assumeFullySpent,
  beginFleet,
  changesFor,
  type Member,
  memberOf,
  nextInFleet,
  recordResult,
} from "./schedule.ts";

const POLL_MS = 150;

export interface FleetOptions {
  signal: AbortSignal;
  /** Called each time that one of the runs comes to an ending. */
  onEnded(run: Run): void;
}

export const asMember = ({ state, chain }: Run): Member => memberOf(state, chain.lines);

export async function driveFleet(engine: Engine, plan: FleetPlan, { signal, onEnded }: FleetOptions): Promise<void> {
  const { project } = engine;
  const folder = fleetDir(project, plan.id);
  const lock = tryLock(folder);
  if (!lock) throw new Refusal(`fleet ${plan.id} is running now. Watch it with bl fleet --status.`);
  const dirs = runDirsOf(project, plan);
  const halt = new AbortController();
  const stopped = AbortSignal.any([signal, halt.signal]);
  setMaxListeners(0, stopped);
  const active = new Map<number, Allowance>();
  let woken = new AbortController();

  async function launch(dir: string, seen: Member, allowance: Allowance): Promise<Member> {
    try {
      const past = readMember(dir);
      // A person has stopped it, or taken it on, while it waited for its turn.
      if (past.state.ending && past.chain.lines !== seen.lines) return asMember(past);
      const bounds = changesFor(past.state.settings, allowance);
      const run = await startRun(await prepareResume(engine, past, { bounds }), { signal: stopped });
      onEnded(run);
      return asMember(run);
    } catch (error) {
      const ending = { status: "ERROR", cause: "engine", reason: explain(error) } as const;
      return close(dir, ending).then(asMember, () => assumeFullySpent(seen, allowance));
    }
  }
  async function close(dir: string, ending: Ending): Promise<Run> {
    const past = readMember(dir);
    if (past.state.ending) return past;
    const run = await reopen(past, Ledger, {}, async (ledger) => {
      endRun(project, ledger, ending);
      return ledger.run;
    });
    onEnded(run);
    return run;
  }

  try {
    const state = beginFleet(plan.budget, dirs.map(readMember).map(asMember));
    saveFleet(project, plan);
    // A stop that was left for the last session is not meant for this one.
    collect(folder, () => {});
    for (;;) {
      collect(folder, (message) => message.type === "stop.requested" && halt.abort(message.reason));
      if (stopped.aborted) state.stop = String(stopped.reason);
      const command = nextInFleet(state, active);
      if (command.do === "end") return;
      if (command.do === "wait") {
        woken = new AbortController();
        await sleep(POLL_MS, undefined, { signal: woken.signal }).catch(() => {});
        continue;
      }
      const index = command.member;
      const [dir, seen] = [dirs[index], state.members[index]];
      state.due.shift();
      if (!dir || !seen) continue;
      if (command.do === "close") {
        if (!isLocked(dir)) await close(dir, command.ending);
        continue;
      }
      active.set(index, command.allowance);
      void launch(dir, seen, command.allowance).then((member) => {
        recordResult(state, index, member);
        active.delete(index);
        woken.abort();
      });
    }
  } finally {
    halt.abort("the fleet failed");
    while (active.size > 0) await sleep(POLL_MS);
    lock.release();
  }
}

/** Stops a fleet that another process on this machine is driving, and waits until it has ended. */
export const stopFleet = (project: Project, { id }: FleetPlan): Promise<void> =>
  stopAndWait(fleetDir(project, id), `fleet ${id}`, "stopped with bl fleet --stop");
