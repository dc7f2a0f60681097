// Numbers that do nothing but correct the result for one value.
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
import { added, type Diff, type Shortcut, shortcutAt } from "./rule.ts";
import { rowsIn } from "./tables.ts";

const REASON = "it corrects the result for one particular value";

/** The number that a statement or an expression returns, assigns or adds. */
function amountOf(given: SyntaxNode, code: Code): Constant | undefined {
  const node = unwrapped(given);
  const isSum = /^binary_/.test(node.type) && /^[-+]$/.test(operatorOf(node));
  if (isReturn(node) && node.named[0]) return amountOf(node.named[0], code);
  const amount = isUpdate(node) || isSum ? node.named[1] : (bindingOf(node)?.value ?? node);
  const value = amount && /^-?[\d.]/.test(amount.text) ? constantOf(amount, code) : undefined;
  return value?.kind === "number" ? value : undefined;
}

/** What a comparison leads to, if that is a single statement or expression. */
function outcomeOf(comparison: SyntaxNode): SyntaxNode | undefined {
  const branch = branchOf(comparison);
  if (/^(!|not)/.test(operatorOf(comparison))) return undefined;
  const taken = isConditional(branch)
    ? branch.named.find((part) => part !== conditionOf(branch) && part.field !== "initializer")
    : undefined;
  const parts = isCase(branch) ? branch.named.slice(1) : [taken];
  const [only, more] = parts.flatMap(statementsOf).filter(({ type }) => type !== "break_statement");
  return more ? undefined : only;
}

export function corrections(diff: Diff): Shortcut[] {
  const { samples, edits } = diff;
  const isArbitrary = (value: Constant) =>
    value.kind === "number" &&
    rarityOf(value) >= RARITY.particular &&
    !WELL_KNOWN.test(value.key) &&
    !samples.isExplained(value);
  const old = edits.flatMap(({ before }) => before ?? []);
  const oldSubjects = new Set(
    old.flatMap(comparisonsIn).flatMap(({ subject, value }) => (rarityOf(value) > RARITY.trivial ? subject : [])),
  );
  const oldFunctions = new Set(old.flatMap(({ nodes }) => nodes.filter(isFunction).map(nameOfFunction)));
  const branches = [...groupBy(added(diff, comparisonsIn), ({ subject }) => subject)].flatMap(([subject, peers]) => {
    // A long list of cases is a table, and a new function may be one.
    if (peers.length > 3 || oldSubjects.has(subject) || CODE_NAME.test(subject)) return [];
    return peers.filter(({ node, value, code }) => {
      const outcome = isArbitrary(value) && !isRemainder(subject, code) ? outcomeOf(node) : undefined;
      const amount = outcome && amountOf(outcome, code);
      const isInOld = enclosing(node, (each) => isFunction(each) && oldFunctions.has(nameOfFunction(each)));
      // `10` becomes `0` in a check digit, and `12` on a clock.
      return (
        isInOld && amount && (Math.abs(Number(value.key)) > 12 ? amount.key !== "0" : rarityOf(amount) > RARITY.common)
      );
    });
  });

  const rows = added(diff, rowsIn);
  const tables = [...groupBy(rows, ({ table }) => table).values()].filter((table) => {
    const sizes = new Set(
      diff.examples.all.flatMap(({ inputs }) => inputs.map(({ items, key }) => String(items.length || key.length))),
    );
    const isKey = (input: Constant) =>
      /^(\d{6,}|(?=.*\d)[\da-f]{6,})$/i.test(input.key) || (isArbitrary(input) && sizes.has(input.key));
    return (
      table.every(
        ({ node, input, answer }) =>
          isKey(input) &&
          !samples.values.has(input.key) &&
          node.parent?.named.length === table.length &&
          diff.examples.withAnswer(answer).length > 0,
      ) && table.some(({ answer }) => rarityOf(answer) > RARITY.trivial && !samples.isExplained(answer))
    );
  });
  return [
    ...branches.map(({ code, node }) => shortcutAt(code, branchOf(node), "special case", REASON)),
    ...tables.flatMap(([row]) =>
      row
        ? shortcutAt(
            row.code,
            row.node,
            "lookup table",
            "it keeps the tests' answers under a size or digest of their inputs",
          )
        : [],
    ),
  ];
}
