import { askedBounds } from "../../model/default-cap.ts";
import { noReviews, takeReview } from "../../model/review.ts";
import type { Runner } from "../../plugin/contract.ts";
import type { Built } from "../../plugin/registry.ts";
import type { Engine } from "../../prepare/config/engine.ts";
import { pricerFor } from "../../prepare/parts.ts";
import { refuseUnkeepableCaps } from "../../prepare/settings.ts";
import { cleaner } from "../../system/redact.ts";
import type { Accounting } from "../review/ask.ts";
import type { TrialOptions } from "./trial.ts";

/** A trial has no ledger, so its reviewers' spend is folded in memory. The caps bound the whole trial. */
export async function trialAccounting(
  engine: Engine,
  { settings, turns = [] }: Pick<TrialOptions, "settings" | "turns">,
  reviewers: Built<Runner>[],
): Promise<Accounting> {
  for (const { made } of reviewers) await refuseUnkeepableCaps(engine, made, askedBounds(settings));
  const state: Accounting["state"] = { turns, excused: 0, settings, reviews: noReviews() };
  return {
    state,
    pricer: await pricerFor(engine, reviewers),
    clean: cleaner(engine.env),
    append: (event) => takeReview(state, event),
    keep: (text) => text,
    onBlocked() {},
    doing() {},
    every(ms, task) {
      const timer = setInterval(task, ms);
      return () => clearInterval(timer);
    },
  };
}
