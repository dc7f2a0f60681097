import { Refusal } from "@bounded-loops/core";
import type { Run } from "@bounded-loops/core/internal/ledger";
import { plural } from "@bounded-loops/core/internal/model";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import type { TaskOptions } from "@bounded-loops/core/internal/runs";
import {
  asMember,
  beginFleet,
  driveFleet,
  type FleetOutcome,
  type FleetPlan,
  findFleet,
  outcomeOf,
  prepareFleet,
  previewPending,
  readList,
  readMember,
  recordMembers,
  resolveBudget,
  runDirsOf,
  stopFleet,
} from "@bounded-loops/fleet";
import { EXIT, type ExitCode } from "../exit.ts";
import { interruption } from "../interruption.ts";
import type { CommonOptions } from "../locate.ts";
import { type EngineFlags, refuseRemoteFlags } from "../placement.ts";
import { engineFor } from "../plugins.ts";
import { requestFrom } from "../run-flags.ts";
import { describeEnded, describeFleet, reportFleet } from "../terminal/fleet.ts";
import { facts } from "../terminal/layout.ts";
import { askToStart, describePreview } from "../terminal/preview.ts";
import { logStream, noteLine, oneLine, printTo, styled } from "../terminal/print.ts";
import { keepAwake } from "../unattended/keep-awake.ts";
import { type DoFlags, taskFrom } from "./do.ts";
import { type UntilFlags, untilRequestFrom } from "./until.ts";

export interface FleetFlags extends CommonOptions, EngineFlags {
  id?: string;
  jobs?: number;
  maxTokens?: number;
  maxCostUsd?: number | "none";
  yes?: boolean;
  status?: string | true;
  stop?: string | true;
  resume?: string | true;
}

/** Executes a fleet's runs, locally or on Temporal. */
export interface FleetDriver {
  engine: Engine;
  /** The name of the fleet's workflow, if it is to have one. */
  workflowOf?(id: string): string;
  send?(run: Run, fleet: string): void;
  /** Brings the runs' folders up to date. */
  refresh?(plan: FleetPlan): void;
  isRunning?(plan: FleetPlan): Promise<boolean>;
  drive(plan: FleetPlan, options: Parameters<typeof driveFleet>[2]): Promise<void>;
  stop(plan: FleetPlan): Promise<void>;
}

/** What follows the --. */
export interface FleetLoop {
  command: "until" | "do";
  words: string[];
  flags: UntilFlags & DoFlags;
}

const USAGE = 'bl fleet repos.txt -- until "npm test", or bl fleet repos.txt -- do "Add a health check"';

function taskOf(words: string[], flags: DoFlags): TaskOptions {
  const task = taskFrom(words, flags);
  if (task === undefined || flags.testFirst || flags.reviewTests || flags.from !== undefined)
    throw new Refusal(
      "a fleet does one task in each repository, so it takes none of --list, --test-first, --review-tests and --from",
    );
  return { ...flags, task, checks: flags.check };
}

export async function fleet(
  list: string | undefined,
  loop: FleetLoop | undefined,
  outer: FleetFlags,
): Promise<ExitCode> {
  const named = outer.status ?? outer.stop ?? outer.resume;
  if (named !== undefined) {
    if (list !== undefined) throw new Refusal("a fleet's list and loop are fixed when it starts, so leave them out");
    return onFleet(named === true ? undefined : named, outer);
  }
  if (list === undefined || !loop) throw new Refusal(`name a list and, after --, a loop: ${USAGE}`);

  // These say how the command runs, and mean the same on either side of the --.
  const { yes, json, workspace, engine, remote, taskQueue, heartbeatTimeout, detach, ...own } = loop.flags;
  const flags = { yes, json, workspace, engine, remote, taskQueue, heartbeatTimeout, detach, ...outer };
  if (own.notify) throw new Refusal("--notify is for a single run, and a fleet has many");
  if (own.runId !== undefined)
    throw new Refusal("a fleet names its own runs. Name the fleet with --id, before the --.");
  if (own.save !== undefined || own.keepWorkspace)
    throw new Refusal("--save and --keep-workspace are for a single loop");
  const listed = readList(list);
  const driver = await driverFor(await engineFor(flags), flags);
  const asked = loop.command === "do" ? taskOf(loop.words, own) : untilRequestFrom(loop.words, own);
  const request = { ...flags, loop: asked, settings: requestFrom(own) };
  const { plan, sample } = await prepareFleet(driver.engine, listed, request);
  const { id, budget } = plan;

  const { rows, hints } = describePreview(sample.preview);
  const findsChecks = loop.command === "do" && !own.check;
  const names = listed.map(({ name }) => name);
  printTo(
    logStream(flags),
    styled("bold", `About to run the fleet ${id}`),
    ...facts(describeFleet(names, budget, sample.preview.bounds.max_iterations)),
    styled("bold", `In each repository, as in ${sample.name}`),
    ...facts(rows),
    ...hints.map(noteLine),
    ...(findsChecks ? [noteLine("Each repository has its own checks. --check names the same ones for all.")] : []),
    "",
  );
  await askToStart(flags);
  return createAndExecute(driver, { ...plan, workflow: driver.workflowOf?.(id) }, flags);
}

