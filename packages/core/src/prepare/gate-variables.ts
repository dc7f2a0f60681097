import type { Settings } from "../model/plan.ts";
import type { Gate, Runner } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import { isModelKey } from "../system/environment.ts";

export const reviewersVariables = (reviewers: readonly Built<Runner>[]) =>
  reviewers.flatMap(({ made }) => made.needs?.env ?? []);

/** A gate runs the worker's code, so it gets no model's key, and nothing that a reviewer pays or logs in with. */
export function gateVariables(
  gate: Pick<Gate, "needs">,
  settings: Pick<Settings, "env">,
  reviewers: readonly Built<Runner>[] = [],
): string[] {
  const reviewerKeys = reviewersVariables(reviewers);
  const wanted = new Set([...settings.env, ...(gate.needs?.env ?? [])]);
  return [...wanted].filter((name) => !isModelKey(name) && !reviewerKeys.includes(name));
}
