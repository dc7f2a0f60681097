// Whether tests that were written before their code fail for the right reason: because that code is missing.
import { plural, someOf } from "../system/format.ts";
import type { Judgement } from "./judgement.ts";
import { type NamedTest, named, testsIn, without } from "./outcomes.ts";
import { didNotLoad, THE_CHECKS } from "./proof.ts";
import type { Verdict } from "./verdict.ts";
import { forTheRecord } from "./weigh.ts";

/** Errors that no change to the code under test can fix. */
const FAULT_OF_THE_TEST = /ReferenceError: [\w$]+ is not defined|NameError: name '\w+'|fixture '\w+' not found/g;

export interface NewTests {
  baseline: Judgement;
  /** A whole run with the new tests. */
  verdict: Verdict;
  known: NamedTest[];
  /** The changed files that do not parse. */
  unparsed: string[];
  /** Whether the worker's edits can have added or changed this test. */
  isOwn(test: NamedTest): boolean;
}

export function assessNewTests({ baseline, verdict, known, unparsed, isOwn }: NewTests): Judgement {
  const { output, counts } = forTheRecord(verdict);
  const { tests } = baseline;
  const refuse = (summary: string): Judgement => ({
    verdict: { status: "fail", summary, output, counts, findings: [{ id: "new-tests", message: summary }] },
    tests,
  });
  if (unparsed.length > 0) return refuse(`${someOf(unparsed)} does not parse. Fix the syntax`);

  const failing = without(testsIn(verdict, "failed"), known);
  const broken = failing.filter((test) => !isOwn(test)).map(({ name }) => name);
  if (broken.length > 0) return refuse(`old tests fail now: ${someOf(broken)}. Only the new ones should`);
  const fault = output?.match(FAULT_OF_THE_TEST)?.find((each) => !baseline.verdict.output?.includes(each));
  if (fault) return refuse(`the new tests fail through a fault of their own: ${fault}`);

  const isUnloaded = didNotLoad(verdict) && !didNotLoad(baseline.verdict);
  if (failing.length === 0 && !isUnloaded)
    return refuse("no new test fails. Write tests that fail until the task is done");
  const summary =
    failing.length > 0
      ? `${plural(failing.length, "new test")} failed, as the code is not written yet`
      : "the new tests do not load or pass, as the code is not written yet";
  const proof = {
    failing: named(failing),
    unloaded: named(failing.length > 0 ? [] : [THE_CHECKS]),
    passing: named([]),
  };
  return { verdict: { status: "pass", summary, output, counts }, tests, proof };
}
