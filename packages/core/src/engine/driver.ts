// The one driver: ledger -> fold -> lap rule -> perform -> ledger. A resume is this same path on a longer ledger.

import { recordBlocked } from "../egress/record.ts";
import { explain } from "../errors.ts";
import { keepText } from "../ledger/blobs.ts";
import type { Journal, Ledger } from "../ledger/ledger.ts";
import type { Run } from "../ledger/read.ts";
import type { Ending } from "../model/events.ts";
import { nextStep, type Step } from "../model/lap-rule.ts";
import { type RunState, unsavedLap } from "../model/state.ts";
import { followMove } from "../project.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { packBase } from "../workspace/base-pack.ts";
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
  const { engine, ledger } = course;
  const packed = packBase(ledger.run);
  try {
    if (!options.onlyRecord) await driveLaps(course, options, (ending) => conclude(engine.project, ledger, ending));
    return ledger.run;
  } finally {
    await packed;
  }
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

  /** Opens the trees for the project where it is now. If it is moved they are opened again, as for a resume. */
  async function open() {
    await packing;
    workspace?.close(true);
    const here = { ...engine, project: followMove(engine.project, ledger.dir) };
    workspace = new Workspace(here, ledger, state.plan, store?.follow(ledger) ?? storeOf(ledger), sandbox, base);
    // A first turn nearly always follows the first check.
    if (!state.baseline) packing = workspace.packAhead();
    return performer(await equip(here, { ...watch, ledger, workspace }));
  }
  const hasMoved = () => workspace && followMove(workspace.project, ledger.dir) !== workspace.project;

  try {
    let perform = await open();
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
      if (hasMoved()) perform = await open();
      if (step.do !== "salvage") workspace?.checkCheckout();
      await perform(step).catch((error) => (hasMoved() ? undefined : Promise.reject(error)));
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
