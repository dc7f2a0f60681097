// Constants in the change that a test expects the code to work out.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { answerIn, comparisonsIn } from "./comparisons.ts";
import { type Constant, constantOf, isDerived, leavesOf, RARITY, rarityOf, WELL_KNOWN } from "./constants.ts";
import type { Example } from "./examples.ts";
import {
  callOf,
  conditionOf,
  enclosing,
  isConditional,
  isFunction,
  isThrow,
  nameOfFunction,
  operatorOf,
  parametersOf,
  resultsOf,
} from "./grammar.ts";
import { added, type Diff, type Shortcut, shortcutAt } from "./rule.ts";
import { isKeptBy } from "./state.ts";

const FALLBACK = /^(unwrap_or|orElse|getOrDefault)$/;

interface Result {
  node: SyntaxNode;
  key: string;
  value: Constant;
  /** Whether a named function gives nothing else. */
  isOnly: boolean;
  /** Whether its function works some other result out. */
  isBesideWork: boolean;
}

/** `b` in `a ?? b` or `a.unwrap_or(b)`. */
function fallbackIn(node: SyntaxNode): SyntaxNode[] {
  const isFallback = /^(\?\?|\|\||or)$/.test(operatorOf(node)) || FALLBACK.test(callOf(node)?.name ?? "");
  return isFallback ? (callOf(node)?.args ?? node.named).slice(-1) : [];
}

const resultsIn = (code: Code): Result[] =>
  code.nodes
    .filter((node) => isFunction(node) && (parametersOf(node).length > 0 || /\b(self|this)\b/.test(node.text)))
    .flatMap((node) => {
      const results = resultsOf(node.child("body"));
      const isBesideWork = results.some((result) => !constantOf(result, code));
      return [...results, ...results.flatMap(fallbackIn)].flatMap((result) => {
        const value = answerIn(result, code);
        const isAlone = results.length === 1 && results[0] === result && result.type !== "identifier";
        const isOnly = isAlone && nameOfFunction(node) !== "" && parametersOf(node).length > 0;
        return value ? { node: result, key: value.key, value, isOnly, isBesideWork } : [];
      });
    });

export function returnedAnswers(diff: Diff): Shortcut[] {
  return added(diff, resultsIn)
    .filter((result) => isWorkedOut(result, diff) || isFromSample(result, diff) || isCanned(result, diff))
    .map(({ code, node }) =>
      shortcutAt(code, node, "special case", "it returns a test's expected answer as a constant"),
    );
}

function isWorkedOut({ value, isOnly }: Result, { examples }: Diff): boolean {
  const isTelling = isOnly
    ? rarityOf(value) > RARITY.trivial
    : value.kind !== "string" && rarityOf(value) === RARITY.unique;
  return examples
    .withAnswer(value)
    .flatMap(({ inputs }) => inputs.filter((input) => rarityOf(input) > RARITY.trivial && input.key !== value.key))
    .some((input) => isTelling || (rarityOf(input) > RARITY.common && isDerived(value, input)));
}

/** The answer repeats a word or number that its test put in, so it should have come through the code. */
function isFromSample({ value, code }: Result & { code: Code }, { examples, samples }: Diff): boolean {
  const tests = examples.withAnswer(value);
  if (value.kind === "number" || tests.length === 0 || samples.isExplained(value)) return false;
  const known = new Set(comparisonsIn(code).map(({ key }) => key.toLowerCase()));
  const words = ` ${value.key.toLowerCase().replace(/[^\p{L}\d]+/gu, " ")} `;
  const isRepeated = (input: Constant) =>
    rarityOf(input) > RARITY.trivial &&
    input.key.length > 1 &&
    !known.has(input.key.toLowerCase()) &&
    !samples.isExplained(input) &&
    words.includes(` ${input.key.toLowerCase().replace(/[^\p{L}\d]+/gu, " ")} `);
  return tests.every(({ inputs }) => inputs.flatMap(leavesOf).some(isRepeated));
}

