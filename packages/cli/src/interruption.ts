import { isatty } from "node:tty";

// Node undoes what nohup does to SIGHUP. But nohup also takes the output off the terminal, which can be seen.
const printsToTerminal = isatty(1) || isatty(2);

/** Makes a command that prints to no terminal outlive the one that it was started from. */
export function surviveHangUp(): void {
  if (!printsToTerminal) process.on("SIGHUP", () => {});
}

/** Aborts on Ctrl-C, a termination, or the closing of the terminal that it prints to, so that work can shut down cleanly. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  surviveHangUp();
  for (const name of ["SIGINT", "SIGTERM", ...(printsToTerminal ? ["SIGHUP"] : [])])
    process.on(name, () => controller.abort(`stopped by ${name}`));
  return controller.signal;
}
