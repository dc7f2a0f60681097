import { type AnyRun, LedgerTail } from "@bounded-loops/core/internal/ledger";
import { explain, type Project } from "@bounded-loops/core/internal/system";
import { documentOf } from "../document.ts";
import type { Found, ReportData } from "../protocol.ts";
import { compareTrees } from "../record/changes.ts";
import { updateSince } from "../record/follow.ts";
import { findBlob, findChecks, LOST_TREE } from "../record/found.ts";
import { type Pair, pairKey } from "../view-model/pairs.ts";
import { blobsIn, pairsIn } from "./contents.ts";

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
