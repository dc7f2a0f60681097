import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { codeOf } from "./errors.ts";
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

const missingGit = () => new Refusal("git is not on PATH. Install it and try again.");

function spawnGit(args: string[], { cwd, input, env = userGitEnv() }: GitOptions) {
  const result = spawnSync("git", args, { cwd, input, env, maxBuffer: Number.POSITIVE_INFINITY });
  // A folder that is gone gives the same code as a program that is missing.
  if (codeOf(result.error) === "ENOENT" && existsSync(cwd ?? "/")) throw missingGit();
  return result;
}

export function gitBytes(args: string[], options: GitOptions): Buffer {
  const { status, stdout, stderr, error } = spawnGit(args, options);
  if (status !== 0) throw new Error(`git ${args[0]} failed: ${stderr?.toString().trim() || error?.message}`);
  return stdout;
}

/** Git's answer without its last newline. */
export const git = (args: string[], options: GitOptions): string =>
  gitBytes(args, options).toString().replace(/\n$/, "");

/** Runs git beside whatever else this thread has to do. */
export function gitAside(args: string[], { cwd, input, env = userGitEnv() }: GitOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    const { stdin } = execFile(
      "git",
      args,
      { cwd, env, maxBuffer: Number.POSITIVE_INFINITY },
      (error, stdout, stderr) => {
        if (codeOf(error) === "ENOENT") reject(missingGit());
        else if (error) reject(new Error(`git ${args[0]} failed: ${stderr.trim() || error.message}`));
        else resolve(stdout);
      },
    );
    stdin?.on("error", () => {}).end(input);
  });
}

/** For questions that git answers "no" to by failing. */
export function askGit(args: string[], options: GitOptions): string | undefined {
  const { status, stdout } = spawnGit(args, options);
  return status === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
}

/** The entries of a listing made with -z. Each is read as it is asked for, since there may be one for every file. */
export function* gitList(args: string[], options: GitOptions): Generator<string> {
  const bytes = gitBytes(args, options);
  for (let start = 0, end = bytes.indexOf(0); end !== -1; start = end + 1, end = bytes.indexOf(0, start))
    yield bytes.toString("utf8", start, end);
}
