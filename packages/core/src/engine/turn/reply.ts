// A worker that is asked for a reply, not for edits. The engine puts the reply in the tree, where the gate judges it.
import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Runner, Turn, WorkContext } from "../../plugin/contract.ts";
import type { Built } from "../../plugin/registry.ts";
import { makeRealFolder, removeAll } from "../../system/disk.ts";

const REPLY_CHARS = 1024 * 1024;

/** The same runner, and what it replied. That is empty unless its turn ended well. */
export function captureReply(built: Built<Runner>): { runner: Built<Runner>; reply(): string } {
  let reply = "";
  async function work(context: WorkContext): Promise<Turn> {
    let printed = "";
    const exec: WorkContext["exec"] = (argv, io) =>
      context.exec(argv, {
        ...io,
        onLine(line, stream) {
          if (stream === "stdout" && printed.length <= REPLY_CHARS) printed += `${line}\n`;
          io?.onLine?.(line, stream);
        },
      });
    const turn = await built.made.work({ ...context, exec });
    // What a worker said before it crashed or was cut off is not its reply.
    if (turn.outcome !== "finished" || turn.warning) return turn;
    // An agent whose calls are seen one by one prints events. Any other command prints its reply.
    const printsEvents = built.made.meters === "tokens" || built.made.meters === "cost";
    const text = turn.notes ?? (printsEvents ? "" : printed);
    if (text.length > REPLY_CHARS) return { ...turn, warning: "its reply is over 1 MB" };
    if (text.includes("\0")) return { ...turn, warning: "its reply is not text" };
    reply = text;
    return turn;
  }
  return { runner: { ...built, made: { ...built.made, work } }, reply: () => reply };
}

/** Removes whatever the worker left at that path, so that no symlink can redirect the write. */
export function writeReply(tree: string, file: string, reply: string): void {
  makeRealFolder(tree, path.dirname(file));
  removeAll(path.join(tree, file));
  if (reply.trim()) writeFileSync(path.join(tree, file), reply, { flag: "wx" });
}
