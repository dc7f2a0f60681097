// The kinds of value that manifests are made of.

import * as z from "zod";
import { isInner } from "../../protect/paths/paths.ts";

export const words = z.string().trim().min(1);
/** A list, or its one item written plainly. */
export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (typeof value === "string" ? [value] : (value ?? [])), z.array(item));
export const anyCase = <const Values extends readonly [string, ...string[]]>(values: Values) =>
  z.preprocess(
    (value) => values.find((each) => typeof value === "string" && each.toLowerCase() === value.toLowerCase()) ?? value,
    z.enum(values),
  );

export const innerPath = z
  .string()
  .transform((path) => path.replace(/^\.\//, "").replace(/(?<=.)\/$/, ""))
  .refine(
    (path) => !/[\\:]/.test(path) && isInner(path),
    "must be a relative path with / between its parts, and no . or .. among them",
  );
