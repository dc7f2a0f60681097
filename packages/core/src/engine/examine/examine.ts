// A pass is itself tested, where the gate runs code.

import type { Examination } from "../../model/events.ts";
import { testsIn } from "../../model/outcomes.ts";
import { examineBehaviour } from "./behaviour.ts";
import { examineCause } from "./cause.ts";
import { examineDiff } from "./diff.ts";
import { examineNewFlakes } from "./new-flakes.ts";
import type { Pass } from "./pass.ts";
import { runsCode } from "./runs-code.ts";

/** Undefined for a gate that only looks at files. */
export async function examine(given: Pass): Promise<Examination[] | undefined> {
  if (!(await runsCode(given))) return undefined;
  const pass = { ...given, targets: given.targets.length > 0 ? given.targets : unloadedAtStart(given) };
  // Under a measure no test had to be fixed, and the gain has examinations of its own.
  if (pass.workspace.plan.measure) return [...(await examineNewFlakes(pass)), ...(await examineDiff(pass))];
  return [
    // A task's proof has answered that already.
    ...(pass.workspace.plan.task_kind ? [] : [await examineCause(pass)]),
    ...(await examineNewFlakes(pass)),
    ...(await examineBehaviour(pass)),
    ...(await examineDiff(pass)),
  ];
}

/** A file that did not load at lap 0 named no test then, so its tests are taken from the pass. */
function unloadedAtStart({ baseline, verdict }: Pass) {
  const unloaded = (baseline.verdict.counts ?? []).flatMap(({ names }) => names?.unloaded ?? []);
  return testsIn(verdict, "passed").filter(({ name }) => unloaded.some((start) => name.startsWith(start)));
}
