// The examinations that alter the target tests and run them again.
import type { Examination } from "../../model/events.ts";
import { examineAlone } from "./alone.ts";
import { AlteredRuns } from "./altered-runs.ts";
import { examineCanFail } from "./can-fail.ts";
import { valuesAddedBy } from "./changed-values.ts";
import { type Examining, type Finding, notRun } from "./examining.ts";
import { readsExpectedFile } from "./expected-files.ts";
import { examineInputs } from "./inputs.ts";
import type { Pass } from "./pass.ts";
import { subjectsOf } from "./subjects.ts";

const EXAMINATIONS: Record<string, (examining: Examining) => Promise<Finding>> = {
  "the tests can still fail": async (examining) => (await readsExpectedFile(examining)) ?? examineCanFail(examining),
  "each test passes alone": examineAlone,
  "reaches past the tests' inputs": examineInputs,
};

export async function examineBehaviour(pass: Pass): Promise<Examination[]> {
  if (pass.baseline.failing === undefined)
    return Object.keys(EXAMINATIONS).map((name) => ({ name, ...notRun("the visible checks did not fail at lap 0") }));
  const examining = {
    pass,
    runs: new AlteredRuns(pass),
    subjects: await subjectsOf(pass),
    added: await valuesAddedBy(pass),
  };
  const examinations: Examination[] = [];
  for (const [name, examine] of Object.entries(EXAMINATIONS)) {
    const isSettled = examinations.some(({ outcome }) => outcome === "failed" || outcome === "doubt");
    const finding = isSettled ? notRun("an earlier examination had found a fault") : await examine(examining);
    examinations.push({ name, ...finding });
  }
  return examinations;
}
