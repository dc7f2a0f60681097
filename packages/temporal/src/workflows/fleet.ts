// A fleet, decided by the local driver's own rule. Each launch is a child workflow under the caps reserved for it.
import type { Allowance } from "@bounded-loops/core/internal/model";
import {
  type FleetInput,
  type InboxMessage,
  type Member,
  nextInFleet,
  takeBack,
  writtenOff,
} from "@bounded-loops/fleet";
import {
  condition,
  continueAsNew,
  defineQuery,
  getExternalWorkflowHandle,
  setHandler,
  sleep,
  startChild,
  workflowInfo,
} from "@temporalio/workflow";
import { RUN, UNSETTLED } from "../names.ts";
import { letterSignal, withLetters } from "./letters.ts";
import type { run } from "./run.ts";

/** How many runs are given up on at once. */
const MOST_CLOSING = 16;
/** Each try adds to a history that has a limit, so the waits for a busy run double. */
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [5000, 120_000];

export function fleet(input: FleetInput): Promise<void> {
  const { runs, state, heartbeatMs } = input;
  const active = new Map<number, Allowance>();
  const closing = new Set<number>();
  let hasNews = false;
  let hasWorked = false;

  const stop = (workflow: string, reason: string) =>
    getExternalWorkflowHandle(workflow)
      .signal(letterSignal, { type: "stop.requested", reason })
      // It has ended by itself.
      .catch(() => {});

  function take(letter: InboxMessage) {
    if (letter.type !== "stop.requested") return;
    state.stop = letter.reason;
    hasNews = true;
    for (const [index, { record }] of runs.entries()) if (active.has(index)) void stop(record, letter.reason);
  }

  /** Undefined if its workflow failed. */
  async function sit(index: number, letter: InboxMessage): Promise<Member | undefined> {
    const address = runs[index];
    try {
      for (let waitMs = FIRST_WAIT_MS; address; waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS)) {
        const given = { ...address, heartbeatMs, letters: [letter] };
        const child = await startChild<typeof run>(RUN, { workflowId: address.record, args: [given] }).catch(
          // A person is stopping it, or deciding on it, just now.
          (error) => (error?.name === "WorkflowExecutionAlreadyStartedError" ? undefined : Promise.reject(error)),
        );
        if (child && state.stop !== undefined && active.has(index)) await stop(address.record, state.stop);
        if (child) return await child.result();
        await sleep(waitMs);
      }
    } catch {
      // Its ledger has no ending, which the fleet's table shows.
    }
    return undefined;
  }

  function begin(index: number, letter: InboxMessage, end: (member: Member | undefined) => void) {
    void sit(index, letter).then((member) => {
      end(member);
      hasNews = hasWorked = true;
    });
  }

  setHandler(defineQuery<number[]>(UNSETTLED), () => [...active.keys(), ...closing, ...state.due]);
  return withLetters(take, async () => {
    for (;;) {
      hasNews = false;
      const isIdle = active.size + closing.size === 0;
      const command = nextInFleet(state, active);
      if (command.do === "end" && isIdle) return;
      // A child cannot report to the next history, so those in hand are waited for.
      const isLong = workflowInfo().continueAsNewSuggested && hasWorked;
      if (isLong && isIdle) await continueAsNew<typeof fleet>(input);
      if (isLong || command.do === "wait" || command.do === "end" || closing.size >= MOST_CLOSING) {
        await condition(() => hasNews);
        continue;
      }
      const index = command.member;
      const seen = state.members[index];
      state.due.shift();
      if (seen && command.do === "launch") {
        const { allowance } = command;
        active.set(index, allowance);
        begin(index, { type: "allowed", allowance, lines: seen.lines }, (member) => {
          takeBack(state, index, member ?? writtenOff(seen, allowance));
          active.delete(index);
        });
      } else if (command.do === "close" && !seen?.ending) {
        closing.add(index);
        begin(index, { type: "closed", ending: command.ending }, () => closing.delete(index));
      }
    }
  });
}
