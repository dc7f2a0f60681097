import { existsSync } from "node:fs";
import type { SyncResult } from "execa";
import { exec, execSync } from "./exec.ts";
import { Refusal } from "./refusal.ts";

interface GitOptions {
  cwd?: string;
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
}

/** Git's variables that point at one repository. Inside a hook they are set, and would lead every command there. */
const REPOSITORY_VARIABLE =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE|(ALTERNATE_)?OBJECT_DIRECTOR\w+)$/;

/** For the user's repository, where their configuration counts. */
export const userGitEnv = (): NodeJS.ProcessEnv => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name))),
  GIT_OPTIONAL_LOCKS: "0",
  LC_ALL: "C",
});

/** For our own stores, where no configuration of the user's may change a byte. */
export const storeGitEnv = (gitDir: string): NodeJS.ProcessEnv => ({
  PATH: process.env.PATH,
  GIT_DIR: gitDir,
  GIT_CONFIG_NOSYSTEM: "1",
  LC_ALL: "C",
});

type Outcome = Pick<SyncResult, "code" | "exitCode" | "originalMessage"> & { stderr: string | Uint8Array | undefined };

function refuseIfMissing({ code }: Outcome, cwd = "/"): void {
  // A folder that is gone gives the same code as a program that is missing.
  if (code === "ENOENT" && existsSync(cwd)) throw new Refusal("git is not on PATH. Install it and try again.");
}

const failure = (args: string[], { stderr = "", originalMessage }: Outcome) =>
  new Error(
    `git ${args.find((word) => /^[a-z][a-z-]*$/.test(word))} failed: ${Buffer.from(stderr).toString().trim() || originalMessage}`,
  );

export function gitBytes(args: string[], { env = userGitEnv(), ...options }: GitOptions): Buffer {
  const result = execSync("git", args, { ...options, env, encoding: "buffer" });
  refuseIfMissing(result, options.cwd);
  if (result.exitCode !== 0) throw failure(args, result);
  return Buffer.from(result.stdout.buffer, result.stdout.byteOffset, result.stdout.length);
}

/** Git's answer without its last newline. */
export const git = (args: string[], options: GitOptions): string =>
  gitBytes(args, options).toString().replace(/\n$/, "");

export async function gitAsync(
  args: string[],
  { input = "", env = userGitEnv(), ...options }: GitOptions,
): Promise<string> {
  const result = await exec("git", args, { ...options, input, env });
  refuseIfMissing(result, options.cwd);
  if (result.exitCode !== 0) throw failure(args, result);
  return result.stdout;
}

/** Git's output as it comes. Git is ended if the caller stops reading. */
export async function* gitStream(
  args: string[],
  { env = userGitEnv(), ...options }: GitOptions,
): AsyncGenerator<Buffer> {
  const child = exec("git", args, { ...options, env, buffer: { stdout: false } });
  try {
    yield* child.stdout;
    const result = await child;
    if (result.exitCode !== 0) throw failure(args, result);
  } finally {
    child.kill();
  }
}

/** For questions that git answers "no" to by failing. */
export function askGit(args: string[], { env = userGitEnv(), ...options }: GitOptions): string | undefined {
  const result = execSync("git", args, { ...options, env });
  refuseIfMissing(result, options.cwd);
  return result.exitCode === 0 ? result.stdout.replace(/\n$/, "") : undefined;
}

/** The entries of a listing made with -z. Each is read as it is asked for, since there may be one for every file. */
export function* gitList(args: string[], options: GitOptions): Generator<string> {
  const bytes = gitBytes(args, options);
  for (let start = 0, end = bytes.indexOf(0); end !== -1; start = end + 1, end = bytes.indexOf(0, start))
    yield bytes.toString("utf8", start, end);
}
