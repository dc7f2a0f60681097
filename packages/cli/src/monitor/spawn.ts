// Whatever runs a worker or a gate for the monitor is another `bl`. It outlives the monitor and its Ctrl-C.
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@bounded-loops/core";
import { type Project, spawnDetached } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { ASK_VARIABLE, Asked } from "./ask.ts";

const POLL_MS = 100;
const Ending = z.object({ reason: z.string() });

/** Joined by `=`, a value cannot be taken for another flag. */
export const flagsOf = (values: Record<string, string | string[] | boolean | undefined>): string[] =>
  Object.entries(values).flatMap(([name, given]) =>
    [given].flat().flatMap((value) => (value === true ? `--${name}` : value ? `--${name}=${value}` : [])),
  );

export const refusalIn = (result: unknown): Refusal =>
  new Refusal(Ending.safeParse(result).data?.reason ?? "its process ended without saying why");

export function spawnBl({ root }: Project, [command = "", ...args]: string[]) {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const argv = [process.argv[1] ?? "", command, ...args.toSpliced(end, 0, "--json", `--workspace=${root}`)];
  const { stdout, next, confirm, close } = spawnDetached(argv, root, { ...process.env, [ASK_VARIABLE]: "1" }, "pipe");
  const result = Promise.resolve(stdout && text(stdout))
    .then((output): unknown => JSON.parse(output ?? ""))
    .catch(() => undefined);
  const ended = result.then(refusalIn);
  return {
    confirm,
    cancel: close,
    /** Its --json document, once it has ended. */
    result,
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
