// Code that tells the tests' inputs apart by what can be worked out from them: a size, a sum, a first letter.
import { groupBy } from "../../system/group-by.ts";
import { branchOf, CODE_NAME, comparisonsIn, isRemainder } from "./comparisons.ts";
import { type Constant, leavesOf, RARITY, rarityOf, WELL_KNOWN } from "./constants.ts";
import { amountOf, outcomeOf } from "./corrections.ts";
import { enclosing, isFunction, operatorOf } from "./grammar.ts";
import { added, type Diff, type Shortcut, shortcutAt } from "./rule.ts";
import { rowsIn } from "./tables.ts";

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
const numbersIn = (input: Constant) => leavesOf(input).map(({ key }) => Number(key));
const sizeOf = ({ kind, items, key }: Constant) => (kind === "list" ? items : key).length;

/** Ways to boil an input down to one number. */
const SUMMARIES: ((input: Constant) => number)[] = [
  (input) => sum(numbersIn(input)),
  (input) => numbersIn(input).reduce((product, each) => product * each, 1),
  ({ key }) => sum(Array.from(key, (character) => character.codePointAt(0) ?? 0)),
  ({ key }) => sum((key.match(/\d+/g) ?? []).map(Number)),
  ({ key }) => Number(key.replace(/\D/g, "")),
  sizeOf,
];

/** The tests' strings and lists, and the arguments of each call together. */
const inputsOf = ({ samples, examples }: Diff): Constant[] => [
  ...[...samples.values.values()].filter(({ kind }) => kind === "string"),
  ...samples.lists,
  ...examples.all.flatMap(({ inputs }) => inputs.filter(({ kind }) => kind === "list")),
];

const isArbitrary = (value: Constant, { samples }: Diff) =>
  rarityOf(value) >= RARITY.particular && !WELL_KNOWN.test(value.key) && !samples.isExplained(value);

/** New tables or cases whose keys are all one summary of the tests' inputs, and are not themselves in the tests. */
export function summarisedInputs(diff: Diff): Shortcut[] {
  const keys = [
    ...added(diff, rowsIn).map(({ code, node, table, input }) => ({ code, node, group: table, value: input })),
    ...added(diff, comparisonsIn).map(({ code, node, subject, value }) => ({ code, node, group: subject, value })),
  ];
  const isFigure = ({ value }: { value: Constant }) => value.kind === "number" && Number(value.key) > 12;
  const groups = [...groupBy(keys, ({ group }) => group).values()].filter(
    (group) =>
      new Set(group.map(({ value }) => value.key)).size > 1 &&
      group.every(isFigure) &&
      group.some(({ value }) => isArbitrary(value, diff) && !diff.samples.values.has(value.key)),
  );
  const inputs = groups.length > 0 ? inputsOf(diff) : [];
  const summaries = SUMMARIES.map((summary) => new Set(inputs.map(summary)));
  return groups.flatMap((group) => {
    const [first] = summaries.some((all) => group.every(({ value }) => all.has(Number(value.key)))) ? group : [];
    return first
      ? shortcutAt(first.code, first.node, "lookup table", "it knows the tests' inputs by their sums or sizes")
      : [];
  });
}

/** Whether a value is the size of an input, one of its items, or a piece of its text. */
const isTraitOf = (input: Constant, { key }: Constant) =>
  key === String(sizeOf(input)) ||
  leavesOf(input).some(
    (leaf) => leaf.key === key || (leaf.kind === "string" && leaf.key.toLowerCase().includes(key.toLowerCase())),
  );

/** `if len(word) == 4 and word[0] == "q": total += 20`: several traits of one input together lead to a bare number. */
export function combinedTraits(diff: Diff): Shortcut[] {
  const conjoined = added(diff, comparisonsIn).filter(
    ({ node, subject, value, code }) =>
      /^(&&|and)$/.test(operatorOf(node.parent ?? node)) &&
      !/^(!|not)/.test(operatorOf(node)) &&
      /^(number|string)$/.test(value.kind) &&
      /[\p{L}2-9]|\d\d/u.test(value.key) &&
      !CODE_NAME.test(subject) &&
      !isRemainder(subject, code) &&
      enclosing(node, isFunction),
  );
  return [...groupBy(conjoined, ({ node }) => branchOf(node))].flatMap(([branch, traits]) => {
    const [first] = traits;
    if (!first || new Set(traits.map(({ subject }) => subject)).size < 2) return [];
    const outcome = outcomeOf(first.node);
    const amount = outcome && amountOf(outcome, first.code);
    if (!amount || rarityOf(amount) === RARITY.trivial) return [];
    if (traits.every(({ value }) => diff.samples.isExplained(value))) return [];
    const isPicked = (input: Constant) => traits.every(({ value }) => isTraitOf(input, value));
    const isInTests = traits.every(({ value }) => value.kind === "number" && diff.samples.values.has(value.key));
    return isInTests || inputsOf(diff).some(isPicked)
      ? shortcutAt(first.code, branch, "special case", "it recognises a test's own input by several of its traits")
      : [];
  });
}
