import * as z from "zod";

const Word = z.string().trim().min(1);

/** A list, which may be typed as one word with commas. */
const list = <Item extends string>(item: z.ZodType<Item>) =>
  z.preprocess((value) => (typeof value === "string" ? value.split(",") : value), z.array(item));

const choices = <const Choice extends string>(...all: Choice[]) => {
  const spelt = (value: unknown) => all.find((choice) => choice.toLowerCase() === String(value).trim().toLowerCase());
  const choice = z.preprocess((value) => spelt(value) ?? value, z.enum(all));
  return list(choice).refine((chosen) => chosen.length > 0, `must name at least one of ${all.join(", ")}`);
};

const reach = { hosts: list(Word).default([]), env: list(Word).default([]) };

const Common = z.strictObject({
  ...reach,
  paths: list(Word).default(["."]),
  allow_removal: z.boolean().default(false),
});
export type ScannerOptions = z.infer<typeof Common>;

export const OsvOptions = Common.extend({ config: Word.optional(), database: Word.optional() });
export type OsvOptions = z.infer<typeof OsvOptions>;

export const CheckovOptions = Common.extend({
  config: Word.optional(),
  frameworks: list(Word).default([]),
  checks: list(Word).default([]),
});
export type CheckovOptions = z.infer<typeof CheckovOptions>;

export const GitleaksOptions = Common.extend({ config: Word.optional() });
export type GitleaksOptions = z.infer<typeof GitleaksOptions>;

export const SemgrepOptions = Common.extend({
  config: list(Word)
    .refine((configs) => configs.length > 0, "must name at least one set of rules")
    .default(["auto"]),
  severity: choices("INFO", "WARNING", "ERROR").optional(),
});
export type SemgrepOptions = z.infer<typeof SemgrepOptions>;

export const TrivyOptions = Common.extend({
  config: Word.optional(),
  severity: choices("UNKNOWN", "LOW", "MEDIUM", "HIGH", "CRITICAL").default(["HIGH", "CRITICAL"]),
  scanners: choices("vuln", "misconfig", "secret").optional(),
  database: Word.optional(),
});
export type TrivyOptions = z.infer<typeof TrivyOptions>;

export const PromptfooOptions = z.strictObject({ ...reach, config: Word.optional(), editable: list(Word).default([]) });
export type PromptfooOptions = z.infer<typeof PromptfooOptions>;

export const ExpectationsOptions = Common.extend({
  checkpoint: Word.optional(),
  suite: Word.optional(),
  data: list(Word).default([]),
})
  .refine(({ suite, data }) => Boolean(suite) === data.length > 0, "suite and data go together: give both or neither")
  .refine(({ suite, checkpoint }) => !(suite && checkpoint), "give either checkpoint, or suite and data");
export type ExpectationsOptions = z.infer<typeof ExpectationsOptions>;
