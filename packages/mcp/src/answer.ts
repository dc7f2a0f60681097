// A document as a client can read it.
import type { CallToolResult } from "@modelcontextprotocol/server";
import { Failure } from "./failure.ts";

/** The SDK's clients disconnect on a message of over 10 MiB. */
const MAX_MEGABYTES = 10;

/** Text that was cut short can end in half a character, for which a strict JSON parser drops the whole message. */
const jsonOf = (document: unknown) =>
  JSON.stringify(document, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));

export const asText = (document: unknown): CallToolResult["content"] => [{ type: "text", text: jsonOf(document) }];

export function toolResult(document: unknown): CallToolResult {
  const text = jsonOf(document);
  return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
}

export function refuseIfTooLong(result: CallToolResult): void {
  const megabytes = Buffer.byteLength(JSON.stringify(result)) / 1e6;
  if (megabytes > MAX_MEGABYTES)
    throw new Failure(
      "Refused",
      `the answer comes to ${megabytes.toFixed(1)} MB, and a client reads ${MAX_MEGABYTES} MB. Ask for less, or use bl in a terminal.`,
    );
}
