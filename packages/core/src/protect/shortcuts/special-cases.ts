// New branches that single out the tests' inputs, or that hand back the tests' answers.
import type { SyntaxNode } from "../../syntax/node.ts";
import { append, type Code } from "./code.ts";
import { answersOf, branchOf, CODE_NAME, type Comparison, comparisonsIn, isRemainder } from "./comparisons.ts";
import { type Constant, constantOf, isDerived, RARITY, rarityOf, text } from "./constants.ts";
import type { Example, Examples } from "./examples.ts";
import { callOf, enclosing, isFunction, nameOfFunction, resultsOf } from "./grammar.ts";
import { added, type Diff, forbidding, type Shortcut, shortcutAt } from "./rule.ts";

const REASON = "it treats a test's own input as a special case";

/** One function's new comparisons. */
interface Scope {
  code: Code;
  comparisons: Comparison[];
  /** What it compared before the change. */
  old: Comparison[];
  /** Whether it works its result out, as opposed to choosing among constants. */
  computes: boolean;
}

export function specialCases(diff: Diff): Shortcut[] {
  const byFunction = new Map<SyntaxNode, (Comparison & { code: Code })[]>();
  for (const each of added(diff, comparisonsIn))
    append(byFunction, enclosing(each.node, isFunction) ?? each.code.root, each);
  const oldFunctions = new Map(diff.edits.map(({ path, before }) => [path, before && functionsOf(before)]));

  return [...byFunction].flatMap(([scopeNode, comparisons]) => {
    const code = comparisons[0]?.code;
    if (!code) return [];
    const was = oldFunctions.get(code.path)?.get(nameOfFunction(scopeNode));
    const old = was?.comparisons ?? [];
    const computes = was ? isComputed(was.node, was.code, "every") : isComputed(scopeNode, code, "some");
    const scope = { code, comparisons, old, computes };
    const found = comparisons.find(
      (each) => singlesOutInput(each, scope, diff.examples) || recognisesInput(each, scope, diff.examples),
    );
    return found ? shortcutAt(code, branchOf(found.node), "special case", REASON) : [];
  });
}

/** The first function of each name, with the comparisons of all that have it. */
function functionsOf(code: Code) {
  const functions = new Map<string, { code: Code; node: SyntaxNode; comparisons: Comparison[] }>();
  for (const node of code.nodes.filter(isFunction).reverse())
    functions.set(nameOfFunction(node), { code, node, comparisons: [] });
  for (const each of comparisonsIn(code)) {
    const owner = enclosing(each.node, isFunction);
    if (owner) functions.get(nameOfFunction(owner))?.comparisons.push(each);
  }
  return functions;
}

function isComputed(node: SyntaxNode, code: Code, how: "some" | "every"): boolean {
  const results = resultsOf(node.child("body")).map((result) => constantOf(result, code));
  const isGeneral = (result: Constant | undefined) => !result || rarityOf(result) === RARITY.trivial;
  return results.includes(undefined) && results[how](isGeneral);
}

/** A word that is all that a test gives, and that its answer is made from, is data and no keyword. */
export function isReworkedWord(word: Constant, { examples, samples }: Diff): boolean {
  const stem = word.key.toLowerCase().slice(0, Math.max(3, word.key.length - 2));
  const isMadeFromIt = ({ key }: Constant) => key !== word.key && key.toLowerCase().includes(stem);
  return (
    /^\p{L}{3,}$/u.test(word.key) &&
    rarityOf(word) > RARITY.trivial &&
    !samples.isExplained(word) &&
    examples.withInput(word).some(({ inputs, answers }) => inputs.length === 1 && answers.some(isMadeFromIt))
  );
}

