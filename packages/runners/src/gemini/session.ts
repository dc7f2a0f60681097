// The Gemini CLI's session file, to and from a transcript.

import { randomUUID } from "node:crypto";
import * as z from "zod";
import { type Entry, jsonLines, type Transcript } from "../agent/transcript.ts";

const Response = z.object({ output: z.string().optional(), error: z.string().optional() });
const Reply = z.object({
  type: z.literal("gemini"),
  id: z.string(),
  content: z.string().catch(""),
  toolCalls: z
    .array(
      z.object({
        id: z.string(),
        name: z.string(),
        args: z.unknown(),
        result: z.array(z.object({ functionResponse: z.object({ response: Response }).optional() })).catch([]),
      }),
    )
    .catch([]),
});
const EARLIER = "earlier_";

/** Takes the main session's records. A reply is written again each time that one of its calls moves on. */
export function transcriber(transcript: Transcript): (value: unknown) => void {
  const seen = new Set<string>();
  const isNew = (id: string) => !seen.has(id) && Boolean(seen.add(id));
  return (value) => {
    const reply = Reply.safeParse(value).data;
    if (!reply || reply.id.startsWith(EARLIER)) return;
    if (reply.content && isNew(reply.id)) transcript.add({ type: "reply", text: reply.content });
    for (const { id, name, args, result } of reply.toolCalls) {
      const response = result[0]?.functionResponse?.response;
      if (!response || !isNew(id)) continue;
      transcript.called(id, { name, input: args });
      transcript.returned(id, response.error ?? response.output ?? "", response.error !== undefined);
    }
  };
}

/** A conversation as a file for `gemini --session-file`. */
export function geminiSession(entries: Entry[]): string {
  const timestamp = new Date().toISOString();
  const messages = entries.map((entry, index) => {
    const id = `${EARLIER}${index}`;
    if (entry.type === "prompt") return { id, timestamp, type: "user", content: [{ text: entry.text }] };
    if (entry.type !== "call") return { id, timestamp, type: "gemini", content: entry.text };
    const { name, input, output, isError } = entry;
    const result = [{ functionResponse: { id, name, response: isError ? { error: output } : { output } } }];
    const call = { id, name, args: input, status: isError ? "error" : "success", timestamp, result };
    return { id, timestamp, type: "gemini", content: "", toolCalls: [call] };
  });
  const meta = {
    sessionId: randomUUID(),
    projectHash: "earlier",
    startTime: timestamp,
    lastUpdated: timestamp,
    kind: "main",
  };
  return jsonLines([meta, ...messages]);
}
