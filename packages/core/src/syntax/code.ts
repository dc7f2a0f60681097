// What JavaScript and Python code imports, names and assigns. Nothing is ever evaluated.
import { type SyntaxNode, stringValue } from "./node.ts";

/** Specifiers in JavaScript, and dotted names in Python, where `from a import b` gives both `a` and `a.b`. */
export function importsOf(root: SyntaxNode): string[] {
  const types = ["import_statement", "import_from_statement", "export_statement", "import_require_clause"];
  return root.find(...types, "call_expression").flatMap((node) => {
    const isLoad = node.type === "call_expression" && /^(import|require)$/.test(node.child("function")?.text ?? "");
    const specifier = isLoad ? node.child("arguments")?.named[0] : node.child("source");
    if (specifier?.isString) return stringValue(specifier);
    const names = node.named.filter(({ field }) => field === "name").map((name) => (name.child("name") ?? name).text);
    const from = node.child("module_name")?.text;
    return from ? [from, ...names.map((name) => `${from}${from.endsWith(".") ? "" : "."}${name}`)] : names;
  });
}

export const stringsIn = (node: SyntaxNode): string[] => node.outermost(({ isString }) => isString).map(stringValue);

const ASSIGNMENTS = ["pair", "variable_declarator", "assignment_expression", "assignment", "keyword_argument"];

export interface Assignment {
  node: SyntaxNode;
  /** The key, variable or argument. For `a.b = 1` it is `b`. */
  name: string;
  value: SyntaxNode;
}

export function assignmentsIn(within: SyntaxNode): Assignment[] {
  return within.find(...ASSIGNMENTS).flatMap((node) => {
    const target = node.child("key") ?? node.child("name") ?? node.child("left");
    const value = node.child("value") ?? node.child("right");
    if (!target || !value) return [];
    const last = target.child("property") ?? target.child("attribute") ?? target.child("index") ?? target;
    return { node, name: stringValue(last), value };
  });
}

/** The strings in a value, with those that are assigned to the variables it uses. */
export function stringsReached(value: SyntaxNode, assignments: Assignment[]): string[] {
  const used = new Set(value.find("identifier").map(({ text }) => text));
  const sources = assignments.filter(
    ({ node, name }) => used.has(name) && !/^(pair|keyword_argument)$/.test(node.type),
  );
  return [value, ...sources.map((source) => source.value)].flatMap(stringsIn);
}
