// What the fold keeps of a run's reviewers.
import type { Event, NewEvent } from "./events.ts";
import type { Accounts } from "./spend.ts";

export type ReviewEvent = NewEvent<Extract<Event, { type: `review.${string}` }>>;

export interface Reviews {
  /** Set from when the exact checks pass on the latest snapshot until there is a verdict on it. */
  isDue: boolean;
  /** Set while a reviewer's provider rate-limits it. */
  limit?: { reason: string; retryAt: string; times: number };
  /** By the digest of their question. Work that has not changed keeps its scores, so it cannot pass by being scored again. */
  replies: Record<string, { lap: number; reply: string }>;
  /** The lowest shortfall since the user last gave an answer. */
  lowest?: number;
}

export type ReviewAccounts = Accounts & { reviews: Reviews };

export const noReviews = (): Reviews => ({ isDue: false, replies: {} });

export function takeReview({ turns, reviews }: ReviewAccounts, event: ReviewEvent): void {
  if (event.type === "review.due") reviews.isDue = true;
  if (event.type === "review.started")
    turns.push({ spend: { tokens: null, cost_usd: null }, whole: false, by: "reviewer" });
  if (event.type === "review.spent") turns.splice(-1, 1, { spend: event.spend, whole: false, by: "reviewer" });
  if (event.type !== "review.ended") return;

  const { lap, turn, spend, question, reply } = event;
  turns.splice(-1, 1, { spend, whole: turn.outcome !== "interrupted", by: "reviewer" });
  const times = (reviews.limit?.times ?? 0) + 1;
  reviews.limit = turn.outcome === "limited" ? { reason: turn.reason, retryAt: turn.retry_at, times } : undefined;
  if (reply !== undefined) reviews.replies[question] = { lap, reply };
}

/** A reply that led to an error is of no use again, so a resume asks again. */
export function forgetReplies(reviews: Reviews, lap: number): void {
  reviews.replies = Object.fromEntries(Object.entries(reviews.replies).filter(([, each]) => each.lap !== lap));
}

/** Records a lap's shortfall, and says whether it is a new low. Reworded findings with the same scores are not progress. */
export function isNewLow(reviews: Reviews, shortfall: number): boolean {
  const isLower = reviews.lowest === undefined || shortfall < reviews.lowest;
  if (isLower) reviews.lowest = shortfall;
  return isLower;
}

/** Tells a reviewer how to mark its reply. The tag is drawn after the work is frozen, so the work cannot hold it. */
export const replyRule = (tag: string): string =>
  `End your turn with a message that holds the reply, on the lines between <${tag}> and </${tag}>. Nothing else is read.`;

/** The last reply that is marked with this tag. An echo of `replyRule` is not one. */
export function replyIn(text: string, tag: string): string | undefined {
  const rest = text.replaceAll(replyRule(tag), "");
  const end = rest.lastIndexOf(`</${tag}>`);
  const start = end === -1 ? -1 : rest.lastIndexOf(`<${tag}>`, end);
  return start === -1 ? undefined : rest.slice(start + tag.length + 2, end).trim();
}
