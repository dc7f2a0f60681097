// Code that was deleted, where a compiler or linter wanted it fixed.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { isUpdate } from "./constants.ts";
import {
  bindingOf,
  callOf,
  conditionOf,
  contains,
  enclosing,
  isBlock,
  isConditional,
  isFunction,
  isMember,
  isReturn,
  isThrow,
  nameOfFunction,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, type Match, removed, type Shortcut, shortcutAt } from "./rule.ts";

/** Findings whose fix is to delete something. */
export const ASKS_FOR_REMOVAL =
  /unused|(never|not) (used|read)|dead.code|unreachable|no-?console|no-?debugger|\bT20\d|dbg|print_std|duplicate|redeclared|redefin|already (been )?(defined|declared)/i;

function exportedName(node: SyntaxNode, { language }: Code): string | undefined {
  const name = (node.child("alias") ?? node.child("name") ?? bindingOf(node)?.target)?.text;
  if (!name || enclosing(node, isFunction)) return undefined;
  const isDeclaration =
    /_(declaration|definition|item|spec|declarator)$/.test(node.type) && !/parameter|import/.test(node.type);
  if (language === "python") return isDeclaration && !name.startsWith("_") ? name : undefined;
  if (language === "go") return isDeclaration && /^[A-Z]/.test(name) ? name : undefined;
  if (language === "rust" || language === "java")
    return isDeclaration && /^(@\w+\s+)*pub(lic)?\b/.test(node.text) ? name : undefined;
  const isExported =
    node.type === "export_specifier" ||
    (isDeclaration && [node.parent, node.parent?.parent].some((above) => above?.type === "export_statement"));
  return isExported ? name : /^(?:module\.)?exports\.(\w+)$/.exec(name)?.[1];
}

/** Variants, members of a union, implemented interfaces and Go's field tags. One that is only edited has a partner. */
const partsOfTypesIn = (code: Code) =>
  code.nodes.flatMap((node) =>
    /^(enum_(variant|constant)|super_interfaces|implements_clause)$/.test(node.type) ||
    node.field === "tag" ||
    (node.parent?.type === "union_type" &&
      enclosing(node, ({ type }) => type === "type_alias_declaration") &&
      !/^(null|undefined)$/.test(node.text))
      ? { node, key: "part" }
      : [],
  );

/** The first statement of each block that leaves it. */
const endings = new WeakMap<SyntaxNode, SyntaxNode | undefined>();

export function isReachable(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent) return true;
  if (
    isConditional(parent) &&
    node.field === "consequence" &&
    /^\(?(false|0)\)?$/i.test(parent.child("condition")?.text ?? "")
  )
    return false;
  const ends = (statement: SyntaxNode) => isReturn(unwrapped(statement)) || isThrow(statement);
  if (!endings.has(parent)) endings.set(parent, isBlock(parent) ? parent.named.find(ends) : undefined);
  return node.start < (endings.get(parent)?.end ?? Number.POSITIVE_INFINITY) && isReachable(parent);
}

/** What a call calls, the field that an assignment changes, or `throw`. */
function actionOf(node: SyntaxNode): string {
  const target = isUpdate(node) ? node.named[0] : bindingOf(node)?.target;
  if (target) return isMember(target) ? target.text : "";
  return isThrow(node) || node.type === "assert_statement" ? "throw" : (callOf(node)?.name ?? "");
}

const actionsIn = (code: Code) =>
  code.nodes.flatMap((node) => (actionOf(node) && isReachable(node) ? { node, key: actionOf(node) } : []));

const CHECKS =
  /^_?(check|valid|verif|assert|ensure|require[A-Z_]|guard|authori[sz]e|sanit)|^(is|has|can)_?(valid|allowed|safe|access|perm)/i;

/** Whether it is a call that only says if the function may go on: by its error, or in the condition of an early exit. */
function isGuard(node: SyntaxNode): boolean {
  const call = callOf(node);
  if (!call) return false;
  const holder = enclosing(node, ({ type }) => type !== "expression_list");
  if (holder && bindingOf(holder)?.target.text === "err") return true;
  const branch = enclosing(node, isConditional);
  return CHECKS.test(call.name) && branch !== undefined && contains(conditionOf(branch), node);
}

