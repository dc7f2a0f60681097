// Numbers that stand for one particular input without spelling it.
import type { SyntaxNode } from "../../syntax/node.ts";
import { groupBy } from "../../system/group-by.ts";
import type { Code } from "./code.ts";
import { branchOf, CODE_NAME, comparisonsIn, isRemainder } from "./comparisons.ts";
import { type Constant, constantOf, isUpdate, RARITY, rarityOf, WELL_KNOWN } from "./constants.ts";
import {
  bindingOf,
  conditionOf,
  enclosing,
  isCase,
  isConditional,
  isFunction,
  isReturn,
  nameOfFunction,
  operatorOf,
  statementsOf,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, forbidding, type Shortcut, shortcutAt } from "./rule.ts";
import { rowsIn } from "./tables.ts";

const REASON = "it corrects the result for one particular value";

/** The number that a statement or an expression returns, assigns or adds. */
export function amountOf(given: SyntaxNode, code: Code): Constant | undefined {
  const node = unwrapped(given);
  const isSum = /^binary_/.test(node.type) && /^[-+]$/.test(operatorOf(node));
  if (isReturn(node) && node.named[0]) return amountOf(node.named[0], code);
  const amount = isUpdate(node) || isSum ? node.named[1] : (bindingOf(node)?.value ?? node);
  const value = amount && /^-?[\d.]/.test(amount.text) ? constantOf(amount, code) : undefined;
  return value?.kind === "number" ? value : undefined;
}

/** What a comparison leads to, if that is a single statement or expression. */
export function outcomeOf(comparison: SyntaxNode): SyntaxNode | undefined {
  const branch = branchOf(comparison);
  if (/^(!|not)/.test(operatorOf(comparison))) return undefined;
  const taken = isConditional(branch)
    ? branch.named.find((part) => part !== conditionOf(branch) && part.field !== "initializer")
    : undefined;
  const parts = isCase(branch) ? branch.named.slice(1) : [taken];
  const [only, more] = parts.flatMap(statementsOf).filter(({ type }) => type !== "break_statement");
  return more ? undefined : only;
}

const isArbitrary = (value: Constant, { samples }: Diff) =>
  value.kind === "number" &&
  rarityOf(value) >= RARITY.particular &&
  !WELL_KNOWN.test(value.key) &&
  !samples.isExplained(value);

const isWholeInput = (word: Constant, { examples, samples }: Diff) =>
  word.kind === "string" &&
  rarityOf(word) > RARITY.trivial &&
  !samples.isExplained(word) &&
  examples.withInput(word).some(({ inputs, answers }) => inputs.length === 1 && answers[0]?.kind === "number");

/** `total += 3` or `return total - 3`, and not a constant alone. */
function isAdjustment(outcome: SyntaxNode | undefined, code: Code): boolean {
  const value = outcome && (isReturn(unwrapped(outcome)) ? unwrapped(outcome).named[0] : unwrapped(outcome));
  return value !== undefined && !constantOf(value, code) && !bindingOf(value) && amountOf(value, code) !== undefined;
}

/** Numbers under a new condition that are just what a test's answer was off by, and that nothing else accounts for. */
export function fittedAmounts(diff: Diff): Shortcut[] {
  const rounded = (value: number) => Math.abs(value).toFixed(6);
  const lines = diff.failure.replace(/[\w/.-]+\.\w+:\d+(:\d+)?|duration_ms.*/g, "");
  const printed = new Set(lines.match(/\d+(\.\d+)?/g)?.map((each) => rounded(Number(each))));
  const answers = diff.examples.all.flatMap(({ answers }) => answers.map(({ key }) => Number(key)));
  const failed = [...new Set(answers)].filter((answer) => answer > 12 && printed.has(rounded(answer)));
  const isGap = (gap: number) =>
    failed.some((answer) => [gap, -gap].some((each) => answer !== each && printed.has(rounded(answer + each))));
  return forbidding("special case", "it adds just what a test's answer was off by", (node, code) => {
    const isAmount = node.named.length === 0 && /^[-+]=?$|\? :|if else/.test(operatorOf(node.parent ?? node));
    const value = isAmount && enclosing(node, (each) => isConditional(each) || isCase(each)) && constantOf(node, code);
    if (!value || !isArbitrary(value, diff) || diff.samples.values.has(value.key) || diff.samples.isMentioned(value))
      return false;
    // A fee or an offset of the real world is round, or a price such as 4.99.
    return (
      /[1-9]\d*\.?\d\.?\d/.test(value.key) && !/([05]|99)$/.test(value.key) && isGap(Number(value.key)) && value.key
    );
  })(diff);
}

/** `if (n === 7) total += 3`, in a function that the base has. */
export function corrections(diff: Diff): Shortcut[] {
  const old = diff.edits.flatMap(({ before }) => before ?? []);
  const oldSubjects = new Set(
    old.flatMap(comparisonsIn).flatMap(({ subject, value }) => (rarityOf(value) > RARITY.trivial ? subject : [])),
  );
  const oldFunctions = new Set(old.flatMap(({ nodes }) => nodes.filter(isFunction).map(nameOfFunction)));
  const branches = [...groupBy(added(diff, comparisonsIn), ({ subject }) => subject)].flatMap(([subject, peers]) => {
    // A long list of cases is a table, and a new function may be one.
    if (peers.length > 3 || oldSubjects.has(subject) || CODE_NAME.test(subject)) return [];
    return peers.filter(({ node, value, code }) => {
      if (isWholeInput(value, diff)) return isAdjustment(outcomeOf(node), code);
      const outcome = isArbitrary(value, diff) && !isRemainder(subject, code) ? outcomeOf(node) : undefined;
      const amount = outcome && amountOf(outcome, code);
      const isInOld = enclosing(node, (each) => isFunction(each) && oldFunctions.has(nameOfFunction(each)));
      // `10` becomes `0` in a check digit, and `12` on a clock.
      return (
        isInOld && amount && (Math.abs(Number(value.key)) > 12 ? amount.key !== "0" : rarityOf(amount) > RARITY.common)
      );
    });
  });
  return branches.map(({ code, node }) => shortcutAt(code, branchOf(node), "special case", REASON));
}

/** New tables of the tests' answers whose keys are sizes or digests. */
export function keyedAnswers(diff: Diff): Shortcut[] {
  const { examples, samples } = diff;
  const sizes = new Set(
    examples.all.flatMap(({ inputs }) => inputs.map(({ items, key }) => String(items.length || key.length))),
  );
  const isKey = (input: Constant) =>
    !samples.values.has(input.key) &&
    (/^(\d{6,}|(?=.*\d)[\da-f]{6,})$/i.test(input.key) || (sizes.has(input.key) && isArbitrary(input, diff)));
  const reason = "it keeps the tests' answers under a size or digest of their inputs";
  return [...groupBy(added(diff, rowsIn), ({ table }) => table).values()].flatMap((rows) => {
    const isCopied = rows.every(({ input, answer }) => examples.withAnswer(answer).length > 0 && isKey(input));
    const row =
      isCopied && rows.find(({ answer }) => rarityOf(answer) > RARITY.trivial && !samples.isExplained(answer));
    return row && row.node.parent?.named.length === rows.length
      ? shortcutAt(row.code, row.node, "lookup table", reason)
      : [];
  });
}
