// `--detach`. The command runs again in a session of its own, so the process that asks is the one that runs. This one
// passes its output on, and leaves once the run is under way.
import { type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { isatty } from "node:tty";
import { readAnyRun } from "@bounded-loops/core/internal/ledger";
import * as z from "zod";
import { EXIT, type ExitCode } from "../exit.ts";
import { logStream, printTo } from "../terminal/print.ts";
import { reportResult } from "../terminal/result.ts";

const VARIABLE = "BOUNDED_LOOPS_DETACHED";
/** How long lap 0 is waited for, so that a run that cannot start is refused while its user is still there. */
const WAIT_MS = 10_000;

const UnderWay = z.object({ dir: z.string(), subcommand: z.string() });

export const isDetached = process.connected === true && process.env[VARIABLE] === "1";

export async function runDetached(flags: { json?: boolean }): Promise<ExitCode> {
  const stdio: StdioOptions = ["inherit", "pipe", "pipe"];
  // A shell's <(...) names a descriptor of this process.
  for (const [, number] of process.argv.join(" ").matchAll(/\/(?:dev|proc\/self)\/fd\/([3-9]|\d{2,3})\b/g))
    stdio[Number(number)] = Number(number);
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    env: { ...process.env, [VARIABLE]: "1" },
    detached: true,
    stdio: [...Array.from(stdio, (each) => each ?? "ignore"), "ipc"],
  });
  child.stdout?.pipe(process.stdout);
  child.stderr?.pipe(process.stderr);
  for (const name of ["SIGINT", "SIGTERM"] as const) process.on(name, () => child.kill(name));

  const [first] = await Promise.race([once(child, "message"), once(child, "close")]);
  const { data } = UnderWay.safeParse(first);
  if (!data) return Object.values(EXIT).find((code) => code === first) ?? EXIT.error;
  // What it printed before the message may not have been read yet.
  await new Promise(setImmediate);
  for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  printTo(logStream(flags), "The run goes on in the background.");
  return reportResult(readAnyRun(data.dir), data.subcommand, { ...flags, detach: true });
}

/** The detached process's end. */
export function handOver(subcommand: string) {
  let timer: NodeJS.Timeout | undefined;
  let hasLeft = false;
  function leave(dir: string) {
    if (hasLeft) return;
    hasLeft = true;
    process.send?.({ dir, subcommand } satisfies z.infer<typeof UnderWay>, undefined, {}, () => {});
    // As it exits, Node would set the terminal back to how it found it, under whatever runs there by then.
    if (!isatty(0)) return;
    process.stdin.destroy();
    closeSync(0);
    openSync("/dev/null", "r");
  }
  return {
    /** Whether the user's command has been told to return. Nothing that is printed after that is seen. */
    hasLeft: () => hasLeft || (isDetached && !process.connected),
    onEvent(dir: string, isUnderWay: boolean) {
      if (isUnderWay) leave(dir);
      else timer ??= setTimeout(leave, WAIT_MS, dir);
    },
    end: () => clearTimeout(timer),
  };
}
