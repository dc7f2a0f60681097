// The `contract:` block of loop.yaml, as people write it.
import * as z from "zod";
import { type Contract, LoopClass, type SourceOfTruth } from "../../model/contract.ts";
import { Allowlist } from "../../sandbox/egress/policy.ts";
import { CommandLine, showCommand } from "../../system/command-line.ts";
import { innerPath, listOf, words } from "./fields.ts";

const MOST_SOURCES = 50;
const KINDS = ["file", "revision", "command"] as const;

/** A list, for which `none` may be written, as it may for the network. */
const orNone = <List extends z.ZodType>(list: List) =>
  z.preprocess((value) => (typeof value === "string" && /^none\.?$/i.test(value.trim()) ? [] : value), list);

/** YAML reads `a, b` as one name, which no file has. A comma inside braces belongs to a glob. */
const isOneName = (name: string) => !/[,;] (?![^{]*\})/.test(name);
const SEVERAL = "looks like several names. Write a list, as in [a, b], or put ? for a comma in a name";
const Globs = listOf(words.refine(isOneName, SEVERAL));

const OneSource = z
  .preprocess(
    (value) => (typeof value === "string" ? { file: value } : value),
    z.strictObject({
      file: innerPath.refine(isOneName, SEVERAL).optional(),
      // YAML reads an unquoted 1.10 or 012345 as a number, which is then no longer what was typed.
      revision: z
        .unknown()
        .refine((name) => typeof name !== "number", "needs quotes, since it looks like a number")
        .pipe(words)
        .optional(),
      command: CommandLine.optional(),
      hosts: Allowlist.optional(),
    }),
  )
  .refine((given) => KINDS.filter((kind) => given[kind]).length === 1, `must have one of ${KINDS.join(", ")}`)
  .refine(({ command, hosts }) => command || !hosts, "has hosts, which only a command can use")
  .transform(({ file, revision, command, hosts = [] }): SourceOfTruth => {
    if (command) return { kind: "command", name: showCommand(command), argv: command, hosts };
    return revision ? { kind: "revision", name: revision } : { kind: "file", name: file ?? "" };
  });

/** YAML 1.1 reads `no` and `off` as false. */
const Network = z.unknown().transform((given, context) => {
  const word = typeof given === "string" ? given.trim().toLowerCase() : given;
  if (word === "open" || word === true) return "open" as const;
  if ([undefined, null, false, "none", "no", "off", "false"].some((nothing) => nothing === word)) return [];
  const { data, error } = Allowlist.safeParse(given);
  if (error) context.addIssue({ code: "custom", message: `must be none, open or hosts: ${error.issues[0]?.message}` });
  return data ?? z.NEVER;
});

const Program = words.regex(/^[^\s/]+$/, "must be the name of a program on PATH, without arguments");
const Class = z.preprocess(
  (value) => (typeof value === "string" ? value.toLowerCase().replace(/^non[ _]?d/, "non-d") : value),
  LoopClass,
);
const Outcome = z
  .unknown()
  .refine((value) => !Array.isArray(value), "must be one outcome. For several, write a loop for each")
  .pipe(words);

export const ContractBlock: z.ZodType<Contract> = z.strictObject({
  class: Class,
  trigger: words.optional(),
  outcome: Outcome,
  source_of_truth: orNone(z.preprocess((value) => [value ?? []].flat(), z.array(OneSource).max(MOST_SOURCES))).default(
    [],
  ),
  scope: Globs.default([]),
  authority: z
    .strictObject({
      reads: orNone(Globs).optional(),
      writes: orNone(Globs).optional(),
      commands: orNone(listOf(Program)).optional(),
      network: Network.default([]),
    })
    .prefault({}),
  human_review: orNone(listOf(words)).default([]),
  after_approval: orNone(listOf(words)).default([]),
  confidence_floor: z.number().min(0).max(1).optional(),
});
