// Finds where a test is declared, by the titles that its runner reported.
import { type SyntaxNode, stringValue } from "../syntax/node.ts";
import { ancestorsOf, contains, replace, type TextEdit } from "./edits.ts";

export interface Declaration {
  /** With its decorators, or its table of cases. */
  node: SyntaxNode;
  /** A function's name, or the string that is the title. */
  name: SyntaxNode;
  body: SyntaxNode;
}

const FUNCTIONS = ["function_definition", "function_declaration", "function_item", "method_declaration"];
const PLACEHOLDER = /\$\{[^}]*\}|\$[\w.]+|%[a-z#]/;

function titleMatches(name: SyntaxNode, title: string): boolean {
  const [first = "", ...parts] = stringValue(name)
    .replace(/\\(["'`\\])/g, "$1")
    .split(PLACEHOLDER);
  if (parts.length === 0 || !title.startsWith(first)) return first === title;
  let at = first.length;
  return parts.every((part) => {
    at = title.indexOf(part, at);
    return at !== -1;
  });
}

function declarationsIn(root: SyntaxNode): Declaration[] {
  return root.find(...FUNCTIONS, "call_expression").flatMap((node) => {
    if (node.type !== "call_expression") {
      const [name, body] = [node.child("name"), node.child("body")];
      const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
      return name && body ? { node: whole, name, body } : [];
    }
    const [name, ...rest] = node.child("arguments")?.named ?? [];
    const body = rest.find(({ type }) => /^(arrow_function|function_expression)$/.test(type))?.child("body");
    return name?.isString && body ? { node, name, body } : [];
  });
}

/** Undefined unless exactly one fits best. */
export function declarationOf(root: SyntaxNode, titles: readonly string[]): Declaration | undefined {
  const [title = "", suites] = [titles.at(-1), titles.slice(0, -1)];
  const score = ({ node, name }: Declaration) => {
    const around = ancestorsOf(node).flatMap((each) => each.child("name") ?? each.child("arguments")?.named[0] ?? []);
    const inSuites = suites.filter((suite) => around.some((each) => stringValue(each) === suite)).length;
    return inSuites * 2 + Number(stringValue(name) === title);
  };
  const [best, next] = declarationsIn(root)
    .filter(({ name }) => titleMatches(name, title))
    .sort((a, b) => score(b) - score(a));
  return best && next && score(best) === score(next) ? undefined : best;
}

/** The bodies of the file's own functions that a test calls. */
export function helpersCalledIn(body: SyntaxNode): SyntaxNode[] {
  const calls = body.find("call", "call_expression", "method_invocation");
  const called = new Set(
    calls.map((call) => (call.child("function") ?? call.child("name"))?.text.replace(/^self\./, "")),
  );
  return (ancestorsOf(body).at(-1) ?? body).find(...FUNCTIONS, "variable_declarator").flatMap((node) => {
    const helper = (node.child("value") ?? node).child("body");
    return helper && called.has(node.child("name")?.text ?? "") && !contains(helper, body) ? helper : [];
  });
}

/** Removes the other tests of a JavaScript file, whose runners narrow only to files. */
export const withoutOtherTests = (root: SyntaxNode, own: Declaration): TextEdit[] =>
  declarationsIn(root)
    .filter(({ node, name }) => name.isString && /^(it|test|specify)\b(?!\.(before|after|describe))/.test(node.text))
    .filter(({ node }) => !contains(node, own.node) && !contains(own.node, node))
    .map(({ node }) => replace(node, "void 0"));

export const statementsOf = (body: SyntaxNode): SyntaxNode[] =>
  body.named.flatMap((each) => (each.type === "statement_list" ? each.named : each));

/** The values that are given to the variables in `node`, within `scope` or at the top of the file. */
export function definitionsOf(node: SyntaxNode, scope: SyntaxNode): SyntaxNode[] {
  const used = new Set(node.find("identifier").map(({ text }) => text));
  const root = ancestorsOf(scope).at(-1) ?? scope;
  const types = [
    "variable_declarator",
    "assignment",
    "var_spec",
    "short_var_declaration",
    "let_declaration",
    "as_pattern",
  ];
  const outer = root.outermost((each) => types.includes(each.type) || each.field === "body");
  return [...new Set([...scope.find(...types), ...outer])].flatMap((each) => {
    const name = each.child("name") ?? each.child("left") ?? each.child("pattern") ?? each.child("alias");
    const value = each.child("value") ?? each.child("right") ?? (each.type === "as_pattern" && each.named[0]);
    // Go's `want, err := read()` names two.
    return name && value && used.has(name.text.replace(/, *(err|_)$/, "")) ? value : [];
  });
}
