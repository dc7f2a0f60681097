// The one driver: ledger -> fold -> lap rule -> perform -> ledger. A resume is this same path on a longer ledger.

import { recordBlocked } from "../egress/record.ts";
import { explain } from "../errors.ts";
import { keepText } from "../ledger/blobs.ts";
import type { Journal, Ledger } from "../ledger/ledger.ts";
import type { Run } from "../ledger/read.ts";
import type { Ending } from "../model/events.ts";
import { nextStep, type Step } from "../model/lap-rule.ts";
import { type RunState, unsavedLap } from "../model/state.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { FileTree } from "../workspace/file-tree.ts";
import { unpackPackage } from "../workspace/recorded.ts";
import { type Store, storeOf } from "../workspace/store.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Books } from "./ask.ts";
import { conclude } from "./conclude.ts";
import type { Engine } from "./engine.ts";
import { Judge } from "./judge.ts";
import { buildGate, buildReviewers, buildRunner, pricerFor } from "./parts.ts";
import { performer } from "./perform.ts";
import type { Sitting } from "./sitting.ts";
import { keepWatch, type RunOptions } from "./watch.ts";

export interface Course<Kept extends Journal = Ledger> {
  engine: Engine;
  ledger: Kept;
  sandbox: Sandbox;
  /** The base, if it is at hand. */
  base?: FileTree;
  /** The store that it was put in, which knows the ids of its folders. */
  store?: Store;
}

/** Drives a lone loop to an ending, and signs its receipt. The caller holds its lock. */
export async function drive(course: Course, options: RunOptions): Promise<Run> {
  if (options.onlyRecord) return course.ledger.run;
  await driveLaps(course, options, (ending) => conclude(course.engine.project, course.ledger, ending));
  return course.ledger.run;
}

/** Drives a loop, alone or as a node of a graph, until the lap rule ends it. `record` writes that ending down. */
export async function driveLaps(
  { engine, ledger, sandbox, base, store }: Course<Journal>,
  options: Omit<RunOptions, "onEvent">,
  record: (ending: Ending) => void,
): Promise<void> {
  const { state } = ledger;
  const watch = keepWatch(engine.env, ledger, options);
  let workspace: Workspace | undefined;
  let ending: Ending | undefined;
  let packing: Promise<void> | undefined;
  try {
    workspace = new Workspace(engine, ledger, state.plan, store ?? storeOf(ledger), sandbox, base);
    // A first turn nearly always follows the first check.
    if (!state.baseline) packing = workspace.packAhead();
    const perform = performer(await equip(engine, { ...watch, ledger, workspace }));
    for (;;) {
      watch.check();
      const step = nextStep(state, ledger.now());
      const isLast = step.do === "end" || options.yieldsAt?.(step);
      options.onStep?.(step);
      if (step.do === "end") {
        ending = step.ending;
        break;
      }
      if (isLast) break;
      await perform(step);
    }
  } catch (error) {
    ending = { status: "ERROR", cause: "engine", reason: watch.clean(explain(error)) };
  } finally {
    watch.end();
    await packing;
  }

  // A work tree with edits that no snapshot holds must outlast this process.
  const hasUnsavedWork = unsavedLap(state) !== undefined;
  try {
    workspace?.close(hasUnsavedWork || options.onKept !== undefined);
    if (workspace?.hasWorkTree) options.onKept?.(workspace.site("work").checkout.dir);
  } finally {
    if (ending) record(ending);
  }
}

/** Yields where a second turn would begin, so that a sitting is one lap. */
export function afterOneLap(state: RunState): (step: Step) => boolean {
  const turns = () => state.turns.filter(({ by }) => by === undefined).length;
  const before = turns();
  return (step) => step.do === "work" && turns() > before;
}

async function equip(
  engine: Engine,
  given: Omit<Sitting, "project" | "judge" | "panel" | "runner" | "pricer">,
): Promise<Sitting> {
  const { ledger, workspace } = given;
  const { state } = ledger;
  const packageDir = await unpackPackage(workspace.store, state.plan, workspace.packageDir);
  const gate = await buildGate(engine, state.plan, packageDir);
  const runner = await buildRunner(engine, state.plan, state.terms.runner.spec, packageDir);
  const reviewers = await buildReviewers(engine, state.plan, packageDir);
  const pricer = await pricerFor(engine, [runner, ...reviewers]);
  const onBlocked = recordBlocked(given);
  const books: Books = {
    ...given,
    state,
    pricer,
    onBlocked,
    append: (event) => ledger.append(event),
    keep: (text) => keepText(ledger.dir, text),
  };
  const judge = new Judge(workspace, gate, state.terms, onBlocked, reviewers);
  return { ...given, project: engine.project, judge, panel: { workspace, gate, reviewers, books }, runner, pricer };
}
