// The second half of judging, for a gate that has reviews. It begins only where the exact checks end in a pass.
import * as z from "zod";
import type { Judgement } from "../../model/judgement.ts";
import { Verdict } from "../../model/verdict.ts";
import type { Gate, Opinion, Review, ReviewContext, Runner } from "../../plugin/contract.ts";
import type { Built } from "../../plugin/registry.ts";
import type { SandboxedWorkspace } from "../../sandbox/sandboxed-workspace.ts";
import { messageOf } from "../../system/errors.ts";
import { showDuration } from "../../system/format.ts";
import { HUNG, withDeadline, withGracePeriod } from "../../system/process/deadline.ts";
import { gateView } from "../check/gate-view.ts";
import type { JudgeRequest } from "../judge/request.ts";
import { type Accounting, type Answer, ask, ReviewQuestion } from "./ask.ts";

const ReviewResult = z.intersection(
  Verdict,
  z.object({ shortfall: z.number().min(0).optional(), doubt: z.string().min(1).optional() }),
);

export interface ReviewSetup {
  workspace: SandboxedWorkspace;
  gate: Built<Gate>;
  reviewers: Built<Runner>[];
  accounting: Accounting;
}

/** Why no verdict can be given yet: a spend cap, or a provider's limit. */
export type Deferred = { deferred: string };

export async function reviewed(
  reviewSetup: ReviewSetup,
  exact: Judgement,
  given: JudgeRequest,
): Promise<Judgement | Deferred> {
  const { gate, reviewers, accounting } = reviewSetup;
  if (exact.verdict.status !== "pass" || gate.reviews.length === 0 || given.signal.aborted) return exact;
  accounting.append({ type: "review.due", lap: given.lap });
  const opinions: Opinion[] = [];
  let firstIndex = 0;
  for (const { review } of gate.reviews) {
    const opinion = await runReview(reviewSetup, review, firstIndex, given);
    if ("deferred" in opinion) return opinion;
    opinions.push(opinion);
    if (opinion.status === "error") break;
    firstIndex += review.reviewers.length;
  }
  const isScripted = reviewers.some(({ made }) => made.demonstration);
  return judgementOf(exact, opinions, isScripted);
}

async function runReview(
  reviewSetup: ReviewSetup,
  review: Review,
  firstIndex: number,
  given: JudgeRequest,
): Promise<Opinion | Deferred> {
  const { workspace, reviewers, accounting } = reviewSetup;
  const { tree, lap } = given;
  const ended = new AbortController();
  /** Kept here, so that a review that catches the rejection cannot pass without its reviewer. */
  let missed: Exclude<Answer, { reply: string }> | undefined;
  // One at a time, since each is cut off at what the one before left of the budget.
  let queue: Promise<unknown> = Promise.resolve();

  async function askNow(index: number, question: unknown, signal: AbortSignal): Promise<string> {
    const reviewer = index in review.reviewers ? reviewers[firstIndex + index] : undefined;
    if (!reviewer) throw new Error(`the gate asked reviewer ${index}, which it did not declare`);
    if (missed || signal.aborted) throw new Error("the review is over");
    const request = { reviewer, reviewerIndex: firstIndex + index, lap, signal };
    const answer = await ask(workspace, accounting, request, ReviewQuestion.parse(question));
    if ("reply" in answer) return answer.reply;
    missed = answer;
    throw new Error("the reviewer gave no reply");
  }

  // Each reviewer has the gate's time limit to itself, and the review's own code has it once more.
  const limitMs = accounting.state.settings.bounds.gate_timeout_s * 1000;
  const allMs = Math.min(2 ** 31 - 1, limitMs * (review.reviewers.length + 1));
  const outer = AbortSignal.any([given.signal, ended.signal]);
  const opinion = await withDeadline(outer, allMs, "the review timed out", async (signal): Promise<Opinion> => {
    const dir = `${workspace.directory("gate").checkout.dir}/${workspace.subfolder}`;
    const view = gateView(workspace, workspace.baseFiles.tree, workspace.visible(tree), dir);
    const context: ReviewContext = Object.assign(view, {
      signal,
      confidenceFloor: workspace.plan.contract?.confidence_floor,
      ask(index: number, question: unknown) {
        const reply = queue.then(() => askNow(index, question, signal));
        queue = reply.catch(() => {});
        return reply;
      },
    });
    const result = await withGracePeriod(signal, async () => review.judge(context));
    if (result === HUNG || signal.aborted) throw new Error(`the review gave no verdict after ${showDuration(allMs)}`);
    const { data, error } = ReviewResult.safeParse(result);
    return data ?? { status: "error", summary: `the review gave a malformed verdict: ${z.prettifyError(error)}` };
  }).catch((error): Opinion => ({ status: "error", summary: messageOf(error) }));
  ended.abort("the review is over");
  await queue;

  if (!missed) return opinion;
  return "deferred" in missed ? missed : { status: "error", summary: missed.failed, output: missed.output };
}

/** A doubt counts only if no review found a definite fault, which would give the worker something to fix. */
function judgementOf(exact: Judgement, opinions: Opinion[], isScripted: boolean): Judgement {
  const [errors, fails] = ["error", "fail"].map((status) => opinions.filter((each) => each.status === status));
  const decisive = [errors, fails].find((some) => some?.length) ?? opinions;
  const summaries = decisive.map(({ summary }) => summary).join("; ");
  const shared = {
    summary: isScripted ? `${summaries}; the reviewer is scripted, as a demonstration` : summaries,
    output: decisive.flatMap(({ output }) => output ?? []).join("\n") || undefined,
    counts: exact.verdict.counts,
  };
  const findings = decisive.flatMap((each) => (each.status === "fail" ? each.findings : []));
  const status = decisive[0]?.status ?? "error";
  const shortfalls = opinions.flatMap(({ shortfall }) => shortfall ?? []);
  const isDoubted = status === "fail" && decisive.every(({ doubt }) => doubt);
  return {
    verdict: status === "fail" ? { status, ...shared, findings } : { status, ...shared },
    heldOut: exact.heldOut,
    review: {
      exact: exact.verdict.summary,
      shortfall: shortfalls.length === opinions.length ? shortfalls.reduce((sum, each) => sum + each, 0) : undefined,
      doubt: isDoubted ? decisive.map(({ doubt }) => doubt).join("; ") : undefined,
    },
  };
}
