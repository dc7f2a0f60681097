// Without a private PID namespace, a process can outlive its command by leaving the group, or outlive a killed engine.

import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { Subprocess } from "execa";
import { orUndefined } from "../errors.ts";
import { exec, execSync } from "../exec.ts";

const MARK = "BL_PROCESS_MARK";

/** Remembers the last list of groups it was sent, and ends them when the engine's end of the pipe closes. */
const WATCHDOG = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';

export const signalGroup = (leader: number, signal: NodeJS.Signals): void => signalProcess(-leader, signal);

export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  // It may have ended already.
  orUndefined(() => process.kill(pid, signal));
}

export class OrphanKiller {
  /** The leaders of the running commands' process groups. */
  readonly #groups = new Set<number>();
  #watchdog: Subprocess | undefined;

  /** A variable for one command, which its descendants inherit and can be found by. */
  mark(): NodeJS.ProcessEnv {
    return { [MARK]: randomUUID() };
  }

  watch(leader: number): void {
    this.#groups.add(leader);
    this.#updateWatchdog();
  }

  /** Ends every process that still carries a command's mark, repeatedly in case one was forking. */
  kill(leader: number, env: NodeJS.ProcessEnv): void {
    for (let round = 0; round < 20; round++) {
      const orphans = marked(`${MARK}=${env[MARK]}`);
      if (orphans.length === 0) break;
      for (const pid of orphans) signalProcess(pid, "SIGKILL");
    }
    this.#groups.delete(leader);
    this.#updateWatchdog();
  }

  close(): void {
    this.#watchdog?.stdin?.end();
  }

  #updateWatchdog(): void {
    this.#watchdog ??= exec("/bin/sh", ["-c", WATCHDOG], {
      detached: true,
      env: {},
      stdio: ["pipe", "ignore", "ignore"],
    });
    this.#watchdog.stdin?.write(`${[...this.#groups].join(" ")}\n`);
  }
}

function marked(mark: string): number[] {
  if (process.platform !== "linux") {
    const { stdout } = execSync("/bin/ps", ["-xEww", "-o", "pid=,command="]);
    return (stdout ?? "").split("\n").flatMap((line) => (line.includes(mark) ? Number.parseInt(line, 10) : []));
  }
  // One that has ended, or is someone else's, cannot be read.
  const hasMark = (pid: number) => orUndefined(() => readFileSync(`/proc/${pid}/environ`).includes(mark));
  return readdirSync("/proc").flatMap((name) => (Number(name) > 0 && hasMark(Number(name)) ? Number(name) : []));
}
