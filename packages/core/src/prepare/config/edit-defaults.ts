import { isDeepStrictEqual } from "node:util";
import { parse, stringify } from "smol-toml";
import { orUndefined } from "../../system/errors.ts";

const HEADER = /^[ \t]*\[defaults\].*\n?/m;

/**
 * A config's text with these values under `[defaults]`, and the rest as the user wrote it. Undefined if it is formatted
 * so that it cannot be edited line by line.
 */
export function withDefaultsSet(before: string, wanted: Record<string, unknown>): string | undefined {
  const values = Object.entries(wanted).filter(([, value]) => value !== undefined);
  let text = before.replaceAll("\r\n", "\n");
  if (!HEADER.test(text)) text = `${text.trim() && `${text.trimEnd()}\n\n`}[defaults]\n`;
  for (const [key, value] of values.toReversed()) {
    const old = new RegExp(`(?<=^\\s*\\[defaults\\](?:(?!^\\s*\\[)[^])*)^[ \\t]*${key}\\s*=.*\\n?`, "m");
    text = text
      .replace(old, "")
      .replace(HEADER, (line) => `${line.trimEnd()}\n${stringify({ [key]: value }).trimEnd()}\n`);
  }
  if (before.includes("\r\n")) text = text.replaceAll("\n", "\r\n");
  const isRight = orUndefined(() => {
    const { defaults: old, ...rest } = parse(before);
    const expected = { ...rest, defaults: { ...Object(old), ...Object.fromEntries(values) } };
    return isDeepStrictEqual(structuredClone(parse(text)), structuredClone(expected));
  });
  return isRight ? text : undefined;
}
