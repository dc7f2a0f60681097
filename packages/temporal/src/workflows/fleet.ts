// A fleet, decided by the local driver's own rule. Each launch is a child workflow under the caps reserved for it.
import type { Allowance } from "@bounded-loops/core/internal/model";
import {
  assumeFullySpent,
  type FleetInput,
  type Member,
  nextInFleet,
  recordResult,
  type WorkflowMessage,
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
import { messageSignal, withMessages } from "./messages.ts";
import type { run } from "./run.ts";

/** How many runs are given up on at once. */
const MAX_CLOSING = 16;
/** Each try adds to a history that has a limit, so the waits for a busy run double. */
const [FIRST_WAIT_MS, MAX_WAIT_MS] = [5000, 120_000];

export function fleet(input: FleetInput): Promise<void> {
  const { runs, state, heartbeatMs } = input;
  const active = new Map<number, Allowance>();
  const closing = new Set<number>();
  let hasChanged = false;
  let hasWorked = false;

  const stop = (workflow: string, reason: string) =>
    getExternalWorkflowHandle(workflow)
      .signal(messageSignal, { type: "stop.requested", reason })
      // It has ended by itself.
      .catch(() => {});

  function take(message: WorkflowMessage) {
    if (message.type !== "stop.requested") return;
    state.stop = message.reason;
    hasChanged = true;
    for (const [index, { record }] of runs.entries()) if (active.has(index)) void stop(record, message.reason);
  }

  /** Undefined if its workflow failed. */
  async function runChild(index: number, message: WorkflowMessage): Promise<Member | undefined> {
    const address = runs[index];
    try {
      for (let waitMs = FIRST_WAIT_MS; address; waitMs = Math.min(2 * waitMs, MAX_WAIT_MS)) {
        const given = { ...address, heartbeatMs, letters: [message] };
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

  function begin(index: number, message: WorkflowMessage, end: (member: Member | undefined) => void) {
    void runChild(index, message).then((member) => {
      end(member);
      hasChanged = hasWorked = true;
    });
  }

  setHandler(defineQuery<number[]>(UNSETTLED), () => [...active.keys(), ...closing, ...state.due]);
  return withMessages(take, async () => {
    for (;;) {
      hasChanged = false;
      const isIdle = active.size + closing.size === 0;
      const command = nextInFleet(state, active);
      if (command.do === "end" && isIdle) return;
      // A child cannot report to the next history, so the running ones are waited for.
      const isLong = workflowInfo().continueAsNewSuggested && hasWorked;
      if (isLong && isIdle) await continueAsNew<typeof fleet>(input);
      if (isLong || command.do === "wait" || command.do === "end" || closing.size >= MAX_CLOSING) {
        await condition(() => hasChanged);
        continue;
      }
      const index = command.member;
      const seen = state.members[index];
      state.due.shift();
      if (seen && command.do === "launch") {
        const { allowance } = command;
        active.set(index, allowance);
        begin(index, { type: "allowed", allowance, lines: seen.lines }, (member) => {
          recordResult(state, index, member ?? assumeFullySpent(seen, allowance));
          active.delete(index);
        });
      } else if (command.do === "close" && !seen?.ending) {
        closing.add(index);
        begin(index, { type: "closed", ending: command.ending }, () => closing.delete(index));
      }
    }
  });
}
