// An editor runs this at every edit, command and stop. Most events need no reply, so that is checked before
// anything else loads. It always exits 0, because hosts treat another code as a block.
import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import { printError } from "../terminal/print.ts";
import { folderOf, HOSTS, type Hook, type Host, REQUEST } from "./conversation.ts";

/** The last two are the Python package's names. */
const HOOKS = new Map<string, Hook>([
  ["stop", "stop"],
  ["pre-tool", "pre-tool"],
  ["post-tool", "post-tool"],
  ["verify", "stop"],
  ["pretooluse-loop-package", "pre-tool"],
]);

export async function runHook([name = "", given = "claude-code"]: string[]): Promise<void> {
  const hook = HOOKS.get(name);
  const host = HOSTS.find((each) => each === given);
  if (!hook) return printError(`there is no hook named ${name}. Choose from stop, pre-tool and post-tool.`);
  if (!host) return printError(`there is no host named ${given}. Choose from ${HOSTS.join(", ")}.`);
  if (process.stdin.isTTY) return printError("an editor runs this, with its event on standard input.");
  try {
    await handleEvent(hook, host, await text(process.stdin));
  } catch (error) {
    printError(`the ${hook} hook did nothing: ${error instanceof Error ? error.message : error}`);
  }
}

async function handleEvent(hook: Hook, host: Host, input: string): Promise<void> {
  const event = JSON.parse(input);
  const id: unknown = host === "antigravity" ? event?.conversationId : event?.session_id;
  if (typeof id !== "string" || id === "") return;
  const folder = folderOf(host, id);
  if (!(hook === "post-tool" ? REQUEST.test(input) : existsSync(folder))) return;

  // Standard output is for the reply, whatever a gate's plugin logs.
  globalThis.console = new console.Console(process.stderr);
  const reply = await (await import("./respond.ts")).respond(hook, host, folder, event);
  process.stdout.write(reply ? `${JSON.stringify(reply)}\n` : "", () => process.exit(0));
}
