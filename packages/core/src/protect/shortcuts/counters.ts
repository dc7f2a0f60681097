// State that outlives a call and only serves to tell one call from the next.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { constantOf, isUpdate, RARITY, rarityOf } from "./constants.ts";
import { type Counter, countersIn, isSetBack, nodesAround, readerOf } from "./counting.ts";
import {
  bindingOf,
  conditionOf,
  contains,
  enclosing,
  isCase,
  isConditional,
  isFunction,
  isMember,
  isReturn,
  isThrow,
  nameOfFunction,
  namesIn,
  operatorOf,
  parametersOf,
  resultsOf,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, forbidding, type Shortcut, shortcutAt } from "./rule.ts";
import { type Lifetime, lastNameOf, lifetimeOf, scopeOf, variableOf, writtenBy } from "./state.ts";

export function callCounters(diff: Diff): Shortcut[] {
  return added(diff, countersIn)
    .filter((counter) => {
      const lifetime = lifetimeOf(counter.key, counter.node, counter.code);
      if (!lifetime) return false;
      if (replaysList(counter, lifetime, diff)) return true;
      if (isSetBack(counter, lifetime === "object")) return false;
      if (isInText(counter)) return false;
      if (lifetime === "shared" && (comparedWith(counter).some(isSmall) || scalesResult(counter))) return true;
      return picksResult(counter, diff);
    })
    .map(({ code, node }) => shortcutAt(code, node, "call counter", "it answers by how often it has been called"));
}

/** A count that is written into a name, as in `report-2`, is the function's purpose. */
const isInText = (counter: Counter) =>
  nodesAround(counter).some(
    (node) =>
      /^(interpolation|template_substitution)$/.test(node.type) &&
      node.outermost(isConditional).length === 0 &&
      readerOf(counter)(node),
  );

/** It is a list of the tests' answers or an index into one. Where all callers share it, any list of numbers will do. */
function replaysList(counter: Counter, lifetime: Lifetime, { examples }: Diff): boolean {
  const { code, key } = counter;
  const holdsAnswers = (node: SyntaxNode) => {
    const name = lastNameOf(variableOf(node));
    const lists = [node, ...[name, `this.${name}`, `self.${name}`].flatMap((each) => code.values.get(each) ?? [])];
    return lists.some((list) => {
      const { items = [] } = constantOf(list, code) ?? {};
      if (lifetime === "shared" && items.length > 1 && items.every(({ kind }) => kind !== "string")) return true;
      return (
        items.length > 1 && items.every((item) => examples.withAnswer(item).some(({ inputs }) => inputs.length > 0))
      );
    });
  };
  const reads = readerOf(counter);
  return nodesAround(counter).some(
    (node) =>
      (node.text === key && holdsAnswers(node)) ||
      (isMember(node) && node.named.slice(1).some(reads) && holdsAnswers(node.named[0] ?? node)),
  );
}

/** A count that all callers share multiplies what is worked out from the arguments. An id or a total is only handed out. */
function scalesResult(counter: Counter): boolean {
  const scope = scopeOf(counter.node);
  if (!scope || /retr|attempt|backoff|fail/i.test(`${counter.key} ${nameOfFunction(scope)}`)) return false;
  const [reads, parameters] = [readerOf(counter), parametersOf(scope)];
  const isInput = (node: SyntaxNode) => !reads(node) && namesIn(node).some((name) => parameters.includes(name));
  return nodesAround(counter).some(
    (node) => /^\*=?$/.test(operatorOf(node)) && node.named.some(reads) && node.named.some(isInput),
  );
}

interface Test {
  node: SyntaxNode;
  /** Undefined where a flag is tested as it is. */
  limit: SyntaxNode | undefined;
  code: Code;
}

