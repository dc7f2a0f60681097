// A runner's options as the user gives them, in flags or in config.toml, held to that runner's own schema.
import { parse } from "yaml";
import type * as z from "zod";
import { orUndefined } from "../system/errors.ts";
import { keysOf, suggest, type Where } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";

type Options = Record<string, unknown>;

/** `KEY=VALUE` gives only text. Where the schema takes no text, it is read as YAML: a number, a boolean or a list. */
export function typedFor(schema: z.ZodType, given: Options): Options {
  const wrong = schema.safeParse(given).error?.issues.map(({ path }) => path[0]) ?? [];
  return Object.fromEntries(
    Object.entries(given).map(([key, value]) => {
      if (typeof value !== "string" || !wrong.includes(key)) return [key, value];
      return [key, orUndefined((): unknown => parse(value, { logLevel: "silent" })) ?? value];
    }),
  );
}

/** A schema that is not strict drops the keys that it does not know, and the user would never learn of it. */
export function refuseDropped(schema: z.ZodType, options: Options, asked: readonly string[], where: Where): void {
  const { success, data } = schema.safeParse(options);
  const dropped = success ? asked.filter((key) => !Object.hasOwn(Object(data), key)) : [];
  const known = dropped.length > 0 ? keysOf(schema) : [];
  const unknown = dropped.find((key) => !known.includes(key));
  if (unknown !== undefined) throw new Refusal(`${where([unknown])} is not a known key. ${suggest(unknown, known)}`);
}
