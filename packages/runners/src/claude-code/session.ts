import { randomUUID } from "node:crypto";
import { type Entry, jsonLines } from "../agent/transcript.ts";

/** A conversation as a file for `claude --resume`. It holds no usage, so the new turn's totals are its own. */
export function claudeSession(entries: Entry[], cwd: string): string {
  const reply = (id: string, block: object, stop_reason: string) => ({
    ...{ id: `msg_${id}`, type: "message", role: "assistant", content: [block], stop_reason },
    usage: { input_tokens: 0, output_tokens: 0 },
  });
  const messages = entries.flatMap((entry, index): { role: string; content: unknown }[] => {
    const id = `earlier_${index}`;
    if (entry.type !== "call") {
      const { type, text } = entry;
      return [type === "prompt" ? { role: "user", content: text } : reply(id, { type: "text", text }, "end_turn")];
    }
    const { name, input, output, isError } = entry;
    const result = { type: "tool_result", tool_use_id: `toolu_${id}`, content: output, is_error: isError };
    return [
      reply(id, { type: "tool_use", id: `toolu_${id}`, name, input }, "tool_use"),
      { role: "user", content: [result] },
    ];
  });
  const common = { sessionId: randomUUID(), cwd, isSidechain: false, timestamp: new Date().toISOString() };
  const uuids = messages.map(() => randomUUID());
  return jsonLines(
    messages.map((message, index) => ({
      ...common,
      ...{ type: message.role, uuid: uuids[index], parentUuid: uuids[index - 1] ?? null, message },
    })),
  );
}
