import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const BL = fileURLToPath(new URL("../../packages/cli/bin/bl.js", import.meta.url));

/** Has Node note its own peak memory as it exits. On Linux, rusage would count that of the process that started it. */
const NOTE_PEAK = `const fs = require("node:fs");
process.on("exit", () => {
  const status = process.platform === "linux" && fs.readFileSync("/proc/self/status", "utf8");
  fs.writeFileSync(__filename + ".kb", String(status ? /VmHWM:\\s*(\\d+)/.exec(status)[1] : process.resourceUsage().maxRSS));
});`;

/** @typedef {{ ms: number, peakMb: number, stdout: string }} Timing */

/** Times whole processes, which get a throwaway home and nothing else of this environment but the places of toolchains. */
export class Stopwatch {
  /** The standard input of each process. */
  input = "";

  /** @param {string} top */
  constructor(top) {
    this.top = top;
    const RUSTUP_HOME = process.env.RUSTUP_HOME ?? path.join(homedir(), ".rustup");
    /** @type {NodeJS.ProcessEnv} */
    this.env = { PATH: process.env.PATH, RUSTUP_HOME, HOME: this.folder("home"), LANG: "C.UTF-8" };
    this.notePeak = path.join(top, "peak.cjs");
    writeFileSync(this.notePeak, NOTE_PEAK);
  }

  /** @param {string} name */
  folder(name) {
    mkdirSync(path.join(this.top, name), { recursive: true });
    return path.join(this.top, name);
  }

  /** Waits until earlier writes are on disk, so that they slow nothing that is timed next. */
  synced() {
    this.time(this.top, "sync");
    return this;
  }

  /** A command that fails has measured nothing. @param {string} cwd @param {string[]} argv @returns {Timing} */
  time(cwd, ...[program = "", ...args]) {
    const began = performance.now();
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd,
      env: this.env,
      input: this.input,
      maxBuffer: 1 << 28,
    });
    const ms = performance.now() - began;
    if (status !== 0) throw new Error(`${program} ${args.join(" ")} exited ${status}\n${stdout}${stderr}`.slice(-2000));
    return { ms, peakMb: 0, stdout: String(stdout) };
  }

  /** @param {string} cwd @param {string[]} args @returns {Timing} */
  node(cwd, ...args) {
    const timing = this.time(cwd, process.execPath, "--require", this.notePeak, ...args);
    return { ...timing, peakMb: Number(readFileSync(`${this.notePeak}.kb`, "utf8")) / 1024 };
  }

  /** The CPU time of `bl` and of every process that it waits for. @param {string} cwd @param {string[]} args @returns {Timing} */
  blCpu(cwd, ...args) {
    const argv = [process.execPath, "--require", this.notePeak, BL, ...args];
    const { stdout } = this.time(cwd, "bash", "-c", '"$@" >&2 && times', "bash", ...argv);
    const spent = Array.from(stdout.matchAll(/(\d+)m([\d.]+)s/g), ([, min, s]) => Number(min) * 60 + Number(s));
    const peakMb = Number(readFileSync(`${this.notePeak}.kb`, "utf8")) / 1024;
    return { ms: 1000 * spent.reduce((total, seconds) => total + seconds, 0), peakMb, stdout: "" };
  }

  /** @param {string} cwd @param {string[]} args */
  bl(cwd, ...args) {
    return this.node(cwd, BL, ...args);
  }
}

/** @param {Timing[]} timings */
const middleOf = (timings) => /** @type {Timing} */ (timings.toSorted((a, b) => a.ms - b.ms)[timings.length >> 1]);

/** The middle one of several timings. @param {number} times @param {() => Timing} once */
export const median = (times, once) => middleOf(Array.from({ length: times }, once));

/** The same of two commands, run by turns so that a change in load hits both. @param {number} times @param {() => Timing} one @param {() => Timing} other @returns {[Timing, Timing]} */
export function medians(times, one, other) {
  const pairs = Array.from({ length: times }, () => ({ first: one(), second: other() }));
  return [middleOf(pairs.map(({ first }) => first)), middleOf(pairs.map(({ second }) => second))];
}

/** The events of one type in the ledger of a run made with --json. @param {Timing} run @param {string} wanted */
export const eventsOf = (run, wanted) =>
  readFileSync(JSON.parse(run.stdout).ledger_path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === wanted);

/** The mean time from one lap's start to the next. @param {Timing} run */
export function perLap(run) {
  const starts = eventsOf(run, "lap.started");
  return { ...run, ms: (starts.at(-1).clock_ms - starts[0].clock_ms) / (starts.length - 1) };
}

/** The time of a run's last check, with the making of its tree. @param {Timing} run @returns {Timing} */
export const lastCheck = (run) => ({ ...run, ms: eventsOf(run, "lap.judged").at(-1).duration_ms });
