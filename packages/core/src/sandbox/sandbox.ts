// Finds out which sandbox this machine has by running it: the program is often present where it cannot work.

import { mkdirSync, mkdtempSync } from "node:fs";
import path from "node:path";
import type { Isolation } from "../model/plan.ts";
import { removeAll } from "../system/disk.ts";
import { type Environment, findProgram } from "../system/environment.ts";
import { execSync } from "../system/exec.ts";
import { CannotStart, type Launch } from "../system/process/process.ts";
import { Refusal } from "../system/refusal.ts";
import { bubblewrapArgs, namespaceAdvice } from "./bubblewrap.ts";
import { neverStarted } from "./egress/forwarder.ts";
import type { Policy } from "./policy.ts";
import { seatbeltProfile } from "./seatbelt.ts";
import { visibility } from "./visibility.ts";

export type Sandbox =
  /** With `inPlace`, it keeps to what Seatbelt can do. */
  | { name: "bubblewrap"; program: string; overlays: boolean; inPlace?: boolean }
  | { name: "seatbelt"; program: string }
  /** `why` says what is missing, and how to get it. */
  | { name: "none"; why: string };

/** Whether it shows the tree at the checkout's path, and private folders as HOME and /tmp. */
export const usesMounts = (sandbox: Sandbox): sandbox is Extract<Sandbox, { name: "bubblewrap" }> =>
  sandbox.name === "bubblewrap" && !sandbox.inPlace;

export function chooseSandbox(isolation: Isolation, cacheDir: string, env: Environment): Sandbox {
  if (isolation === "none") return { name: "none", why: "isolation is set to none" };
  const sandbox = probe(cacheDir, env);
  if (sandbox.name === "none" && isolation === "required")
    throw new Refusal(`isolation is required, but ${sandbox.why}`);
  return sandbox;
}

/** The command line that runs `argv` under a policy. `wrap` puts a forwarder in front of it, inside the sandbox. */
export function confine(
  sandbox: Exclude<Sandbox, { name: "none" }>,
  policy: Policy,
  argv: string[],
  wrap?: (argv: string[]) => string[],
): Pick<Launch, "argv" | "startFailure"> {
  const failure = (output: string) => {
    const why = /execvp.*: No such file|exec: .*not found/.test(output) ? "there is no such program" : output.trim();
    return new CannotStart(argv[0] ?? "", why);
  };
  if (sandbox.name === "seatbelt") {
    return {
      argv: [sandbox.program, "-p", seatbeltProfile(policy), ...argv],
      startFailure: ({ output }) => (output.startsWith("sandbox-exec: ") ? failure(output) : undefined),
    };
  }
  return {
    argv: [sandbox.program, "--json-status-fd", "3", ...bubblewrapArgs(policy), "--", ...(wrap?.(argv) ?? argv)],
    // Bubblewrap exits 1 for its own failures too, but reports an exit code only for a command that ran.
    startFailure: (exit, report) =>
      report.includes('"exit-code"') && !(wrap && neverStarted(exit)) ? undefined : failure(exit.output),
  };
}

function probe(cacheDir: string, env: Environment): Sandbox {
  // The probe runs in the cache folder because overlays depend on the file system that holds their writes.
  mkdirSync(cacheDir, { recursive: true, mode: 0o700 });
  const tree = mkdtempSync(path.join(cacheDir, "probe-"));
  const policy: Policy = {
    tree,
    root: tree,
    cwd: tree,
    tmp: tree,
    private: [],
    writable: [],
    ...visibility({ paths: [], reads: [], inTree: [], secret: [], replaced: [], root: tree }),
    overlays: [],
    network: false,
  };
  function problemWith(program: string, args: string[]): string | undefined {
    const { failed, stderr, originalMessage } = execSync(program, [...args, "/bin/sh", "-c", ": > written"], {
      cwd: tree,
      env: {},
      timeout: 20_000,
    });
    return failed ? (originalMessage ?? stderr.trim()) : undefined;
  }

  try {
    if (process.platform === "darwin") {
      const program = "/usr/bin/sandbox-exec";
      const problem = problemWith(program, ["-p", seatbeltProfile(policy)]);
      return problem === undefined
        ? { name: "seatbelt", program }
        : { name: "none", why: `Seatbelt does not work here (${problem})` };
    }
    const program = findProgram("bwrap", env);
    if (!program)
      return {
        name: "none",
        why: "bubblewrap is not installed. Install it with: sudo apt install bubblewrap (or dnf, pacman, apk)",
      };

    const overlay = { lower: `${tree}/lower`, upper: `${tree}/upper`, work: `${tree}/work`, at: `${tree}/at` };
    for (const folder of Object.values(overlay)) mkdirSync(folder);
    const withOverlay = bubblewrapArgs({ ...policy, overlays: [{ ...overlay, lower: [overlay.lower] }] });
    const inPlace = env.BOUNDED_LOOPS_MOUNTS === "off";
    if (!inPlace && env.BOUNDED_LOOPS_OVERLAYS !== "off" && problemWith(program, withOverlay) === undefined) {
      return { name: "bubblewrap", program, overlays: true };
    }
    const problem = problemWith(program, bubblewrapArgs(policy));
    if (problem === undefined) return { name: "bubblewrap", program, overlays: false, inPlace };
    return { name: "none", why: `bubblewrap does not work here (${problem}). ${namespaceAdvice(program)}` };
  } finally {
    removeAll(tree);
  }
}
