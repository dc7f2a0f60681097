// Variables that outlive a call.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { isUpdate } from "./constants.ts";
import { bindingOf, callOf, contains, descendants, enclosing, isFunction, parametersOf } from "./grammar.ts";

/** `this.seen` for `this.seen[key]` or `&this.seen`. */
export const variableOf = (node: SyntaxNode | undefined) => /^[&*]?([\w$.#]+)/.exec(node?.text ?? "")?.[1] ?? "";
export const lastNameOf = (variable: string) => variable.replace(/.*\./, "");

/** The function that a node is in. A callback counts as part of the function that passes it. */
export const scopeOf = (node: SyntaxNode) =>
  enclosing(node, (each) => isFunction(each) && !/^(arguments|argument_list)$/.test(each.parent?.type ?? ""));

const declares = (node: SyntaxNode, name: string) =>
  /_(declarator|declaration|spec)$|^assignment$/.test(node.type) &&
  (bindingOf(node)?.target ?? node.child("name"))?.text.split(/\W+/).join(" ").match(/\w+/g)?.includes(name) &&
  !bindingOf(node)?.target.text.match(/[.[]/);

/** Rust reaches a static through `n` in `let n = COUNT.lock()` and in `COUNT.with(|n| ...)`. */
const isGuardOfStatic = (name: string, use: SyntaxNode, code: Code) =>
  code.values.get(name)?.some(({ text }) => /^[A-Z_]+\.(lock|write)\(/.test(text)) ||
  enclosing(use, (each) => /^[A-Z_]+\.with\w*\(\|/.test(each.text) && each.text.includes(`|${name}|`)) !== undefined;

/** `shared` by all callers, or kept in one `object` or closure. */
export type Lifetime = "shared" | "object";

/** Undefined for a local variable. */
export function lifetimeOf(variable: string, use: SyntaxNode, code: Code): Lifetime | undefined {
  const [owner = ""] = variable.split(".");
  const scope = scopeOf(use);
  if (!scope || owner === "") return undefined;
  const has = (keyword: string) => new RegExp(`\\b${keyword} [\\w, ]*\\b${owner.replace(/\W/g, "\\$&")}\\b`);
  if (has("(global|static( mut)?)").test(scope.text)) return "shared";
  if (isGuardOfStatic(owner, use, code)) return "shared";
  const receiver = scope.child("receiver")?.find("identifier")[0]?.text;
  if (/^(self|this|cls)$/.test(owner) || owner === receiver || has("nonlocal").test(scope.text)) return "object";
  if (parametersOf(scope).includes(owner))
    // Python makes a default value once.
    return code.language === "python" && scope.child("parameters")?.text.includes(`${owner}=[`) ? "shared" : undefined;
  if (descendants(scope).some((node) => node !== scope && declares(node, owner))) return undefined;
  if (code.language === "java") return has("static [\\w<>\\[\\]]+").test(code.text) ? "shared" : "object";
  const isAtTop = (node: SyntaxNode) =>
    (bindingOf(node)?.target ?? node.child("name"))?.text === owner && !enclosing(node, isFunction);
  return code.nodes.some(isAtTop) ? "shared" : "object";
}

/** The variable that a node assigns to or adds to. */
export function writtenBy(node: SyntaxNode): string {
  const call = callOf(node);
  if (call)
    return /^(add|set|put|push|append|insert|store|swap|getAndSet|compareAnd\w+)$/i.test(call.name)
      ? variableOf(call.receiver)
      : "";
  return variableOf(isUpdate(node) ? node.named[0] : bindingOf(node)?.target);
}

/** Whether a condition reads what its own function has kept from an earlier call. */
export function isKeptBy(condition: SyntaxNode, code: Code): boolean {
  const scope = scopeOf(condition);
  return code.nodes.some((node) => {
    const variable = contains(scope, node) ? writtenBy(node) : "";
    return variable !== "" && condition.text.includes(variable) && lifetimeOf(variable, node, code) !== undefined;
  });
}
