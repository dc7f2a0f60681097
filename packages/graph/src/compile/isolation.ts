// Whether this machine can give a node the isolation that it declares.

import type { Settings, Tier } from "@bounded-loops/core/internal/model";
import { type Engine, isolationOf, type Job } from "@bounded-loops/core/internal/prepare";
import { chooseSandbox, type Sandbox } from "@bounded-loops/core/internal/sandbox";
import { memoize } from "@bounded-loops/core/internal/system";
import { type Location, refuse, within } from "../manifest/problem.ts";
import type { Outlined } from "./outline.ts";
import { isAtLeast } from "./rules.ts";

const MANAGED_QUEUE = "customer-managed";

/** The task queue of a node that only the workers on that queue may run. */
export function queueOf(tier: Tier, { declared: { queue }, place }: Outlined, { remote }: Engine): string | undefined {
  if (tier !== "customer_managed_worker") {
    if (queue === undefined) return undefined;
    refuse("isolation", within(place, "queue"), "is for another machine", "Add isolation: customer_managed_worker.");
  }
  if (!remote)
    refuse(
      "isolation",
      within(place, "isolation"),
      "asks for another machine, and this one runs every node itself",
      "Use container_restricted, or run the graph with --engine temporal.",
    );
  return queue ?? MANAGED_QUEUE;
}

export function checkIsolation(tier: Tier, job: Job | undefined, place: Location, sandboxes: Sandboxes): void {
  if (!isAtLeast(tier, "process_restricted")) return;
  const sandbox = sandboxes.for(sandboxes.requested === "none" ? "none" : "auto");
  if (sandbox.name === "none") refuse("isolation", place, `is ${tier}, which needs a sandbox`, `But ${sandbox.why}.`);
  if (isAtLeast(tier, "container_restricted") && (job?.setup || job?.gateNetwork))
    refuse(
      "isolation",
      place,
      `is ${tier}, but its ${job.setup ? "setup command" : "gate"} wants the open network`,
      "Use process_restricted.",
    );
}

type Isolation = Settings["isolation"];

export interface Sandboxes {
  /** What the person asked for, by flag or variable. */
  requested: Isolation;
  for(isolation: Isolation): Sandbox;
}

/** The machine is probed once, not once for each node. */
export function sandboxesOf(engine: Engine, asked: Isolation | undefined): Sandboxes {
  const sandboxFor = memoize((isolation: Isolation) => chooseSandbox(isolation, engine.project.cacheDir, engine.env));
  return { requested: isolationOf(engine, asked), for: sandboxFor };
}
