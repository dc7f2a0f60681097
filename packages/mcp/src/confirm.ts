// How every run starts: a preview with a token, then the same call with that token, which watches the run for a while.
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { ask } from "./bl.ts";
import { type Started, withLaunch } from "./launch/launcher.ts";
import { type LaunchRequest, PreviewMessage } from "./launch/protocol.ts";
import { RunStatus, summaryOf, WAIT_S, waitArgument, waitForEnd, withNextStep } from "./status.ts";
import { TOKEN_LIFE_S } from "./token.ts";
import type { Call } from "./tool.ts";

const EXIT_WAIT_MS = 5000;

export const CONSENT = {
  confirm: z.boolean().default(false).describe("False previews and runs nothing. True runs, and needs confirm_token"),
  confirm_token: z.string().optional().describe("From the preview of these same arguments"),
  wait_s: waitArgument(WAIT_S),
};
type Consent = z.infer<z.ZodObject<typeof CONSENT>>;

export const StartResult = RunStatus.partial().extend({
  status: z.string().describe("not_confirmed for a preview, else the run's status. Only DONE is a pass"),
  preview: PreviewMessage.shape.preview.optional(),
  confirm_token: z.string().optional(),
});

export const twoCalls = (poll: string) =>
  "It takes two calls. The first returns a preview and a confirm_token: show the person the preview, above all its widens. " +
  `The second repeats the arguments with confirm true and the token. If it answers RUNNING, poll ${poll}.`;

export function previewOrRun(call: Call, request: LaunchRequest & Consent): Promise<z.infer<typeof StartResult>> {
  const { confirm, confirm_token, wait_s, ...launch } = request;
  return withLaunch(call.bl, launch, async ({ preview, digest, go }) => {
    if (!confirm) {
      const next = `Nothing has run. With the person's agreement, call again within ${TOKEN_LIFE_S / 60} minutes with the same arguments, confirm true and this confirm_token.`;
      return { status: "not_confirmed", preview, confirm_token: call.tokens.issue(digest), next };
    }
    call.tokens.redeem(confirm_token, digest);
    return watch(call, await go(), wait_s);
  });
}

export async function watch(call: Call, { run_id, dir, gone }: Started, seconds: number): Promise<RunStatus> {
  const { bl } = call;
  const hasEnded = await waitForEnd(call, dir, seconds).catch(async (error) => {
    // A run that is refused at lap 0 is removed, which can happen under the reader.
    throw (await Promise.race([gone, sleep(EXIT_WAIT_MS)])) ?? error;
  });
  if (isCancelled(bl.signal))
    await ask({ ...bl, signal: new AbortController().signal }, { words: ["stop"], operands: [run_id] }, z.unknown());
  bl.signal.throwIfAborted();
  const failure = hasEnded && (await gone);
  if (failure) throw failure;
  return withNextStep(bl, await summaryOf(bl, run_id));
}

/** A person who cancels wants the spending to stop. A client that timed out, or went away, has said no such thing. */
export function isCancelled({ aborted, reason }: AbortSignal): boolean {
  if (!aborted) return false;
  // A client in Go calls its timeout "context deadline exceeded".
  // The SDK aborts with the client's own words, with the default reason if it gave none, or with an error of its own.
  return typeof reason === "string" ? !/time(d |-| )?out|deadline/i.test(reason) : reason instanceof DOMException;
}
