// The `[defaults]` table of config.toml: flags in snake case, so that an answer is given once.
import * as z from "zod";
import { Bounds } from "../../model/bounds.ts";
import { Isolation, RaceSize } from "../../model/plan.ts";
import { Allowlist, Posture } from "../../sandbox/egress/policy.ts";
import { CommandLine } from "../../system/command-line.ts";
import { type Amount, CAP, COUNT, SECONDS, SIZE } from "../../system/input/amounts.ts";
import { VariableName } from "../package/manifest.ts";

const amount = <Value extends number | string, Range extends z.ZodType>(
  { read, expected }: Amount<Value>,
  range: Range,
) =>
  z
    .union([z.number(), z.string()], { error: `must be ${expected}` })
    .transform((typed, context): unknown => {
      const value = typeof typed === "number" ? typed : read(typed);
      if (value === undefined) context.addIssue({ code: "custom", message: `must be ${expected}, got ${typed}` });
      return value ?? z.NEVER;
    })
    .pipe(range);

/** A flag that can be repeated takes one value or a list. */
const list = z.union([z.string().transform((one) => [one]), z.array(z.string())], { error: "must be a list of texts" });

/** What costs nothing and only narrows a run, or is shown as its worst case. */
const LIMITS = {
  model: z.string(),
  max_iterations: amount(COUNT, Bounds.shape.max_iterations),
  max_wallclock: amount(SECONDS, Bounds.shape.max_wallclock_s),
  max_tokens: amount(COUNT, Bounds.shape.max_tokens.unwrap()),
  max_cost_usd: amount(CAP, z.union([Bounds.shape.max_cost_usd.unwrap(), z.literal("none")])),
  max_memory: amount(SIZE, Bounds.shape.max_memory_bytes.unwrap()),
  max_scratch: amount(SIZE, Bounds.shape.max_scratch_bytes.unwrap()),
  stall_window: amount(COUNT, Bounds.shape.no_progress_window),
  gate_timeout: amount(SECONDS, Bounds.shape.gate_timeout_s),
  turn_timeout: amount(SECONDS, Bounds.shape.turn_timeout_s.unwrap()),
  detach: z.boolean(),
  runner: z.string(),
  fallback: list,
  race: amount(COUNT, RaceSize),
  no_control: z.boolean(),
  lower: z.boolean(),
  higher: z.boolean(),
  metric: z.string(),
  goal: z.union([z.number(), z.string()]),
  bare_agent: z.boolean(),
  scope: list,
  forbid: list,
  held_out: list,
  unlent: list,
};

/** What runs a command, gives a command more access, or lets a worker edit a protected file. */
const ACCESS = {
  agent_cmd: z.string(),
  isolation: Isolation,
  gate_network: z.boolean(),
  egress: Posture,
  allow_host: Allowlist,
  env: list.transform((names) => names.flatMap((each) => each.split(/[\s,]+/))).pipe(z.array(VariableName)),
  share: list,
  setup: z.string(),
  build: z.string(),
  allow: list,
  known_failure: list,
  mcp: list,
  sub_agents: z.boolean(),
};

const command = z.string().superRefine((line, context) => {
  for (const { message } of CommandLine.safeParse(line).error?.issues ?? [])
    context.addIssue({ code: "custom", message });
});

const pair = z
  .string()
  .regex(/^[^=]+=/, "must be KEY=VALUE")
  .transform((text) => [text.slice(0, text.indexOf("=")), text.slice(text.indexOf("=") + 1)] as const);

/** A table, or what the flag takes. */
const runnerOptions = z
  .union([list, z.record(z.string(), z.json())], { error: "must be a table, or a list of KEY=VALUE" })
  .transform((given, context): Record<string, unknown> => {
    if (!Array.isArray(given)) return given;
    const { data, error } = z.array(pair).safeParse(given);
    if (error) context.addIssue({ code: "custom", message: "must be a table, or a list of KEY=VALUE" });
    return Object.fromEntries(data ?? []);
  });

/** These can run a command too. They need trust only where they are used, and hold up no other run. */
const WHERE_USED = { check: list.pipe(z.array(command)), runner_option: runnerOptions, notify: command };

export const Defaults = z.strictObject({ ...LIMITS, ...ACCESS, ...WHERE_USED }).partial();
export type Defaults = z.infer<typeof Defaults>;

const NARROWING: unknown[] = [false, "required"];

/** The keys that give access. */
export const accessIn = (defaults: Defaults): string[] =>
  Object.entries(defaults).flatMap(([key, value]) => (key in ACCESS && !NARROWING.includes(value) ? key : []));
