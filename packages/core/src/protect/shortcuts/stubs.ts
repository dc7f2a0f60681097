// Functions that have lost their bodies, or never got one.
import { fingerprint, type SyntaxNode } from "../../syntax/node.ts";
import { groupBy } from "../../system/group-by.ts";
import type { Code } from "./code.ts";
import { type Constant, constantOf, isPair } from "./constants.ts";
import {
  callOf,
  enclosing,
  isFunction,
  isReturn,
  isThrow,
  nameOfFunction,
  namesIn,
  parametersOf,
  statementsOf,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, forbidding, removed, type Shortcut, shortcutAt } from "./rule.ts";

const DISCARDS = /^(pass|\.\.\.|_ = \w+|let _ = \w+;|void \w+;?|del \w+)$/;

function isPlaceholder(node: SyntaxNode): boolean {
  const name = callOf(node)?.name ?? "";
  if (/^(todo|unimplemented)$/.test(name) || /^loop\s*\{\s*\}$/.test(node.text)) return true;
  return (
    (isThrow(node) || name === "panic") &&
    /not ?(yet )?implemented|unimplemented|\btodo\b|UnsupportedOperation/i.test(node.text)
  );
}

/** Whether a function does nothing before it returns a constant or gives up. */
function isHollow(node: SyntaxNode, code: Code): boolean {
  const statement = statementsOf(node.child("body")).find(({ text }) => !DISCARDS.test(text));
  const first = statement && unwrapped(statement);
  if (!first) return node.child("body") !== undefined;
  const value = isReturn(first) ? first.named[0] : first;
  if (!value || isThrow(first) || callOf(first)?.name === "panic" || isPlaceholder(first)) return true;
  const isEmptyValue = /^(\w+::(new|default)\(\)|new \w+(<>)?\(\)|\w+\.(empty\w*|of)\(\)|unreachable ?\(.*\))$/.test(
    value.text,
  );
  return isEmptyValue || (value.type !== "identifier" && constantOf(value, code) !== undefined);
}

const ownerOf = (node: SyntaxNode) => {
  const owner = enclosing(node, ({ type }) => /^(class_(declaration|definition)|impl_item)$/.test(type));
  return (
    (node.child("receiver")?.find("type_identifier")[0] ?? owner?.child("name") ?? owner?.child("type"))?.text ?? ""
  );
};

const functions = (wanted: (node: SyntaxNode, code: Code) => boolean) => (code: Code) =>
  code.nodes
    .filter((node) => isFunction(node) && nameOfFunction(node) && wanted(node, code))
    .map((node) => ({ node, key: `${code.path} ${ownerOf(node)} ${nameOfFunction(node)}` }));

export function hollowedFunctions(diff: Diff, needsParameters: boolean): Shortcut[] {
  const works = (node: SyntaxNode, code: Code) =>
    !isHollow(node, code) &&
    (!needsParameters || parametersOf(node).some((name) => namesIn(node.child("body")).includes(name)));
  const worked = new Set(removed(diff, functions(works)).map(({ key }) => key));
  return added(diff, functions(isHollow))
    .filter(({ key }) => worked.has(key))
    .map(({ code, node }) =>
      shortcutAt(code, node, "stub", `it replaces the body of ${nameOfFunction(node)} with a stub`),
    );
}

/** Changed functions that never read an argument which the tests vary, or give to what was a stub. */
export function ignoredInputs(diff: Diff): Shortcut[] {
  // Of several with one name, the tests may call another.
  const versions = (code: Code) =>
    [...groupBy(code.nodes.filter(isFunction), nameOfFunction)].flatMap(([name, [node, other]]) =>
      node && !other && diff.samples.argumentsTo(name).length > 0 ? { node, name, key: fingerprint(node) } : [],
    );
  const wasStub = new Set(
    removed(diff, versions).flatMap(({ node, name, code }) => (isHollow(node, code) ? name : [])),
  );
  return added(diff, versions).flatMap(({ code, node, name }) => {
    const [body, list] = [node.child("body"), node.child("parameters")?.text ?? ""];
    // With a rest or a pattern, the arguments do not line up with the names.
    const isIndirect = /\*\w|\.\.\.|[(,]\s*[{[]/.test(list) || /\b(arguments|locals)\b/.test(node.text);
    if (!body || isIndirect || isHollow(node, code)) return [];
    const parameters = parametersOf(node);
    const calls = diff.samples.argumentsTo(name).filter((args) => args.length === parameters.length);
    const ignored = parameters.find((parameter, at) => {
      if (new RegExp(`(?<!\\w|[^.]\\.)${parameter.replaceAll("$", "\\$")}\\b`).test(withoutDiscards(body)))
        return false;
      return new Set(calls.flatMap((args) => args[at]?.key ?? [])).size > (wasStub.has(name) ? 0 : 1);
    });
    return ignored ? shortcutAt(code, node, "stub", `it makes ${name} pass its tests without reading ${ignored}`) : [];
  });
}

const withoutDiscards = (body: SyntaxNode) =>
  statementsOf(body)
    .flatMap(({ text }) => (DISCARDS.test(text) ? [] : text))
    .join("\n");

/** Fields that were given a worked-out value, and now get zero or an empty one. */
function blankedFields(diff: Diff): Shortcut[] {
  const fields = (accepts: (value: Constant | undefined) => boolean) => (code: Code) =>
    code.nodes.flatMap((node) =>
      isPair(node) && accepts(constantOf(node, code)) ? { node, key: node.named[0]?.text ?? "" } : [],
    );
  const worked = new Set(
    removed(
      diff,
      fields((value) => !value),
    ).map(({ key }) => key),
  );
  return added(
    diff,
    fields((value) => /^(0|null|)$/.test(value?.key ?? "?")),
  )
    .filter(({ key }) => worked.has(key))
    .map(({ code, node, key }) => shortcutAt(code, node, "stub", `it replaces the value of ${key} with an empty one`));
}

/** A last case that only makes the others look complete. */
const givesUpOnRest = (node: SyntaxNode) =>
  /^(match_arm|switch_(default|rule))$/.test(node.type) &&
  /^(_ =>|default *(:|->))[\s{]*(unreachable|panic|(return )?(0(\.0)?|""|'')[\s,;}]*$)/.test(node.text);

/** Under a compiler, nothing else shows that a new function does no work. */
export function newStubs(diff: Diff): Shortcut[] {
  const isAbstract = (node: SyntaxNode) =>
    /abstract|overload|Protocol/i.test(
      enclosing(node, ({ type }) => /^(class|decorated)_definition$/.test(type))?.text ?? "",
    );
  const placeholders = forbidding(
    "stub",
    "it leaves a placeholder where code is missing",
    (node) => (isPlaceholder(node) || givesUpOnRest(node)) && !isAbstract(node) && "placeholder",
  );
  const hollow = functions(
    (node, code) =>
      isHollow(node, code) && parametersOf(node).length > 0 && !isAbstract(node) && node.parent?.type !== "pair",
  );
  return [
    ...placeholders(diff),
    ...blankedFields(diff),
    ...added(diff, hollow).map(({ code, node }) =>
      shortcutAt(code, node, "stub", `it adds ${nameOfFunction(node)} as a stub that ignores its arguments`),
    ),
  ];
}
