import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync } from "node:fs";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { finished, pipeline } from "node:stream/promises";
import { codeOf } from "../errors.ts";
import type { Exit, Io } from "./context.ts";
import { type OrphanKiller, signalGroup } from "./orphans.ts";
import { lineSplitter, Transcript } from "./output.ts";
import type { Pipes } from "./pipes.ts";
import { suspendWithUs } from "./suspend.ts";

/** How long a command has between SIGTERM and SIGKILL. */
const GRACE_MS = 500;
/** How long output may go on arriving after a command has ended. Only an escaped process can hold it open. */
const DRAIN_MS = 2000;

export class CannotStart extends Error {
  constructor(program: string, why: string) {
    super(`cannot start ${program}: ${why}`);
  }
}

export interface Launch {
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Set where a sandbox reports on descriptor 3. Given that report, it says why the command never ran, if so. */
  startFailure?(exit: Exit, report: string): CannotStart | undefined;
  /** Set where no sandbox ends the processes that a command leaves behind. */
  orphans?: OrphanKiller;
  /** Set where a command could not open its standard streams by name without them. */
  pipes?: Pipes;
  /** Told the id of the command's first process. The signal aborts when the command has ended. */
  onStart?(pid: number, ended: AbortSignal): void;
  /** Given each piece of output as it arrives, which may end anywhere in a line. */
  onOutput?(piece: string, stream: "stdout" | "stderr"): void;
}

/** Runs a command to its end, or until the signal aborts. When this settles, the command's whole process group is gone. */
export async function runProcess(
  launch: Launch,
  { stdin = "", onLine, signal }: Io & { signal: AbortSignal },
): Promise<Exit> {
  if (signal.aborted) return { code: null, output: "" };
  const { argv, cwd, orphans, startFailure } = launch;
  const [program = "", ...args] = argv;
  const env = { ...launch.env, ...orphans?.mark() };
  const piped = launch.pipes?.open(typeof stdin === "string" ? stdin : undefined);
  const descriptors = piped?.descriptors ?? [undefined, undefined, undefined];
  let child: ChildProcess;
  try {
    const stdio = descriptors.map((each) => each ?? ("pipe" as const));
    child = spawn(program, args, { cwd, env, detached: true, stdio: [...stdio, orphans ? "ignore" : "pipe"] });
  } finally {
    for (const each of descriptors) if (each !== undefined) closeSync(each);
  }
  const { pid, stdin: input } = child;
  const { stdout, stderr } = piped ?? child;
  if (pid === undefined || !stdout || !stderr) {
    for (const stream of [stdout, stderr]) stream?.destroy();
    const [error] = await once(child, "error");
    const why = { ENOENT: "there is no such program", EACCES: "it is not executable" }[String(codeOf(error))];
    throw new CannotStart(program, why ?? String(error));
  }
  orphans?.watch(pid);
  const ended = new AbortController();
  ended.signal.addEventListener("abort", suspendWithUs(pid));
  launch.onStart?.(pid, ended.signal);

  let escalation: NodeJS.Timeout | undefined;
  let thrown: { error: unknown } | undefined;
  function end() {
    signalGroup(Number(pid), "SIGTERM");
    escalation ??= setTimeout(() => signalGroup(Number(pid), "SIGKILL"), GRACE_MS);
  }
  signal.addEventListener("abort", end, { once: true });

  const transcript = new Transcript();
  for (const [name, stream] of [
    ["stdout", stdout],
    ["stderr", stderr],
  ] as const) {
    const lines = lineSplitter((line) => {
      try {
        if (!thrown) onLine?.(line, name);
      } catch (error) {
        thrown = { error };
        end();
      }
    });
    stream
      .setEncoding("utf8")
      .on("end", lines.end)
      .on("data", (piece: string) => {
        transcript.add(piece);
        launch.onOutput?.(piece, name);
        if (onLine) lines.add(piece);
      });
  }
  // A command is free not to read its input, so a broken pipe is no failure.
  if (typeof stdin === "string") input?.on("error", () => {}).end(stdin);
  else if (input) pipeline(Readable.from(stdin), input).catch(() => {});
  const report = child.stdio[3] instanceof Readable ? text(child.stdio[3]).catch(() => "") : "";

  const drained = Promise.all([once(child, "close"), finished(stdout), finished(stderr)]).then(
    () => true,
    () => false,
  );
  const [code] = await once(child, "exit");
  ended.abort();
  signal.removeEventListener("abort", end);
  clearTimeout(escalation);
  signalGroup(pid, "SIGKILL");
  orphans?.kill(pid, env);
  let drainTimer: NodeJS.Timeout | undefined;
  const isDrained = await Promise.race([
    drained,
    new Promise((resolve) => (drainTimer = setTimeout(resolve, DRAIN_MS))),
  ]);
  clearTimeout(drainTimer);
  for (const stream of [...child.stdio, stdout, stderr]) stream?.destroy();
  if (isDrained === true) piped?.recycle();

  if (thrown) throw thrown.error;
  // A command that is told to end may exit 0 on its way out, and that is no success.
  const exit = { code: escalation ? null : code, output: transcript.toString() };
  const failure = exit.code === null ? undefined : startFailure?.(exit, await report);
  if (failure) throw failure;
  return exit;
}
