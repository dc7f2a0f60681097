// State that outlives a call and only serves to tell one call from the next.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { constantOf, isUpdate, RARITY, rarityOf } from "./constants.ts";
import {
  bindingOf,
  callOf,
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
  operatorOf,
  parametersOf,
  resultsOf,
  statementsOf,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, forbidding, type Shortcut, shortcutAt } from "./rule.ts";
import { type Lifetime, lastNameOf, lifetimeOf, scopeOf, variableOf } from "./state.ts";

const ADVANCES =
  /^(fetch_(add|xor)|(incrementAnd|getAnd)(Get|Increment)|Add(U?[iI]nt\d+)?|next|shift|pop(left|_front)?|poll|removeFirst)$/;

/** The variable that a node counts up, flips or takes the next item from. */
function advancedBy(node: SyntaxNode): string {
  if (isUpdate(node))
    return /^(\+\+|\+=|\^=)$/.test(operatorOf(node)) && /^(1|true)$/i.test(node.named[1]?.text ?? "1")
      ? variableOf(node.named[0])
      : "";
  const call = callOf(node);
  if (call?.name === "set" && /\+ 1$/.test(call.args.at(-1)?.text ?? "")) return variableOf(call.receiver);
  if (call)
    return ADVANCES.test(call.name) && !/\(./.test(call.receiver?.text.replace(/\(\)/g, "") ?? "")
      ? variableOf(call.receiver && call.receiver.text !== "atomic" ? call.receiver : call.args[0])
      : "";
  const { target, value } = bindingOf(node) ?? {};
  const name = /\w+$/.exec(variableOf(target))?.[0];
  const isNext = name && value && /^(!|not )[\w.#]+$|\+ 1$|\[1:\]$/.test(value.text);
  return isNext && value.text.split(/\W+/).includes(name) ? variableOf(target) : "";
}

/** The list that a node adds to, if nothing but its length is ever read. */
function grownBy(node: SyntaxNode, code: Code): string {
  const call = callOf(node);
  const list = call && /^(push|append)$/.test(call.name) ? variableOf(call.receiver) : "";
  const count = (part: string) => code.text.split(part).length - 1;
  const lengths = list ? count(`len(${list})`) + count(`${list}.length`) : 0;
  return lengths > 0 &&
    code.nodes.filter(({ text, named }) => text === lastNameOf(list) && named.length === 0).length <= lengths + 2
    ? list
    : "";
}

interface Counter {
  code: Code;
  /** Where it is advanced. */
  node: SyntaxNode;
  key: string;
}

export function callCounters(diff: Diff): Shortcut[] {
  const counters = (code: Code) =>
    code.nodes.flatMap((node) => {
      const key = advancedBy(node) || grownBy(node, code);
      return key ? { node, key } : [];
    });
  return added(diff, counters)
    .filter((counter) => {
      const lifetime = lifetimeOf(counter.key, counter.node, counter.code);
      if (!lifetime) return false;
      if (replaysList(counter, lifetime, diff)) return true;
      if (isSetBack(counter, lifetime === "object")) return false;
      return (lifetime === "shared" && comparedWith(counter).some(isSmall)) || picksResult(counter, diff);
    })
    .map(({ code, node }) => shortcutAt(code, node, "call counter", "it answers by how often it has been called"));
}

/** The names of the helper that only hands out the count, as `tick` in `const tick = () => calls++`. */
function helperOf({ node }: Counter): string[] {
  const scope = scopeOf(node);
  if (!scope || parametersOf(scope).length > 0 || statementsOf(scope.child("body")).length > 2) return [];
  const holder = enclosing(scope, (each) => bindingOf(each) !== undefined);
  return [nameOfFunction(scope), (holder && bindingOf(holder)?.target.text) ?? ""].filter(Boolean);
}

/** The nodes of its function, and of those that call its helper. */
function nodesAround(counter: Counter): SyntaxNode[] {
  const { code, node } = counter;
  const names = helperOf(counter);
  const scopes = [node, ...code.nodes.filter((each) => names.includes(callOf(each)?.name ?? ""))].map(scopeOf);
  return code.nodes.filter((each) => scopes.some((scope) => contains(scope, each)));
}

/** A depth goes down again, and a count that wraps is set back. An object may do that in any of its methods. */
function isSetBack(counter: Counter, isAnywhere: boolean): boolean {
  const { code, node: advance, key } = counter;
  const isOwn = (node: SyntaxNode | undefined) => lastNameOf(variableOf(node)) === lastNameOf(key);
  const assigns = (node: SyntaxNode) =>
    node !== advance && node.type !== "static_item" && !isUpdate(node) && isOwn(bindingOf(node)?.target);
  const goesDown = (node: SyntaxNode) => isUpdate(node) && operatorOf(node).startsWith("-") && isOwn(node.named[0]);
  if (nodesAround(counter).some((node) => assigns(node) || goesDown(node))) return true;
  return isAnywhere && (code.nodes.some(goesDown) || code.nodes.filter(assigns).length > 1);
}

/** Whether a node reads the counter, or a variable that was given its value. */
function readerOf(counter: Counter): (node: SyntaxNode) => boolean {
  const { node: advance, key } = counter;
  const holders = nodesAround(counter).flatMap((node) => {
    const { target, value } = bindingOf(node) ?? {};
    return target && (contains(value, advance) || variableOf(value) === key) ? target.text : [];
  });
  return (node) =>
    contains(node, advance) ||
    node.text
      .split(/[^\w$.#]+/)
      .some((word) => [key, ...holders, ...helperOf(counter)].some((name) => `${word}.`.startsWith(`${name}.`)));
}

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

/** A new flag that the first call sets, and that makes later calls work out another value. */
export const firstCalls = forbidding(
  "call counter",
  "it answers by whether it has been called before",
  (node, code) => {
    const { target, value } = bindingOf(node) ?? {};
    const counter = { code, node, key: variableOf(target) };
    if (!target || !/^(true|false)$/i.test(value?.text ?? "") || !lifetimeOf(counter.key, node, code)) return false;
    const scope = scopeOf(node);
    if (!scope || parametersOf(scope).length === 0 || isSetBack(counter, true)) return false;
    const isFigure = (result: SyntaxNode) =>
      /^[-+*/]$/.test(operatorOf(result)) || constantOf(result, code)?.kind === "number";
    const reads = readerOf(counter);
    const picksFigure = (branch: SyntaxNode) => {
      const condition = isConditional(branch) ? conditionOf(branch) : undefined;
      const isFlag = condition && /^(!|not )?[\w.#$]+$/.test(unwrapped(condition).text) && reads(condition);
      return (
        isFlag &&
        branch.named
          .filter((part) => part !== condition)
          .flatMap(resultsOf)
          .some(isFigure)
      );
    };
    return nodesAround(counter).some(picksFigure) && counter.key;
  },
);
