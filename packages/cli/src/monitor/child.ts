// A `bl` command that the monitor starts. It has a session of its own, so it outlives the monitor and its Ctrl-C.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@bounded-loops/core";
import type { Project } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { ASK_VARIABLE, Asked } from "./ask.ts";

const POLL_MS = 100;
const Result = z.object({ reason: z.string() });

export class Child {
  readonly #process: ChildProcess;
  /** Resolves, when it has ended, to the reason that it gave. */
  readonly #ended: Promise<Refusal>;

  constructor({ root }: Project, args: string[]) {
    const argv = [process.argv[1] ?? "", ...args, "--json", `--workspace=${root}`];
    const env = { ...process.env, [ASK_VARIABLE]: "1" };
    this.#process = spawn(process.execPath, argv, {
      cwd: root,
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore", "ipc"],
    });
    this.#ended = Promise.all([this.#process.stdout && text(this.#process.stdout), once(this.#process, "exit")])
      .then(([stdout]) => new Refusal(Result.parse(JSON.parse(stdout ?? "")).reason))
      .catch(() => new Refusal("its process ended without saying why"));
  }

  async preview(): Promise<z.infer<typeof Asked>> {
    const first = await Promise.race([once(this.#process, "message"), this.#ended]);
    if (first instanceof Refusal) throw first;
    return Asked.parse(first[0]);
  }

  agree(): void {
    this.#process.send("start", () => {});
  }

  refuse(): void {
    if (this.#process.connected) this.#process.disconnect();
  }

  /** Waits until its action is recorded, and throws if it exits first. */
  async until(isRecorded: () => boolean): Promise<void> {
    while (!isRecorded()) {
      const refusal = await Promise.race([sleep(POLL_MS), this.#ended]);
      if (refusal && !isRecorded()) throw refusal;
    }
  }
}
