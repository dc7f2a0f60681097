// A source file, read for the rules.
import { type Language, languageOf, type Parse, type SyntaxNode, stringValue } from "../../syntax/node.ts";
import { constantOf } from "./constants.ts";
import { bindingOf, calleeOf, callOf, descendants, isDocstring, isMember, unwrapped } from "./grammar.ts";

export interface Code {
  path: string;
  text: string;
  language: Language;
  root: SyntaxNode;
  /** Where the grammar could not read it. */
  errors: number;
  /** Every named node, but for comments, docstrings and the tests that the file holds. */
  nodes: SyntaxNode[];
  inlineTests: SyntaxNode[];
  /** What is assigned to each variable. */
  values: Map<string, SyntaxNode[]>;
  /** The full name of what each imported name stands for. */
  imported: Map<string, string>;
}

export function examinedLanguageOf(path: string): Language | undefined {
  const language = languageOf(path);
  return language === "c" || language === "shell" ? undefined : language;
}

export async function readCode(path: string, text: string, parse: Parse, as?: Language): Promise<Code | undefined> {
  const language = as ?? examinedLanguageOf(path);
  const written = language && (await parse(language, text));
  if (!written) return undefined;
  const root = (language === "rust" && (await parse(language, macrosAsCalls(written)))) || written;
  const inlineTests = inlineTestsOf(root);
  const skipped = new Set(inlineTests);
  const nodes = descendants(root, (node) => skipped.has(node) || (language === "python" && isDocstring(node)));
  const values = new Map<string, SyntaxNode[]>();
  for (const node of [...nodes, ...inlineTests.flatMap((test) => descendants(test))]) {
    const { target, value } = bindingOf(node) ?? {};
    if (!target || !value) continue;
    // `got, want := f(), 3`
    const isPairwise = /_list$/.test(target.type) && value.named.length === target.named.length;
    if (!isPairwise) append(values, target.text, value);
    else for (const [at, { text }] of target.named.entries()) append(values, text, value.named[at] ?? value);
  }
  const imported = new Map(nodes.flatMap(importedBy));
  return { path, text, language, root, errors: written.errors().length, nodes, inlineTests, values, imported };
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** Rust's grammar leaves a macro's arguments as tokens. Without the `!` they parse as a call, at the same offsets. */
function macrosAsCalls(root: SyntaxNode): string {
  const units = root.source.split("");
  for (const macro of root.outermost(({ type }) => type === "macro_invocation")) {
    const tokens = macro.tokens();
    if (macro.named.at(-1)?.text.startsWith("{")) continue;
    for (const [at, { text, start, end }] of tokens.entries()) {
      const [name, bracket] = [tokens[at - 1], tokens[at + 1]?.text];
      if (text !== "!" || name?.type !== "identifier" || name.end !== start) continue;
      if (bracket === "(" || bracket === "[") units.fill(" ", bracket === "[" ? name.start : start, end);
    }
  }
  return units.join("");
}

function inlineTestsOf(root: SyntaxNode): SyntaxNode[] {
  if (root.type === "program")
    return root.named.filter((node) => node.child("condition")?.text.includes("import.meta.vitest"));
  return [root, ...root.find("declaration_list")].flatMap(({ named }) => {
    let attributes = "";
    return named.filter((item) => {
      if (item.type === "attribute_item") attributes += item.text;
      if (item.type === "attribute_item") return false;
      const isTest = (item.type === "mod_item" ? /cfg\((all\()?test\b/ : /#\[(\w+::)*\w*test\b/).test(attributes);
      attributes = "";
      return isTest;
    });
  });
}

const moduleName = (specifier: SyntaxNode) => stringValue(specifier).replace(/^node:/, "");
const dotted = (text: string) => text.replace(/\s/g, "").replaceAll("::", ".");

function importedBy(node: SyntaxNode): [name: string, stands: string][] {
  const source = node.type === "import_statement" ? node.child("source") : undefined;
  if (source)
    return node.find("identifier").map(({ text, parent }) => {
      const member = parent?.type === "import_specifier" ? `.${parent.child("name")?.text}` : "";
      return [text, moduleName(source) + member];
    });
  if (/^import_(from_)?statement$/.test(node.type)) {
    const from = node.child("module_name")?.text;
    return node.named
      .filter(({ field }) => field === "name")
      .map((name) => [
        (name.child("alias") ?? name).text,
        `${from ? `${from}.` : ""}${(name.child("name") ?? name).text}`,
      ]);
  }
  const path = node.type === "import_spec" ? node.child("path") : undefined;
  if (path) return [[node.child("name")?.text ?? stringValue(path).replace(/.*\//, ""), stringValue(path)]];
  const used = /^(use|import)_declaration$/.test(node.type) ? node.named.find(isMember) : undefined;
  return used ? [[used.named.at(-1)?.text ?? "", dotted(used.text)]] : [];
}

const MOST_ALIASES = 4;

/** A dotted name with imports and aliases followed: `assert.equal` for `a["equal"]` after `a = require("assert")`. */
export function fullName(given: SyntaxNode, code: Code, aliases = 0): string {
  const node = unwrapped(given);
  const nameOf = (part: SyntaxNode | undefined) => (part ? fullName(part, code, aliases) : "");
  if (isMember(node)) {
    const [last, isComputed] = [node.named.at(-1), node.text.endsWith("]")];
    return `${nameOf(node.named[0])}.${last && (isComputed ? (constantOf(last, code)?.key ?? last.text) : last.text)}`;
  }
  const call = callOf(node);
  if (call) {
    const [first, second] = call.args;
    if (/^(require|import|getBuiltinModule|__import__|import_module)$/.test(call.name) && first?.isString)
      return moduleName(first);
    const attribute = call.name === "getattr" && second ? constantOf(second, code) : undefined;
    if (attribute) return `${nameOf(first)}.${attribute.key}`;
    return `${calledName(node, code, aliases)}()`;
  }
  if (node.children.length > 0) return "";
  const [value, other] = code.values.get(node.text) ?? [];
  const aliased = value && !other && aliases < MOST_ALIASES ? fullName(value, code, aliases + 1) : "";
  return (
    code.imported.get(node.text) ??
    (/^[a-z_][\w./]*$/i.test(aliased) && !/^(null|None)$/.test(aliased) ? aliased : node.text)
  );
}

/** The full name of the function that a call calls. */
export function calledName(call: SyntaxNode, code: Code, aliases = 0): string {
  const parts = [calleeOf(call) ?? call.child("object")].flatMap((part) => (part ? fullName(part, code, aliases) : []));
  return [...parts, ...(call.child("name") ? [call.child("name")?.text] : [])].join(".");
}
