// Each order runs in a process of its own. So no lap can hold up another's heartbeat, and a lap ends with its worker.

import { once } from "node:events";
import { cleaner, exec, explain } from "@bounded-loops/core/internal/system";
import {
  type Perform,
  performRequest,
  type WorkerPolicy,
  type WorkerReport,
  type WorkerRequest,
} from "@bounded-loops/fleet";
import { installed } from "../installed.ts";
import { engineFor } from "../plugins.ts";
import { watchThread } from "../watchdog.ts";

export interface Setting {
  workspace: string;
  policy: WorkerPolicy;
  /** More files that no command may read. */
  secret: string[];
}
type Answer = { report: WorkerReport } | { error: string };

export const inChildProcess =
  (setting: Setting): Perform =>
  (order, { stopped, lost }) =>
    new Promise((resolve, reject) => {
      // Detached, it outlives the Ctrl-C that drains its worker.
      const child = exec(process.execPath, [installed("bin/bl.js"), "worker-order"], {
        cwd: process.cwd(),
        detached: true,
        stdio: ["ignore", "ignore", "inherit"],
        ipc: true,
        serialization: "json",
        cancelSignal: lost,
        killSignal: "SIGKILL",
      });
      const stop = () => child.send("stop", () => {});
      child.send({ setting, order }, () => {});
      if (stopped.aborted) stop();
      stopped.addEventListener("abort", stop);
      child.on("message", (answer: Answer) =>
        "report" in answer ? resolve(answer.report) : reject(new Error(answer.error)),
      );
      void child.then(({ signal, exitCode, code }) =>
        reject(new Error(`the lap's process ended (${signal ?? code ?? `exit ${exitCode}`})`)),
      );
    });

export async function takeOrder(): Promise<void> {
  // Without its worker there is no heartbeat, and so the lap is about to be given to another.
  const die = () => process.kill(process.pid, "SIGKILL");
  if (!process.connected) die();
  process.on("disconnect", die);
  const halt = new AbortController();
  process.on("message", (message) => message === "stop" && halt.abort("stopped with bl stop"));
  const [{ setting, order }] = (await once(process, "message")) as [{ setting: Setting; order: WorkerRequest }];

  let answer: Answer;
  try {
    const local = await engineFor(setting);
    const engine = { ...local, remote: "worker" as const, secret: [...local.secret, ...setting.secret] };
    answer = {
      report: await performRequest(
        { engine, policy: setting.policy, signal: halt.signal, onPlugins: watchThread },
        order,
      ),
    };
  } catch (error) {
    // It goes into the workflow's history.
    const told = explain(error).replaceAll(setting.policy.url, "the remote");
    answer = { error: cleaner(process.env)(told) };
  }
  await new Promise((resolve) => process.send?.(answer, resolve));
}
