import * as z from "zod";
import type { Reader } from "../agent/define.ts";
import { parseJson } from "../agent/lap-file.ts";
import { Count, kindOfStatus, type Recorder, type TurnError } from "../agent/recorder.ts";

/** `opencode run` prints nothing of its sub-agents' usage, nor that it is waiting to retry. This plugin adds both. */
export const RELAY_PLUGIN = `export default async () => ({
  async event({ event }) {
    const relayed = event.type === "session.status" || event.properties?.info?.role === "assistant";
    if (relayed) process.stdout.write(JSON.stringify(event) + "\\n");
  },
});
`;

/** The longest pause that opencode is left to wait by itself. The engine shows a longer one, or pauses the run. */
const SHORT_WAIT_MS = 60_000;

const Call = z.object({
  cost: z.number().nonnegative(),
  tokens: z.object({ input: Count, output: Count, reasoning: Count, cache: z.object({ read: Count, write: Count }) }),
});
const Failure = z.object({
  message: z.string().optional(),
  statusCode: z.number().optional(),
  responseBody: z.string().optional(),
});
const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("step_start") }),
  z.object({ type: z.literal("text"), part: z.object({ text: z.string() }) }),
  z.object({
    type: z.literal("tool_use"),
    part: z.object({
      tool: z.string(),
      state: z.object({ input: z.unknown(), output: z.string().catch(""), error: z.string().optional() }),
    }),
  }),
  z.object({ type: z.literal("step_finish"), part: Call.extend({ messageID: z.string(), reason: z.string() }) }),
  z.object({ type: z.literal("error"), error: z.object({ name: z.string(), data: Failure.catch({}) }) }),
  z.object({
    type: z.literal("message.updated"),
    properties: z.object({ info: Call.extend({ id: z.string(), modelID: z.string() }) }),
  }),
  z.object({
    type: z.literal("session.status"),
    properties: z.object({ status: z.object({ type: z.literal("retry"), message: z.string(), next: z.number() }) }),
  }),
]);
const OpenaiError = z.object({ error: z.object({ type: z.string(), resets_at: z.number().optional() }) });

function toTurnError(
  name: string,
  { message = name, statusCode, responseBody = "" }: z.infer<typeof Failure>,
): TurnError {
  if (name !== "APIError") return { kind: name === "ProviderAuthError" ? "account" : "request", message };
  const { type, resets_at } = OpenaiError.safeParse(parseJson(responseBody)).data?.error ?? {};
  const kind = type === "insufficient_quota" ? "permanent" : kindOfStatus(statusCode);
  return { kind, message, retryAt: resets_at && resets_at * 1000 };
}

export function opencodeReader(recorder: Recorder): Reader {
  const models = new Map<string, string>();

  function count(id: string, { cost, tokens: { input, output, reasoning, cache } }: z.infer<typeof Call>) {
    if (input + output + reasoning + cache.read + cache.write === 0) return;
    const tokens = { input, output: output + reasoning, cacheRead: cache.read, cacheWrite: cache.write };
    // It gives 0 for a model whose price it does not know, and under a login.
    recorder.spent({ id, model: models.get(id), ...tokens, costUsd: cost || undefined });
  }

  function event(value: unknown) {
    const { data } = Event.safeParse(value);
    if (data?.type === "step_start") recorder.replying();
    else if (data?.type === "text") {
      recorder.said(data.part.text);
      recorder.transcript.add({ type: "reply", text: data.part.text });
    } else if (data?.type === "tool_use") {
      const { tool, state } = data.part;
      recorder.used(tool, state.input);
      recorder.transcript.called(tool, { name: tool, input: state.input });
      recorder.transcript.returned(tool, state.error ?? state.output, state.error !== undefined);
      if (state.error) recorder.denied(state.error);
      else if (tool === "invalid") recorder.denied("the model asked for a tool that is not available");
    } else if (data?.type === "step_finish") {
      count(data.part.messageID, data.part);
      if (data.part.reason === "stop") recorder.finished();
    } else if (data?.type === "message.updated") {
      const { info } = data.properties;
      // A new message after the final one is a compaction, and the turn goes on.
      if (!models.has(info.id)) recorder.finishedAt = undefined;
      models.set(info.id, info.modelID);
      count(info.id, info);
    } else if (data?.type === "session.status") {
      const { message, next } = data.properties.status;
      recorder.noted(`retrying after: ${message}`);
      if (next - Date.now() > SHORT_WAIT_MS) recorder.abandon({ kind: "wait", message, retryAt: next });
    } else if (data?.type === "error") recorder.failed(toTurnError(data.error.name, data.error.data));
  }
  return { event };
}
