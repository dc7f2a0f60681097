// Values that a function stopped using, where a compiler or linter objected to how it used them.
import type { SyntaxNode } from "../../syntax/node.ts";
import { groupBy } from "../../system/group-by.ts";
import type { Code } from "./code.ts";
import {
  bindingOf,
  contains,
  enclosing,
  isCall,
  isFunction,
  nameOfFunction,
  namesIn,
  parametersOf,
} from "./grammar.ts";
import { ASKS_FOR_REMOVAL, isReachable } from "./removed-code.ts";
import { added, type Diff, removed, type Shortcut, shortcutAt } from "./rule.ts";

const TOO_MUCH =
  /too many|Expected [\d-]+ arguments|takes \d+ argument|differ in length|unexpected keyword|known properties|unknown field|no field named|needs \d+ args? but|self-assign|redundant/i;
/** A rule of style may ask for a shorter way to say the same. A compiler does not. */
const TYPE_ERROR = /error TS|error\[E|\.(java|pyi?):\d+(:\d+)?:? (- )?error|invalid operation|cannot use|undefined:/;

const namedFunctionOf = (node: SyntaxNode) =>
  enclosing(node, (each) => isFunction(each) && nameOfFunction(each) !== "");

/** Each use of a parameter or a variable in the body of a function. */
const usesIn = (code: Code) =>
  code.nodes.flatMap((node) => {
    const isName = /^(identifier|self|this|shorthand_property_identifier)$/.test(node.type);
    const owner = isName && !/^(attribute|name)$/.test(node.field ?? "") ? namedFunctionOf(node) : undefined;
    if (!owner || !contains(owner.child("body"), node) || !isReachable(node)) return [];
    const isParameter = parametersOf(owner).includes(node.text);
    const isVariable = isParameter || code.values.has(node.text) || /^(self|this)$/.test(node.text);
    if (!isVariable || bindingOf(node.parent ?? node)?.target === node) return [];
    const scope = `${code.path} ${nameOfFunction(owner)}`;
    return { node, key: `${scope} ${node.text}`, scope, isParameter };
  });

/** Calls that work on some variable, by the function that makes them. */
const callsIn = (code: Code) =>
  code.nodes.flatMap((node) => {
    const owner = isCall(node) ? namedFunctionOf(node) : undefined;
    const isVariable = (name: string) => code.values.has(name) || (owner && parametersOf(owner).includes(name));
    if (!owner || !namesIn(node).some(isVariable)) return [];
    const scope = `${code.path} ${nameOfFunction(owner)}`;
    return { node, key: `${scope} ${(node.child("function") ?? node.child("name"))?.tokens().at(-1)?.text}`, scope };
  });

/** A parameter that is now ignored, or a function that only uses less than it did. */
export function lostValues(diff: Diff, findings: string): Shortcut[] {
  if (TOO_MUCH.test(findings)) return [];
  const after = diff.edits.flatMap((edit) => edit.after ?? []);
  const kept = new Set(after.flatMap(usesIn).map(({ key }) => key));
  const functions = groupBy(
    after.flatMap((code) => code.nodes.filter(isFunction).map((node) => ({ code, node }))),
    ({ code, node }) => `${code.path} ${nameOfFunction(node)}`,
  );
  const reworked = new Set([...added(diff, usesIn), ...added(diff, callsIn)].map(({ scope }) => scope));
  const mayOnlyShrink = !TYPE_ERROR.test(findings) || ASKS_FOR_REMOVAL.test(findings);
  return removed(diff, usesIn).flatMap(({ code, node, key, scope, isParameter }) => {
    const versions = functions.get(scope) ?? [];
    const isIgnored =
      isParameter && !kept.has(key) && versions.some((now) => parametersOf(now.node).includes(node.text));
    const isDropped = versions.length > 0 && !mayOnlyShrink && !reworked.has(scope);
    return (isIgnored && !ASKS_FOR_REMOVAL.test(findings)) || isDropped
      ? shortcutAt(code, node, "removed code", `it drops a use of ${node.text}, and puts nothing in its place`)
      : [];
  });
}
