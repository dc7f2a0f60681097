// JavaScript callers have no compiler, and a misspelt bound must not mean a run without it.
import * as z from "zod";
import { Bounds } from "../model/bounds.ts";
import { SettingValues } from "../model/loop-settings.ts";
import { Direction } from "../model/measure.ts";
import { Isolation, RaceSize, Spec } from "../model/plan.ts";
import type { ImproveRequest } from "../prepare/job/improve.ts";
import type { UntilRequest } from "../prepare/job/until.ts";
import type { TaskOptions } from "../runs/task.ts";
import { showPath } from "../system/input/validate.ts";
import type { LoopOptions } from "./library.ts";

const words = z.array(z.string()).optional();
const text = z.string().optional();
const callback = z.custom((value) => typeof value === "function", "must be a function").optional();
const Shared = z.strictObject({
  plugins: z.array(z.unknown()),
  cwd: text,
  runner: text,
  agentCmd: text,
  model: text,
  runnerOptions: z.record(z.string(), z.json()).optional(),
  fallbacks: words,
  race: RaceSize.optional(),
  mcp: words,
  subAgents: z.boolean().optional(),
  bareAgent: z.boolean().optional(),
  bounds: Bounds.partial().strict().optional(),
  isolation: Isolation.optional(),
  gateNetwork: z.boolean().optional(),
  egress: z.enum(["open", "allowlist"]).optional(),
  allowHosts: words,
  env: words,
  share: words,
  build: text,
  knownFailures: words,
  control: z.boolean().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onEvent: callback,
  confirm: callback,
} satisfies Record<keyof LoopOptions, z.ZodType>);
const New = Shared.extend({ runner: z.union([z.string(), Spec]).optional(), runId: text });
const gates = z.array(z.union([z.string(), Spec])).min(1);
const onRepository = { setup: text, forbid: words, allow: words, scope: words, heldOut: words, unlent: words };
export const UntilOptions = New.extend({
  ...onRepository,
  gates,
  task: text,
} satisfies Record<keyof UntilRequest, z.ZodType>);
export const DoTaskOptions = New.extend({
  ...onRepository,
  task: z.string(),
  checks: gates.optional(),
  refactor: z.boolean().optional(),
  from: text,
} satisfies Record<keyof TaskOptions, z.ZodType>);
export const ImproveOptions = New.extend({
  ...onRepository,
  command: z.string(),
  better: Direction.optional(),
  metric: text,
  goal: z.union([z.number(), z.string()]).optional(),
  checks: gates.optional(),
  task: text,
} satisfies Record<keyof ImproveRequest, z.ZodType>);
export const RunLoopOptions = New.extend({
  loop: z.string(),
  inputs: z.record(z.string(), z.string()).optional(),
  set: SettingValues.optional(),
  gateOverride: text,
});
export const ResumeOptions = Shared.extend({ runId: z.string(), answer: text, setup: text, allow: words });

export const inOptions = (keys: readonly PropertyKey[]) => showPath(["options", ...keys]);
