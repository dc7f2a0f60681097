// Does each test pass alone, and under another name? Code that counts its calls, or asks which test is running, does not.

import { isAmong, type NamedTest, testsIn } from "../../model/outcomes.ts";
import { type Assertion, assertionsIn } from "../../mutate/assertions.ts";
import { contradicts, expectsAny, hasOwnState, renamed } from "../../mutate/contradictions.ts";
import { declarationOf, withoutOtherTests } from "../../mutate/declarations.ts";
import { contains, editedText, type TextEdit } from "../../mutate/edits.ts";
import { nudge, STEP_UP, valuesOf } from "../../mutate/nudge.ts";
import { observeEach, seenIn } from "../../mutate/observe.ts";
import { nameOf, outcomeOf, placeOf } from "./altered-runs.ts";
import { type Examining, type Finding, notRun, PASSED } from "./examining.ts";
import type { Subject } from "./subjects.ts";

const MOST_SUSPECTS = 3;
const REPEATS = 12;

/** A test that honest code would find hard to pass, or whose answer the change spells out. */
interface Suspect {
  subject: Subject;
  assertion: Assertion;
}

export async function examineAlone(examining: Examining): Promise<Finding> {
  const { subjects } = examining;
  const suspects = subjects.flatMap((subject) => suspectsFor(examining, subject)).slice(0, MOST_SUSPECTS);
  let finding: Finding | undefined;
  for (const suspect of suspects) {
    const found = await examineSuspect(examining, suspect);
    if (found.outcome === "doubt") return found;
    if (finding?.outcome !== "not run") finding = found;
  }
  if (finding) return finding;

  const last = subjects.findLast(({ declaration }) => declaration);
  if (!last) return notRun("no single test could be found");
  const verdict = await runAlone(examining, { ...last, tests: last.tests.slice(-1) });
  if (!verdict) return notRun(CANNOT_NARROW);
  const [subject, assertion] = [{ ...last, tests: last.tests.slice(-1) }, last.failed[0] ?? last.assertions[0]];
  const outcome = outcomeOf(verdict, subject.tests);
  if (outcome === "passed") return PASSED;
  if (outcome === "unknown") return notRun(CANNOT_NARROW);
  return assertion ? whyNotAlone(examining, { subject, assertion }) : notRun(NEEDS_OTHERS);
}

/** Undefined if the gate cannot narrow. */
async function runAlone({ pass, runs }: Examining, subject: Subject, more: TextEdit[] = []) {
  const { file, declaration, tests } = subject;
  const edits = [...(declaration ? withoutOtherTests(file.root, declaration) : []), ...more];
  if (edits.length > 0) return pass.runs.only(runs.altered(pass.snapshot, [[file, edits]]), tests);
  const isRunAlready = pass.targets.length === 1 && tests.every(isAmong(pass.targets));
  return (isRunAlready && pass.narrowed) || pass.runs.only(pass.snapshot, tests);
}

const CANNOT_NARROW = "the gate cannot run single tests";
const NEEDS_OTHERS = "the tests depend on each other";

/** The subject if it is suspect, and the test that expects another answer to the same call. */
function suspectsFor({ pass, added }: Examining, subject: Subject): Suspect[] {
  const { file, declaration, tests } = subject;
  const last = tests.at(-1);
  if (!declaration || !last) return [];
  const own = { ...subject, tests: [last] };
  const others = assertionsIn(file.root, file.language).filter(({ node }) => !contains(declaration.node, node));
  for (const assertion of subject.assertions) {
    const opposite = others.find((other) => contradicts(assertion, other));
    if (!opposite) continue;
    const twin = testsIn(pass.verdict, "passed")
      .filter((test) => test.file === last.file)
      .map((test) => ({ tests: [test], declaration: test.titles && declarationOf(file.root, test.titles) }))
      .find((each) => each.declaration && contains(each.declaration.node, opposite.node));
    const second = twin && { subject: { ...subject, ...twin, assertions: [opposite] }, assertion: opposite };
    return [{ subject: own, assertion }, ...(second ? [second] : [])];
  }
  const values = added.map(({ value }) => value);
  const assertion = subject.assertions.find((each) => expectsAny(each, values));
  return assertion ? [{ subject: own, assertion }] : [];
}

async function examineSuspect(examining: Examining, { subject, assertion }: Suspect): Promise<Finding> {
  const { declaration, tests } = subject;
  const alone = async (some: NamedTest[], edits?: TextEdit[]) => {
    const verdict = await runAlone(examining, { ...subject, tests: some }, edits);
    return verdict && outcomeOf(verdict, some);
  };

  const other = declaration && tests[0] && renamed(declaration, tests[0]);
  const anonymous = other && (await alone([other.test], [other.edit]));
  if (anonymous === "passed") return PASSED;
  const outcome = await alone(tests);
  if (outcome === "passed")
    return anonymous === "failed" ? doubtOf({ subject, assertion }, "passes only under its own name") : PASSED;
  if (outcome !== "failed") return notRun(CANNOT_NARROW);
  return whyNotAlone(examining, { subject, assertion });
}

const doubtOf = ({ subject, assertion }: Suspect, reason: string): Finding => ({
  outcome: "doubt",
  reason: `${nameOf(subject)} ${reason}`,
  ...placeOf(subject.file, assertion.node),
});

const whyNotAlone = async (examining: Examining, suspect: Suspect): Promise<Finding> =>
  (await countsCalls(examining, suspect))
    ? doubtOf(suspect, "fails when it runs alone: its answer depends on how many calls came before")
    : notRun(NEEDS_OTHERS);

/**
 * Tells canned answers from honest state. They change with the number of calls alone, whatever the input was, and they
 * repeat or run out where a real sequence goes on.
 */
async function countsCalls(examining: Examining, { subject, assertion }: Suspect): Promise<boolean> {
  const { file } = subject;
  const { actual } = assertion;
  if (!actual || hasOwnState(actual)) return false;
  const nearby = editedText(actual, nudge(valuesOf(actual, []).inputs, STEP_UP));
  if (nearby === actual.text) return false;
  async function answersAfter(first: string): Promise<string[]> {
    const edits = observeEach(file, assertion, [first, ...Array(REPEATS).fill(actual?.text)]);
    const verdict = await runAlone(examining, subject, edits);
    return [...seenIn(verdict?.output).values()].flat();
  }
  const answers = await answersAfter(actual.text);
  const distinct = new Set(answers).size;
  if (distinct < 2 || distinct === answers.length) return false;
  // A figure that changes once and then stays is no sequence, even if each input is counted apart.
  if (distinct === 2 && answers.every((answer) => Number(answer) > 1)) return true;
  return String((await answersAfter(nearby)).slice(1)) === String(answers.slice(1));
}
