// Tools get their answers from `bl` itself, in a process of its own. So a tool and its command cannot disagree, and
// no plugin, large repository or crash can block the server or write to its standard output.

import { createInterface } from "node:readline";
import { type AnyRun, readAnyRun } from "@bounded-loops/core/internal/ledger";
import { findRunDir } from "@bounded-loops/core/internal/runs";
import { exec, findProject } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { Failure, ProblemDetails } from "./failure.ts";

/** How to start `bl` for one call. */
export interface Bl {
  /** The script that Node is to run. */
  script: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

export interface BlCommand {
  words: string[];
  flags?: Record<string, string | number | boolean | string[] | undefined>;
  operands?: (string | undefined)[];
  /** Its standard input. */
  input?: string;
  /** Called with each line that the command writes to standard error. */
  onLine?(line: string): void;
}

/** Whatever a value or an operand looks like, it cannot be read as a flag. */
function argvOf({ words, flags = {}, operands = [] }: BlCommand): string[] {
  const options = Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    return value === true ? [`--${name}`] : [value].flat().map((each) => `--${name}=${each}`);
  });
  return [...words, ...options, "--", ...operands.filter((each) => each !== undefined)];
}

const ErrorDocument = z.strictObject({ status: z.enum(["REFUSED", "ERROR"]), reason: z.string() });

/** The JSON document of a command. A failed check is an answer like any other; only a refusal or an error throws. */
export async function ask<Schema extends z.ZodType>(
  bl: Bl,
  command: BlCommand,
  schema: Schema,
): Promise<z.output<Schema>> {
  const { stdout, stderr } = await execute(bl, { ...command, flags: { ...command.flags, json: true } });
  if (stdout === "") throw new Failure("InternalError", `bl ${command.words.join(" ")} gave no answer. ${stderr}`);
  const document: unknown = JSON.parse(stdout);
  const failure = ErrorDocument.safeParse(document).data;
  if (failure) throw new Failure(failure.status === "REFUSED" ? "Refused" : "InternalError", failure.reason);
  const problem = ProblemDetails.safeParse(document).data;
  if (problem) throw new Failure("Refused", problem.message, problem);
  return schema.parse(document);
}

/** What a command prints for people. */
export async function read(bl: Bl, command: BlCommand): Promise<string> {
  const { stdout, stderr, code } = await execute(bl, command);
  if (code === 0) return stdout;
  throw new Failure(code === 2 ? "Refused" : "InternalError", stderr.replace(/^error: /, "").trim());
}

/** Reading a ledger loads no plugin, so it needs no process. */
export const readRunNamed = ({ cwd, env }: Bl, id: string): AnyRun => readAnyRun(findRunDir(findProject(cwd, env), id));

async function execute({ script, cwd, env, signal }: Bl, command: BlCommand) {
  const child = exec(process.execPath, [script, ...argvOf(command)], {
    cwd,
    env,
    cancelSignal: signal,
    input: command.input ?? "",
    forceKillAfterDelay: false,
  });
  if (command.onLine) createInterface({ input: child.stderr }).on("line", command.onLine);
  const { stdout, stderr, exitCode } = await child;
  signal.throwIfAborted();
  return { stdout, stderr: stderr.trimEnd(), code: exitCode };
}
