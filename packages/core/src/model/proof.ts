// A task has no failing test to aim at, so its proof is a test that passes with the change and not without it.
import { someOf } from "../system/format.ts";
import type { EventOf, Proof } from "./events.ts";
import type { Judgement } from "./judgement.ts";
import { isAmong, type NamedTest, named, passesIn, standsForFile, testsIn, without } from "./outcomes.ts";
import type { Plan } from "./plan.ts";
import type { Verdict } from "./verdict.ts";

/** Stands for the tests of a gate that names none. */
export const THE_CHECKS = { name: "the checks" };

export const isProven = ({ failing, unloaded }: Proof): boolean => failing.count + unloaded.count > 0;

export const isUnproven = (
  { task_kind }: Pick<Plan, "task_kind">,
  { verdict, proof }: Pick<EventOf<"lap.judged">, "verdict" | "proof">,
): boolean => task_kind === "change" && verdict.status === "pass" && proof !== undefined && !isProven(proof);

/** Whether a run failed before it reached all of its tests, as when a file does not compile. */
export const didNotLoad = ({ status, counts = [] }: Verdict): boolean =>
  status === "fail" && (counts.length === 0 || counts.some(({ partial }) => partial === true));

export interface Runs {
  /** The whole run of the result. */
  result: Verdict;
  /** The result with the old tests as they were. It is `result` if no test differs. */
  old: Verdict;
  /** The worker's tests on the base's code, and those of them that failed. */
  before: { verdict: Verdict; failing: NamedTest[] };
  /** The passing tests that are new, that lie in a changed file, or that failed at lap 0. */
  candidates: NamedTest[];
}

export const newTestsIn = (result: Verdict, old: Verdict): NamedTest[] =>
  without(testsIn(result, "passed"), [...testsIn(old, "passed"), ...testsIn(old, "failed")]);

/** The tests that tell the change from the base, and the same for the record. */
export function proofOf({ result, old, before, candidates }: Runs): { proof: Proof; targets: NamedTest[] } {
  const added = newTestsIn(result, old);
  const failing = before.failing.filter(passesIn(result));
  const passed = passesIn(before.verdict);
  const brokenFiles = new Set(before.failing.filter(standsForFile).map(({ file }) => file));
  const unseen = without(candidates, failing).filter(
    (test) => !passed(test) && (didNotLoad(before.verdict) || brokenFiles.has(test.file)),
  );
  // An old test in a file that does not load says nothing of the change.
  const unloaded = failing.length > 0 || unseen.some(isAmong(added)) ? unseen.filter(isAmong(added)) : unseen;
  const passes = old.counts?.reduce((sum, { total, failed, skipped }) => sum + total - failed - skipped, 0);
  return {
    targets: [...failing, ...unloaded],
    proof: {
      failing: named(failing),
      unloaded: named(unloaded),
      passing: named(added.filter(passed)),
      old: old.counts?.length
        ? (passes ?? 0) - [...failing, ...unloaded].filter(isAmong(testsIn(old, "passed"))).length
        : undefined,
    },
  };
}

/**
 * Those of the tests that some work made pass which fail, or whose file does not load, on a tree that holds other edits
 * too. No failure of that tree's base excuses these.
 */
function brokenAmong(names: readonly string[], { verdict, failing = [] }: Judgement): string[] {
  const failed = new Set(failing.map(({ name }) => name));
  const unloaded = [
    ...failing.filter(standsForFile).map(({ name }) => name),
    ...(verdict.counts ?? []).flatMap((count) => count.names?.unloaded ?? []),
  ];
  return [...new Set(names)].filter((name) => failed.has(name) || unloaded.some((start) => name.startsWith(start)));
}

export const namesInProof = (proof: Proof | undefined): string[] =>
  proof ? [...proof.failing.names, ...proof.unloaded.names] : [];

/** The verdict on a merged tree, given the tests that the work in it made pass. */
export function holdingTo(names: readonly string[], judgement: Judgement): Verdict {
  const broken = judgement.verdict.status === "pass" ? brokenAmong(names, judgement) : [];
  const summary = `${someOf(broken)} passed with this work, and does not now`;
  return broken.length > 0
    ? { status: "fail", summary, findings: [], counts: judgement.verdict.counts }
    : judgement.verdict;
}
