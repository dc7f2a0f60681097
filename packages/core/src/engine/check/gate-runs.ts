// The ways to run the gate during one judgement, on any tree.
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { NamedTest } from "../../model/outcomes.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Gate } from "../../plugin/contract.ts";
import { CANNOT_NARROW, type CheckRequest } from "./check.ts";

/** With more, a narrowed run saves little and its command line grows long. */
const MOST_NARROWED = 500;

/** A further run may take this many times as long as the slowest so far, and this long at least. */
const PATIENCE = { factor: 5, leastMs: 60_000 };

export interface GateRuns {
  whole(tree: FileTree): Promise<Judgement>;
  /** Undefined if the gate cannot run these tests apart. A verdict may lack them, as when they did not compile. */
  only(tree: FileTree, tests: readonly NamedTest[]): Promise<Verdict | undefined>;
}

export interface JudgingRuns extends GateRuns {
  /** For the runs that follow a pass. The base may hang on the very test that the change has fixed. */
  withShortTimeout(): GateRuns;
}

export function gateRuns(gate: Gate, check: (request: Partial<CheckRequest>) => Promise<Judgement>): JudgingRuns {
  let canNarrow = gate.checkOnly !== undefined;
  let slowestMs = 0;
  function runsWithin(timeoutMs?: number): GateRuns {
    return {
      async whole(snapshot) {
        const beganMs = performance.now();
        const judgement = await check({ snapshot, timeoutMs });
        slowestMs = Math.max(slowestMs, performance.now() - beganMs);
        return judgement;
      },
      async only(snapshot, only) {
        if (!canNarrow || only.length === 0 || only.length > MOST_NARROWED) return undefined;
        const { verdict } = await check({ snapshot, only, timeoutMs });
        canNarrow = verdict.summary !== CANNOT_NARROW.summary;
        return canNarrow ? verdict : undefined;
      },
    };
  }
  return {
    ...runsWithin(),
    withShortTimeout: () => runsWithin(Math.max(PATIENCE.leastMs, PATIENCE.factor * slowestMs)),
  };
}
