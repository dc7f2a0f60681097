// Text as people save it: UTF-8, UTF-16 with its byte-order mark, or Windows-1252.
import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { utf16fromString } from "@exodus/bytes/utf16.js";

/** The most that is read of a loop's input. It holds 200,000 rows of 160 characters. */
export const MAX_TEXT_MB = 32;

/** The text without its byte-order mark, or undefined for a binary file. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
  return text.includes("\0") ? undefined : text;
}

/** Encodes text as `original` was encoded. It throws if that encoding lacks a character. */
export function encodeLike(original: Uint8Array, text: string): Buffer {
  const marked = getBOMEncoding(original);
  if (!marked) return Buffer.from(isUtf8(original) ? text : createSinglebyteEncoder("windows-1252")(text));
  if (marked === "utf-8") return Buffer.from(`\ufeff${text}`);
  return Buffer.from(utf16fromString(`\ufeff${text}`, marked === "utf-16le" ? "uint8-le" : "uint8-be"));
}
