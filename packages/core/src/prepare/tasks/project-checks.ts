// The checks of a task for which the user named none.
import type { Spec } from "../../model/plan.ts";
import { showCommand } from "../../system/command-line.ts";
import { Refusal } from "../../system/refusal.ts";
import type { Engine } from "../config/engine.ts";
import type { GateRequest } from "../job/job.ts";
import { defaultChecks } from "./default-checks.ts";
import { type FoundCheck, findChecks } from "./find-checks.ts";

/** Either the checks, or what is known where the project has no test command or several. */
export type ProjectChecks =
  { checks: readonly GateRequest[]; commands: string[] } | { tests: FoundCheck[]; others: FoundCheck[] };

export function checksOfProject(engine: Engine): ProjectChecks {
  const set = defaultChecks(engine).map(({ command }) => command);
  if (set.length > 0) return { checks: set, commands: set };
  const found = findChecks(engine.cwd, engine.env);
  const [only, another] = found.tests;
  if (!only || another) return found;
  const commands = [only, ...found.others].map(({ command }) => command);
  return { checks: [withOtherChecks(only.command, found.others)], commands };
}

/** A test command with the project's type check and linter, which are left out if they fail at lap 0. */
export function withOtherChecks(tests: string, others: readonly FoundCheck[]): GateRequest {
  if (others.length === 0) return tests;
  const gates = [tests, ...others.map(({ command }) => command)].map((run): Spec => ({ kind: "command", run }));
  return { kind: "composite", gates, optional: others.map((_, index) => index + 2) };
}

/** The given checks or else the project's, for a caller that cannot ask which is meant. */
export function checksFor(engine: Engine, given: readonly GateRequest[] = []): readonly GateRequest[] {
  const found = given.length > 0 ? { checks: given } : checksOfProject(engine);
  if ("checks" in found) return found.checks;
  const flags = found.tests.map(({ command }) => showCommand(["--check", command]));
  throw new Refusal(
    flags.length > 0
      ? `this project has several test commands. Choose with ${flags.join(" or ")}`
      : 'no test command was found in this project. Name one, as in --check "npm test"',
  );
}
