// One turn of the worker, held to the run's terms and to its contract's authority.
import { recordBlocked } from "../egress/record.ts";
import { allowance, reachable } from "../egress/terms.ts";
import { spendLeft, unpricedLeft } from "../model/spend.ts";
import type { Site } from "../workspace/site.ts";
import { meteredTurn, type TurnResult } from "./metered-turn.ts";
import { listenTo, placeReply } from "./reply.ts";
import type { Sitting } from "./sitting.ts";

interface TurnOrder {
  site: Site;
  setup: Site | undefined;
  lap: number;
  prompt: string;
  signal: AbortSignal;
}

export async function takeTurn(sitting: Sitting, { site, setup, lap, prompt, signal }: TurnOrder): Promise<TurnResult> {
  const { ledger, workspace, runner } = sitting;
  const { id, plan, terms, obstacle } = ledger.state;
  const { reads, commands } = plan.contract?.authority ?? {};
  const network = allowance(reachable(terms), (host) => recordBlocked(sitting)({ lap, by: "worker", host }));
  const programs = commands && [...commands, ...runner.programs.map(({ name }) => name)];
  const heard = plan.reply === undefined ? undefined : listenTo(runner);
  const result = await meteredTurn(sitting, {
    runner: heard?.runner ?? runner,
    site,
    // The history holds the whole base, the files that the worker may not read included.
    confinement: reads ? { ...workspace.confinement, history: undefined } : workspace.confinement,
    access: { lap, signal, forward: terms.env, share: terms.share, network, setup, programs, limits: terms.bounds },
    variables: { BL_RUN_ID: id },
    prompt,
    left: spendLeft(ledger.state),
    unpricedLeft: unpricedLeft(ledger.state),
    timesLimited: obstacle?.kind === "limited" ? obstacle.times : 0,
    onSpend: (spend, doing) => ledger.append({ type: "lap.spent", lap, spend, doing }),
  });
  if (heard && plan.reply) placeReply(site.checkout.dir, plan.reply, sitting.clean(heard.reply()));
  return result;
}
