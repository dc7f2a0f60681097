import { mkdir, realpath, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Program, Turn, WorkContext } from "@bounded-loops/core";
import { errorLineOf } from "../error-line.ts";
import type { Account } from "./account.ts";
import type { LapFiles, Setup } from "./define.ts";
import { followSession } from "./follow-session.ts";
import { parseJson } from "./lap-file.ts";
import { secretsIn } from "./login.ts";
import { LoginCopy } from "./login-copy.ts";
import { Recorder } from "./recorder.ts";
import { Entries, type Entry } from "./transcript.ts";

/** How long an agent that has finished is given to exit. */
const GRACE_MS = 5000;
const POLL_MS = 100;

/** One turn of an agent CLI, in a state folder that no other lap has touched. */
export async function takeTurn(program: Program, setup: Setup, context: WorkContext): Promise<Turn> {
  const state = path.join(await realpath(context.scratch), "state");
  const earlier = setup.continues ? Entries.safeParse(context.conversation).data : undefined;
  const { turn, recorder } = await attempt(program, setup, context, state, earlier);
  const isRefused = turn.outcome === "failed" && !recorder.replied && (recorder.error?.kind ?? "request") === "request";
  if (!earlier || !isRefused || context.signal.aborted) return turn;

  // The conversation may be too long for this model, or a later version of the agent may store its own differently.
  await rm(state, { recursive: true, force: true });
  const { turn: fresh } = await attempt(program, setup, context, state, undefined);
  const why = recorder.error?.message ?? recorder.stderr.trim().split("\n").at(-1);
  const warning = `${program.name} could not continue its conversation (${why}), so it began a new one`;
  if (fresh.outcome !== "finished") return fresh;
  return { ...fresh, warning: [warning, fresh.warning].filter(Boolean).join("; ") };
}

async function writeLapFiles(state: string, files: LapFiles) {
  await mkdir(state, { recursive: true, mode: 0o700 });
  for (const [name, content] of Object.entries(files)) {
    const { bytes, executable } = typeof content === "string" ? { bytes: content, executable: false } : content;
    await mkdir(path.dirname(path.join(state, name)), { recursive: true });
    await writeFile(path.join(state, name), bytes, { mode: executable ? 0o755 : 0o644 });
  }
}

async function attempt(
  program: Program,
  setup: Setup,
  context: WorkContext,
  state: string,
  earlier: Entry[] | undefined,
) {
  const { account, gathered } = setup;
  const { argv, before, env, files = {}, stdin = context.prompt } = setup.launch(state, context, earlier);
  await writeLapFiles(state, files);

  const loginCopy = account.login && new LoginCopy(account.login, state);
  const sensitive = Object.entries(setup.variables).filter(([name]) => /KEY|TOKEN|SECRET|HEADER/i.test(name));
  const keys = [
    ...secretsIn([account.variables, Object.fromEntries(sensitive)]),
    ...(account.secrets ?? []),
    ...(gathered?.servers.secrets ?? []),
  ];
  const recorder = new Recorder(context, () => [...keys, ...(loginCopy?.secrets() ?? [])]);
  if (earlier) recorder.noted("continuing the conversation");
  for (const entry of [...(earlier ?? []), { type: "prompt", text: context.prompt } as const])
    if (setup.continues) recorder.transcript.add(entry);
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

  const io = { stdin, env: { ...setup.variables, ...account.variables, ...env }, proxy: setup.proxy, onLine };
  const prepared = before && (await context.exec(before, { ...io, stdin: "", signal: ended.signal }));
  const running =
    prepared && prepared.code !== 0 ? Promise.resolve(prepared) : context.exec(argv, { ...io, signal: ended.signal });
  const both = [running.finally(() => ended.abort()), watch().finally(() => ended.abort())] as const;
  // However the turn ended, the last usage must be counted and a refreshed login saved.
  await Promise.allSettled(both);
  await poll();
  const [{ code }] = await Promise.all(both);

  await reader.exited?.(code);
  const turn = turnResult(recorder, {
    program,
    account,
    unmetered: setup.unmetered,
    code,
    aborted: context.signal.aborted,
    loginWarning: loginCopy?.warning,
  });
  const conversation = setup.continues && recorder.replied ? recorder.transcript.entries : undefined;
  return { turn: { ...turn, conversation }, recorder };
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
    crashed && [`${exited} without finishing its turn`, errorLineOf(stderr)].filter(Boolean).join(": "),
    tools > 0 && denials >= tools && `every tool call was denied or could not run: ${recorded.lastDenial}`,
    replied && !recorded.metered && !unmetered && !aborted && `${name} reported no usage`,
    ...recorded.warnings,
    loginWarning,
  ];
  const warning = warnings.filter(Boolean).join("; ") || undefined;
  // What it said before it crashed or was refused did not close its turn.
  const summary = error || crashed ? undefined : recorded.lastMessage;
  return {
    ...common,
    outcome: "finished",
    notes: recorded.lastMessage,
    summary,
    warning,
    crashed: Boolean(error || crashed),
  };
}
