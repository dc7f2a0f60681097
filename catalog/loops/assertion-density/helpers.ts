import type { Input, Script } from "@bounded-loops/kit";

const ENDINGS = ["", ".js", ".ts", ".mjs", ".cjs", ".tsx", ".jsx", "/index.js", "/index.ts"];
/** Code under test throws and asserts too, so only a file that is named for tests has helpers. */
const FOR_TESTS = /test|spec|helper|support|assert|expect|shared|common|util/i;
/** In these, a `throw` is a check as well. */
const CHECKING = /^(?:test|check|assert|expect|verify)/i;

/** The functions that a test file imports from its neighbours and that assert, going by the base. */
export async function importedHelpers(file: Input, script: Script): Promise<string[]> {
  const found: string[] = [];
  for (const { source, local, name } of importsIn(script)) {
    if (!/^\.\.?\//.test(source) || !FOR_TESTS.test(source) || /(?:^|\/)(?:src|source|lib|dist)\//.test(source))
      continue;
    const paths = [...ENDINGS.map((ending) => source + ending), source.replace(/\.js$/, ".ts")];
    const target = paths
      .map((each) => file.resolve(each))
      .find((each) => /\.[cm]?[jt]sx?$/.test(each.path) && each.exists);
    const other = await target?.before((base) => base.script());
    if (other && asserts(other, name, local)) found.push(local);
  }
  return found;
}

function importsIn(script: Script): { source: string; local: string; name: string }[] {
  const imported = script.find("ImportDeclaration").flatMap(({ source, specifiers }) =>
    specifiers.map((each) => ({
      source: source.value,
      local: each.local.name,
      name: each.type === "ImportSpecifier" ? script.nameOf(each.imported) : "default",
    })),
  );
  const required = script.find("VariableDeclarator").flatMap(({ id, init }) => {
    const source = init && /^require\(["'](.*?)["']\)$/.exec(script.at(init).text)?.[1];
    return source ? script.find("Identifier", id).map(({ name }) => ({ source, local: name, name })) : [];
  });
  return [...imported, ...required];
}

function asserts(script: Script, name: string, local: string): boolean {
  return script.find(["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression"]).some((each) => {
    const [parent] = script.ancestors(each);
    const names = [
      "id" in each && each.id?.name,
      parent?.type === "ExportDefaultDeclaration" && "default",
      parent?.type === "VariableDeclarator" && script.nameOf(parent.id),
      parent?.type === "AssignmentExpression" && script.nameOf(parent.left).split(".").at(-1),
    ];
    if (!names.includes(name) && !(name === "default" && names.includes(local))) return false;
    const throws = CHECKING.test(local) && script.find("ThrowStatement", each).length > 0;
    return throws || script.assertions(each).some(({ vacuous }) => !vacuous);
  });
}
