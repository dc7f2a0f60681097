import type { WorkflowMessage } from "@bounded-loops/fleet";
import { CancellationScope, defineSignal, setHandler } from "@temporalio/workflow";
import { MESSAGE } from "../names.ts";

export const messageSignal = defineSignal<[WorkflowMessage]>(MESSAGE);

/** Runs `body` with each message going to `take`. To cancel the workflow is to send it a stop, so its work is kept. */
export function withMessages<Result>(
  take: (message: WorkflowMessage) => void,
  body: () => Promise<Result>,
): Promise<Result> {
  // Anyone can send a signal by hand, and one that throws here would block the workflow for good.
  setHandler(messageSignal, (message) => void (typeof message?.type === "string" && take(message)));
  CancellationScope.current().cancelRequested.catch(() =>
    take({ type: "stop.requested", reason: "its workflow was cancelled" }),
  );
  return CancellationScope.nonCancellable(body);
}
