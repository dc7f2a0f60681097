// Without a private PID namespace, a process can outlive its command by leaving the group, or outlive a killed engine.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";

const MARK = "BL_PROCESS_MARK";
const LAST_PID = "/proc/sys/kernel/ns_last_pid";
/** Too short a time for process ids to go all the way round. */
const BRIEF_MS = 100;

/** Remembers the last list of groups it was sent, and ends them when the engine's end of the pipe closes. */
const WATCHDOG = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';

export function signalGroup(leader: number, signal: NodeJS.Signals): void {
  signalProcess(-leader, signal);
}

export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

export class Reaper {
  /** When each command began, by the leader of its group. */
  readonly #groups = new Map<number, number>();
  #watchdog: ChildProcess | undefined;

  /** A variable for one command, which its descendants inherit and can be found by. */
  mark(): NodeJS.ProcessEnv {
    return { [MARK]: randomUUID() };
  }

  watch(leader: number): void {
    this.#groups.set(leader, performance.now());
    this.#tell();
  }

  /** Ends every process that still carries a command's mark, again and again in case one was forking. */
  sweep(leader: number, env: NodeJS.ProcessEnv): void {
    const isBrief = performance.now() - (this.#groups.get(leader) ?? 0) < BRIEF_MS;
    for (let round = 0; round < 20; round++) {
      const strays = marked(`${MARK}=${env[MARK]}`, isBrief && round === 0 ? startedAfter(leader) : undefined);
      if (strays.length === 0) break;
      for (const pid of strays) signalProcess(pid, "SIGKILL");
    }
    this.#groups.delete(leader);
    this.#tell();
  }

  close(): void {
    this.#watchdog?.stdin?.end();
  }

  #tell(): void {
    if (!this.#watchdog) {
      this.#watchdog = spawn("/bin/sh", ["-c", WATCHDOG], {
        detached: true,
        env: {},
        stdio: ["pipe", "ignore", "ignore"],
      });
      this.#watchdog.stdin?.on("error", () => {});
    }
    this.#watchdog.stdin?.write(`${[...this.#groups.keys()].join(" ")}\n`);
  }
}

/** The ids that Linux has given out since this one, if they are few. It counts upward until it starts over. */
function startedAfter(pid: number): number[] | undefined {
  if (!existsSync(LAST_PID)) return undefined;
  const count = Number(readFileSync(LAST_PID, "latin1")) - pid;
  return count >= 0 && count < 50 ? Array.from({ length: count }, (_, index) => pid + 1 + index) : undefined;
}

function marked(mark: string, among?: number[]): number[] {
  if (process.platform !== "linux") {
    const { stdout } = spawnSync("/bin/ps", ["-xEww", "-o", "pid=,command="], { encoding: "utf8", maxBuffer: 1 << 28 });
    return (stdout ?? "").split("\n").flatMap((line) => (line.includes(mark) ? Number.parseInt(line, 10) : []));
  }
  return (among ?? readdirSync("/proc").map(Number)).filter((pid) => {
    try {
      return pid > 0 && readFileSync(`/proc/${pid}/environ`).includes(mark);
    } catch {
      // It has ended, or it is someone else's.
      return false;
    }
  });
}
