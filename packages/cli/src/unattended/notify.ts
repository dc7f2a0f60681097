import { CommandLine } from "@bounded-loops/core";
import { exec, validate } from "@bounded-loops/core/internal/system";

const TIMEOUT_S = 60;

export const parseNotify = (command: string): string[] => validate(CommandLine, command, () => "--notify");

/** Runs the user's command, outside the sandbox, with a document on its input. Resolves to the problem, if there is one. */
export async function notify(command: string, document: object): Promise<string | undefined> {
  const [program = "", ...args] = parseNotify(command);
  const { failed, timedOut, exitCode, code } = await exec(program, args, {
    cwd: process.cwd(),
    env: process.env,
    input: `${JSON.stringify(document)}\n`,
    stdout: "ignore",
    // Whatever it leaves running would hold a pipe open, and this process with it.
    stderr: process.stderr.isTTY ? "inherit" : "ignore",
    timeout: TIMEOUT_S * 1000,
  });
  // A command is free not to read its input.
  if (!failed || exitCode === 0) return undefined;
  // Its arguments may hold a token.
  if (timedOut) return `the notify command ${program} was ended after ${TIMEOUT_S} seconds`;
  return `the notify command ${program} ${exitCode === undefined ? `could not be run (${code ?? "ended by a signal"})` : `exited ${exitCode}`}`;
}
