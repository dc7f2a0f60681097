import type { Settings } from "@bounded-loops/core/internal/model";
import { type Engine, isolationOf } from "@bounded-loops/core/internal/prepare";
import { chooseSandbox, type Sandbox } from "@bounded-loops/core/internal/sandbox";

type Isolation = Settings["isolation"];

export interface Sandboxes {
  /** What the person asked for, by flag or variable. */
  requested: Isolation;
  for(isolation: Isolation): Sandbox;
}

/** The machine is probed once, not once for each node. */
export function sandboxesOf(engine: Engine, asked: Isolation | undefined): Sandboxes {
  const found: Partial<Record<Isolation, Sandbox>> = {};
  return {
    requested: isolationOf(engine, asked),
    for(isolation) {
      found[isolation] ??= chooseSandbox(isolation, engine.project.cacheDir, engine.env);
      return found[isolation];
    },
  };
}
