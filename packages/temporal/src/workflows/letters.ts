import type { InboxMessage } from "@bounded-loops/fleet";
import { CancellationScope, defineSignal, setHandler } from "@temporalio/workflow";
import { LETTER } from "../names.ts";

export const letterSignal = defineSignal<[InboxMessage]>(LETTER);

/** Runs `body` with each letter going to `take`. To cancel the workflow is to send it a stop, so its work is kept. */
export function withLetters<Result>(
  take: (letter: InboxMessage) => void,
  body: () => Promise<Result>,
): Promise<Result> {
  // Anyone can send a signal by hand, and one that throws here would wedge the workflow.
  setHandler(letterSignal, (letter) => void (typeof letter?.type === "string" && take(letter)));
  CancellationScope.current().cancelRequested.catch(() =>
    take({ type: "stop.requested", reason: "its workflow was cancelled" }),
  );
  return CancellationScope.nonCancellable(body);
}
