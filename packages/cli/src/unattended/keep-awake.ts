import { spawn } from "node:child_process";
import { existsSync } from "node:fs";

/** The program that holds off sleep for as long as the command after it runs. */
function inhibitor(): string[] | undefined {
  if (process.platform === "darwin") return ["caffeinate", "-i"];
  // The folder exists only where systemd is running, as sd_booted(3) says.
  if (!existsSync("/run/systemd/system")) return undefined;
  return ["systemd-inhibit", "--what=idle:sleep", "--who=bounded-loops", "--why=A run is live"];
}

/** Keeps the machine awake until the returned function is called. Where that is not possible, the run goes on without. */
export function keepAwake(argv = process.env.BOUNDED_LOOPS_KEEP_AWAKE === "off" ? undefined : inhibitor()): () => void {
  const [program, ...args] = argv ?? [];
  if (!program) return () => {};
  // `cat` ends with its input, so also when this process is killed. With no terminal, nothing can ask for a password.
  const holder = spawn(program, [...args, "cat"], { cwd: "/", detached: true, stdio: ["pipe", "ignore", "ignore"] });
  holder.on("error", () => {}).unref();
  return () => holder.stdin?.destroy();
}
