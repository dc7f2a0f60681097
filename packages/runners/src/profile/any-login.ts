// Recognises a refresh in a login file whose format we do not know.
import * as z from "zod";
import { parseJson } from "../agent/lap-file.ts";
import { Fields } from "../agent/login.ts";

const Claims = z.object({ exp: z.number().optional(), sub: z.string().optional() });
const RENEWED = /(token|key|access|refresh|time|_at|updated)$|expir/i;

/** What a token says of itself, if it is a JWT. The signature is not checked. */
export function claimsOf(token: unknown) {
  const payload = Buffer.from(String(token).split(".")[1] ?? "", "base64url").toString();
  return Claims.safeParse(parseJson(payload)).data;
}

/** The earliest expiry, in milliseconds, of any token or date in a login. 0 if there is none. */
export function expiryIn(login: Fields): number {
  const times: number[] = [];
  JSON.stringify(login, (name, value) => {
    if (typeof value !== "string" && typeof value !== "number") return value;
    const stated = /expir(y|es|es_?at|ation)(_?(ms|date))?$/i.test(name) ? value : undefined;
    const time = /^id_?token$/i.test(name) ? undefined : (stated ?? claimsOf(value)?.exp);
    if (typeof time === "string") times.push(Date.parse(time));
    if (typeof time === "number") times.push(time < 1e12 ? time * 1000 : time);
    return value;
  });
  const known = times.filter((time) => time > 0);
  return known.length > 0 ? Math.min(...known) : 0;
}

/** A refresh may change tokens and dates, and nothing else: all the rest, URLs included, identifies the owner. */
export const AnyGrant = Fields.transform((fields) => ({
  fields,
  expiresAt: expiryIn(fields),
  owner: JSON.stringify(fields, (name, value) =>
    RENEWED.test(name) && typeof value !== "object" && !/\s|:\/\//.test(String(value))
      ? (claimsOf(value)?.sub ?? "")
      : value,
  ),
}));
