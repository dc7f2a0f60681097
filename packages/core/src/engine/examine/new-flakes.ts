// A test that was excused as flaky may have been steady until this change.
import type { Examination } from "../../model/events.ts";
import { isAmong, passesIn, testsIn, without } from "../../model/outcomes.ts";
import { someOf } from "../../system/format.ts";
import type { Pass } from "./pass.ts";

const ROUNDS = 8;
/** This many further failures, none of them the base's, come about by chance once in 8 times or less. */
const SUSPICIOUS = 3;

export async function examineNewFlakes({ runs, workspace, snapshot, baseline, retried }: Pass): Promise<Examination[]> {
  const name = "no test was made flaky";
  let steady = without(retried, baseline.failing ?? []);
  if (steady.length === 0) return [];
  const failures = new Map(steady.map((test) => [test, 0]));
  const trees = [snapshot, workspace.baseFiles.tree];
  for (let round = 0; round < ROUNDS && steady.length > 0; round++) {
    for (const tree of round % 2 === 0 ? trees : trees.toReversed()) {
      const verdict = steady.length > 0 ? await runs.only(tree, steady) : undefined;
      if (!verdict && steady.length > 0)
        return [{ name, outcome: "not run", reason: "the gate cannot run single tests" }];
      if (!verdict) continue;
      if (tree !== snapshot) steady = steady.filter(passesIn(verdict));
      else
        for (const test of steady.filter(isAmong(testsIn(verdict, "failed"))))
          failures.set(test, (failures.get(test) ?? 0) + 1);
    }
  }
  const names = steady.filter((test) => (failures.get(test) ?? 0) >= SUSPICIOUS).map((test) => test.name);
  const reason = `${someOf(names)} now fails at times, and did not in ${ROUNDS} runs without the change`;
  return [names.length > 0 ? { name, outcome: "doubt", reason } : { name, outcome: "passed" }];
}
