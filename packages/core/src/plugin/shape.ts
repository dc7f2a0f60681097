// A plugin's types are not checked when it is loaded, so what it hands over is. Any of it may be a class instance.
import { setImmediate } from "node:timers/promises";
import * as z from "zod";
import { DeclaredSettings } from "../model/loop-settings.ts";
import { showPath, validate } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import type { Gate, Plugin, Runner } from "./contract.ts";

const API_VERSION = 1;

const callable = z.custom((value) => typeof value === "function", "must be a function");
const words = z.array(z.string());
const Programs = z.array(z.object({ name: z.string(), install: z.string(), probe: words.optional() })).optional();

const Kind = z.object({
  description: z.string(),
  // zod answers instanceof by a mark on the schema, so one from the plugin's own copy of zod passes.
  options: z.custom((value) => value instanceof z.core.$ZodType && "safeParse" in value, "must be a zod 4 schema"),
  programs: Programs,
  create: callable,
});
const Kinds = z
  .record(z.string().regex(/^[a-z][a-z0-9_-]*$/, "must be lower-case letters, digits, - and _"), Kind)
  .optional();
const PluginShape = z.object({
  name: z.string().min(1),
  version: z.string().optional(),
  gates: Kinds,
  runners: Kinds,
});

const Part = z.looseObject({
  label: z.string(),
  needs: z.looseObject({ env: words.optional(), hosts: words.optional(), reads: words.optional() }).optional(),
});
const GateShape = Part.extend({
  commands: z.array(words.min(1)).optional(),
  protects: words.optional(),
  settings: DeclaredSettings.optional(),
  check: callable,
  checkOnly: callable.optional(),
  review: z
    .object({
      reviewers: z.array(z.object({ kind: z.string() })).min(1),
      criteria: words.optional(),
      artifacts: words.optional(),
      judge: callable,
    })
    .optional(),
});
const RunnerShape = Part.extend({
  programs: Programs,
  meters: z.enum(["nothing", "tokens", "cost", "totals"]),
  model: z.string().optional(),
  account: z.string().optional(),
  copies: words.optional(),
  customizations: z
    .object({
      instructions: words,
      skills: words,
      subAgents: words.optional(),
      mcpServers: z.array(z.object({ name: z.string(), source: z.string(), wants: Part.shape.needs })),
    })
    .optional(),
  protects: words.optional(),
  lacksAccount: z.boolean().optional(),
  overshoot: z.string().optional(),
  demonstration: z.boolean().optional(),
  work: callable,
});

/** Checks that a value is a plugin that this engine can use. */
export function assertPlugin(value: unknown, name: string): asserts value is Plugin {
  const { data } = z.object({ apiVersion: z.unknown() }).safeParse(value);
  if (data?.apiVersion === undefined)
    throw new Refusal(`${name} is not a plugin: its default export has no apiVersion`);
  if (data.apiVersion !== API_VERSION) {
    const found = JSON.stringify(data.apiVersion);
    throw new Refusal(
      `plugin ${name} has apiVersion ${found}, and this bl takes ${API_VERSION}. Upgrade whichever is older.`,
    );
  }
  validate(PluginShape, value, (keys) => `plugin ${name}: ${showPath(keys)}`);
}

/** What `create` returned, as a plain object that can be copied. */
export const checkedGate = (gate: Gate, what: string): Gate => ({
  ...validate(GateShape, gate, inResultOf(what)),
  review: gate.review,
  check: async (context) => afterTick(await gate.check(context)),
  checkOnly: gate.checkOnly && (async (context, tests) => afterTick(await gate.checkOnly?.(context, tests))),
});

/** Node reports an unhandled rejection only between ticks, and it must come before a pass is recorded. */
const afterTick = <T>(verdict: T): Promise<T> => setImmediate(verdict);

export const checkedRunner = (runner: Runner, what: string): Runner => ({
  ...validate(RunnerShape, runner, inResultOf(what)),
  work: (context) => runner.work(context),
});

const inResultOf = (what: string) => (keys: readonly PropertyKey[]) =>
  `${what} is malformed: ${keys.length > 0 ? showPath(keys) : "what create() returns"}`;
