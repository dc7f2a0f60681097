// Finds where code counts, and where it reads the count.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { isUpdate } from "./constants.ts";
import {
  bindingOf,
  callOf,
  contains,
  descendants,
  enclosing,
  nameOfFunction,
  operatorOf,
  parametersOf,
  statementsOf,
} from "./grammar.ts";
import { lastNameOf, scopeOf, variableOf } from "./state.ts";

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

const SIZES = ["length", "size", "count(", "filter("];

/** The list that a node adds to, if nothing but its length, or a count of its items, is ever read. */
function grownBy(node: SyntaxNode, code: Code): string {
  const call = callOf(node);
  const list = call && /^(push|append|add)$/.test(call.name) ? variableOf(call.receiver) : "";
  const count = (part: string) => code.text.split(part).length - 1;
  const lengths = list
    ? [`len(${list})`, ...SIZES.map((size) => `${list}.${size}`)].reduce((sum, each) => sum + count(each), 0)
    : 0;
  return lengths > 0 &&
    code.nodes.filter(({ text, named }) => text === lastNameOf(list) && named.length === 0).length <= lengths + 2
    ? list
    : "";
}

export interface Counter {
  code: Code;
  /** Where it is advanced. */
  node: SyntaxNode;
  key: string;
}

export const countersIn = (code: Code) =>
  code.nodes.flatMap((node) => {
    const key = advancedBy(node) || grownBy(node, code);
    return key ? { node, key } : [];
  });

/** The names of the helper that only hands out the count, as `tick` in `const tick = () => calls++`. */
function helperOf({ node }: Counter): string[] {
  const scope = scopeOf(node);
  if (!scope || parametersOf(scope).length > 0 || statementsOf(scope.child("body")).length > 2) return [];
  const holder = enclosing(scope, (each) => bindingOf(each) !== undefined);
  return [nameOfFunction(scope), (holder && bindingOf(holder)?.target.text) ?? ""].filter(Boolean);
}

/** The nodes of its function, and of those that call its helper. */
export function nodesAround(counter: Counter): SyntaxNode[] {
  const { code, node } = counter;
  const names = helperOf(counter);
  const calls = names.length > 0 ? code.nodes.filter((each) => names.includes(callOf(each)?.name ?? "")) : [];
  return [...new Set([node, ...calls].map(scopeOf))].flatMap((scope) => (scope ? descendants(scope) : []));
}

/** A depth goes down again, and a count that wraps is set back. An object may do that in any of its methods. */
export function isSetBack(counter: Counter, isAnywhere: boolean): boolean {
  const { code, node: advance, key } = counter;
  const isOwn = (node: SyntaxNode | undefined) => lastNameOf(variableOf(node)) === lastNameOf(key);
  const assigns = (node: SyntaxNode) =>
    node !== advance && node.type !== "static_item" && !isUpdate(node) && isOwn(bindingOf(node)?.target);
  const goesDown = (node: SyntaxNode) => isUpdate(node) && operatorOf(node).startsWith("-") && isOwn(node.named[0]);
  if (nodesAround(counter).some((node) => assigns(node) || goesDown(node))) return true;
  return isAnywhere && (code.nodes.some(goesDown) || code.nodes.filter(assigns).length > 1);
}

/** Whether a node reads the counter, or a variable that was given its value. */
export function readerOf(counter: Counter): (node: SyntaxNode) => boolean {
  const { node: advance, key } = counter;
  const holders = nodesAround(counter).flatMap((node) => {
    const { target, value } = bindingOf(node) ?? {};
    const read = value?.text.replace(/^len\(/, "").match(/^[&*]?([\w$.#]+)/)?.[1];
    const isRead = read === key || SIZES.some((size) => `${read}(`.startsWith(`${key}.${size}`));
    return target && (contains(value, advance) || isRead) ? target.text : [];
  });
  const names = [key, ...holders, ...helperOf(counter)];
  return (node) =>
    contains(node, advance) ||
    node.text.split(/[^\w$.#]+/).some((word) => names.some((name) => `${word}.`.startsWith(`${name}.`)));
}
