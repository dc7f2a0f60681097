import { readSync } from "node:fs";
import { mkdir, readdir, realpath, writeFile } from "node:fs/promises";
import path from "node:path";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { Program, Turn, WorkContext } from "@bounded-loops/core";
import type { Account } from "./account.ts";
import type { Setup } from "./define.ts";
import { parseJson, withLapFile } from "./lap-file.ts";
import { secretsIn } from "./login.ts";
import { LoginCopy } from "./login-copy.ts";
import { Recorder } from "./recorder.ts";

/** How long an agent that has finished is given to exit. */
const GRACE_MS = 5000;
const POLL_MS = 100;

/** One turn of an agent CLI, in a state folder that no other lap has touched. */
export async function takeTurn(program: Program, setup: Setup, context: WorkContext): Promise<Turn> {
  const { account } = setup;
  const state = path.join(await realpath(context.scratch), "state");
  const { argv, env, files = {}, stdin = context.prompt } = setup.launch(state, context);
  await mkdir(state, { recursive: true, mode: 0o700 });
  for (const [name, text] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(state, name)), { recursive: true });
    await writeFile(path.join(state, name), text);
  }

  const loginCopy = account.login && new LoginCopy(account.login, state);
  const sensitive = Object.entries(setup.variables).filter(([name]) => /KEY|TOKEN|SECRET|HEADER/i.test(name));
  const keys = [...secretsIn([account.variables, Object.fromEntries(sensitive)]), ...(account.secrets ?? [])];
  const recorder = new Recorder(context, () => [...keys, ...(loginCopy?.secrets() ?? [])]);
  const reader = setup.reader(recorder);
  const readSession = reader.session && followSession(path.join(state, reader.session.folder), reader.session.record);
  const ended = new AbortController();

  function onLine(line: string, stream: "stdout" | "stderr") {
    if (stream === "stderr") {
      recorder.logStderr(line);
      reader.stderr?.(line);
    } else if (reader.stdout) reader.stdout(line);
    else if (line.startsWith("{")) reader.event?.(parseJson(line));
    else recorder.logStderr(line);
    if (recorder.abandoned) ended.abort();
  }

  async function poll() {
    await readSession?.();
    await loginCopy?.sync(() => recorder.replied);
  }

  async function watch() {
    while (await sleep(POLL_MS, true, { signal: ended.signal }).catch(() => false)) {
      await poll();
      if (Date.now() - (recorder.finishedAt ?? Number.POSITIVE_INFINITY) > GRACE_MS) return;
    }
  }

  const io = { stdin, env: { ...setup.variables, ...account.variables, ...env }, onLine };
  const running = context.exec(argv, { ...io, signal: ended.signal });
  const both = [running.finally(() => ended.abort()), watch().finally(() => ended.abort())] as const;
  // However the turn ended, the last usage must be counted and a refreshed login saved.
  await Promise.allSettled(both);
  await poll();
  const [{ code }] = await Promise.all(both);

  await reader.exited?.(code);
  return turnResult(recorder, {
    program,
    account,
    unmetered: setup.unmetered,
    code,
    aborted: context.signal.aborted,
    loginWarning: loginCopy?.warning,
  });
}

/** Linux refuses to start a program with one argument over 128 KiB. */
const MAX_ARGUMENT = 100_000;

