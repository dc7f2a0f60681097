// A loop that lowers or raises a number, while the checks go on passing.
import { type Direction, type Measure, TIME } from "../../model/measure.ts";
import { parseQuantity } from "../../model/numbers.ts";
import { describeMeasure } from "../../model/text/measure.ts";
import { CommandLine } from "../../system/command-line.ts";
import { validate } from "../../system/input/validate.ts";
import { Refusal } from "../../system/refusal.ts";
import type { Engine } from "../config/engine.ts";
import { withImproveDefaults } from "./defaults.ts";
import type { GateRequest, Job } from "./job.ts";
import { type UntilRequest, untilJob } from "./until.ts";

export interface MeasureRequest {
  /** The command that prints the number. */
  command: string;
  /** Which way is better. Only the metric `time` has a default, which is lower. */
  better?: Direction;
  /** The name beside the number, or `time` for how long the command takes. By default, the last number counts. */
  metric?: string;
  /** The run ends once the number is here. Text may have a unit, as in "200ms". */
  goal?: number | string;
}

export interface ImproveRequest extends Omit<UntilRequest, "gates">, MeasureRequest {
  /** All must pass on every lap that is kept. */
  checks?: readonly GateRequest[];
}

export function measureOf({ command, better: given, metric, goal: typed }: MeasureRequest): Measure {
  const run = validate(CommandLine, command, () => `the command ${JSON.stringify(command)}`);
  const better = given ?? (metric === TIME ? "lower" : undefined);
  if (!better) throw new Refusal("say which way is better: --lower or --higher");
  if (metric?.trim() === "") throw new Refusal("the metric's name is empty");
  const goal = typed === undefined ? undefined : parseQuantity(String(typed));
  if (typed !== undefined && !goal) throw new Refusal(`the goal must be a number, such as 90 or 200ms, got ${typed}`);
  return { run, better, metric, goal };
}

/** The task of a run for which the user wrote none. */
const taskOfMeasure = (measure: Measure): string =>
  describeMeasure(measure).replace(/^./, (first) => first.toUpperCase());

export function improveJob(engine: Engine, { checks = [], ...request }: ImproveRequest): Job {
  const measure = measureOf(withImproveDefaults(engine, request));
  const task = request.task?.trim() ? request.task : taskOfMeasure(measure);
  return { ...untilJob(engine, { ...request, task, gates: checks }), measure, mustFailFirst: false };
}
