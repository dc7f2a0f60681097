// Reads a key from the environment, and takes it out of whatever comes back.
import { Refusal } from "@bounded-loops/core";
import type { Environment } from "@bounded-loops/core/internal/system";
import type { Sent } from "./exchange.ts";

/** Where a key is and how it is sent, as in `{ variable: "API_KEY", header: "Authorization", prefix: "Bearer " }`. */
export interface Credential {
  variable: string;
  header: string;
  prefix: string;
}

/** Anything shorter is a placeholder, such as a local server's "ollama", and masking it would spoil ordinary words. */
const MIN_KEY_LENGTH = 8;

export function readKey(env: Environment, variable: string): string {
  const key = env[variable]?.trim();
  if (!key) throw new Refusal(`${variable} is not set. Export the key in it, then run this again.`);
  if (/[^ -~]/.test(key)) {
    throw new Refusal(`${variable} holds a line break or a character that is not ASCII. Set it to the key alone.`);
  }
  return key;
}

/** Matches the key as it is, and as JSON or a URL would escape it. */
function spellings(key: string): RegExp {
  const characters = [...key].map((character) => {
    const hex = character.charCodeAt(0).toString(16);
    return /[a-z\d]/i.test(character) ? character : `(?:\\\\?\\x${hex}|\\\\u00${hex}|%${hex})`;
  });
  return new RegExp(characters.join(""), "gi");
}

export function withoutKey(sent: Sent, key: string): Sent {
  if (key.length < MIN_KEY_LENGTH) return sent;
  const pattern = spellings(key);
  const mask = (text: string) => text.replace(pattern, "[redacted]");
  if (sent.outcome !== "answered") return { ...sent, reason: mask(sent.reason) };
  const headers = Object.fromEntries(Object.entries(sent.headers).map((pair) => pair.map(mask)));
  // Latin-1 maps each byte to one character and back, so a body that is not text stays whole.
  return { ...sent, headers, body: Buffer.from(mask(sent.body.toString("latin1")), "latin1") };
}