/** The prompt for a CLI that takes it only as an argument. If it cannot be one, this points to the `file` that holds it. */
export function promptArgument(prompt: string, file: string): string {
  if (Buffer.byteLength(prompt) > MAX_ARGUMENT || prompt.includes("\0")) {
    return `Your task is in the file ${file}. Read all of it, then do what it says.`;
  }
  // A first character such as - / or @ would make it a flag, a slash command or a file of arguments.
  return /^[\p{L}\p{N}#]/u.test(prompt) ? prompt : `Task:\n${prompt}`;
}

interface TurnInfo {
  program: Program;
  account: Account;
  code: number | null;
  /** True if the engine ended the turn, at a bound or a stop. */
  aborted: boolean;
  loginWarning: string | undefined;
  unmetered?: boolean;
}

function turnResult(recorded: Recorder, { program, account, code, aborted, loginWarning, unmetered }: TurnInfo): Turn {
  const { name } = program;
  const { error, replied, tools, denials, stderr, costUsd } = recorded;
  const crashed = !aborted && !error && recorded.finishedAt === undefined && (code !== 0 || !replied);
  const output = [recorded.output, crashed && stderr, error?.message, loginWarning]
    .flatMap((part) => (part ? `${part.trimEnd()}\n` : []))
    .join("");
  const common = { output, total: costUsd === undefined ? undefined : { costUsd } };
  const failed = (reason: string): Turn => ({ ...common, outcome: "failed", reason });
  const exited = code === null ? `${name} was ended by a signal` : `${name} exited ${code}`;

  if (error?.kind === "wait" && !aborted) {
    return { ...common, outcome: "limited", reason: `${name}: ${error.message}`, retryAt: error.retryAt };
  }
  if (error?.kind === "account") return failed(`${name} was rejected (${error.message}): ${account.fix}`);
  // The next lap would send nearly the same request, so a refusal of the first request is permanent.
  if (error?.kind === "permanent" || (error?.kind === "request" && !replied)) {
    return failed(
      `${name} cannot continue (${error.message}): check the model's name and the account, ${account.name}`,
    );
  }
  if (crashed && !replied) {
    const last = stderr.trim().split("\n").slice(-3).join(" ") || "it printed no error";
    return failed(`${exited} before the model answered (${last}); if it is out of date, run: ${program.install}`);
  }

  const warnings = [
    error && `${name} stopped early: ${error.message}`,
    crashed && `${exited} without finishing its turn`,
    tools > 0 && denials >= tools && `every tool call was denied or could not run: ${recorded.lastDenial}`,
    replied && !recorded.metered && !unmetered && !aborted && `${name} reported no usage`,
    loginWarning,
  ];
  const warning = warnings.filter(Boolean).join("; ") || undefined;
  // What it said before it crashed or was refused did not close its turn.
  const summary = error || crashed ? undefined : recorded.lastMessage;
  return { ...common, outcome: "finished", notes: recorded.lastMessage, summary, warning };
}

const CHUNK = 1024 * 1024;
const MAX_DEPTH = 5;
const MAX_LINE = 8 * CHUNK;
/** More than this between two polls is not an agent's session, and must not hold up the end of the turn. */
const MAX_PER_POLL = 256 * CHUNK;

/** Follows the `.jsonl` files beneath a folder. Each call of the result hands the lines added since to `record`. */
function followSession(folder: string, record: (value: unknown) => void): () => Promise<void> {
  const offsets = new Map<string, { position: number; unfinished: Buffer }>();

  /** Returns the number of bytes read. */
  function readMore(file: string): number {
    const { position, unfinished } = offsets.get(file) ?? { position: 0, unfinished: Buffer.alloc(0) };
    const chunk = withLapFile(file, (descriptor, size) => {
      const bytes = Buffer.alloc(Math.max(0, Math.min(CHUNK, size - position)));
      return bytes.subarray(0, readSync(descriptor, bytes, { position }));
    });
    if (!chunk?.length) return 0;
    const bytes = Buffer.concat([unfinished, chunk]);
    const end = bytes.lastIndexOf("\n") + 1;
    const rest = bytes.subarray(bytes.length - end > MAX_LINE ? bytes.length : end);
    offsets.set(file, { position: position + chunk.length, unfinished: rest });
    for (const line of bytes.toString("utf8", 0, end).split("\n")) if (line.startsWith("{")) record(parseJson(line));
    return chunk.length;
  }

  return async () => {
    let remaining = MAX_PER_POLL;
    for await (const file of sessionFiles(folder, MAX_DEPTH)) {
      for (let read = readMore(file); read > 0 && remaining > 0; read = readMore(file)) {
        remaining -= read;
        await setImmediate();
      }
    }
  };
}

async function* sessionFiles(folder: string, depth: number): AsyncGenerator<string> {
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() && depth > 0) yield* sessionFiles(file, depth - 1);
    else if (entry.name.endsWith(".jsonl")) yield file;
  }
}
