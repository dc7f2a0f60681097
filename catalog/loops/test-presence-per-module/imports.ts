// Which modules a test file imports and calls.
import path from "node:path/posix";
import { groupBy, type Input, type Script } from "@bounded-loops/kit";

const bare = (name: string) => name.replace(/\.[cm]?[jt]sx?$/, "").replace(/\/index$/, "");

function remembered<Result>(compute: (script: Script) => Result): (script: Script) => Result {
  const results = new WeakMap<Script, Result>();
  return (script) => results.get(script) ?? (results.set(script, compute(script)).get(script) as Result);
}

/** Each `import` and `require` of a file, with the names that it brings in. */
const importsIn = remembered((script) =>
  script.find(["ImportDeclaration", "VariableDeclarator", "AssignmentExpression"]).flatMap((node) => {
    if (node.type === "ImportDeclaration")
      return { source: node.source.value, names: node.specifiers.map(({ local }) => local.name) };
    const [target, value] = node.type === "VariableDeclarator" ? [node.id, node.init] : [node.left, node.right];
    const source = value && /^\(?(?:require|proxyquire|await import)\(["'](.*?)["']/.exec(script.at(value).text)?.[1];
    return source ? { source, names: script.find("Identifier", target).map(({ name }) => name) } : [];
  }),
);

/** What a file calls, renders or hands to a call, each as its chain of names. */
const usesIn = remembered((script) =>
  script.find(["CallExpression", "NewExpression", "JSXOpeningElement"]).flatMap((use) => {
    const name = use.type === "JSXOpeningElement" ? script.at(use.name).text : script.nameOf(use.callee);
    const handed =
      use.type === "CallExpression" && !/^(?:expect|assert|t|console)\b/.test(name)
        ? use.arguments.map((each) => script.nameOf(each))
        : [];
    return script.runs(use) ? [name, ...handed].map((each) => each.split(/[.(]/)) : [];
  }),
);

/** The names that a test file takes from a module, by a relative path or by an alias such as `@/cart`. */
export function importedFrom(script: Script, file: Input, module: Input): string[] {
  const leadsThere = (source: string) =>
    source.startsWith(".")
      ? bare(file.resolve(source).path) === bare(module.path)
      : source.includes("/") && bare(module.path).endsWith(bare(source).replace(/^[^/]*/, ""));
  return importsIn(script).flatMap(({ source, names }) => (leadsThere(source) ? names : []));
}

export function tries(script: Script, file: Input, module: Input): boolean {
  const names = importedFrom(script, file, module);
  return names.length > 0 && usesIn(script).some(([root = ""]) => names.includes(root));
}

/**
 * A library's tests import its index, its build or its own name. A call through one of those belongs to the module
 * that alone declares and exports the name, and a call of the package itself to its index.
 */
export function triedThroughEntry(project: Input, sources: { file: Input; script: Script }[]) {
  const manifest = project.resolve("package.json");
  const field = (name: string) =>
    manifest.exists ? new RegExp(`"${name}"\\s*:\\s*"([^"]+)"`).exec(manifest.text())?.[1] : undefined;
  const own = field("name");
  const exported = sources.flatMap(({ file, script }) => {
    // An index gives a default export the name of its file.
    const hasDefault = /^(?:export default|module\.exports =) (?!\{)/m.test(file.text());
    const names = new Set([...exportsOf(script), ...(hasDefault ? [bare(file.name)] : [])]);
    return [...names].map((name) => ({ name, file }));
  });
  const owners = groupBy(exported, ({ name }) => name);
  const entries = ["", "src", "source", "lib", field("main") ?? ""].map((each) => bare(path.join(project.path, each)));
  for (const { file } of sources.filter(({ file }) => entries.includes(bare(file.path)))) {
    const [, source] = /^module\.exports = require\(["'](.+)["']\)/m.exec(file.text()) ?? [];
    if (source) entries.push(bare(file.resolve(source).path));
  }
  const tried = new Map<Script, Set<string>>();

  function pathsTried(script: Script, file: Input): string[] {
    const uses = groupBy(usesIn(script), ([root]) => root);
    return importsIn(script).flatMap(({ source, names }) => {
      if (!/^(?:\.|[@~]\/|#)/.test(source) && !`${source}/`.startsWith(`${own}/`)) return [];
      const chains = names.flatMap((name) => uses.get(name) ?? []);
      const declaring = chains
        .flatMap((chain) => chain.slice(0, 2))
        .flatMap((name) => {
          const [first, another] = owners.get(name) ?? [];
          return first && !another ? bare(first.file.path) : [];
        });
      const isPackage = source === own || file.resolve(source).path === project.path;
      return isPackage && chains.length > 0 ? [...declaring, ...entries] : declaring;
    });
  }
  return (script: Script, file: Input, module: Input): boolean => {
    const paths = tried.get(script) ?? new Set(pathsTried(script, file));
    tried.set(script, paths);
    return paths.has(bare(module.path));
  };
}

/** The names that a module both declares and exports. */
function exportsOf(script: Script): string[] {
  const { body } = script.program;
  const imported = new Set(importsIn(script).flatMap(({ names }) => names));
  const exporting = body.filter(
    (each) =>
      !("source" in each && each.source) &&
      (each.type.startsWith("Export") || /^(?:module\.)?exports\b/.test(script.at(each).text)),
  );
  const names = exporting.flatMap((each): string[] => {
    const statement = ("declaration" in each && each.declaration) || each;
    if (statement.type === "VariableDeclaration") return statement.declarations.map(({ id }) => script.nameOf(id));
    if (statement.type === "FunctionDeclaration" || statement.type === "ClassDeclaration")
      return statement.id ? [statement.id.name] : [];
    if (statement.type === "ExportNamedDeclaration")
      return statement.specifiers.map((one) => script.nameOf(one.exported));
    if (statement.type !== "ExpressionStatement" || statement.expression.type !== "AssignmentExpression")
      return [script.nameOf(statement)];
    const { left, right } = statement.expression;
    if (right.type === "ObjectExpression")
      return right.properties.flatMap((one) => ("key" in one ? script.nameOf(one.key) : []));
    const isNew = right.type !== "MemberExpression" && right.type !== "CallExpression";
    return isNew ? [/exports\.(\w+)$/.exec(script.nameOf(left))?.[1] ?? script.nameOf(right)] : [];
  });
  return [...new Set(names)].filter((name) => name !== "?" && !imported.has(name));
}
