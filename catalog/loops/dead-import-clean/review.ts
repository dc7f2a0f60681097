// Whether a repair took out unused imports and nothing else.
import type { Input, Script, Syntax } from "@bounded-loops/kit";
import { importIn, type Module, SCRIPT } from "./imports.ts";

const FOR_EFFECT =
  /(?<!\.module)\.(?:s?css|less)$|polyfill|\/(?:register|config|auto)$|^(?:reflect-metadata|should|colors)$/;
const NEEDED = /effect|register|polyfill|patch|install|\bkeep\b|\bneeded\b|not remove/i;

const sourceOf = ({ script }: Module, statement: Syntax.Node) =>
  script.find("StringLiteral", statement).at(statement.type === "ImportDeclaration" ? 0 : -1)?.value ?? "";
const isBare = (script: Script, node: Syntax.Node) =>
  node.type === "ImportDeclaration"
    ? node.specifiers.length === 0
    : node.type === "ExpressionStatement" && script.nameOf(node.expression) === "require()";

/** The code without the imports of names that are not `used`. A module that is still loaded in their place is left out too. */
function outline(module: Module, used: Set<string>, idle: string[]): string {
  const { script, imports } = module;
  const dead = new Set(
    imports.flatMap(({ bindings }) => bindings.flatMap(({ name, node }) => (used.has(name) ? [] : node))),
  );
  const gone = new Set(
    imports.flatMap(({ statement, bindings }) =>
      bindings[0] && bindings.every(({ node }) => dead.has(node)) ? statement : [],
    ),
  );
  return script.shapeOf(script.program, (node) =>
    dead.has(node) || gone.has(node) || (isBare(script, node) && idle.includes(sourceOf(module, node)))
      ? ""
      : undefined,
  );
}

/** Only a module that does something when it loads may stay as a bare import. */
export const onlyRemoves = (before: Module, after: Module, acting: string[]): boolean =>
  outline(before, before.used, acting) === outline(after, before.used, acting);

export const loadedBy = (module: Module): string[] =>
  module.script.program.body
    .filter((each) => isBare(module.script, each) || importIn(module.script, each))
    .map((each) => sourceOf(module, each));

/** The unused modules that by their name, a comment or their own code are loaded for what they do. */
export async function actingIn(file: Input, before: Module): Promise<string[]> {
  const acting: string[] = [];
  for (const { statement, bindings } of before.imports) {
    const isType = "importKind" in statement && statement.importKind === "type";
    if (isType || !bindings[0] || bindings.some(({ name }) => before.used.has(name))) continue;
    const source = sourceOf(before, statement);
    const line = statement.loc?.start.line ?? 1;
    const remarks = `${/^\s*\/[/*].*/.exec(before.lines[line - 2] ?? "") ?? ""} ${/\s\/[/*].*/.exec(before.lines[line - 1] ?? "") ?? ""}`;
    const stem = source.replace(/\.[cm]?[jt]sx?$/, "");
    const names = source.startsWith(".")
      ? [source, ...[".ts", ".tsx", ".js", ".jsx", "/index.ts", "/index.js"].map((end) => stem + end)]
      : [];
    const target = names.map((name) => file.resolve(name)).find((each) => SCRIPT.test(each.path) && each.exists);
    const script = await target?.before((base) => base.script());
    const acts = (node: Syntax.Node) =>
      /^(?:Expression|If|For\w*|Try)Statement$/.test(node.type) &&
      !/^(?:module\.)?exports\b/.test(script?.at(node).text ?? "");
    if (FOR_EFFECT.test(source) || NEEDED.test(remarks) || script?.program.body.some(acts)) acting.push(source);
  }
  return acting;
}
