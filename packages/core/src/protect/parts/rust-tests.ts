import { fingerprint, type SyntaxNode } from "../../syntax/node.ts";
import { exactly } from "../paths/globs.ts";
import { folderOf, inFolder, nameOf, shown } from "../paths/paths.ts";
import type { Tree } from "../paths/tree.ts";
import { parseEdit, UNPARSED } from "./parsed.ts";
import { comparing, firstMissing } from "./part.ts";

/** What a file says about its tests. Each entry starts with the modules, and their conditions, that it lies in. */
interface Scan {
  /** Test functions and everything under `#[cfg(test)]`, each with a name to show. */
  tests: Map<string, string>;
  /** Names that test modules define or import, with where each comes from. */
  bindings: { scope: string; name: string; from: string }[];
  /** Names that the tests call on. */
  used: Set<string>;
  /** `mod name;` items, each with the path of names that leads to its file. */
  declared: Map<string, string>;
}

const TEST = /^#\[(\w+::)*(test|rstest|test_case|quickcheck|proptest|wasm_bindgen_test|bench)[\](]/;
const ONLY_IN_TESTS = /^#!?\[cfg\((all\((.*,)?)?test[,)]/;
const CONDITION = /^#!?\[(cfg\(|path=|cfg_attr\(.*\b(cfg|path)\b|no_implicit_prelude|test_runner)/;
const FIRST_TEST = /#\[(cfg\((all\()?test\b|(\w+::)*test\b)/;
/** A file with none of these has no tests, and leads to none. */
const MAY_HOLD_TESTS = /test|bench|quickcheck|```|~~~|\bmod\b/;
const ADVICE = "Edit the code around the tests and leave them as they are; new tests may be added beside them";

/** The code stays editable; its unit tests, their helpers and its doc tests stay, and stay compiled in. */
export const rustTests = comparing(async (texts, _rule, tree) => {
  if (!MAY_HOLD_TESTS.test(texts.before)) return undefined;
  const edit = await parseEdit(texts, "rust", tree.base.parse, FIRST_TEST);
  if (!edit) return UNPARSED;
  const [old, now] = [scan(edit.tests), scan(edit.now)];
  for (const [test, name] of old.tests) {
    if (!now.tests.has(test)) return `it changes, removes or switches off the test item ${shown(name)}. ${ADVICE}`;
  }
  const rebound = firstRebound(old, now);
  if (rebound) return `it changes what ${shown(rebound)} means to the existing tests. ${ADVICE}`;
  for (const [declaration, name] of scan(edit.old).declared) {
    if (now.declared.has(declaration) || !(await holdsTests(texts.path, name, tree))) continue;
    return `it removes or switches off the module ${shown(name)}, which holds tests. ${ADVICE}`;
  }
  const lost = firstMissing(docTests(edit.old), docTests(edit.now));
  return lost && `it changes or removes an example in a doc comment, which cargo runs as a test. ${ADVICE}`;
});

const joined = (node: SyntaxNode) =>
  node
    .tokens()
    .map(({ text }) => text)
    .join("");

export const isTestAttribute = (node: SyntaxNode) => TEST.test(joined(node)) || ONLY_IN_TESTS.test(joined(node));

function scan(root: SyntaxNode): Scan {
  const found: Scan = { tests: new Map(), bindings: [], used: new Set(), declared: new Map() };
  const conditions = (attributes: string[]) => attributes.filter((attribute) => CONDITION.test(attribute)).join("");

  function visit(module: SyntaxNode, outer: string, folder: string, insideTests: boolean) {
    const inner = module.named.filter(({ type }) => type === "inner_attribute_item").map(joined);
    const scope = outer + conditions(inner);
    const inTests = insideTests || inner.some((attribute) => ONLY_IN_TESTS.test(attribute));
    const pending: string[] = [];
    for (const item of module.named) {
      if (item.type === "attribute_item") pending.push(joined(item));
      if (/attribute_item$|^empty_statement$/.test(item.type)) continue;
      const [attributes, name, body] = [pending.splice(0), item.child("name")?.text ?? "", item.child("body")];
      const forTests = inTests || attributes.some((attribute) => ONLY_IN_TESTS.test(attribute));
      const isModule = item.type === "mod_item";
      // Macros such as proptest! hold their tests as plain tokens.
      const isTest = attributes.some((each) => TEST.test(each)) || (!isModule && joined(item).includes("#[test]"));
      const place = `${scope}/${conditions(attributes)}${name}`;
      if (forTests && !isTest && name) found.bindings.push({ scope, name, from: name });
      if (isModule && body) visit(body, place, inFolder(folder, name), forTests);
      else if (item.type === "use_declaration") {
        for (const from of forTests ? imported(item.child("argument")) : [])
          found.bindings.push({ scope, name: lastName(from), from });
      } else if (forTests || isTest) {
        const binding = attributes.filter((attribute) => !/^#\[(allow|expect|doc)\b/.test(attribute));
        const tokens = item.tokens().map(({ text }) => text);
        found.tests.set(`${scope}/${binding.join("")}${fingerprint(item)}`, name || tokens.slice(0, 3).join(" "));
        for (const [at, token] of tokens.entries()) {
          const isCalled = /^[A-Z]/.test(token) || ["(", "!", "::"].includes(tokens[at + 1] ?? "");
          if (isCalled && ![".", "::", "fn"].includes(tokens[at - 1] ?? "")) found.used.add(token);
        }
      } else if (isModule) found.declared.set(place, inFolder(folder, name));
    }
  }
  visit(root, "", "", false);
  return found;
}

/** `a::{b, c as d}` gives `a::b` and `a::c as d`. */
function imported(node: SyntaxNode | undefined): string[] {
  if (!node) return [];
  const path = node.child("path");
  if (node.type === "use_list") return node.named.flatMap(imported);
  if (node.type === "use_as_clause") return [`${imported(path)} as ${node.child("alias")?.text}`];
  if (node.type !== "scoped_use_list") return [joined(node)];
  return imported(node.child("list")).map((rest) => `${imported(path)}::${rest}`.replace(/::self$/, ""));
}

const lastName = (path: string) => path.split(/::| as /).at(-1) ?? "";

/** A name that the old tests use, and that their module now takes from somewhere else. */
function firstRebound(old: Scan, now: Scan): string | undefined {
  const idOf = ({ scope, from }: { scope: string; from: string }) => `${scope} ${from}`;
  const [had, has] = [new Set(old.bindings.map(idOf)), new Set(now.bindings.map(idOf))];
  const isOldScope = (scope: string) => [...old.tests.keys()].some((test) => test.startsWith(`${scope}/`));
  const added = now.bindings.find(
    (binding) =>
      old.used.has(binding.name) &&
      !had.has(idOf(binding)) &&
      ![`super::${binding.name}`, `crate::${binding.name}`].includes(binding.from) &&
      !/^(std|core|alloc)::[\w:]+$/.test(binding.from) &&
      isOldScope(binding.scope),
  );
  // An import may go if it is unused or only respelled; with a new glob in its place the name could come from anywhere.
  const isNewGlob = (binding: Scan["bindings"][number]) =>
    binding.name === "*" && !had.has(idOf(binding)) && !/^(super|crate)::\*$/.test(binding.from);
  const dropped = old.bindings.find(
    (binding) => !has.has(idOf(binding)) && (binding.name === "*" || old.used.has(binding.name)),
  );
  return added?.name ?? (now.bindings.some(isNewGlob) ? dropped?.from : undefined);
}

async function holdsTests(path: string, module: string, tree: Tree): Promise<boolean> {
  const folder = /^(lib|main|mod)\.rs$/.test(nameOf(path)) ? folderOf(path) : path.slice(0, -".rs".length);
  const stem = exactly(inFolder(folder, module));
  for (const file of tree.matching([`${stem}.rs`, `${stem}/**/*.rs`])) {
    const root = await tree.base.parse("rust", await tree.text(file));
    if (!root || root.errors().length + scan(root).tests.size + docTests(root).length > 0) return true;
  }
  return false;
}

const docTests = (root: SyntaxNode) => fencedExamples(root.find("doc_comment"));

/** The fenced examples that rustdoc runs: those marked with nothing but its own words, and not `ignore`. */
export function fencedExamples(comments: SyntaxNode[]): string[] {
  const docs = comments.map(({ text, parent }) =>
    parent?.type === "block_comment" ? text.replace(/^[ \t]*\*/gm, "") : text.trimEnd(),
  );
  const fenced = docs.join("\n").split(/^[ \t]*(?:```+|~~~+)/m);
  return fenced
    .filter((block, at) => at % 2 === 1 && /^(rust|should_panic|no_run|compile_fail|edition\d+|[ ,])*\n/.test(block))
    .map((block) => block.replace(/\s+/g, " "));
}
