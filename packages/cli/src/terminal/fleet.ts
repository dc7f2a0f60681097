// A fleet's preview, progress lines and table.

import path from "node:path";
import type { Run } from "@bounded-loops/core/internal/ledger";
import { plural, shorten, showCount, showMoney, showTotal, someOf } from "@bounded-loops/core/internal/model";
import { summarize } from "@bounded-loops/core/internal/runs";
import type { FleetBudget, FleetOutcome } from "@bounded-loops/fleet";
import type { ExitCode } from "../exit.ts";
import { showCaps, table } from "./layout.ts";
import { type Line, oneLine, printResult, styled } from "./print.ts";
import { EXIT_OF, statusMark } from "./result.ts";

const REASON_CHARS = 70;

export function describeFleet(names: string[], { jobs, ceiling, each }: FleetBudget, lapsEach: number) {
  const worst = (measure: keyof FleetBudget["ceiling"]) => {
    const [whole, own] = [ceiling[measure], each[measure]];
    return own === null ? whole : Math.min(whole ?? Number.POSITIVE_INFINITY, own * names.length);
  };
  const [tokens, cost] = [worst("tokens"), worst("cost_usd")];

  return {
    repositories: `${showCount(names.length)}: ${someOf(names)}`,
    "in all, at most": [
      `${plural(lapsEach * names.length, "lap")}, ${showCaps(tokens, cost)}; ${jobs} at once`,
      ...(tokens === null && cost === null ? [] : ["each run in progress can pass its share by one call"]),
    ],
  };
}

export function describeEnded(run: Run, fleet: string): Line {
  const { status, reason, laps, run_id } = summarize(run);
  return [statusMark(status), ` ${run_id.slice(fleet.length + 1)}: ${oneLine(reason)} (laps: ${laps})`];
}

export function reportFleet(outcome: FleetOutcome, options: { json?: boolean }): ExitCode {
  printResult(options, { subcommand: "fleet", ...outcome }, () => describeOutcome(outcome));
  return EXIT_OF[outcome.status];
}

type Row = FleetOutcome["repositories"][number];

const waits = ({ cause }: Row) => cause === "approval";
const reasonOf = ({ reason }: Row) => reason.replace(/^awaiting-approval: /, "");

function describeOutcome({ fleet_id: id, status, budget, spent, repositories }: FleetOutcome): Line[] {
  const rows = repositories.map((row) => [
    row.name,
    row.status,
    String(row.laps),
    showTotal(row.spent.tokens, showCount),
    showTotal(row.spent.cost_usd, showMoney),
    row.patch ? path.relative(".", row.patch) : shorten(oneLine(reasonOf(row)), REASON_CHARS),
  ]);
  const counts = [...new Set(repositories.map((row) => row.status))].map(
    (each) => `${showCount(repositories.filter((row) => row.status === each).length)} ${each}`,
  );
  const of = (cap: number | null, show: (amount: number) => string) => (cap === null ? "" : ` of ${show(cap)}`);
  const tokens = showTotal(spent.tokens, showCount) + of(budget.tokens, showCount);
  const cost = showTotal(spent.cost_usd, showMoney) + of(budget.cost_usd, showMoney);
  const isOver = repositories.every((row) => row.status === "DONE" || row.status === "REFUSED" || waits(row));
  const namesOf = (test: (row: Row) => unknown) => someOf(repositories.filter(test).map(({ name }) => name));
  const lacking = namesOf(({ left_out }) => left_out);
  const firstWaiting = repositories.find(waits)?.run_id;
  const next = [
    ...(firstWaiting
      ? [
          `bl review ${firstWaiting}  # see its evidence and change, and decide`,
          `bl approve ${firstWaiting}  # accept its work`,
        ]
      : []),
    ...(status === "RUNNING" ? [`bl fleet --stop ${id}  # stop it`] : []),
    ...(status === "RUNNING" || isOver ? [] : [`bl fleet --resume ${id}  # continue, or raise its budget`]),
    `bl status ${id}.REPOSITORY  # one run; also diff, apply, approve, resume and verify`,
  ];
  return [
    "",
    ...table(["REPOSITORY", "STATUS", "LAPS", "TOKENS", "COST", "PATCH OR REASON"], rows),
    "",
    [
      styled(status === "DONE" ? "green" : status === "RUNNING" ? "cyan" : "red", `[${status}]`),
      ` fleet ${id}: ${counts.join(", ")}`,
    ],
    ...(firstWaiting ? [styled("yellow", `Waiting for you: ${namesOf(waits)}`)] : []),
    ...(lacking ? [styled("yellow", `Some edits were left out, which bl status names, in: ${lacking}`)] : []),
    `Used: tokens ${tokens}; cost ${cost}`,
    "Next:",
    ...next.map((command) => `  ${command}`),
  ];
}
