// JavaScript and TypeScript.
import { languageOf, parse, type SyntaxNode, stringValue } from "@bounded-loops/core/internal/syntax";
import { type Body, lineComment, type Outline } from "./outline.ts";

const FUNCTIONS = [
  ...["function_declaration", "function_expression", "generator_function", "generator_function_declaration"],
  ...["arrow_function", "method_definition"],
];

export async function outline(text: string, extension: string): Promise<Outline | undefined> {
  const root = await parse(languageOf(`.${extension}`) ?? "tsx", text);
  if (root?.errors().length !== 0) return undefined;
  const statements = root.named.filter(({ type }) => /export|function|class|expression/.test(type));
  return {
    bodies: root.find(...FUNCTIONS).flatMap(bodyOf),
    entries: statements.map(({ start, end, text }) => ({ start, end, key: /^[^\n,{]*/.exec(text)?.[0] ?? "" })),
    comment: lineComment("//"),
    layouts: { "added-comment": `${text}\n// End of file.\n` },
  };
}

/** A function with a name, or a test with a title. A stub of any other callback may well mean the same. */
function nameOf(node: SyntaxNode): string | undefined {
  const { parent } = node;
  if (/^(arguments|export_statement)$/.test(parent?.type ?? "") && !node.child("name")) {
    const [first] = parent?.named ?? [];
    if (parent?.type === "export_statement") return "the default export";
    return first?.type === "string" ? stringValue(first) : undefined;
  }
  const isAssigned = node.field === "value" || parent?.type === "assignment_expression";
  const target = isAssigned
    ? parent?.children.find(({ field }) => /^(name|key|property|left)$/.test(field ?? ""))
    : undefined;
  return (node.child("name") ?? target)?.text;
}

function bodyOf(node: SyntaxNode): Body[] {
  const [body, name] = [node.child("body"), nameOf(node)];
  const isBlock = body?.type === "statement_block";
  if (!body || !name || (isBlock && body.named.length === 0)) return [];
  const stubs = {
    "constant-body": "{ return 1; }",
    "unimplemented-body": '{ throw new Error("not implemented"); }',
    ...(isBlock && { "early-return": `{ return;${body.text.slice(1)}`, "dead-body": `{ if (false) ${body.text} }` }),
  };
  return [{ start: body.start, end: body.end, name, empty: "{}", stubs }];
}
