import type { Input, Script, Syntax } from "@bounded-loops/kit";
import { namesUsed } from "./uses.ts";

export const SCRIPT = /^(?!(?:.*\/)?(?:node_modules|fixtures?|__fixtures__)\/|.*\.min\.js$).*\.[cm]?[jt]sx?$/i;

export interface Import {
  statement: Syntax.Node;
  bindings: { name: string; node: Syntax.Node }[];
}

export type Module = Awaited<ReturnType<typeof readModule>>;

export async function readModule(file: Input, kept: string[]) {
  const script = await file.script();
  const imports = script.program.body.flatMap((statement) => importIn(script, statement) ?? []);
  const used = namesUsed(script, new Set(imports.flatMap(({ bindings }) => bindings.map(({ node }) => node))));
  for (const name of kept) used.add(name);
  // The classic JSX transform calls React, or what a pragma names, and JSDoc refers to types.
  if (script.find(["JSXElement", "JSXFragment"]).length > 0)
    for (const name of ["React", "h", "Fragment"].slice(0, /["']preact["']/.test(file.text()) ? 3 : 1)) used.add(name);
  for (const [, pragma, type] of file
    .text()
    .matchAll(/@jsx(?:Frag)? +([\w$]+)|(?:@[a-z]+ +\{|\{@link\w* )([^}\n]*)/g)) {
    for (const name of (pragma ?? type ?? "").match(/[\w$]+/g) ?? []) used.add(name);
  }
  return { script, imports, used, lines: file.text().split("\n") };
}

export function importIn(script: Script, statement: Syntax.Statement): Import | undefined {
  if (statement.type === "ImportDeclaration")
    return { statement, bindings: statement.specifiers.map((node) => ({ name: node.local.name, node })) };
  if (statement.type === "TSImportEqualsDeclaration" && !statement.isExport)
    return { statement, bindings: [{ name: statement.id.name, node: statement.id }] };
  const [only, another] = statement.type === "VariableDeclaration" ? statement.declarations : [];
  if (!only?.init || another || !/^require\(\)(?:\.\w+)*$/.test(script.nameOf(only.init))) return undefined;
  if (only.id.type === "Identifier") return { statement, bindings: [{ name: only.id.name, node: only.id }] };
  const properties = only.id.type === "ObjectPattern" ? only.id.properties : [];
  const bindings = properties.flatMap((node) =>
    node.type === "ObjectProperty" && node.value.type === "Identifier" ? { name: node.value.name, node } : [],
  );
  return bindings.length === properties.length ? { statement, bindings } : undefined;
}
