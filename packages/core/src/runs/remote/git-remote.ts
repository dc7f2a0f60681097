// The two things that are asked of a git remote: to fetch one ref, and to move it if no one else has.
import { execSync } from "../../system/exec.ts";
import { userGitEnv } from "../../system/git.ts";
import { redactor } from "../../system/redact.ts";

const PROBE_MS = 2 * 60_000;

/** The user's settings bring their credentials, and must bring no hook or housekeeping with them. */
const SETTINGS = ["core.hooksPath=/dev/null", "gc.auto=0", "maintenance.auto=false", "core.alternateRefsCommand=true"];

/** Where a store keeps the last commit that it fetched or pushed. */
export const LOCAL_REF = "refs/heads/record";

export const refOf = (record: string): string => `refs/bounded-loops/${record}`;

/** From a store to a run's ref on the remote. */
export interface Route {
  gitDir: string;
  url: string;
  ref: string;
}

/** Each of these returns what went wrong, if anything did. */
export const fetchRef = ({ gitDir, url, ref }: Route, withinMs: number): string | undefined =>
  runGit(gitDir, withinMs, [
    ...["fetch", "--no-tags", "--no-recurse-submodules", "--no-prune"],
    ...["--", url, `+${ref}:${LOCAL_REF}`],
  ]);

export const swapRef = ({ gitDir, url, ref }: Route, from: string, to: string, withinMs: number): string | undefined =>
  runGit(gitDir, withinMs, [
    ...["push", "--no-signed", "--no-follow-tags", "--recurse-submodules=no"],
    ...[`--force-with-lease=${ref}:${from}`, "--", url, `${to}:${ref}`],
  ]);

export const probeRemote = (url: string): string | undefined =>
  runGit(undefined, PROBE_MS, ["ls-remote", "--", url, refOf("none")]);

function runGit(gitDir: string | undefined, timeout: number, [command = "", ...args]: string[]): string | undefined {
  const { failed, stderr, timedOut, code } = execSync(
    "git",
    [...SETTINGS.flatMap((setting) => ["-c", setting]), command, "--quiet", ...args],
    { cwd: process.cwd(), env: { ...userGitEnv(), GIT_DIR: gitDir, GIT_TERMINAL_PROMPT: "0" }, timeout },
  );
  return failed ? redactor(process.env)(timedOut ? "git timed out" : (code ?? stderr.trim())) : undefined;
}
