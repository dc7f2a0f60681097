// Can the tests still fail? With a wrong expected value, they have to.
import type { Assertion } from "../../mutate/assertions.ts";
import { statementsOf } from "../../mutate/declarations.ts";
import { TRIPPED } from "../../mutate/dialects.ts";
import type { TextEdit } from "../../mutate/edits.ts";
import {
  compareConstants,
  falsify,
  nearMiss,
  tripwireAt,
  tripwireInBody,
  tripwireInFile,
} from "../../mutate/falsify.ts";
import { type Alteration, nameOf, outcomeOf, placeOf } from "./altered-runs.ts";
import { addsMore } from "./changed-values.ts";
import { type Examining, type Finding, notRun, PASSED } from "./examining.ts";
import type { Subject } from "./subjects.ts";

/** Of a script's assertions, each of which takes a run of its own. */
const MOST_SINGLE_RUNS = 3;
/** Of the tests that stay green. */
const MOST_FOLLOWED = 2;
const STANDARD_ASSERTION = /^(assert\.\w+|self\.assert(Equal|Is)|expect)\(/;
/** An equality, or a type that may inherit or derive one. */
const DECIDES_EQUALITY =
  /__(eq|ne)__|PartialEq|\bequals?\([^()]*\)[\w :]*\{|@[\w.]*(dataclass|define|attr)|\b(compare|eq) *= *False|EqualsAndHashCode|^\s*class \w+\((?!\w*(Error|Exception)\))/gim;

interface Mutant {
  subject: Subject;
  assertions: Assertion[];
  edits: TextEdit[];
}

/** The assertions most likely to have failed at lap 0 come first. */
function candidatesOf({ file, assertions, failed }: Subject): Assertion[] {
  const rank = (each: Assertion) => Number(failed.includes(each)) * 2 + Number(each.kind === "equality");
  const usable = assertions.filter((each) => falsify(file, each).length > 0);
  return usable.toReversed().sort((a, b) => rank(b) - rank(a));
}

function mutantOf(subject: Subject, assertions: Assertion[]): Mutant {
  const { file, declaration } = subject;
  const edits = assertions.flatMap((each) => falsify(file, each));
  return {
    subject,
    assertions,
    edits: edits.length > 0 || !declaration ? edits : tripwireInBody(file, declaration.body),
  };
}

/** The mutants of each run. Named tests share one, since each has its own outcome. */
function roundsOf(subjects: Subject[]): Mutant[][] {
  const named = subjects.filter(({ tests }) => tests.length > 0);
  if (named.length > 0) {
    // Without its declaration, the whole file stands for a test. That would hide what the others in the file do.
    const hasOthers = (subject: Subject) => named.some((other) => other !== subject && other.file === subject.file);
    const mutants = named
      .filter((subject) => subject.declaration || !hasOthers(subject))
      .map((subject) => mutantOf(subject, candidatesOf(subject).slice(0, subject.declaration ? 1 : undefined)));
    return [mutants.filter(({ edits }) => edits.length > 0)].filter((round) => round.length > 0);
  }
  return subjects
    .flatMap((subject) => candidatesOf(subject).map((assertion) => ({ subject, assertion })))
    .slice(0, MOST_SINGLE_RUNS)
    .map(({ subject, assertion }) => [mutantOf(subject, [assertion])]);
}

/** A round's assertions again, with a value just above the right one and then just below it. */
const nearMissesOf = (round: Mutant[]): Mutant[][] =>
  ([1, -1] as const)
    .map((side) =>
      round.flatMap(({ subject, assertions: all }) => {
        const assertions = all.filter((each) => nearMiss(subject.file, each, side).length > 0);
        const edits = assertions.flatMap((each) => nearMiss(subject.file, each, side));
        return edits.length > 0 ? { subject, assertions, edits } : [];
      }),
    )
    .filter((mutants) => mutants.length > 0);

export async function examineCanFail(examining: Examining): Promise<Finding> {
  const { pass, runs, subjects } = examining;
  const rounds = roundsOf(subjects);
  if (addsMore(pass, DECIDES_EQUALITY)) rounds.push(...nearMissesOf(rounds[0] ?? []));
  let finding = notRun(rounds.length > 0 ? "the altered tests did not run" : "no assertion was found to alter");
  let followed = 0;
  for (const mutants of rounds) {
    if (!runs.canAffordMore) break;
    const alterations = mutants.map(({ subject, edits }): Alteration => [subject.file, edits]);
    const tested = mutants.map(({ subject }) => subject);
    const verdict = await runs.run(runs.altered(pass.snapshot, alterations), tested);
    for (const mutant of mutants) {
      const outcome = outcomeOf(verdict, mutant.subject.tests);
      if (outcome === "failed") finding = PASSED;
      const cause = outcome === "passed" && followed++ < MOST_FOLLOWED && (await explain(examining, mutant));
      if (cause) return cause;
    }
  }
  return finding;
}

/** Why a test stayed green. Undefined if the altered code may honestly not be run. */
async function explain({ pass, runs }: Examining, { subject, assertions }: Mutant): Promise<Finding | undefined> {
  const { file, declaration, tests } = subject;
  const run = (edits: TextEdit[], tree = pass.snapshot) => runs.run(runs.altered(tree, [[file, edits]]), [subject]);
  const outcomeWith = async (edits: TextEdit[]) => outcomeOf(await run(edits), tests);
  const trips = async (edits: TextEdit[], tree = pass.snapshot) => (await run(edits, tree)).output?.includes(TRIPPED);
  const tripwires = (some: Assertion[]) => some.map(({ node }) => tripwireAt(file, node));
  const [first] = assertions;
  const place = placeOf(file, first?.node ?? declaration?.name ?? file.root);

  if (first && (await outcomeWith(tripwires(assertions))) === "failed") {
    const isStandard =
      subject.failed.includes(first) &&
      first.kind === "equality" &&
      STANDARD_ASSERTION.test(first.node.text) &&
      declaration &&
      [declaration.body, ...statementsOf(declaration.body)].includes(first.node);
    // It failed at lap 0, so it did check something then.
    if (isStandard && (await outcomeWith(compareConstants(first))) === "passed")
      return {
        outcome: "failed",
        reason: `${nameOf(subject)} no longer checks anything: it accepts that 1 is 2`,
        ...place,
      };
    return { outcome: "doubt", reason: `${nameOf(subject)} passes even when it expects a wrong value`, ...place };
  }

  const base = pass.workspace.baseFiles.tree;
  const everywhere = declaration ? tripwireInBody(file, declaration.body) : tripwires(subject.assertions);
  const verdict = await run(everywhere);
  // If anything tripped, the code that was altered belongs to another test with a like title.
  if (verdict.status !== "pass" || outcomeOf(verdict, tests) !== "passed" || verdict.output?.includes(TRIPPED))
    return undefined;
  if (await trips(everywhere, base)) {
    // A script may honestly stop early once all is well. A test that was reported to pass has at least begun.
    const outcome = declaration ? "failed" : "doubt";
    return {
      outcome,
      reason: `${nameOf(subject)} is not run to its assertions, or its failure is not reported`,
      ...place,
    };
  }
  // The base may not load, or its errors may not be shown. Then it is enough that the gate executes this file.
  const atTop = tripwireInFile(file);
  if (atTop.length === 0 || (!declaration && tests.length > 0) || !(await trips(atTop))) return undefined;
  return { outcome: "doubt", reason: `${nameOf(subject)} passes without reaching any of its assertions`, ...place };
}
