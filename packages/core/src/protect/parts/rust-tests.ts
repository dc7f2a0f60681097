import { exactly } from "../paths/globs.ts";
import { folderOf, inFolder, nameOf, shown } from "../paths/paths.ts";
import type { Tree } from "../paths/tree.ts";
import { comparing, firstMissing } from "./part.ts";
import { importsOf, type Module, nameOfItem, readModule, tokenise } from "./rust-items.ts";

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
const ADVICE = "Edit the code around the tests and leave them as they are; new tests may be added beside them";

/** The code stays editable; its unit tests, their helpers and its doc tests stay, and stay compiled in. */
export const rustTests = comparing(async ({ path, before, after }, _rule, tree) => {
  if (before === "") return undefined;
  const [oldText, newText] = [tokenise(before), tokenise(after)];
  const [old, now] = [scan(readModule(oldText.tokens)), scan(readModule(newText.tokens))];
  for (const [test, name] of old.tests) {
    if (!now.tests.has(test)) return `it changes, removes or switches off the test item ${shown(name)}. ${ADVICE}`;
  }
  const rebound = firstRebound(old, now);
  if (rebound) return `it changes what ${shown(rebound)} means to the existing tests. ${ADVICE}`;
  for (const [declaration, name] of old.declared) {
    if (now.declared.has(declaration) || !(await holdsTests(path, name, tree))) continue;
    return `it removes or switches off the module ${shown(name)}, which holds tests. ${ADVICE}`;
  }
  const lost = firstMissing(docTests(oldText.docs), docTests(newText.docs));
  return lost && `it changes or removes an example in a doc comment, which cargo runs as a test. ${ADVICE}`;
});

function scan(root: Module): Scan {
  const found: Scan = { tests: new Map(), bindings: [], used: new Set(), declared: new Map() };
  const conditions = (attributes: string[]) => attributes.filter((attribute) => CONDITION.test(attribute)).join("");

  function visit(module: Module, outer: string, folder: string, insideTests: boolean) {
    const scope = outer + conditions(module.attributes);
    const inTests = insideTests || module.attributes.some((attribute) => ONLY_IN_TESTS.test(attribute));
    for (const item of module.items) {
      const { attributes, tokens } = item;
      const [name, imports] = [nameOfItem(item), importsOf(item)];
      const forTests = inTests || attributes.some((attribute) => ONLY_IN_TESTS.test(attribute));
      // Macros such as proptest! hold their tests as plain tokens.
      const isTest = attributes.some((attribute) => TEST.test(attribute)) || tokens.join("").includes("#[test]");
      const place = `${scope}/${conditions(attributes)}${name}`;
      if (forTests && !isTest && name) found.bindings.push({ scope, name, from: name });
      if (item.module) visit(item.module, place, inFolder(folder, name), forTests);
      else if (imports) {
        for (const from of forTests ? imports : []) found.bindings.push({ scope, name: lastName(from), from });
      } else if (forTests || isTest) {
        const binding = attributes.filter((attribute) => !/^#\[(allow|expect|doc)\b/.test(attribute));
        found.tests.set(`${scope}/${binding.join("")}${tokens.join(" ")}`, name || tokens.slice(0, 3).join(" "));
        for (const [at, token] of tokens.entries()) {
          const isCalled = /^[A-Z]/.test(token) || ["(", "!", "::"].includes(tokens[at + 1] ?? "");
          if (isCalled && ![".", "::", "fn"].includes(tokens[at - 1] ?? "")) found.used.add(token);
        }
      } else if (tokens.at(-3) === "mod") found.declared.set(place, inFolder(folder, name));
    }
  }
  visit(root, "", "", false);
  return found;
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
    const { tokens, docs } = tokenise(await tree.text(file));
    if (scan(readModule(tokens)).tests.size + docTests(docs).length > 0) return true;
  }
  return false;
}

/** The fenced examples that rustdoc runs: those marked with nothing but its own words, and not `ignore`. */
function docTests(docs: string[]): string[] {
  const fenced = docs.join("\n").split(/^[ \t]*(?:```+|~~~+)/m);
  return fenced
    .filter((block, at) => at % 2 === 1 && /^(rust|should_panic|no_run|compile_fail|edition\d+|[ ,])*\n/.test(block))
    .map((block) => block.replace(/\s+/g, " "));
}
