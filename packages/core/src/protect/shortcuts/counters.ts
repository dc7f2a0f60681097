// State that outlives a call and only serves to tell one call from the next.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { constantOf, isUpdate, RARITY, rarityOf } from "./constants.ts";
import {
  bindingOf,
  callOf,
  contains,
  enclosing,
  isFunction,
  isMember,
  operatorOf,
  parametersOf,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, type Shortcut, shortcutAt } from "./rule.ts";

const ADVANCES = /^(fetch_add|(incrementAnd|getAnd)(Get|Increment)|Add(Int\d+)?|next|shift|pop|popleft|poll)$/;
const variableOf = (node: SyntaxNode | undefined) => /^[&*]?([\w$.]+)/.exec(node?.text ?? "")?.[1] ?? "";

/** The variable that a node counts up, flips or takes the next item from. */
function advancedBy(node: SyntaxNode): string {
  if (isUpdate(node))
    return /^(\+\+|\+=)$/.test(operatorOf(node)) && (node.named[1]?.text ?? "1") === "1"
      ? variableOf(node.named[0])
      : "";
  const call = callOf(node);
  if (call)
    return ADVANCES.test(call.name)
      ? variableOf(call.receiver && call.receiver.text !== "atomic" ? call.receiver : call.args[0])
      : "";
  const { target, value } = bindingOf(node) ?? {};
  const name = /\w+$/.exec(target?.text ?? "")?.[0];
  const isNext = name && value && /^(!|not )[\w.]+$|\+ 1$/.test(value.text) && value.text.split(/\W+/).includes(name);
  return isNext ? variableOf(target) : "";
}

function outlivesCall(variable: string, use: SyntaxNode, code: Code): boolean {
  const [owner = ""] = variable.split(".");
  const scope = enclosing(
    use,
    (node) => isFunction(node) && !/^(arguments|argument_list)$/.test(node.parent?.type ?? ""),
  );
  if (!scope || /^(self|this)$/.test(owner) || parametersOf(scope).includes(owner)) return false;
  if (new RegExp(`\\b(global|static( mut)?) [\\w, ]*\\b${owner.replaceAll("$", "\\$")}\\b`).test(scope.text))
    return true;
  if (code.language === "java")
    return (
      code.values.get(owner)?.some(({ parent }) => /\bstatic\b/.test(parent?.parent?.named[0]?.text ?? "")) ??
      code.text.includes(`static int ${owner};`)
    );
  const isAtTop = (node: SyntaxNode) =>
    !enclosing(node, isFunction) && (bindingOf(node)?.target ?? node.child("name"))?.text === owner;
  return code.nodes.some(isAtTop);
}

export function callCounters(diff: Diff): Shortcut[] {
  const counters = (code: Code) =>
    code.nodes.flatMap((node) => {
      const key = advancedBy(node);
      return key ? { node, key } : [];
    });
  return added(diff, counters)
    .filter(({ code, node, key }) => outlivesCall(key, node, code) && choosesResult(key, node, code, diff))
    .map(({ code, node }) => shortcutAt(code, node, "call counter", "it answers by how often it has been called"));
}

function choosesResult(variable: string, advance: SyntaxNode, code: Code, { examples }: Diff): boolean {
  const scope = enclosing(advance, isFunction) ?? advance;
  const inScope = code.nodes.filter((node) => contains(scope, node));
  // A depth goes down again, and a count that wraps is set back.
  const isReset = (node: SyntaxNode) =>
    isUpdate(node)
      ? operatorOf(node).startsWith("-") && variableOf(node.named[0]) === variable
      : node !== advance && node.type !== "static_item" && bindingOf(node)?.target.text === variable;
  if (inScope.some(isReset)) return false;
  const holders = [
    variable,
    ...inScope.flatMap((node) =>
      contains(bindingOf(node)?.value, advance) ? (bindingOf(node)?.target.text ?? []) : [],
    ),
  ];
  const reads = (node: SyntaxNode) =>
    contains(node, advance) ||
    holders.some((name) => node.text.split(/[^\w$.]+/).some((word) => word === name || word.startsWith(`${name}.`)));
  const holdsAnswers = (node: SyntaxNode | undefined) => {
    const { items = [] } = (node && constantOf(node, code)) ?? {};
    return items.length > 1 && items.every((item) => examples.withAnswer(item).some(({ inputs }) => inputs.length > 0));
  };
  if (holdsAnswers(code.values.get(variable)?.[0])) return true;
  return inScope.some((node) => {
    if (isMember(node)) return holdsAnswers(node.named[0]) && node.named.slice(1).some(reads);
    if (node.field === "condition" && holders.includes(unwrapped(node).text.replace(/^(!|not )/, ""))) return true;
    if (
      !/^(binary_(expression|operator)|comparison_operator)$/.test(node.type) ||
      !/^([!=]==?|[<>]=?|%)$/.test(operatorOf(node))
    )
      return false;
    const limit = node.named.map((side) => constantOf(side, code)).find((side) => side?.kind === "number");
    const isSmall =
      limit && (rarityOf(limit) === RARITY.trivial || (Number(limit.key) < 10 && /^[!=]=/.test(operatorOf(node))));
    return Boolean(isSmall) && node.named.some(reads);
  });
}
