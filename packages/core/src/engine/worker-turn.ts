// One turn of the worker, held to the run's settings and to its contract's authority.

import type { TurnOrder } from "../model/lap-rule.ts";
import { reachable, workersOf } from "../model/plan.ts";
import { budgetLeft } from "../model/race-budget.ts";
import type { Runner } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import { allowance } from "../prepare/egress.ts";
import type { Directory } from "../workspace/directory.ts";
import { recordBlocked } from "./check/blocked-hosts.ts";
import type { Session } from "./session.ts";
import { meteredTurn, type TurnResult } from "./turn/metered-turn.ts";
import { captureReply, writeReply } from "./turn/reply.ts";
import { timeLimitsOf } from "./turn/time-limits.ts";

interface TurnRequest extends TurnOrder {
  directory: Directory;
  setup: Directory | undefined;
  prompt: string;
  signal: AbortSignal;
}

export function runnerOf({ runners }: Session, worker: number): Built<Runner> {
  const runner = runners[worker];
  if (!runner) throw new Error(`the run has no worker ${worker}`);
  return runner;
}

export async function takeTurn(
  session: Session,
  { directory, setup, lap, worker, candidate, share, prompt, signal }: TurnRequest,
): Promise<TurnResult> {
  const { ledger, workspace, conversation } = session;
  const runner = runnerOf(session, worker);
  const { id, plan, settings, limits } = ledger.state;
  const left = share ?? budgetLeft(ledger.state);
  const { reads, commands } = plan.contract?.authority ?? {};
  const network = allowance(reachable(workersOf(settings)[worker] ?? settings), (host) =>
    recordBlocked(session)({ lap, candidate, by: "worker", host }),
  );
  const programs = commands && [...commands, ...runner.programs.map(({ name }) => name)];
  const captured = plan.reply === undefined ? undefined : captureReply(runner);
  const result = await meteredTurn(session, {
    runner: captured?.runner ?? runner,
    directory,
    // The history holds the whole base, the files that the worker may not read included.
    sandboxContext: reads ? { ...workspace.sandboxContext, history: undefined } : workspace.sandboxContext,
    access: {
      lap,
      signal,
      forward: settings.env,
      share: settings.share,
      network,
      setup,
      programs,
      // A contract that lists the worker's commands allows no others.
      gatePrograms: programs ? [] : session.judge.gatePrograms,
      limits: settings.bounds,
    },
    variables: { BL_RUN_ID: id, ...(candidate && { BL_CANDIDATE: String(candidate) }) },
    prompt,
    conversation: conversation.toContinue,
    left: { tokens: left.tokens, costUsd: left.cost_usd },
    unpricedLeft: settings.default_cap && (left.unpriced ?? Number.POSITIVE_INFINITY),
    timesLimited: limits[worker]?.times ?? 0,
    // A graph's tool has one turn, and a time bound of its own.
    timeLimits: plan.must_finish ? undefined : timeLimitsOf(settings.bounds, runner.made),
    log: session.log.open(lap, "worker", candidate),
    onSpend: (spend, doing) => ledger.append({ type: "lap.spent", lap, candidate, spend, doing }),
  });
  if (candidate === undefined) conversation.took(result);
  if (captured && plan.reply) writeReply(directory.checkout.dir, plan.reply, session.clean(captured.reply()));
  return result;
}
