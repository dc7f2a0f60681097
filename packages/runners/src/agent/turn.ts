import { mkdir, realpath, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Program, Turn, WorkContext } from "@bounded-loops/core";
import type { Setup } from "./define.ts";
import { parseJson } from "./lap-file.ts";
import { secretsIn } from "./login.ts";
import { LoginCopy } from "./login-copy.ts";
import { Recorder } from "./recorder.ts";
import { turnResult } from "./result.ts";
import { followSession } from "./session.ts";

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
