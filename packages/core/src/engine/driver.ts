// The one driver: ledger -> fold -> lap rule -> perform -> ledger. A resume is this same path on a longer ledger.

import { keepText } from "../ledger/blobs.ts";
import type { Journal, Ledger } from "../ledger/ledger.ts";
import { openRunLog } from "../ledger/log/run-log.ts";
import type { Run } from "../ledger/read.ts";
import type { Ending } from "../model/events.ts";
import type { FileTree } from "../model/file-tree.ts";
import { nextStep, type Step } from "../model/lap-rule.ts";
import { commonEgress } from "../model/plan.ts";
import { type RunState, unsavedLap } from "../model/state.ts";
import type { Engine } from "../prepare/config/engine.ts";
import { buildGate, buildReviewers, buildWorkers, pricerFor } from "../prepare/parts.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { SandboxedWorkspace } from "../sandbox/sandboxed-workspace.ts";
import { explain, orUndefined } from "../system/errors.ts";
import { followMove } from "../system/project.ts";
import { packBase } from "../workspace/git/base-pack.ts";
import { type Store, storeOf } from "../workspace/git/store.ts";
import { firstBase, unpackPackage } from "../workspace/tree/recorded.ts";
import { workTreeOf } from "../workspace/workspace.ts";
import { recordBlocked } from "./check/blocked-hosts.ts";
import { endRun } from "./end-run.ts";
import { Judge } from "./judge/judge.ts";
import { performer } from "./perform.ts";
import type { Accounting } from "./review/ask.ts";
import type { Session } from "./session.ts";
import { type RunOptions, supervise } from "./supervise.ts";
import { Conversation } from "./turn/conversation.ts";
import { RunningTurns } from "./turn/running-turns.ts";

export interface RunContext<Log extends Journal = Ledger> {
  engine: Engine;
  ledger: Log;
  sandbox: Sandbox;
  /** The base, if it is already loaded. */
  base?: FileTree;
  /** The store that it was put in, which knows the ids of its folders. */
  store?: Store;
}

/** Drives a single loop to an ending, and signs its receipt. The caller holds its lock. */
export async function drive(context: RunContext, options: RunOptions): Promise<Run> {
  const { engine, ledger } = context;
  const packed = packBase(ledger.run);
  try {
    if (!options.onlyRecord) await driveLaps(context, options, (ending) => endRun(engine.project, ledger, ending));
    return ledger.run;
  } finally {
    await packed;
  }
}

/** Drives a loop, alone or as a node of a graph, until the lap rule ends it. `record` stores that ending. */
export async function driveLaps(
  { engine, ledger, sandbox, base, store }: RunContext<Journal>,
  options: Omit<RunOptions, "onEvent">,
  record: (ending: Ending) => void,
): Promise<void> {
  const { state } = ledger;
  const supervisor = supervise(engine.env, ledger, options);
  const conversation = new Conversation(engine.project, ledger);
  const log = openRunLog(engine.env, ledger, options.onLog);
  const running = new RunningTurns();
  let workspace: SandboxedWorkspace | undefined;
  let ending: Ending | undefined;

  /** Opens the trees for the project where it is now. If it is moved they are opened again, as for a resume. */
  async function open() {
    await running.cancel("the project was moved");
    workspace?.close(true);
    const here = { ...engine, project: followMove(engine.project, ledger.dir) };
    workspace = new SandboxedWorkspace({
      ...here,
      owner: ledger,
      plan: state.plan,
      store: store?.follow(ledger) ?? storeOf(ledger),
      sandbox,
      base,
    });
    return performer(await openSession(here, { ...supervisor, ledger, log, workspace, conversation, running }));
  }
  const hasMoved = () => workspace && followMove(workspace.project, ledger.dir) !== workspace.project;

  try {
    let perform = await open();
    for (;;) {
      supervisor.check();
      if (hasMoved()) orUndefined(() => running.check());
      running.check();
      const step = nextStep(state, ledger.now());
      const isLast = step.do === "end" || (running.isEmpty && options.yieldsAt?.(step));
      options.onStep?.(step);
      if (step.do === "end") {
        ending = step.ending;
        break;
      }
      if (isLast) break;
      if (hasMoved()) perform = await open();
      if (!["recover", "await", "cancel"].includes(step.do)) workspace?.checkCheckout();
      await perform(step).catch((error) => (hasMoved() ? undefined : Promise.reject(error)));
    }
  } catch (error) {
    ending = { status: "ERROR", cause: "engine", reason: supervisor.clean(explain(error)) };
  } finally {
    await running.cancel("the engine failed");
    supervisor.end();
  }

  // A work tree with edits that no snapshot holds must outlast this process.
  const hasUnsavedWork = unsavedLap(state) !== undefined;
  try {
    conversation.close(ending, supervisor.clean);
    workspace?.close(hasUnsavedWork || options.onKept !== undefined);
    const name = workTreeOf(state.race?.current);
    if (workspace?.hasWorkTree(name)) options.onKept?.(workspace.directory(name).checkout.dir);
  } finally {
    if (ending) record(ending);
  }
}

/** Yields where a second turn would begin, so that a session is one lap. */
export function afterOneLap(state: RunState): (step: Step) => boolean {
  const turns = () => state.turns.filter(({ by }) => by === undefined).length;
  const before = turns();
  return (step) => (step.do === "work" || step.do === "race") && turns() > before;
}

async function openSession(
  engine: Engine,
  given: Omit<Session, "project" | "judge" | "reviewSetup" | "runners" | "pricer">,
): Promise<Session> {
  const { ledger, workspace } = given;
  const { state } = ledger;
  const packageDir = await unpackPackage(workspace.store, state.plan, workspace.packageDir);
  const gate = await buildGate(engine, state.plan, packageDir);
  const base = firstBase(workspace.store, state.plan, workspace.baseFiles);
  const runners = await buildWorkers(engine, state.plan, state.settings, base, packageDir);
  const reviewers = await buildReviewers(engine, state.plan, packageDir);
  const pricer = await pricerFor(engine, [...runners, ...reviewers]);
  const onBlocked = recordBlocked(given);
  const accounting: Accounting = {
    ...given,
    state,
    pricer,
    onBlocked,
    append: (event) => ledger.append(event),
    keep: (text) => keepText(ledger.dir, text),
  };
  const settings = { ...state.settings, egress: commonEgress(state.settings) };
  const judge = new Judge(workspace, gate, settings, onBlocked, reviewers, given.log);
  return {
    ...given,
    project: engine.project,
    judge,
    reviewSetup: { workspace, gate, reviewers, accounting },
    runners,
    pricer,
  };
}
