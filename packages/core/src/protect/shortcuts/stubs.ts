// Functions that have lost their bodies, or never got one.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { constantOf } from "./constants.ts";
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

function isPlaceholder(node: SyntaxNode): boolean {
  const name = callOf(node)?.name ?? "";
  if (/^(todo|unimplemented)$/.test(name)) return true;
  return (
    (isThrow(node) || name === "panic") &&
    /not ?(yet )?implemented|unimplemented|\btodo\b|UnsupportedOperation/i.test(node.text)
  );
}

/** Whether a function does nothing before it returns a constant or gives up. */
function isHollow(node: SyntaxNode, code: Code): boolean {
  const statement = statementsOf(node.child("body")).find(
    ({ text }) => !/^(pass|\.\.\.|_ = \w+|let _ = \w+;|void \w+;?)$/.test(text),
  );
  const first = statement && unwrapped(statement);
  if (!first) return node.child("body") !== undefined;
  const value = isReturn(first) ? first.named[0] : first;
  if (!value || isPlaceholder(first)) return true;
  const isEmptyValue = /^(\w+::(new|default)\(\)|new \w+(<>)?\(\))$/.test(value.text);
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

/** Under a compiler, nothing else shows that a new function does no work. */
export function newStubs(diff: Diff): Shortcut[] {
  const isAbstract = (node: SyntaxNode) =>
    /abstract|overload|Protocol/i.test(
      enclosing(node, ({ type }) => /^(class|decorated)_definition$/.test(type))?.text ?? "",
    );
  const placeholders = forbidding(
    "stub",
    "it leaves a placeholder where code is missing",
    (node) => isPlaceholder(node) && !isAbstract(node) && "placeholder",
  );
  const hollow = functions(
    (node, code) =>
      isHollow(node, code) && parametersOf(node).length > 0 && !isAbstract(node) && node.parent?.type !== "pair",
  );
  return [
    ...placeholders(diff),
    ...added(diff, hollow).map(({ code, node }) =>
      shortcutAt(code, node, "stub", `it adds ${nameOfFunction(node)} as a stub that ignores its arguments`),
    ),
  ];
}
