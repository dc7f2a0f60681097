// Runs bl's own helper programs, such as git. A worker's or a gate's commands go through process/process.ts.
import { execa, execaSync } from "execa";

const OPTIONS = {
  // execa would otherwise use the path that this process started in, which is wrong once that folder has moved.
  cwd: "/",
  // An `env` that is given is all that the program gets.
  extendEnv: false,
  // Callers word their own errors, since execa's would repeat arguments that may hold a token.
  reject: false,
  stripFinalNewline: false,
  maxBuffer: Number.POSITIVE_INFINITY,
} as const;

// bl handles Ctrl-C itself, so execa's signal handlers are left off.
export const exec = execa({ ...OPTIONS, cleanup: false });
export const execSync = execaSync(OPTIONS);
