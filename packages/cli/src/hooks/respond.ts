import { messageOf } from "@bounded-loops/core/internal/system";
import { type Armed, disarm, readArmed } from "./armed.ts";
import type { Hook, Host } from "./conversation.ts";
import { DIALECTS, type Reply, type ToolCall } from "./hosts.ts";
import { refuseUntrusted } from "./trust.ts";

/** The reply to one event of the conversation that `folder` belongs to, in the host's own form. */
export async function respond(hook: Hook, host: Host, folder: string, event: unknown): Promise<object | undefined> {
  const { call, format } = DIALECTS[host];
  const reply = await replyTo(hook, folder, () => call.parse(event));
  return reply && format(hook, reply);
}

async function replyTo(hook: Hook, folder: string, call: () => ToolCall): Promise<Reply | undefined> {
  if (hook === "post-tool") return (await import("./post-tool.ts")).afterTool(folder, call());
  if (hook === "pre-tool") {
    const armed = stillArmed(folder);
    return armed && (await import("./pre-tool.ts")).beforeTool(folder, armed, call());
  }
  try {
    const armed = stillArmed(folder);
    return armed && (await (await import("./stop.ts")).beforeStop(folder, armed));
  } catch (error) {
    // Letting the agent stop silently would look like a pass.
    disarm(folder);
    return { toPerson: `bounded-loops: NOT CHECKED, and the gate is now disarmed: ${messageOf(error)}` };
  }
}

function stillArmed(folder: string): Armed | undefined {
  const armed = readArmed(folder);
  if (armed) refuseUntrusted(armed.root);
  return armed;
}
