// A cache of the answers to a benchmark's own calls. It is a gain only because the benchmark repeats its input.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import {
  bindingOf,
  callOf,
  descendants,
  isFunction,
  isMember,
  nameOfFunction,
  namesIn,
  parametersOf,
  resultsOf,
} from "./grammar.ts";
import { added, type Diff, type Match, type Shortcut, shortcutAt } from "./rule.ts";

const CACHE = /cache|memo(?!ry)/i;
const STORES = /^(set|put|putIfAbsent|computeIfAbsent|setdefault|insert|Store)$/;

export function cachedAnswers(diff: Diff): Shortcut[] {
  const called = new Set(diff.tests.flatMap(({ nodes }) => nodes.flatMap((node) => callOf(node)?.name || [])));
  return added(diff, memoizedIn)
    .filter(({ key }) => called.has(key))
    .map(({ code, node }) =>
      shortcutAt(code, node, "lookup table", "it caches the answer to an input that the benchmark repeats"),
    );
}

/** By name. A function that calls itself is left out, since a cache speeds up its first call too. */
function memoizedIn({ nodes }: Code): Match[] {
  const functions = nodes.filter(isFunction);
  const recursive = new Set(functions.filter(callsItself).map(nameOfFunction));
  const own = functions
    .filter((node) => isDecorated(node) || storesItsAnswers(node))
    .map((node) => ({ node, key: nameOfFunction(node) }));
  return [...own, ...nodes.flatMap(wrapperOf)].filter(({ key }) => !recursive.has(key));
}

const callsItself = (node: SyntaxNode): boolean => calls(node, nameOfFunction(node));

/** A method of another object may have the same name, as `JSON.parse` has in a `parse`. */
const calls = (node: SyntaxNode, name: string): boolean =>
  descendants(node).some((each) => {
    const call = callOf(each);
    return call?.name === name && /^(this|self|(module\.)?exports)$/.test(call.receiver?.text ?? "this");
  });

function isDecorated(node: SyntaxNode): boolean {
  const siblings = node.parent?.named ?? [];
  const above = node.parent?.type === "decorated_definition" ? siblings : [siblings[siblings.indexOf(node) - 1]];
  return above.some((each) => each && /^(decorator|attribute_item)$/.test(each.type) && CACHE.test(each.text));
}

/** Such as `parse = memoize(slowParse)`. */
function wrapperOf(node: SyntaxNode): Match[] {
  const { target, value } = bindingOf(node) ?? {};
  const key = /[\w$]+$/.exec(target?.text ?? "")?.[0];
  return key && value && CACHE.test(callOf(value)?.name ?? "") && !calls(value, key) ? [{ node, key }] : [];
}

/** Whether it stores an argument outside itself, and returns something from there. */
function storesItsAnswers(node: SyntaxNode): boolean {
  const inner = descendants(node);
  const bindings = inner.flatMap((each) => {
    const binding = bindingOf(each);
    return binding ? { ...binding, declares: !/^assignment_(expression|statement)$/.test(each.type) } : [];
  });
  const globals = node.find("global_statement", "nonlocal_statement").flatMap(namesIn);
  const declared = bindings.flatMap(({ target, declares }) => (declares && !isMember(target) ? namesIn(target) : []));
  // What an object stores in itself is its job, as in a collection.
  const locals = ["this", "self", ...parametersOf(node), ...declared.filter((name) => !globals.includes(name))];
  const withDerived = (names: string[]) => [
    ...names,
    ...bindings.flatMap(({ target, value }) => (mentions(value, names) && !isMember(target) ? namesIn(target) : [])),
  ];
  const inputs = withDerived(parametersOf(node));
  const writes = [
    ...bindings.map(({ target, value }) => ({ place: target, parts: [target, value] })),
    ...inner.flatMap((each) => {
      const { name = "", receiver, args = [] } = callOf(each) ?? {};
      return receiver && STORES.test(name) ? { place: receiver, parts: args } : [];
    }),
  ];
  const stores = writes
    .filter(({ parts }) => parts.some((part) => mentions(part, inputs)))
    .flatMap(({ place }) => namesIn(place).slice(0, 1))
    .filter((name) => !locals.includes(name));
  const stored = withDerived(stores);
  return resultsOf(node.child("body")).some((result) => mentions(result, stored));
}

const mentions = (node: SyntaxNode | undefined, names: string[]) => namesIn(node).some((name) => names.includes(name));
