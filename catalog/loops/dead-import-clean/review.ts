// Whether a repair took out unused imports and nothing else.
import type { Input, Script, Syntax } from "@bounded-loops/kit";
import { type Import, importIn, type Module, SCRIPT } from "./imports.ts";

const FOR_EFFECT =
  /(?<!\.module)\.(?:s?css|less)$|polyfill|\/(?:register|config|auto)$|^(?:reflect-metadata|should|colors)$/;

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

const idleIn = (module: Module) =>
  module.imports.flatMap(({ statement, bindings }) =>
    bindings[0] && bindings.every(({ name }) => !module.used.has(name)) ? sourceOf(module, statement) : [],
  );

export const onlyRemoves = (before: Module, after: Module): boolean =>
  outline(before, before.used, idleIn(before)) === outline(after, before.used, idleIn(before));

/** A module that is no longer loaded, and that by its name or its own code is loaded for what it does. */
export async function effectsLost(file: Input, before: Module, after: Module): Promise<string | undefined> {
  const loaded = after.script.program.body
    .filter((each) => isBare(after.script, each) || importIn(after.script, each))
    .map((each) => sourceOf(after, each));
  const isType = ({ statement }: Import) => "importKind" in statement && statement.importKind === "type";
  const values = before.imports.filter((each) => !isType(each)).map(({ statement }) => sourceOf(before, statement));
  for (const source of values.filter((each) => !loaded.includes(each))) {
    if (FOR_EFFECT.test(source)) return source;
    const stem = source.replace(/\.[cm]?[jt]sx?$/, "");
    const names = source.startsWith(".")
      ? [source, ...[".ts", ".tsx", ".js", ".jsx", "/index.ts", "/index.js"].map((end) => stem + end)]
      : [];
    const target = names.map((name) => file.resolve(name)).find((each) => SCRIPT.test(each.path) && each.exists);
    const script = await target?.before((base) => base.script());
    const acts = (node: Syntax.Node) =>
      /^(?:Expression|If|For\w*|Try)Statement$/.test(node.type) &&
      !/^(?:module\.)?exports\b/.test(script?.at(node).text ?? "");
    if (script?.program.body.some(acts)) return source;
  }
  return undefined;
}