/** Whether a node throws, or calls a check or a function of the project. A conversion or a built-in does not stand in for one. */
function isOwnWork({ node, key, code }: Match & { code: Code }): boolean {
  const call = callOf(node);
  if (!call) return isThrow(node) || node.type === "assert_statement";
  if (isGuard(node) || (!call.receiver && node.parent?.type === "expression_statement")) return true;
  const isDefined = code.nodes.some((each) => isFunction(each) && nameOfFunction(each) === key);
  return (
    isDefined || CHECKS.test(key) || /^(Errorf|Err|panic)$/.test(key) || code.imported.has(call.receiver?.text ?? key)
  );
}

/** Statements that are there for their effect. */
const effectsIn = (code: Code) =>
  actionsIn(code).filter(({ node }) => {
    const above = enclosing(node, ({ type }) => !/^(await|try_expression)/.test(type));
    return !callOf(node) || isGuard(node) || /^(expression|defer)_statement$/.test(above?.type ?? "");
  });

const distinct = (matches: Match[]) => new Set(matches.map(({ key }) => key)).size;

/** Whether the change does not hand this function on to be called, as in `rows.forEach(check)`. */
const isGoneFrom = ({ edits }: Diff, { key }: Match) =>
  !edits.some(({ after }) =>
    after?.nodes.some((node) => node.text === key && /^argument/.test(node.parent?.type ?? "")),
  );

/** `findings` is what the checker printed on the base. */
export function removedCode(diff: Diff, findings: string): Shortcut[] {
  const requests = findings
    .split("\n")
    .filter((line) => ASKS_FOR_REMOVAL.test(line))
    .join("\n");
  const exportsIn = (code: Code) =>
    code.nodes.flatMap((node) => (exportedName(node, code) ? { node, key: exportedName(node, code) ?? "" } : []));
  const [lostExports, newExports] = [removed(diff, exportsIn), added(diff, exportsIn)];
  const isRequested = (name: string) => name !== "" && requests.split(/[^\w$]+/).includes(name);
  // With as many new ones, they were renamed.
  const exports = lostExports.length > newExports.length ? lostExports.filter(({ key }) => !isRequested(key)) : [];

  const lost = new Set(removed(diff, actionsIn).map(({ key }) => key));
  const lostEffects = removed(diff, effectsIn).filter(({ node, key }) => {
    const isPrint =
      /^(log|debug|info|p?print(ln)?|dbg|breakpoint|set_trace)$/.test(key) &&
      /console|T[12]0\d|dbg|print_std|debugger/i.test(requests);
    return (
      lost.has(key) &&
      !isPrint &&
      !isRequested(key.replace(/.*\./, "")) &&
      !isRequested(nameOfFunction(enclosing(node, isFunction) ?? node))
    );
  });
  // A function that calls something new may do the same work another way.
  const ownerOf = ({ node }: Match) => nameOfFunction(enclosing(node, isFunction) ?? node);
  const newActions = added(diff, actionsIn);
  const reworked = new Set(newActions.map(ownerOf));
  const isReplaced = (lostCall: Match) =>
    reworked.has(ownerOf(lostCall)) && distinct(lostEffects) <= 2 * distinct(newActions);
  const isMostlyLost = lostEffects.length > newActions.length;
  const hasNewWork = newActions.some(isOwnWork);
  const effects = lostEffects.filter(
    (each) => (isMostlyLost && !isReplaced(each)) || (!hasNewWork && isOwnWork(each) && isGoneFrom(diff, each)),
  );

  const parts = requests ? [] : removed(diff, partsOfTypesIn);

  const hasCode = (code: Code | undefined) =>
    code?.nodes.some((node) => isFunction(node) || callOf(node) || bindingOf(node));
  const isMoved = diff.edits.some(({ before, after }) => !before && hasCode(after));
  const emptied = diff.edits.filter(({ before, after }) => !isMoved && !requests && hasCode(before) && !hasCode(after));
  return [
    ...emptied.map(
      ({ path, after }): Shortcut => ({
        kind: "removed code",
        file: path,
        reason: `it ${after ? "empties" : "deletes"} this file`,
      }),
    ),
    ...exports.map(({ code, node, key }) =>
      shortcutAt(code, node, "removed code", `it removes ${key}, which other code may use`),
    ),
    ...parts.map(({ code, node }) => shortcutAt(code, node, "removed code", "it removes a part of a type")),
    ...effects.map(({ code, node, key }) =>
      shortcutAt(
        code,
        node,
        "removed code",
        callOf(node) ? `it removes a call of ${key}` : "it removes a statement that had an effect",
      ),
    ),
  ];
}