async function createAndExecute(driver: FleetDriver, asked: FleetPlan, flags: FleetFlags): Promise<ExitCode> {
  const signal = interruption();
  const plan = await recordMembers(driver.engine, asked, { signal, onRun: (run) => driver.send?.(run, asked.id) });
  for (const [index, { name, refused }] of plan.repositories.entries())
    if (refused !== undefined && asked.repositories[index]?.pending)
      printTo(logStream(flags), [styled("red", "✗ [REFUSED]"), ` ${name}: ${oneLine(refused)}`]);
  // It was stopped before every repository had its run.
  if (plan.loop) return reportFleet(await outcomeOf(driver.engine.project, plan), flags);
  return execute(driver, plan, signal, flags);
}

async function onFleet(given: string | undefined, flags: FleetFlags): Promise<ExitCode> {
  const engine = await engineFor(flags);
  const { project } = engine;
  const past = findFleet(project, given);
  const driver = await driverFor(engine, flags, past);
  driver.refresh?.(past);
  const isChanged = [flags.jobs, flags.maxTokens, flags.maxCostUsd].some((each) => each !== undefined);
  if (flags.resume === undefined) {
    if (isChanged) throw new Refusal("a fleet's budget changes only with --resume");
    if (flags.stop !== undefined) await driver.stop(past);
    reportFleet(await statusOf(driver, past), flags);
    return EXIT.done;
  }

  if (await driver.isRunning?.(past)) {
    if (isChanged) throw new Refusal(`fleet ${past.id} is running now, so its budget cannot change. Stop it first.`);
    return execute(driver, past, interruption(), flags);
  }
  const plan = { ...past, budget: resolveBudget(past.budget, flags) };
  const runs = runDirsOf(project, plan).map(readMember);
  const { due } = beginFleet(plan.budget, runs.map(asMember));
  const pending = plan.repositories.filter((each) => each.pending);
  const sample = pending.length > 0 ? await previewPending(driver.engine, plan) : undefined;
  const [first] = runs;
  const settings = sample
    ? { facts: describePreview(sample.preview).rows, laps: sample.preview.bounds.max_iterations }
    : first && {
        facts: { worker: first.state.settings.runner.label, gate: first.state.plan.gate.label },
        laps: first.state.settings.bounds.max_iterations,
      };
  if (!settings || due.length + pending.length === 0) return reportFleet(await outcomeOf(project, past), flags);
  const names = plan.repositories.flatMap(({ name, refused }) => (refused === undefined ? name : []));
  printTo(
    logStream(flags),
    styled("bold", `About to resume the fleet ${plan.id}, with ${plural(due.length + pending.length, "run")} left`),
    ...facts({ ...settings.facts, ...describeFleet(names, plan.budget, settings.laps) }),
    "",
  );
  await askToStart(flags);
  return createAndExecute(driver, plan, flags);
}

async function driverFor(engine: Engine, flags: FleetFlags, past?: FleetPlan): Promise<FleetDriver> {
  if (past ? past.workflow !== undefined : flags.engine === "temporal")
    return (await import("../remote/fleet.ts")).fleetOnTemporal(engine, flags, past);
  refuseRemoteFlags(flags);
  return {
    engine,
    drive: (plan, options) => driveFleet(engine, plan, options),
    stop: (plan) => stopFleet(engine.project, plan),
  };
}

/** A resumed run keeps its last status until it starts, so only Temporal knows whether the fleet is running. */
async function statusOf(driver: FleetDriver, plan: FleetPlan): Promise<FleetOutcome> {
  const outcome = await outcomeOf(driver.engine.project, plan);
  if (outcome.status === "DONE" || outcome.status === "RUNNING") return outcome;
  const isRunning = await driver.isRunning?.(plan).catch(() => false);
  return isRunning ? { ...outcome, status: "RUNNING" } : outcome;
}

async function execute(driver: FleetDriver, plan: FleetPlan, signal: AbortSignal, flags: FleetFlags) {
  const allowSleep = plan.workflow === undefined ? keepAwake() : undefined;
  await driver
    .drive(plan, { signal, onEnded: (run) => printTo(logStream(flags), describeEnded(run, plan.id)) })
    .finally(allowSleep);
  const outcome = await statusOf(driver, plan);
  const code = reportFleet(outcome, flags);
  return flags.detach && outcome.status === "RUNNING" ? EXIT.done : code;
}
