// What a fleet does next. One budget covers it: a run is launched with a share that no other can spend.
import {
  type Allowance,
  allowanceFrom,
  type Ending,
  MEASURES,
  type RunState,
  type Settings,
  totalOf,
} from "@bounded-loops/core/internal/model";

type ByMeasure<Value> = Record<keyof Allowance, Value>;

/** All that a fleet needs to know of one run. It follows from that run's ledger. */
export interface Member {
  /** How many events the ledger had. */
  lines: number;
  ending?: Pick<Ending, "status" | "cause">;
  spent: ByMeasure<number>;
  /** Its caps at present. */
  allowance: Allowance;
  /** The least that one of its finished turns took. */
  cheapest: Allowance;
  /** Whether a turn finished without saying what it spent. */
  isSilent: ByMeasure<boolean>;
}

export interface FleetBudget {
  jobs: number;
  ceiling: Allowance;
  /** Each run's own caps. */
  each: Allowance;
  /** Set if nobody asked for the cap on each run's cost, so that a budget for the fleet replaces it. */
  has_default_cap?: boolean;
}

export interface FleetState {
  budget: FleetBudget;
  members: Member[];
  /** The places in `members` of those that are still to be launched, the next one first. */
  due: number[];
  stop?: string;
}

export type FleetCommand =
  | { do: "launch"; member: number; allowance: Allowance }
  /** Give up on a run, and record this ending unless it has one. */
  | { do: "close"; member: number; ending: Ending }
  | { do: "wait" }
  | { do: "end" };

const byMeasure = <Value>(of: (measure: keyof Allowance) => Value): ByMeasure<Value> => ({
  tokens: of("tokens"),
  cost_usd: of("cost_usd"),
});

const least = (amounts: (number | null)[]) =>
  amounts.reduce((low, each) => (each === null || (low !== null && low <= each) ? low : each), null);

export function memberOf(state: RunState, lines: number): Member {
  const { ending, settings, turns, laps } = state;
  const finished = laps.flatMap(({ work }) => (work?.turn.outcome === "finished" ? work.spend : []));
  return {
    lines,
    ending: ending && { status: ending.status, cause: ending.cause },
    spent: byMeasure((measure) => totalOf({ turns }, measure).amount),
    allowance: { tokens: settings.bounds.max_tokens, cost_usd: settings.bounds.max_cost_usd },
    cheapest: byMeasure((measure) => least(finished.map((spend) => spend[measure]))),
    isSilent: byMeasure(
      (measure) => ending?.cause === "unmetered" || finished.some((spend) => spend[measure] === null),
    ),
  };
}

/** The measure in which the fleet's budget, and not the run's own cap, has halted it. */
function haltedByBudget({ ceiling, each }: FleetBudget, { ending, allowance, spent }: Member) {
  return MEASURES.find(({ cause, measure, grain }) => {
    const hasRoom = spent[measure] === 0 || (allowance[measure] ?? 0) <= (each[measure] ?? Infinity) - grain;
    return ending?.cause === cause && ceiling[measure] !== null && hasRoom;
  });
}

/** Whether a run halted at a cap that is there no longer. */
function isCapLifted({ ceiling, each }: FleetBudget, { ending, allowance }: Member): boolean {
  const lifted = MEASURES.filter(
    ({ measure }) => allowance[measure] !== null && (ceiling[measure] ?? each[measure]) === null,
  );
  return lifted.length > 0 && ["cost", "tokens", "unmetered"].includes(ending?.cause ?? "");
}

/** Queues the runs that can continue without a person, except those that reached a bound of their own. */
export function beginFleet(budget: FleetBudget, members: Member[]): FleetState {
  const rankOf = (member: Member) => {
    const { ending } = member;
    if (haltedByBudget(budget, member) || isCapLifted(budget, member))
      return member.spent.tokens + member.spent.cost_usd > 0 ? 1 : 0;
    const isBroken = ending?.status === "ERROR" && ending.cause !== "already_passing";
    return !ending || ending.status === "KILLED" || ending.cause === "limited" || isBroken ? 0 : undefined;
  };
  const ranked = (rank: number) => members.flatMap((member, index) => (rankOf(member) === rank ? index : []));
  return { budget, members, due: [...ranked(0), ...ranked(1)] };
}

/** Records how a launch ended. A run that used up its share is queued again, for what the others leave. */
export function recordResult(state: FleetState, index: number, member: Member): void {
  const hasMoved = member.lines > (state.members[index]?.lines ?? 0);
  state.members[index] = member;
  if (hasMoved && haltedByBudget(state.budget, member)) state.due.push(index);
}

/** The caps that an allowance changes. An unchanged one may be the default, and so is omitted. */
export const changesFor = ({ bounds }: Settings, { tokens, cost_usd }: Allowance) => ({
  max_tokens: tokens,
  max_cost_usd: cost_usd === bounds.max_cost_usd ? undefined : cost_usd,
});

/** A run whose result is unknown may have spent all that it was allowed. */
export const assumeFullySpent = (member: Member, allowance: Allowance): Member => ({
  ...member,
  ending: { status: "ERROR", cause: "engine" },
  spent: byMeasure((measure) => allowance[measure] ?? member.spent[measure]),
});

/** `active` holds the allowance of each run that is going on. The caller takes the member that it names off `due`. */
export function nextInFleet(state: FleetState, active: ReadonlyMap<number, Allowance>): FleetCommand {
  const { budget, members, due, stop } = state;
  const [index] = due;
  const member = index === undefined ? undefined : members[index];
  if (index === undefined || !member) return { do: active.size > 0 ? "wait" : "end" };
  if (stop !== undefined)
    return { do: "close", member: index, ending: { status: "KILLED", cause: "stopped", reason: stop } };
  if (active.size >= budget.jobs) return { do: "wait" };

  const allowance = { ...budget.each };
  for (const each of MEASURES) {
    const { measure, cause, name, grain, show } = each;
    const ceiling = budget.ceiling[measure];
    if (ceiling === null) continue;
    const refuse = (why: Ending["cause"], reason: string): FleetCommand =>
      active.size > 0 ? { do: "wait" } : { do: "close", member: index, ending: { status: "HALT", cause: why, reason } };
    if (members.some(({ isSilent }) => isSilent[measure]))
      return refuse("unmetered", `a worker did not report its ${cause}, so the fleet's ${name} budget cannot be kept`);

    const held = members.reduce((sum, { spent }, place) => sum + (active.get(place)?.[measure] ?? spent[measure]), 0);
    const used = member.spent[measure];
    const cheapestLap = member.cheapest[measure] ?? least(members.map(({ cheapest }) => cheapest[measure]));
    const granted = allowanceFrom(each, {
      free: ceiling - held,
      othersRunning: active.size > 0,
      starting: Math.min(budget.jobs - active.size, due.length),
      minimum: Math.max(grain, cheapestLap ?? 0),
      cap: budget.each[measure],
      used,
      exhausted: used > 0 && haltedByBudget(budget, member) === each ? (member.allowance[measure] ?? 0) : undefined,
    });
    if (granted === undefined)
      return refuse(
        cause,
        `the fleet's ${name} budget ${show(ceiling)} cannot cover another lap (${show(held)} spent)`,
      );
    allowance[measure] = granted;
  }
  return { do: "launch", member: index, allowance };
}
