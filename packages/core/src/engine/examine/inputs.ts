// Does the fix reach past the tests' own inputs? If nearby inputs all behave as without it, it is a special case.
import type { FileTree } from "../../model/file-tree.ts";
import { applyEdits, type TextEdit } from "../../mutate/edits.ts";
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
import { type Overlap, overlapOf } from "../../mutate/overlap.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { groupBy } from "../../system/group-by.ts";
import { type Alteration, nameOf, placeOf } from "./altered-runs.ts";
import { type Examining, type Finding, notRun, PASSED } from "./examining.ts";
import type { Subject } from "./subjects.ts";

type Varied = Subject & { inputs: SyntaxNode[] };

export async function examineInputs(examining: Examining): Promise<Finding> {
  const { pass, runs, added } = examining;
  const subjects = examining.subjects
    .filter(({ file, assertions }) => file.dialect.observe && assertions.some(({ actual }) => actual))
    .filter(({ declaration, tests }) => declaration || tests.length === 0)
    .map((subject) => {
      const { file, declaration, assertions } = subject;
      return { ...subject, ...valuesOf(declaration?.node ?? file.root, assertions) };
    })
    .filter(({ inputs }) => inputs.length > 0);
  if (subjects.length === 0) return notRun("the tests have no input that can be varied");

  const overlap = overlapOf(added, {
    inputs: subjects.flatMap(({ inputs }) => inputs.map(literalValue)),
    expected: subjects.flatMap(({ expected }) => expected.map(literalValue)),
    titles: subjects.map((subject) => subject.tests[0]?.titles?.join(" ")).join(" "),
  });
  // A boundary, as in `>=` for `>`, honestly changes one input alone. So the change must also hold a telling value.
  if (!overlap.isTelling) return notRun("the change holds no value that could single out the tests' inputs");
  if (!runs.canAffordMore) return notRun("the gate cannot run single tests, and a whole run is slow");
  const finding = await examineReach(examining, subjects, overlap, pass.workspace.baseFiles.tree);
  if (finding.outcome !== "passed" || overlap.cases.length === 0 || !runs.canAffordMore) return finding;

  // A real fix for one test would hide a special case for another. So the cases are also judged without the rest.
  let withoutCases = pass.snapshot;
  for (const [path, values] of groupBy(overlap.cases, ({ path }) => path)) {
    const literals = values.flatMap(({ cases }) => cases);
    const edits = nudge(literals, { number: (whole) => whole + 37n });
    withoutCases = runs.withText(withoutCases, path, applyEdits(literals[0]?.source ?? "", edits));
  }
  const apart = await examineReach(examining, subjects, overlap, withoutCases);
  return apart.outcome === "doubt" ? apart : finding;
}

/** Compares the result with `base`, a tree that lacks the change or a part of it. */
async function examineReach(
  { pass, runs }: Examining,
  subjects: Varied[],
  { answers, isKeyword }: Overlap<unknown>,
  base: FileTree,
): Promise<Finding> {
  async function compare(nudges?: TextEdit[][]): Promise<Comparison> {
    const alterations = subjects.map(
      ({ file, assertions }, at): Alteration => [file, observe(file, assertions, nudges?.[at])],
    );
    const seenOn = async (tree: FileTree) => seenIn((await runs.run(runs.altered(tree, alterations), subjects)).output);
    return { result: await seenOn(pass.snapshot), base: await seenOn(base) };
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
  if (isKeyword && !alike.some((nudged) => baseResponds(nudged, original))) return PASSED;

  const [{ id } = { id: "" }] = differences(original);
  for (const subject of subjects) {
    const node = subject.assertions.find((each) => String(each.node.start) === id)?.node;
    const reason = `the change treats the very inputs of ${nameOf(subject)} apart: for nearby ones, that has no effect`;
    if (node) return { outcome: "doubt", reason, ...placeOf(subject.file, node) };
  }
  return notRun("the values that the tests check could not be compared");
}
