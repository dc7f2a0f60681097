import { type GraphState, type RunState, shorten } from "@bounded-loops/core/internal/model";

/** Every run of `bl until` is named after its repository, so one of those goes by its task, or else by its gate. */
export function titleOf({ plan }: RunState | GraphState): string {
  if ("nodes" in plan || plan.package) return plan.name;
  const line = plan.must_fail_first && typeof plan.task === "string" && /[^#\s].*/.exec(plan.task)?.[0];
  return shorten(line || `until ${plan.gate.label}`, 90);
}
