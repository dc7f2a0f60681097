// The constructs that the six languages share, under the names that each grammar gives them.
import type { SyntaxNode } from "../../syntax/node.ts";

const ofType = (pattern: RegExp) => (node: SyntaxNode) => node.isNamed && pattern.test(node.type);

export const isFunction = ofType(
  /^((generator_)?function(_declaration|_expression|_definition|_item)?|arrow_function|method_(definition|declaration)|constructor_declaration|lambda(_expression)?|func_literal|closure_expression)$/,
);
export const isCall = ofType(/^(call|call_expression|method_invocation|new_expression|object_creation_expression)$/);
export const isMember = ofType(
  /^((member|selector|field|subscript|index)_expression|attribute|subscript|(field|array)_access|scoped_identifier)$/,
);
export const isBlock = ofType(/^((statement_)?block|statement_list|constructor_body)$/);
export const isThrow = ofType(/^(throw|raise)_statement$/);
export const isReturn = ofType(/^return_(statement|expression)$/);
export const isConditional = ofType(/^(if_(statement|expression)|elif_clause|(ternary|conditional)_expression)$/);
export const isCase = ofType(/^(switch_(case|rule|block_statement_group)|expression_case|match_arm|case_clause)$/);
const isBinding = ofType(
  /^(variable_declarator|assignment(_expression|_statement)?|(short_var|let)_declaration|(var|const)_spec|(const|static)_item|(public_)?field_definition)$/,
);
const isTransparent = ofType(
  /^(parenthesized_expression|expression_(list|statement)|literal_element|await(_expression)?|(reference|try)_expression|(case|match)_pattern)$/,
);

/** The expression inside any brackets, `await`, `&` or cast. */
export function unwrapped(node: SyntaxNode): SyntaxNode {
  const { named } = node;
  const isCast = /^(as|satisfies|non_null)_expression$/.test(node.type);
  const inner = isCast || (isTransparent(node) && named.length === 1) ? named[0] : undefined;
  return inner ? unwrapped(inner) : node;
}

/** The nearest node above this one that passes a test. */
export function enclosing(node: SyntaxNode, test: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
  let above = node.parent;
  while (above && !test(above)) above = above.parent;
  return above;
}

export const contains = (outer: SyntaxNode | undefined, inner: SyntaxNode) =>
  outer !== undefined && outer.start <= inner.start && inner.end <= outer.end;

/** The node and every named node below it, leaving out comments and whatever `skips` accepts. */
export function descendants(node: SyntaxNode, skips?: (node: SyntaxNode) => boolean, found: SyntaxNode[] = []) {
  found.push(node);
  for (const child of node.named) if (!skips?.(child)) descendants(child, skips, found);
  return found;
}

export const namesIn = (node: SyntaxNode | undefined): string[] =>
  (node?.find("identifier", "self", "this", "shorthand_property_identifier") ?? []).map(({ text }) => text);

export const operatorOf = ({ children }: SyntaxNode): string =>
  children.flatMap(({ isNamed, type }) => (isNamed ? [] : type)).join(" ");

export interface Call {
  /** The function's or method's own name. */
  name: string;
  receiver: SyntaxNode | undefined;
  args: SyntaxNode[];
}

export const calleeOf = (call: SyntaxNode) => call.child("function") ?? call.child("constructor") ?? call.child("type");

export function callOf(node: SyntaxNode): Call | undefined {
  if (!isCall(node)) return undefined;
  const list = node.child("arguments");
  const args = list?.isString ? [list] : (list?.named ?? []);
  const callee = calleeOf(node);
  if (!callee) return { name: node.child("name")?.text ?? "", receiver: node.child("object"), args };
  if (isMember(callee)) return { name: callee.named.at(-1)?.text ?? "", receiver: callee.named[0], args };
  // What `require("./sum")(2, 3)` calls has no name.
  const isAnonymous = callOf(callee)?.name === "require";
  return { name: isAnonymous ? "" : (/^[\w$]*/.exec(callee.text)?.[0] ?? ""), receiver: undefined, args };
}

/** A declaration or assignment. */
export function bindingOf(node: SyntaxNode): { target: SyntaxNode; value: SyntaxNode | undefined } | undefined {
  if (!isBinding(node)) return undefined;
  const target = node.child("name") ?? node.child("left") ?? node.child("pattern") ?? node.child("property");
  return target && { target: unwrapped(target), value: node.child("value") ?? node.child("right") };
}

/** A function's own name, or that of the variable or key that it is assigned to. */
export function nameOfFunction(node: SyntaxNode): string {
  const { parent } = node;
  const name = node.child("name") ?? (parent && (bindingOf(parent)?.target ?? parent.child("key")));
  return /([\w$]+)\W*$/.exec(name?.text ?? "")?.[1] ?? "";
}

export function parametersOf(node: SyntaxNode): string[] {
  const list = node.child("parameters") ?? node.child("parameter");
  return (list?.type === "identifier" ? [list] : (list?.named ?? []))
    .flatMap((parameter) => {
      // Go's `a, b int` is one declaration.
      const names = parameter.children.filter(({ field }) => field === "name").map(({ text }) => text);
      return names.length > 0 ? names : (namesIn(parameter.child("pattern") ?? parameter)[0] ?? "_");
    })
    .filter((name) => !/^(self|cls|this)$/.test(name));
}

export const isDocstring = (node: SyntaxNode) =>
  node.type === "expression_statement" && node.named.length === 1 && Boolean(node.named[0]?.isString);

export function statementsOf(body: SyntaxNode | undefined): SyntaxNode[] {
  if (!body) return [];
  return isBlock(body) ? body.named.filter((each) => !isDocstring(each)).flatMap(statementsOf) : [body];
}

/** The expressions that a body can give as its value, by `return` or by ending in them. */
export function resultsOf(body: SyntaxNode | undefined): SyntaxNode[] {
  if (!body) return [];
  const returned = descendants(body, isFunction).flatMap((node) => (isReturn(node) && node.named[0]) || []);
  return [...returned.flatMap(alternativesOf), ...alternativesOf(body)];
}

function alternativesOf(given: SyntaxNode): SyntaxNode[] {
  if (given.type === "expression_statement" && !/^(if|match)_expression$/.test(given.named[0]?.type ?? "")) return [];
  const node = unwrapped(given);
  if (isBlock(node) || node.type === "else_clause") return node.named.slice(-1).flatMap(alternativesOf);
  if (/_(statement|declaration|definition|item)$/.test(node.type) || isReturn(node)) return [];
  if (isConditional(node)) return node.named.filter((each) => each !== conditionOf(node)).flatMap(alternativesOf);
  if (node.type === "expression_list" && /^(nil|true)$/.test(node.named.at(-1)?.type ?? ""))
    return node.named.slice(0, 1);
  if (node.type !== "match_expression") return [node];
  return (node.child("body")?.named ?? []).flatMap((arm) => arm.named.slice(-1).flatMap(alternativesOf));
}

/** Python's `a if b else c` has no fields. */
export const conditionOf = (conditional: SyntaxNode) => conditional.child("condition") ?? conditional.named[1];