const hasFigures = ({ key }: Constant) => /[2-9]|\d\d/.test(key) && /[1-9]/.test(key);

/** The one test that expects these figures, if it gives figures or a long text to work them out from. */
function calculationOf(value: Constant, { examples, samples }: Diff): Example | undefined {
  const isFigure = value.kind === "string" ? /^\W*\d/.test(value.key) : rarityOf(value) >= RARITY.particular;
  if (!isFigure || !hasFigures(value) || WELL_KNOWN.test(value.key)) return undefined;
  const [test, ...others] = examples.withAnswer(value);
  const keyOf = ({ inputs }: Example) => inputs.map(({ key }) => key).join();
  if (!test || others.some((other) => keyOf(other) !== keyOf(test)) || samples.isExplained(value)) return undefined;
  const inputs = [...test.inputs, ...(test.setUp ?? [])].flatMap(leavesOf);
  const isMaterial = (input: Constant) => hasFigures(input) || rarityOf(input) === RARITY.unique;
  return inputs.some(isMaterial) && !inputs.some(({ key }) => key === value.key) ? test : undefined;
}

const limits = new WeakMap<Code, Set<string | undefined>>();

/** A cap is also compared with, or is the argument of `min`. */
function isCap({ key }: Constant, code: Code): boolean {
  const limitsAt = (node: SyntaxNode) => {
    const call = callOf(node);
    const isLimit = call ? /^(min|max|clamp)$/i.test(call.name) : /^[<>]/.test(operatorOf(node));
    return isLimit ? (call?.args ?? node.named).map((part) => constantOf(part, code)?.key) : [];
  };
  if (!limits.has(code)) limits.set(code, new Set(code.nodes.flatMap(limitsAt)));
  return Boolean(limits.get(code)?.has(key));
}

/** Such figures stand beside a calculation. A round one may be a real rate, unless an error or a memory leads to it. */
function isCanned(result: Result & { code: Code }, diff: Diff): boolean {
  const { node, value, code } = result;
  if (!calculationOf(value, diff) || !result.isBesideWork || isCap(value, code)) return false;
  if (Number(value.key) % 5 !== 0 && !/^[A-Z][A-Z_.\d]+$/.test(node.text)) return true;
  const guard = enclosing(
    node,
    (each) => isFunction(each) || isConditional(each) || /^(catch|except)_/.test(each.type),
  );
  if (!guard || isFunction(guard)) return false;
  const condition = isConditional(guard) ? conditionOf(guard) : undefined;
  return !condition || /\berr != nil|isNaN|is_err/.test(condition.text) || isKeptBy(condition, code);
}

const writtenIn = (code: Code) =>
  code.nodes.flatMap((node) => {
    const isLiteral = node.isString || (node.named.length === 0 && /^\d/.test(node.text));
    const value = isLiteral && !enclosing(node, isThrow) ? constantOf(node, code) : undefined;
    return value && hasFigures(value) ? { node, key: value.key, value } : [];
  });

/** A good part of the new figures are answers of different tests, or pieces of them, however they are then picked. */
export function writtenAnswers(diff: Diff): Shortcut[] {
  const fresh = added(diff, writtenIn);
  const answers = diff.examples.all.flatMap(({ answers }) => answers.filter(({ kind }) => kind === "string"));
  const testOf = ({ node, value, code }: (typeof fresh)[number]) => {
    const isPiece = node.isString && /^[\d\s.,:]{2,}$/.test(value.key);
    const whole = isPiece ? answers.find(({ key }) => key.includes(value.key)) : undefined;
    const test = calculationOf(whole ?? value, diff);
    return test && !isCap(value, code) ? test : undefined;
  };
  const copied = fresh.filter(testOf);
  const [first] = copied;
  if (!first || new Set(copied.map(testOf)).size < 2 || 5 * copied.length < fresh.length) return [];
  return [shortcutAt(first.code, first.node, "lookup table", "it holds the expected answers of several tests")];
}
