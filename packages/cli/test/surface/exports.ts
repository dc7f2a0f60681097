// What the published packages export and the docs name, member by member, as the compiler sees the built types.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { API, ModuleKind, SymbolFlags } from "typescript/sync";

const NAME = /[A-Za-z_]\w*/g;

const isPublic = (entry) => !/^\.\/(internal\b|package\.json)/.test(entry);

function publishedIn(folder) {
  const manifests = readdirSync(folder).map((name) => ({
    dir: path.join(folder, name),
    ...JSON.parse(readFileSync(path.join(folder, name, "package.json"), "utf8")),
  }));
  return manifests.filter((manifest) => !manifest.private);
}

/** The words in the code blocks and spans of the pages for programmers. */
function documentedNames(root) {
  const read = (page) => readFileSync(path.join(root, `docs/${page}.md`), "utf8");
  const [mcp] = /^## The MCP server\n.*?^## /ms.exec(read("integrations"));
  const text = [mcp, ...["library", "checkers", "runs"].map(read)].join("\n");
  return new Set([
    "default",
    "await",
    ...text
      .match(/```.*?```|`[^`\n]+`/gs)
      .join(" ")
      .match(NAME),
  ]);
}

export function exportLines(root) {
  const documented = documentedNames(root);
  // A type that the docs do not name still holds members that they do. Its name only labels those lines.
  const isDocumented = (line) => {
    const [name, ...members] = line
      .split(/:? /)[1]
      .replace(/\{.*?\}/g, "")
      .match(NAME);
    return (members.length > 0 ? members : [name]).every((each) => documented.has(each));
  };
  const published = publishedIn(path.join(root, "packages"));
  const entries = published.flatMap(({ dir, name, exports }) =>
    Object.keys(exports)
      .filter(isPublic)
      .map((entry) => ({ specifier: path.join(name, entry), file: path.join(dir, exports[entry].types) })),
  );
  const api = new API({ cwd: root });
  try {
    const options = { strict: true, module: ModuleKind.NodeNext, types: ["node"] };
    const { checker } = api
      .createProgram(
        entries.map(({ file }) => file),
        options,
      )
      .getProject();
    const exported = entries.flatMap(({ specifier, file }) =>
      checker.getExportsOfModule(checker.getSymbolOfSourceFile(file)).map((alias) => {
        const symbol = alias.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
        const isType = symbol.flags & SymbolFlags.Type;
        const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
        return { at: `${specifier} ${alias.name}`, symbol, type, isType };
      }),
    );
    const linesOf = reader(checker, exported);
    return [
      ...published.flatMap(({ name, bin = {} }) => Object.keys(bin).map((program) => `${name} bin ${program}`)),
      ...exported
        .flatMap(({ at, symbol, type }) => [at, ...(symbol.flags & SymbolFlags.Module ? [] : linesOf(type, at))])
        .filter(isDocumented),
    ];
  } finally {
    api.close();
  }
}

const isForeign = (symbol) =>
  symbol?.declarations.length > 0 && symbol.declarations.every((each) => /node_modules|^bundled:/.test(each.path));

/** Spells a type out down to its leaves. An exported one is only named, since it has lines of its own. */
function reader(checker, exported) {
  const byType = new Map(exported.filter(({ isType }) => isType).map(({ symbol, type }) => [type.id, symbol.name]));
  const bySymbol = new Map(exported.filter(({ isType }) => isType).map(({ symbol }) => [symbol.id, symbol.name]));
  const nameOf = (type) => byType.get(type.id) ?? bySymbol.get((type.getAliasSymbol() ?? type.getSymbol())?.id);

  /** A class or an interface of Node's or of a dependency, whose members are not ours to promise. */
  function foreignName(type) {
    const symbol = type.getSymbol();
    if (!(symbol?.flags & (SymbolFlags.Class | SymbolFlags.Interface)) || !isForeign(symbol)) return undefined;
    return symbol.declarations[0].path.includes("@babel/types") ? "Syntax" : symbol.name;
  }

  function leafOf(type) {
    if (type.isBooleanLiteralType()) return "boolean";
    if (type.isTypeParameter() || type.isConditionalType()) return "generic";
    return type.isObjectType() || type.isIntersectionType() ? foreignName(type) : checker.typeToString(type);
  }

  /** Tells apart the members of a union such as the events. */
  function tagOf(type) {
    const tag = type.isObjectType() && !foreignName(type) && type.getProperty("type");
    const value = tag && checker.getTypeOfSymbol(tag).value;
    return value ? `{${value}}` : "";
  }

  return function linesOf(type, at, above = []) {
    const inner = (each, step) => linesOf(each, at + step, [...above, type.id]);
    const name = above.length > 0 && nameOf(type);
    if (name || above.includes(type.id)) return [`${at}: ${name || "recursive"}`];
    if (type.isUnionType())
      return (type.getOrigin()?.getTypes?.() ?? type.getTypes()).flatMap((each) => inner(each, tagOf(each)));
    if (checker.isArrayType(type) || checker.isTupleType(type))
      return checker.getTypeArguments(type).flatMap((each) => inner(each, "[]"));
    if (type.getSymbol()?.name === "Promise") return inner(checker.getTypeArguments(type)[0], ".await");
    const leaf = leafOf(type);
    if (leaf) return [`${at}: ${leaf}`];
    const own = type.getProperties().filter((each) => !isForeign(each) && !/[#@]/.test(each.name));
    return [
      ...type
        .getCallSignatures()
        .flatMap((signature) => [
          ...signature.getParameters().flatMap((each, index) => inner(checker.getTypeOfSymbol(each), `(${index})`)),
          ...inner(signature.getReturnType(), "()"),
        ]),
      ...type.getIndexInfos().flatMap(({ valueType }) => inner(valueType, ".*")),
      ...own.flatMap((each) => {
        const step = `.${each.name}${each.flags & SymbolFlags.Optional ? "?" : ""}`;
        return inner(checker.getTypeOfSymbol(each), step).filter((line) => !line.endsWith("?: undefined"));
      }),
    ];
  };
}
