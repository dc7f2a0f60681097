// Makes the runners that a gate's reviews ask.

import type { Plan } from "../model/plan.ts";
import type { Gate, Host, Runner } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import { beneath } from "../system/input/validate.ts";
import { chooseRunner } from "./choose-runner.ts";
import type { Engine } from "./config/engine.ts";
import { refuseSecrets } from "./settings.ts";

/** Every reviewer of a gate, in order. One that is named from the config has its options filled in. */
export async function chooseReviewers(
  engine: Engine,
  { reviews }: Built<Gate>,
  host: Omit<Host, "gate" | "env">,
): Promise<Built<Runner>[]> {
  const reviewers: Built<Runner>[] = [];
  for (const { review, where } of reviews) {
    for (const [index, spec] of review.reviewers.entries()) {
      const locate = beneath(where, "reviewers", index);
      const own = { spec, where: (keys: readonly PropertyKey[]) => locate(keys[0] === "kind" ? [] : keys) };
      const built = await engine.registry.runner(chooseRunner(engine, own, {}), { ...host, env: engine.env });
      refuseSecrets(engine, built.spec);
      reviewers.push(built);
    }
  }
  return reviewers;
}

/** As the plan records them, so that no later change to the config can swap one. */
export const recordOfReviewers = (reviewers: Built<Runner>[]): Plan["reviewers"] =>
  reviewers.length === 0
    ? undefined
    : reviewers.map(({ spec, made, plugins }) => ({
        spec,
        label: made.label,
        plugins,
        demonstration: made.demonstration ?? false,
      }));
