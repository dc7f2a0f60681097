// One turn of the worker, held to the run's settings and to its contract's authority.

import { reachable } from "../model/plan.ts";
import { spendLeft, unpricedLeft } from "../model/spend.ts";
import { allowance } from "../prepare/egress.ts";
import type { Directory } from "../workspace/directory.ts";
import { recordBlocked } from "./check/blocked-hosts.ts";
import type { Session } from "./session.ts";
import { meteredTurn, type TurnResult } from "./turn/metered-turn.ts";
import { captureReply, writeReply } from "./turn/reply.ts";
import { timeLimitsOf } from "./turn/time-limits.ts";

interface TurnRequest {
  directory: Directory;
  setup: Directory | undefined;
  lap: number;
  prompt: string;
  signal: AbortSignal;
}

export async function takeTurn(
  session: Session,
  { directory, setup, lap, prompt, signal }: TurnRequest,
): Promise<TurnResult> {
  const { ledger, workspace, runner, conversation } = session;
  const { id, plan, settings, obstacle } = ledger.state;
  const { reads, commands } = plan.contract?.authority ?? {};
  const network = allowance(reachable(settings), (host) => recordBlocked(session)({ lap, by: "worker", host }));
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
      limits: settings.bounds,
    },
    variables: { BL_RUN_ID: id },
    prompt,
    conversation: conversation.toContinue,
    left: spendLeft(ledger.state),
    unpricedLeft: unpricedLeft(ledger.state),
    timesLimited: obstacle?.kind === "limited" ? obstacle.times : 0,
    // A graph's tool has one turn, and a time bound of its own.
    timeLimits: plan.must_finish ? undefined : timeLimitsOf(settings.bounds, runner.made),
    log: session.log.open(lap, "worker"),
    onSpend: (spend, doing) => ledger.append({ type: "lap.spent", lap, spend, doing }),
  });
  conversation.took(result);
  if (captured && plan.reply) writeReply(directory.checkout.dir, plan.reply, session.clean(captured.reply()));
  return result;
}
