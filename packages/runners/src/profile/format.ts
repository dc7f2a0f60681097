// A profile describes an agent CLI as data: how to start it, and what the JSON events that it prints mean.
import { CommandLine } from "@bounded-loops/core";
import * as z from "zod";
import { AgentOptions } from "./agent-runner.ts";

/** Keys joined by dots, such as `result.usage.input_tokens`. */
const Field = z.string().regex(/^[^.\s]+(\.[^.\s]+)*$/, "must be keys joined by dots, such as usage.input_tokens");

/** Fields and the values they must all have. TOML reads `a.b = 1` as a nested table, which means the same as "a.b". */
export type Pattern = { [field: string]: string | number | boolean | Pattern };
const Pattern: z.ZodType<Pattern> = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean(), z.lazy(() => Pattern)]),
);
const When = Pattern.refine((pattern) => Object.keys(pattern).length > 0, "must name at least one field");

const Counts = z.strictObject({
  when: When.optional(),
  model: Field.optional(),
  input: Field,
  output: Field,
  cache_read: Field.optional(),
  cache_write: Field.optional(),
  input_includes_cache: z.boolean().default(false),
  cost_usd: Field.optional(),
});
export type Counts = z.output<typeof Counts>;

const ErrorRule = z
  .strictObject({
    when: When.optional(),
    exit: z.int().min(1).max(255).optional(),
    means: z.enum(["login", "limit", "failure"]).default("failure"),
    message: Field.optional(),
    retry_after: Field.optional(),
  })
  .refine(({ when, exit }) => (when === undefined) !== (exit === undefined), "must have either when or exit");

const words = (...known: string[]) =>
  CommandLine.superRefine((argv, context) => {
    for (const [, name = ""] of argv.join(" ").matchAll(/(?<!\$)\{([\w-]+)\}/g)) {
      const message = `has {${name}}, which is not a placeholder. Choose from {${known.join("}, {")}}.`;
      if (!known.includes(name)) context.addIssue({ code: "custom", message });
    }
  });

export const Profile = z.strictObject({
  command: words("prompt", "prompt_file", "workspace"),
  model_args: words("model").prefault("--model {model}"),
  ...AgentOptions.shape,
  finished: When.optional(),
  /** Where its last message is. With `pieces`, matching events in a row are parts of one message. */
  reply: z.strictObject({ when: When.optional(), text: Field, pieces: z.boolean().default(false) }).optional(),
  /** One model call, and the whole turn. */
  usage: Counts.extend({ id: Field.optional() }).optional(),
  total: Counts.optional(),
  errors: z.array(ErrorRule).default([]),
});
export type Profile = z.output<typeof Profile>;
