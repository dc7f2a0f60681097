import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { BL, describeWith, project, testWithLinux } from "@bounded-loops/test-support";
import { describe, expect, onTestFinished, test } from "vitest";
import { ANSWER, eventually, GOOD, nap } from "../samples.ts";

const holding = (megabytes: number) => `node -e 'kept = Buffer.alloc(${megabytes}e6, 1); setTimeout(() => {}, 6e5)'`;
const writing = (file: string) => `head -c 150000000 /dev/urandom > ${file}; sleep 600`;
/** Does this in its first lap, and the work in its second, once it has been told why it was ended. */
const thenGood = (first: string) => `if [ $BL_LAP = 1 ]; then ${first}; else grep -q 'cut short: it' && ${GOOD}; fi`;

async function expectEnded(first: string, flag: string, isolation: string) {
  const result = await project(ANSWER).until("sh check.sh", thenGood(first), flag, `--isolation=${isolation}`);
  expect(result.json).toMatchObject({ status: "DONE", laps: 2 });
  expect(result.stderr).toMatch(new RegExp(`cut short: .*\\(${flag.split("=")[0]}\\)`));
}

describe.each(["auto", "none"])("with isolation %s", (isolation) => {
  test("a worker whose processes together pass the memory bound is ended, and the run goes on", () =>
    expectEnded(`${holding(100)} & ${holding(100)}`, "--max-memory=170M", isolation));

  test("a worker that fills its scratch space is ended, and the run goes on", () =>
    expectEnded(writing("$TMPDIR/big"), "--max-scratch=10M", isolation));

  testWithLinux(["setsid"], "Ctrl-Z suspends the worker and the clock, and fg continues both", async () => {
    const repo = project(ANSWER);
    const { command, count } = nap();
    const args = [
      "until",
      "sh check.sh",
      ...repo.worker(`setsid ${command} & wait; ${GOOD}`),
      `--isolation=${isolation}`,
      "--yes",
      "--json",
    ];
    // As in a terminal, it is a job with a process group of its own.
    const script = 'set -m; "$@" >../out & echo $! >../pid; set +m; while kill -0 $! 2>/dev/null; do sleep 0.1; done';
    const beganMs = Date.now();
    const shell = spawn("bash", ["-c", script, "bash", process.execPath, BL, ...args], {
      cwd: repo.dir,
      env: repo.env,
      stdio: "ignore",
    });
    const closed = once(shell, "close");
    await eventually(count);
    const [job, worker] = [Number(repo.read("../pid")), pidOf(command)];
    onTestFinished(() => void (shell.exitCode === null && process.kill(job, "SIGKILL")));

    process.kill(-job, "SIGTSTP");
    await eventually(() => stateOf(job) === "T");
    await eventually(() => stateOf(worker) === "T");
    await sleep(3000);
    process.kill(-job, "SIGCONT");
    await eventually(() => stateOf(worker) === "S");
    process.kill(worker, "SIGTERM");
    await closed;
    const { status, spent } = JSON.parse(repo.read("../out"));
    expect(status).toBe("DONE");
    expect(spent.seconds * 1000).toBeLessThan(Date.now() - beganMs - 3000);
  });
});

const stateOf = (pid: number) => /\) (\w)/.exec(readFileSync(`/proc/${pid}/stat`, "utf8"))?.[1];

const pidOf = (command: string) =>
  Number(
    readdirSync("/proc").find((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim() === command;
      } catch {
        return false;
      }
    }),
  );

describeWith(["bubblewrap"], "in the sandbox", () => {
  test.runIf(process.platform === "linux")("files in /dev/shm count as memory", () =>
    expectEnded(writing("/dev/shm/big"), "--max-memory=100M", "required"),
  );

  test.runIf(process.platform === "linux")("a file that is deleted but still open counts as scratch space", () =>
    expectEnded(`exec 3> /tmp/big; rm /tmp/big; ${writing("/dev/fd/3")}`, "--max-scratch=10M", "required"),
  );

  test("files in the home folder count as scratch space", () =>
    expectEnded(writing("~/big"), "--max-scratch=10M", "required"));
});

test("the file that filled the disk is not delivered, and the turn's other edits are", async () => {
  const repo = project(ANSWER);
  const result = await repo.until("sh check.sh", `${GOOD}; ${writing("debug.log")}`, "--max-scratch=10M");
  expect(result.json).toMatchObject({ status: "DONE", laps: 1 });
  expect(repo.events(result).find(({ type }) => type === "lap.worked").changed).toEqual(["answer"]);
});

test("a gate past the bound fails the lap, and [defaults] can set that bound", async () => {
  const repo = project({
    ...ANSWER,
    "check.sh": `grep -q greedy answer && ${holding(300)}\n${ANSWER["check.sh"]}`,
    ".bounded-loops/config.toml": '[defaults]\nmax_memory = "200 MB"\n',
  });
  const result = await repo.until("sh check.sh", `[ $BL_LAP = 1 ] && echo greedy > answer || ${GOOD}`);
  expect(result.json).toMatchObject({ status: "DONE", laps: 2 });
  expect(result.stderr).toContain("the gate was ended: it used more than 200 MB of memory");
});

test.each(["400", "lots", "1K"])("--max-memory %s is refused", async (size) => {
  const result = await project(ANSWER).until("sh check.sh", GOOD, "--max-memory", size);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("--max-memory") });
});