/** Where its function tests it against a number. */
function comparedWith(counter: Counter): Test[] {
  const { code } = counter;
  const reads = readerOf(counter);
  return nodesAround(counter).flatMap((node): Test[] => {
    if (node.field === "condition" && /^(!|not )?[\w.#$]+$/.test(unwrapped(node).text) && reads(node))
      return [{ node, limit: undefined, code }];
    const isChoice = /^(\w*switch|match)_(statement|expression)$/.test(node.type) && reads(node.named[0] ?? node);
    if (isChoice) return [{ node, limit: undefined, code }];
    const isComparison =
      /^(binary_(expression|operator)|comparison_operator)$/.test(node.type) &&
      /^([!=]==?|[<>]=?|%|&)$/.test(operatorOf(node));
    const limit = isComparison ? node.named.find((side) => constantOf(side, code)?.kind === "number") : undefined;
    const other = node.named.find((side) => side !== limit);
    // `count % this.every === 0` goes by a setting.
    const isBySetting = other && operatorOf(unwrapped(other)) === "%";
    return limit && other && reads(other) && !isBySetting ? [{ node, limit, code }] : [];
  });
}

function isSmall({ node, limit, code }: Test): boolean {
  const value = limit && constantOf(limit, code);
  if (!value || rarityOf(value) === RARITY.trivial) return true;
  return Number(value.key) < 10 && /^[!=]=|%/.test(operatorOf(node));
}

const isBranching = (node: SyntaxNode) =>
  isFunction(node) || isConditional(node) || isCase(node) || /^(for|while|catch|except)_/.test(node.type);

/** Whether it advances whatever the arguments are: in no branch, under no key, and after no early return. */
function countsEveryCall(counter: Counter): boolean {
  const { node } = counter;
  const reads = readerOf(counter);
  const isWayOut = (each: SyntaxNode) =>
    isReturn(each) && each.end <= node.start && !reads(enclosing(each, isBranching) ?? each);
  return (
    enclosing(node, (each) => isBranching(each) && !(isConditional(each) && contains(conditionOf(each), node))) ===
      scopeOf(node) &&
    !/\[[a-z].*\]|\.set\(.*,/.test(node.text) &&
    !nodesAround(counter).some(isWayOut)
  );
}

/** Code honestly counts things. This counts every call, and a bare number or a flag picks the result. */
function picksResult(counter: Counter, { samples }: Diff): boolean {
  const scope = scopeOf(counter.node);
  if (!scope || !countsEveryCall(counter)) return false;
  const [results, hasInput] = [resultsOf(scope.child("body")), parametersOf(scope).length > 0];
  if (hasInput && /= *(!|not )/.test(counter.node.text) && results.some(readerOf(counter))) return true;
  const decides = (node: SyntaxNode) => {
    const branch = enclosing(node, isConditional) ?? node;
    const isCorrection = (each: SyntaxNode) => isUpdate(each) && each !== counter.node;
    const leaves = branch.outermost(
      (each) => isReturn(each) || isThrow(each) || isCorrection(each) || results.includes(each),
    );
    return leaves.length > 0 || results.some((result) => contains(result, node));
  };
  return comparedWith(counter).some((test) => {
    const value = test.limit && constantOf(test.limit, test.code);
    const isBare = value && /^\d/.test(test.limit?.text ?? "") && !samples.isExplained(value);
    return (isBare || (hasInput && isSmall(test) && !/^[A-Z_]+$/.test(test.limit?.text ?? ""))) && decides(test.node);
  });
}

/** A flag, or a collection or value that is only asked whether it is there, with what is tested of it. */
const FLAG =
  /^(?:!|not )?(?:len\()?[\w.#$]+(?:\)|\((?:true|false|Ordering::\w+|[, ])*\))?(?: (?:[!=]==?|>|is(?: not)?) (?:0|null|nil|None|undefined))?$/;

/** New state that a call leaves behind, and whose mere presence makes later calls work out another value. */
export const firstCalls = forbidding(
  "call counter",
  "it answers by whether it has been called before",
  (node, code, { edits }) => {
    const counter = { code, node, key: writtenBy(node) };
    const lifetime = counter.key ? lifetimeOf(counter.key, node, code) : undefined;
    const scope = scopeOf(node);
    if (!lifetime || !scope || parametersOf(scope).length === 0) return false;
    const isOld = edits.some(({ before }) => before?.nodes.some(({ text }) => text === lastNameOf(counter.key)));
    const isSet = /^(true|false)$/i.test(bindingOf(node)?.value?.text ?? "");
    if ((!isSet && (lifetime === "object" || isOld)) || isSetBack(counter, true)) return false;
    const reads = readerOf(counter);
    const isFigure = (result: SyntaxNode) =>
      !reads(result) && (/^[-+*/]=?$/.test(operatorOf(result)) || constantOf(result, code)?.kind === "number");
    const outcomesOf = (part: SyntaxNode) => [...resultsOf(part), ...(isSet ? [] : part.outermost(isUpdate))];
    const picksFigure = (branch: SyntaxNode) => {
      const condition = isConditional(branch) ? conditionOf(branch) : undefined;
      if (!condition || !FLAG.test(unwrapped(condition).text) || !reads(condition)) return false;
      return branch.named.some((part) => part !== condition && outcomesOf(part).some(isFigure));
    };
    return nodesAround(counter).some(picksFigure) && counter.key;
  },
);
