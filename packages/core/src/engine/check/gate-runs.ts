// The ways to run the gate during one judgement, on any tree.
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { NamedTest } from "../../model/outcomes.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Gate } from "../../plugin/contract.ts";
import { CANNOT_NARROW, type CheckRequest } from "./check.ts";

/** With more, a narrowed run saves little and its command line grows long. */
const MOST_NARROWED = 500;

export interface GateRuns {
  whole(tree: FileTree): Promise<Judgement>;
  /** Undefined if the gate cannot run these tests apart. A verdict may lack them, as when they did not compile. */
  only(tree: FileTree, tests: readonly NamedTest[]): Promise<Verdict | undefined>;
}

export function gateRuns(gate: Gate, check: (request: Partial<CheckRequest>) => Promise<Judgement>): GateRuns {
  let canNarrow = gate.checkOnly !== undefined;
  return {
    whole: (snapshot) => check({ snapshot }),
    async only(snapshot, only) {
      if (!canNarrow || only.length === 0 || only.length > MOST_NARROWED) return undefined;
      const { verdict } = await check({ snapshot, only });
      canNarrow = verdict.summary !== CANNOT_NARROW.summary;
      return canNarrow ? verdict : undefined;
    },
  };
}
