import type { AnyRun, LedgerTail } from "@bounded-loops/core/internal/ledger";
import { type GraphState, type RunState, shorten } from "@bounded-loops/core/internal/model";
import { deliverablesOf, summarizeAny } from "@bounded-loops/core/internal/runs";
import type { RunBrief, Update } from "../protocol.ts";
import { needOf } from "../view-model/need.ts";

/** How much of a ledger a page has: its number of lines, and the head after them. */
export interface Cursor {
  lines: number;
  head: string;
}

/** What a page at `cursor` lacks. If the ledger no longer begins as the page has it, that is all of it. */
export function updateSince(tail: LedgerTail, cursor?: Cursor): { update: Update; run: AnyRun } {
  let run = tail.read();
  let brief = briefOf(run);
  // A run that ends between the reading and the look at its lock has not died.
  if (brief.status === "INTERRUPTED") {
    run = tail.read();
    brief = briefOf(run);
  }
  const from = cursor && tail.rows[cursor.lines - 1]?.head === cursor.head ? cursor.lines : 0;
  const events = tail.rows.slice(from).map(({ event }) => event);
  return { update: { from, events, brief, chain: run.chain }, run };
}

function briefOf(run: AnyRun): RunBrief {
  const summary = summarizeAny(run);
  const { status, reason, cause, laps, updated_at, spent, demonstration, applied = [] } = summary;
  const nodes = "nodes" in summary && !summary.task ? summary.nodes.length : undefined;
  return {
    ...{ status, reason, cause, laps, updated_at, spent, demonstration, nodes },
    applied: applied.map(({ to, ts, node, branch }) => ({ to, ts, node, branch })),
    title: titleOf(run.state),
    need: needOf(run.state, status),
    hasResult: status === "DONE" && deliverablesOf(run).some(({ run: { state } }) => changesOwnFiles(state)),
    isUnjudged: "notice" in summary && summary.notice !== null,
  };
}

/** A package's work on its own sample has no place among the user's files. */
const changesOwnFiles = ({ plan, tree }: RunState): boolean =>
  tree !== plan.base &&
  (plan.repository !== null || Object.values(plan.package?.inputs ?? {}).some(({ file }) => file));

/** Every run of `bl until` is named after its repository, so one of those goes by its task, or else by its gate. */
function titleOf({ plan }: RunState | GraphState): string {
  if (plan.title) return plan.title;
  if ("nodes" in plan || plan.package) return plan.name;
  const line = plan.must_fail_first && typeof plan.task === "string" && /[^#\s].*/.exec(plan.task)?.[0];
  return shorten(line || `until ${plan.gate.label}`, 90);
}