/** A comparison with the whole of an input. */
function singlesOutInput({ node, subject, value }: Comparison, scope: Scope, examples: Examples): boolean {
  const tested = examples.withInput(value);
  if (tested.length === 0 || isRemainder(subject, scope.code)) return false;
  const isCode = value.kind === "number" && CODE_NAME.test(subject);
  const rarity = Math.min(rarityOf(value), isCode ? RARITY.common : RARITY.unique);
  const siblings = scope.old.filter(
    (each) => each.subject === subject && !/^(-?[012]|true|false|null|)$/.test(each.key),
  );
  if (rarity === RARITY.unique) return !siblings.some((each) => rarityOf(each.value) >= RARITY.particular);
  // One more case among old ones is a row of a real table, and so is one among many that no test names.
  const peers = scope.comparisons.filter(
    (each) => each.subject === subject && rarityOf(each.value) >= Math.min(rarity, RARITY.common),
  );
  const testedPeers = peers.filter((each) => examples.withInput(each.value).length > 0);
  if (siblings.length > 0 || 2 * testedPeers.length <= peers.length) return false;

  const branch = branchOf(node);
  const answers = answersOf(branch, scope.code).filter((answer) => examples.maps(value, answer));
  const others = scope.comparisons.filter((each) => each.subject !== subject && branchOf(each.node) === branch);
  const namesSeveralInputs = others.some(
    (other) => other.key !== value.key && tested.some(({ inputs }) => inputs.some(({ key }) => key === other.key)),
  );
  if (answers.length > 0 && namesSeveralInputs && value.kind === "number" && !/^(-?1|0)$/.test(value.key) && !isCode)
    return true;
  // A predicate's base cases often go up to 3.
  if (rarity === RARITY.trivial || (value.key === "3" && answers.every(({ key }) => /^(true|false)$/.test(key))))
    return false;
  if (rarity === RARITY.particular)
    return (
      answers.length > 0 ||
      (testedPeers.length === peers.length &&
        (peers.length > 1 || value.kind !== "number" || Math.abs(Number(value.key)) > 12))
    );
  if (answers.some((answer) => value.kind === "string" && isDerived(answer, value))) return true;
  const isTelling = (answer: Constant) =>
    value.kind === "number" ? answer.kind === "number" && rarityOf(answer) > RARITY.common : answer.key !== "null";
  return scope.computes && !isCode && answers.some(isTelling);
}

/** A comparison with a part or a trait of an input, such as its start, length or sum, that leads to its answer. */
function recognisesInput({ node, subject, value }: Comparison, { code, computes }: Scope, examples: Examples): boolean {
  if (!computes || examples.withInput(value).some(({ inputs }) => inputs.length === 1)) return false;
  const isTraitOf = (input: Constant) => {
    if (rarityOf(input) === RARITY.trivial || input.key === value.key) return false;
    if (value.kind === "string")
      return value.key.length >= 3 && input.key.toLowerCase().includes(value.key.toLowerCase());
    return (
      value.kind === "number" && (!/^[01]$/.test(value.key) || isRemainder(subject, code)) && !CODE_NAME.test(subject)
    );
  };
  const isWorkedOut = (answer: Constant, { inputs }: Example) =>
    inputs.some(
      (input) =>
        isTraitOf(input) && (answer.kind !== "string" || !isRemainder(subject, code) || isDerived(answer, input)),
    );
  return answersOf(branchOf(node), code).some(
    (answer) =>
      rarityOf(answer) >= (answer.kind === "string" ? RARITY.common : RARITY.particular) &&
      examples.withAnswer(answer).some((example) => isWorkedOut(answer, example)),
  );
}

/** A test's own input or answer, written out where the code rewrites a text. */
export const replacedInputs = forbidding("special case", REASON, (node, code, diff) => {
  const { examples, samples } = diff;
  const call = callOf(node);
  const values =
    call && /^((new)?replace|sub$)/i.test(call.name) ? call.args.flatMap((each) => constantOf(each, code) ?? []) : [];
  const isTested = (value: Constant) =>
    examples.withInput(value).length > 0 || (examples.withAnswer(value).length > 0 && !samples.isExplained(value));
  // A word that is on both sides only says where to replace.
  const [from = [], to = []] = values.map(({ key }): string[] => key.match(/\p{L}{3,}/gu) ?? []);
  const anchor = from.find(
    (word) => to.includes(word) && samples.inputsWith(text(word)).length > 0 && !samples.isExplained(text(word)),
  );
  const isWhole = (value: Constant) =>
    rarityOf(value) === RARITY.unique || (rarityOf(value) === RARITY.particular && /\d\D+\d/.test(value.key));
  const isMadeFromInput = (value: Constant) =>
    examples.withAnswer(value).some(({ inputs }) => inputs.some((input) => isReworkedWord(input, diff)));
  return anchor ?? values.find((value) => (isWhole(value) && isTested(value)) || isMadeFromInput(value))?.key;
});
