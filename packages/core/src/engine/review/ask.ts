// One question to one reviewer: a fresh runner, in a new tree that holds nothing but the question's files.

import { randomBytes } from "node:crypto";
import * as z from "zod";
import type { RunLog } from "../../ledger/log/run-log.ts";
import { FILE, FileTree } from "../../model/file-tree.ts";
import type { Settings, Text } from "../../model/plan.ts";
import { type ReviewAccounts, type ReviewEvent, replyIn, replyRule } from "../../model/review.ts";
import { spendLeft, spentCap, unpricedLeft } from "../../model/spend.ts";
import type { Runner } from "../../plugin/contract.ts";
import type { Built } from "../../plugin/registry.ts";
import { hostsOf } from "../../prepare/egress.ts";
import { isInner } from "../../protect/paths/paths.ts";
import type { SandboxedWorkspace } from "../../sandbox/sandboxed-workspace.ts";
import { shorten, showDuration } from "../../system/format.ts";
import { withDeadline } from "../../system/process/deadline.ts";
import { sha256 } from "../../system/sha256.ts";
import { RESERVED } from "../../workspace/git/ignore-rules.ts";
import type { OnBlocked } from "../check/blocked-hosts.ts";
import { type Metering, meteredTurn } from "../turn/metered-turn.ts";

const DIRECTORY = "review";
const REPLY_CHARS = 32_000;

const staysInside = (name: string) => !RESERVED.test(name) && isInner(name);
export const ReviewQuestion = z.object({
  prompt: z.string(),
  files: z.record(z.string().refine(staysInside), z.union([z.string(), z.instanceof(Uint8Array)])),
});
export type ReviewQuestion = z.infer<typeof ReviewQuestion>;

/** Where reviewers' turns are accounted for: a run's ledger, or a trial's memory. */
export interface Accounting extends Metering {
  state: ReviewAccounts & { settings: Pick<Settings, "bounds" | "env" | "gate_network"> };
  append(event: ReviewEvent): void;
  keep(text: string): Text;
  onBlocked: OnBlocked;
  log?: RunLog;
}

/** `deferred` is a cap or a provider's limit, which the lap rule deals with. `failed` is the gate's error. */
export type Answer = { reply: string } | { deferred: string } | { failed: string; output?: string };

interface ReviewerTurn {
  reviewer: Built<Runner>;
  /** Its index among the plan's reviewers. */
  reviewerIndex: number;
  lap: number;
  signal: AbortSignal;
}

export async function ask(
  workspace: SandboxedWorkspace,
  accounting: Accounting,
  request: ReviewerTurn,
  given: ReviewQuestion,
): Promise<Answer> {
  const { state } = accounting;
  const { reviewer, reviewerIndex, lap } = request;
  const question = questionDigest(reviewerIndex, given);
  const earlier = state.reviews.replies[question];
  if (earlier) return earlier;
  const before = spentCap(state);
  if (before) return { deferred: before.reason };

  const tag = `reply-${randomBytes(12).toString("hex")}`;
  const { turn, spend, output, lastMessage } = await reviewerTurn(workspace, accounting, request, {
    ...given,
    prompt: `${given.prompt.trimEnd()}\n\n${replyRule(tag)}\n`,
  });
  const marked =
    turn.outcome === "finished" ? (replyIn(lastMessage ?? "", tag) ?? replyIn(output ?? "", tag)) : undefined;
  const reply = marked && shorten(marked, REPLY_CHARS);
  accounting.append({
    type: "review.ended",
    lap,
    reviewer: reviewerIndex,
    question,
    turn,
    spend,
    reply,
    output: output && accounting.keep(output),
  });

  const who = `the reviewer ${reviewer.made.label}`;
  if (reply !== undefined) return { reply };
  if (turn.outcome === "finished")
    return { failed: `${who} gave no reply in the form asked for${turn.warning ? ` (${turn.warning})` : ""}`, output };
  if (turn.outcome === "limited") return { deferred: turn.reason };
  const reached = turn.outcome === "interrupted" && spentCap(state);
  return reached ? { deferred: reached.reason } : { failed: `${who}: ${turn.reason}`, output };
}

async function reviewerTurn(
  workspace: SandboxedWorkspace,
  accounting: Accounting,
  request: ReviewerTurn,
  { prompt, files }: ReviewQuestion,
) {
  const { state } = accounting;
  const { reviewer, reviewerIndex, lap } = request;
  const { env, gate_network, bounds } = state.settings;
  const leaves = Object.entries(files).map(
    ([name, content]) => [name, { mode: FILE, oid: workspace.store.put("blob", Buffer.from(content)) }] as const,
  );
  const onBlocked = (host: string) => accounting.onBlocked({ lap, by: "reviewer", host });
  // A demonstration runs without anyone being asked, so it is handed nothing that could spend.
  const forward = reviewer.made.demonstration ? [] : env;
  const timeoutMs = bounds.gate_timeout_s * 1000;
  const timedOut = `it had not replied after ${showDuration(timeoutMs)}; raise --gate-timeout if it needs longer`;
  workspace.removeDirectory(DIRECTORY);
  try {
    const directory = workspace.directory(DIRECTORY);
    await directory.reset(FileTree.empty.with(leaves));
    accounting.append({ type: "review.started", lap, reviewer: reviewerIndex });
    return await withDeadline(request.signal, timeoutMs, timedOut, (signal) =>
      meteredTurn(accounting, {
        runner: reviewer,
        directory,
        // The history holds the whole base, of which a reviewer is to see only what it is handed.
        sandboxContext: { ...workspace.sandboxContext, subfolder: "", history: undefined },
        access: {
          lap,
          signal,
          forward,
          limits: bounds,
          network: gate_network || { hosts: hostsOf(reviewer.made), onBlocked },
        },
        variables: {},
        prompt,
        left: spendLeft(state),
        unpricedLeft: unpricedLeft(state),
        timesLimited: state.reviews.limit?.times ?? 0,
        log: accounting.log?.open(lap, "reviewer"),
        onSpend: (spend) => accounting.append({ type: "review.spent", lap, spend }),
      }),
    );
  } finally {
    workspace.removeDirectory(DIRECTORY);
  }
}

function questionDigest(reviewerIndex: number, { prompt, files }: ReviewQuestion): string {
  const contents = Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)]);
  return sha256(JSON.stringify([reviewerIndex, prompt, contents.sort()]));
}
