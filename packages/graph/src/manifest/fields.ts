// The kinds of value that a manifest and its side files are made of.
import * as z from "zod";

export const Id = z
  .string()
  .regex(/^[a-z][a-z0-9_-]{0,62}$/, "must be lower-case letters, digits, - and _, from a letter on");
export const words = z.string().trim().min(1);
/** A list, or its one item written plainly. */
export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (Array.isArray(value) ? value : value === null ? [] : [value]), z.array(item));
export const anyCase = <Word extends z.ZodType>(word: Word) =>
  z.preprocess((value) => (typeof value === "string" ? value.trim().toLowerCase() : value), word);

/** From the least sensitive to the most. */
export const DataClass = z.enum(["public", "internal", "confidential", "restricted"]);
export type DataClass = z.infer<typeof DataClass>;

export const isAbove = (one: DataClass, other: DataClass): boolean =>
  DataClass.options.indexOf(one) > DataClass.options.indexOf(other);
