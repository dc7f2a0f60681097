// Codex's session file, to and from a transcript.

import { randomUUID } from "node:crypto";
import * as z from "zod";
import type { LapFiles } from "../agent/define.ts";
import { parseJson } from "../agent/lap-file.ts";
import { type Entry, jsonLines, Output, type Transcript } from "../agent/transcript.ts";

const call = { call_id: z.string(), name: z.string(), namespace: z.string().optional() };
const Record = z.object({
  type: z.literal("response_item"),
  payload: z.discriminatedUnion("type", [
    // Those that we wrote have no id.
    z.object({ type: z.literal("message"), id: z.string(), role: z.literal("assistant"), content: Output }),
    z.object({ type: z.literal("function_call"), ...call, arguments: z.string() }),
    z.object({ type: z.literal("custom_tool_call"), ...call, input: z.string() }),
    z.object({
      type: z.enum(["function_call_output", "custom_tool_call_output"]),
      call_id: z.string(),
      output: Output,
    }),
  ]),
});
const EARLIER = "call_earlier_";

export function transcribe(value: unknown, transcript: Transcript): void {
  const item = Record.safeParse(value).data?.payload;
  if (!item || ("call_id" in item && item.call_id.startsWith(EARLIER))) return;
  if (item.type === "message") transcript.add({ type: "reply", text: item.content });
  else if (item.type === "function_call")
    transcript.called(item.call_id, { ...item, input: parseJson(item.arguments) });
  else if (item.type === "custom_tool_call") transcript.called(item.call_id, item);
  else transcript.returned(item.call_id, item.output);
}

function itemsOf(entry: Entry, index: number): object[] {
  if (entry.type !== "call") {
    const [role, type] = entry.type === "prompt" ? ["user", "input_text"] : ["assistant", "output_text"];
    return [{ type: "message", role, content: [{ type, text: entry.text }] }];
  }
  const { name, namespace, input, output } = entry;
  const call_id = `${EARLIER}${index}`;
  const [type, given] =
    typeof input === "string"
      ? ["custom_tool_call", { input }]
      : ["function_call", { arguments: JSON.stringify(input) }];
  return [
    { type, call_id, name, namespace, ...given },
    { type: `${type}_output`, call_id, output },
  ];
}

/** A conversation for `codex exec resume ID`. It holds no usage, so the new turn's totals are its own. */
export function codexSession(entries: Entry[], cwd: string, provider = "openai"): { id: string; files: LapFiles } {
  const [id, timestamp] = [randomUUID(), new Date().toISOString()];
  const meta = {
    id,
    timestamp,
    cwd,
    originator: "codex_exec",
    cli_version: "",
    source: "exec",
    model_provider: provider,
  };
  const records = [
    { timestamp, type: "session_meta", payload: meta },
    ...entries.flatMap(itemsOf).map((payload) => ({ timestamp, type: "response_item", payload })),
  ];
  const [day, time] = [timestamp.slice(0, 10).replaceAll("-", "/"), timestamp.slice(0, 19).replaceAll(":", "-")];
  return { id, files: { [`sessions/${day}/rollout-${time}-${id}.jsonl`]: jsonLines(records) } };
}
