// The changes that a gate passed but could not verify become doubts, which only a person can settle.

import type { Examination } from "../../model/events.ts";
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import { sampleDigest } from "../../prepare/package/digest.ts";
import { showCount } from "../../system/format.ts";
import { sha256 } from "../../system/sha256.ts";
import { overlaid } from "../../workspace/tree/recorded.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const MOST_RECORDED = 200;
const DOUBT = { name: "the repair is supported", outcome: "doubt", unverified: true } as const;

export function withUnverified(judgement: Judgement, workspace: Workspace, tree: FileTree): Judgement {
  const { unverified = [], ...verdict } = judgement.verdict;
  // What the held-out checks say of a change could show their files.
  const heldOut = judgement.heldOut && { ...judgement.heldOut, unverified: undefined };
  const isOpen = verdict.status === "pass" && unverified.length > 0 && !isRecordedFix(workspace, tree);
  if (!isOpen) return { ...judgement, verdict, heldOut };
  const more = unverified.length - MOST_RECORDED;
  const doubts: Examination[] = [
    ...unverified.slice(0, MOST_RECORDED).map(({ message, file, line, context }) => ({
      ...DOUBT,
      reason: message,
      file: file && workspace.subfolder ? `${workspace.subfolder}/${file}` : file,
      line,
      code: context,
    })),
    ...(more > 0 ? [{ ...DOUBT, reason: `${showCount(more)} more are not listed: read the diff` }] : []),
  ];
  return { ...judgement, verdict, heldOut, examinations: [...(judgement.examinations ?? []), ...doubts] };
}

/** A package's fix/ is its author's word on its own seed/, and on no other files. */
function isRecordedFix(workspace: Workspace, tree: FileTree): boolean {
  const { plan, store, base } = workspace;
  if (!plan.package?.sample) return false;
  const fix = overlaid(workspace, "fix");
  if (fix === base || [...fix.diff(tree)].some(({ before, after }) => before?.oid !== after?.oid)) return false;
  const seed = [...base.leaves()].filter(([path]) => path.startsWith("seed/"));
  return sampleDigest(seed.map(([path, { oid }]) => [path, sha256(store.read(oid))])) === plan.package.sample;
}
