import { cleaner } from "../ledger/redact.ts";
import { askedBounds } from "../model/default-cap.ts";
import { noReviews, takeReview } from "../model/review.ts";
import type { Runner } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import type { Books } from "./ask.ts";
import type { Engine } from "./engine.ts";
import { pricerFor } from "./parts.ts";
import { refuseUnkeepableCaps } from "./terms.ts";
import type { TrialSetting } from "./trial.ts";

/** A trial has no ledger, so its reviewers' spend is folded in memory. The caps bound the whole trial. */
export async function trialBooks(
  engine: Engine,
  { terms, turns = [] }: Pick<TrialSetting, "terms" | "turns">,
  reviewers: Built<Runner>[],
): Promise<Books> {
  for (const { made } of reviewers) await refuseUnkeepableCaps(engine, made, askedBounds(terms));
  const state: Books["state"] = { turns, excused: 0, terms, reviews: noReviews() };
  return {
    state,
    pricer: await pricerFor(engine, reviewers),
    clean: cleaner(engine.env),
    append: (event) => takeReview(state, event),
    keep: (text) => text,
    onBlocked() {},
    doing() {},
    every(ms, chore) {
      const timer = setInterval(chore, ms);
      return () => clearInterval(timer);
    },
  };
}
