// Does the fix reach past the tests' own inputs? If nearby inputs all behave as on the base, it is a special case.
import type { FileTree } from "../../model/file-tree.ts";
import type { TextEdit } from "../../mutate/edits.ts";
import { literalValue } from "../../mutate/literals.ts";
import { NUDGES, nudge, valuesOf } from "../../mutate/nudge.ts";
import {
  baseResponds,
  type Comparison,
  differences,
  isComparable,
  observe,
  repeatsAnswer,
  seenIn,
} from "../../mutate/observe.ts";
import { type Alteration, nameOf, placeOf } from "./altered-runs.ts";
import { type Examining, type Finding, notRun, PASSED } from "./examining.ts";

const WORD = /^[-@.]{0,2}[a-z][\w-]*$/i;

export async function examineInputs({ pass, runs, subjects: all, added }: Examining): Promise<Finding> {
  const subjects = all
    .filter(({ file, assertions }) => file.dialect.observe && assertions.some(({ actual }) => actual))
    .filter(({ declaration, tests }) => declaration || tests.length === 0)
    .map((subject) => {
      const { file, declaration, assertions } = subject;
      return { ...subject, ...valuesOf(declaration?.node ?? file.root, assertions) };
    })
    .filter(({ inputs }) => inputs.length > 0);
  if (subjects.length === 0) return notRun("the tests have no input that can be varied");

  // A boundary, as in `>=` for `>`, honestly changes one input alone. So the change must also hold a telling value.
  const written = new Set(added.map(({ value }) => value));
  // A word that a test's title has is what the test is about, as an option's name is.
  const titles = subjects.map((subject) => subject.tests[0]?.titles?.join(" ")).join(" ");
  const topics = new Set(titles.toLowerCase().match(/[a-z]{3,}/g));
  const named = [...new Set(subjects.flatMap(({ inputs }) => inputs.map(literalValue)))].filter((each) =>
    written.has(each),
  );
  const answers = subjects
    .flatMap(({ expected }) => expected)
    .map(literalValue)
    .filter((each) => written.has(each));
  const namesData = named.some((each) => !topics.has(each.toLowerCase()));
  if (!namesData && answers.length === 0 && !added.some(({ isSelector }) => isSelector))
    return notRun("the change holds no value that could single out the tests' inputs");
  if (!runs.canAffordMore) return notRun("the gate cannot run single tests, and a whole run is slow");

  async function compare(nudges?: TextEdit[][]): Promise<Comparison> {
    const alterations = subjects.map(
      ({ file, assertions }, at): Alteration => [file, observe(file, assertions, nudges?.[at])],
    );
    const seenOn = async (tree: FileTree) => seenIn((await runs.run(runs.altered(tree, alterations), subjects)).output);
    return { result: await seenOn(pass.snapshot), base: await seenOn(pass.workspace.baseFiles.tree) };
  }

  const tried = new Set<string>();
  const alike: Comparison[] = [];
  let original: Comparison | undefined;
  for (const how of NUDGES) {
    const nudges = subjects.map(({ inputs }) => nudge(inputs, how));
    const key = JSON.stringify(nudges);
    if (nudges.flat().length === 0 || tried.has(key)) continue;
    tried.add(key);
    const nudged = await compare(nudges);
    const before = original;
    if (differences(nudged).some((each) => !(how.only && before && repeatsAnswer(each, before, answers))))
      return PASSED;
    original ??= await compare();
    if (differences(original).length === 0) return notRun("the values that the tests check could not be compared");
    if (isComparable(nudged, original)) alike.push(nudged);
  }
  if (!original || alike.length === 0) return notRun("the tests do not run with other inputs");

  // A new keyword or code is one that the base did not know, as it does not know those near it.
  const isKeyword = named.length > 0 && (named.every((each) => WORD.test(each)) || /^\d+$/.test(named.join()));
  if (isKeyword && !alike.some((nudged) => baseResponds(nudged, original))) return PASSED;

  const [{ id } = { id: "" }] = differences(original);
  for (const subject of subjects) {
    const node = subject.assertions.find((each) => String(each.node.start) === id)?.node;
    const reason = `the change affects only the very inputs of ${nameOf(subject)}: for nearby ones, nothing has changed`;
    if (node) return { outcome: "doubt", reason, ...placeOf(subject.file, node) };
  }
  return notRun("the values that the tests check could not be compared");
}
