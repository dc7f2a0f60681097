import { type AnyRun, isGraph, LedgerTail, textsOf } from "@bounded-loops/core/internal/ledger";
import { type Event, type GraphEvent, resultTreeOf } from "@bounded-loops/core/internal/model";
import { explain, type Project } from "@bounded-loops/core/internal/system";
import { documentOf } from "../document.ts";
import type { AnyEvent, Found, ReportData } from "../protocol.ts";
import { compareTrees } from "../record/changes.ts";
import { updateSince } from "../record/follow.ts";
import { findBlob, findChecks, LOST_TREE } from "../record/found.ts";
import { contentsOf, droppedEdits, editsOfNode, keptEdits, type Pair, pairKey, pairOf } from "../view-model/pairs.ts";
import { lapsOf, loopsByNode, timeline } from "../view-model/timeline.ts";

/** For diffs, and again for texts. Together they stay under the 25 MB that GitHub takes as an attachment. */
const MAX_CHARS = 8_000_000;
const TOO_LARGE = { problem: "left out to keep this file small. The run's own folder has it" };

/** A run as one HTML file that needs nothing else. */
export async function reportOf(project: Project, runDir: string): Promise<{ html: string; run: AnyRun }> {
  const { update, run } = updateSince(new LedgerTail(runDir));
  const admit = withinLimit();
  const report: ReportData = {
    update,
    writtenAt: new Date().toISOString(),
    checks: findChecks(project, runDir),
    blobs: Object.fromEntries(blobsIn(update.events).map((blob) => [blob, admit(findBlob(runDir, blob))])),
    diffs: await diffsOf(runDir, pairsIn(run, update.events)),
  };
  return { html: documentOf(report), run };
}

async function diffsOf(runDir: string, pairs: Pair[]): Promise<ReportData["diffs"]> {
  const admit = withinLimit();
  const diffs: ReportData["diffs"] = {};
  let missing = LOST_TREE;
  try {
    for await (const [key, value] of compareTrees(runDir, pairs)) diffs[key] = admit({ value });
  } catch (error) {
    missing = { problem: explain(error) };
  }
  for (const pair of pairs) diffs[pairKey(pair)] ??= missing;
  return diffs;
}

function withinLimit(): <Value>(found: Found<Value>) => Found<Value> {
  let room = MAX_CHARS;
  return (found) => {
    const size = JSON.stringify(found).length;
    if (size > room) return TOO_LARGE;
    room -= size;
    return found;
  };
}

// All that a report's page can ask for. What matters most comes first, in case there is not room for all.

/** The task, then the latest texts first. */
function blobsIn(events: readonly AnyEvent[]): string[] {
  const texts = [...events.slice(0, 1), ...events.toReversed()].flatMap(textsOf);
  return [...new Set(texts.flatMap((text) => (typeof text === "string" ? [] : text.blob)))];
}

/** The result, each node's edits and folders, then each lap's edits from the latest back. */
function pairsIn(run: AnyRun, events: readonly AnyEvent[]): Pair[] {
  const [base, result] = isGraph(run)
    ? [run.state.plan.repository?.base, resultTreeOf(run.state)]
    : [run.state.plan.base, run.state.tree];
  const loops = isGraph(run) ? [...loopsByNode(events as GraphEvent[]).values()].flat() : [events as Event[]];
  const laps = loops.flatMap((loop) => lapsOf(timeline(loop))).reverse();
  const pairs = [
    base ? pairOf(base, result) : undefined,
    ...(isGraph(run) ? Array.from(run.state.nodes.values(), editsOfNode) : []),
    ...(isGraph(run) ? [...run.state.nodes.values()] : []).flatMap(({ outcome }) =>
      Object.values(outcome?.artifacts ?? {}).map(contentsOf),
    ),
    ...laps.flatMap((lap) => [keptEdits(lap), droppedEdits(lap)]),
  ];
  return [...new Map(pairs.flatMap((pair) => (pair ? [[pairKey(pair), pair] as const] : []))).values()];
}
