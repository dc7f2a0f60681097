// A saved login, and what counts as a refresh of it.
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";

export const Fields = z.record(z.string(), z.unknown());
export type Fields = z.infer<typeof Fields>;

export interface Login {
  /** The user's own file. */
  file: string;
  /** Where the agent looks for it, beneath its state folder. */
  copyPath: string;
  /** The key that the login is under, in a file that holds other things too. The rest is not copied. */
  section?: string;
  /** In place of `section`, for a login that lies deeper in its file. */
  layout?: Layout;
  /** Reads the part that a refresh rewrites. Without it, nothing is copied back. */
  Grant?: z.ZodType<Grant>;
}

export interface Layout {
  take(whole: Fields): unknown;
  /** The user's `whole` file with the login replaced or, without it, a file for the lap that holds nothing else. */
  put(saved: Fields, whole?: Fields): Fields;
}

export interface Grant {
  /** The only fields that are copied back. */
  fields: Fields;
  /** In milliseconds since the epoch. */
  expiresAt: number;
  /** Whose it is, where the login says. */
  owner?: string;
}

export const Token = z.string().regex(/^[!-~]{16,16384}$/);

export const sameGrant = (a: Grant | undefined, b: Grant | undefined) => isDeepStrictEqual(a?.fields, b?.fields);

/** Agents refresh a token five minutes before it expires. */
const DUE_MS = 10 * 60_000;
const MAX_LIFE_MS = 400 * 24 * 3_600_000;

/**
 * Whether to believe that the agent, and not a command that the model ran, turned one grant into the other. Tokens
 * are opaque, so timing decides: before the model has `replied` nothing else can have written the file,
 * and after that an agent refreshes only what is due.
 */
export function isRefresh(before: Grant, after: Grant, { now, replied }: { now: number; replied: boolean }): boolean {
  if (after.owner !== before.owner) return false;
  if (after.expiresAt <= now || after.expiresAt > now + MAX_LIFE_MS) return false;
  return !replied || (before.expiresAt < now + DUE_MS && after.expiresAt > before.expiresAt);
}

/** Every string in a value that is long enough to be a credential. */
export function secretsIn(value: unknown, depth = 4): string[] {
  if (typeof value === "string") return value.length < 16 ? [] : [value];
  if (typeof value !== "object" || value === null || depth === 0) return [];
  return Object.values(value).flatMap((inner) => secretsIn(inner, depth - 1));
}
