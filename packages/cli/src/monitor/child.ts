// A `bl` command that the monitor starts. It outlives the monitor and its Ctrl-C.
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@bounded-loops/core";
import { type Project, spawnDetached } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { ASK_VARIABLE, Asked } from "./ask.ts";

const POLL_MS = 100;
const Result = z.object({ reason: z.string() });

export function spawnBl({ root }: Project, args: string[]) {
  const argv = [process.argv[1] ?? "", ...args, "--json", `--workspace=${root}`];
  const { stdout, next, confirm, close } = spawnDetached(argv, root, { ...process.env, [ASK_VARIABLE]: "1" }, "pipe");
  /** Resolves, when it has ended, to the reason that it gave. */
  const ended = Promise.resolve(stdout && text(stdout))
    .then((output) => new Refusal(Result.parse(JSON.parse(output ?? "")).reason))
    .catch(() => new Refusal("its process ended without saying why"));
  return {
    confirm,
    cancel: close,
    preview: async () => Asked.parse((await next()) ?? (await Promise.reject(await ended))),
    /** Waits for what it was started for to show in the record, and throws if it ends first. */
    async until(isRecorded: () => boolean): Promise<void> {
      while (!isRecorded()) {
        const refusal = await Promise.race([sleep(POLL_MS), ended]);
        if (refusal && !isRecorded()) throw refusal;
      }
    },
  };
}
