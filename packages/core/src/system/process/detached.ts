// Preview, then start, for the MCP server and the monitor. A detached `bl` prepares a run, sends its preview and waits.
// The process that made the preview is the one that runs, and once confirmed it no longer needs its parent.
import { type ChildProcess, spawn } from "node:child_process";
import { on } from "node:events";

const CONFIRM = "start";

/** Either end may go away at any time, so a broken channel is not an error. */
function channelTo(peer: ChildProcess | NodeJS.Process) {
  const messages = peer.connected ? on(peer, "message", { close: ["disconnect"] }) : undefined;
  return {
    send: (message: object | string) =>
      new Promise<void>((resolve) => (peer.send ? peer.send(message, undefined, {}, () => resolve()) : resolve())),
    /** The next message, or undefined once the other end has gone. */
    next: async (): Promise<unknown> => (await messages?.next())?.value?.[0],
    close: () => void (peer.connected && peer.disconnect()),
  };
}

/** The parent's end. Closing it before `confirm` is the refusal, so a parent that dies starts nothing. */
export function spawnDetached(argv: string[], cwd: string, env: NodeJS.ProcessEnv, stdout: "pipe" | "ignore") {
  // The shell exits at once, so a host that kills the parent's process group, or all its descendants, misses the run.
  const shell = spawn("/bin/sh", ["-c", '"$@" &', "sh", process.execPath, ...argv], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", stdout, "ignore", "ipc"],
  });
  const channel = channelTo(shell);
  return { ...channel, stdout: shell.stdout, confirm: () => channel.send(CONFIRM) };
}

/** The child's end. */
export function connectToParent() {
  const channel = channelTo(process);
  async function isConfirmed(preview: object): Promise<boolean> {
    await channel.send(preview);
    return (await channel.next()) === CONFIRM;
  }
  return { ...channel, isConfirmed };
}
