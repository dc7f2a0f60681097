// New files that an import would find before the module or class it means.

import { readSource } from "../../syntax/source-file.ts";
import { isTest } from "../ecosystems/common.ts";
import { WELL_KNOWN_MODULES } from "../ecosystems/python-modules.ts";
import { exactly } from "../paths/globs.ts";
import { fold, folderOf, inFolder, nameOf, shown } from "../paths/paths.ts";
import type { Tree } from "../paths/tree.ts";
import type { Part } from "./part.ts";

const MODULE = /^(.+?)(?:\/__init__)?(?:\.py|(?:\.[\w-]+)?\.(?:so|pyd))$/is;
const INIT = "__init__.py";

const loadedInstead = (what: string) => `it would be loaded in place of ${what}. Give it another name or place`;

/** `names` are folders on Python's module path. So is each folder that a test runner puts there. */
export const pythonModules: Part = async ({ path, after }, { names = [] }, tree) => {
  const stem = MODULE.exec(path)?.[1] ?? (after?.link ? path : undefined);
  if (stem === undefined) return undefined;
  const [folder, name] = [tree.spelling(folderOf(stem)), nameOf(stem)];
  if (folder === undefined) return undefined;

  if (name === "__init__" || nameOf(path) === INIT) {
    const isBesideTests = isTest(path) && tree.filesIn(folderOf(path)).some((file) => file.endsWith(".py"));
    if (isBesideTests && (after?.link || (await hasCode((await after?.text()) ?? "", tree)))) {
      return "it would run before the existing tests beside it. Leave it empty, and put helpers in a module of their own";
    }
  }
  if (!names.includes(folder) && !isTestRoot(folder, tree)) return undefined;
  // Adding `__init__.py` to a folder of the project's own modules brings in no new name.
  if (tree.filesIn(stem).some((file) => file.endsWith(".py"))) return undefined;
  if (WELL_KNOWN_MODULES.has(fold(name)) || (await isRequired(name, tree))) {
    return loadedInstead(`Python's module ${shown(name)}, which the gate may import`);
  }
  const original = isTest(inFolder(folder, INIT)) ? await importedOriginal(name, folder, tree) : undefined;
  return original && `the tests would import it in place of ${shown(original)}. Fix that file itself`;
};

async function hasCode(text: string, tree: Tree): Promise<boolean> {
  if (text.trim() === "") return false;
  const root = await tree.base.parse("python", text);
  // Docstrings run nothing.
  return !root || root.find("ERROR", "interpolation").length > 0 || root.tokens().some(({ isString }) => !isString);
}

/** pytest puts a test's own folder on the path or, for a test in a package, the folder above the package. */
function isTestRoot(folder: string, tree: Tree): boolean {
  if (tree.isFile(inFolder(folder, INIT))) return false;
  return tree.matching(["test_*.py", "*_test.py", "conftest.py"]).some((test) => {
    let root = folderOf(test);
    while (root && tree.isFile(inFolder(root, INIT))) root = folderOf(root);
    return root === folder;
  });
}

/** Whether the project lists a dependency of this name. */
async function isRequired(name: string, tree: Tree): Promise<boolean> {
  if (!/^\w+$/.test(name)) return false;
  const spelled = name.replaceAll("_", "[-_]");
  for (const file of tree.matching(["requirements*.txt", "pyproject.toml"]).slice(0, 20)) {
    const listed = file.endsWith(".txt") ? `^${spelled}(?![\\w.-])` : `["']${spelled} ?[<>=~!]=?\\s?\\d`;
    if (new RegExp(listed, "im").test(await tree.text(file))) return true;
  }
  return false;
}

/** The project's own module of this name, if the tests in `folder` import it. */
async function importedOriginal(name: string, folder: string, tree: Tree): Promise<string | undefined> {
  const original = tree.base.tree.find(
    (file) => `/${file}`.endsWith(`/${name}.py`) || file.includes(`${name}/${INIT}`),
  );
  for (const file of original ? tree.filesIn(folder) : []) {
    const text = file.endsWith(".py") ? await tree.text(file) : "";
    const imports = text.includes(name) ? (await readSource(file, text, tree.base.parse)).imports : [];
    if (imports.some((module) => module.split(".")[0] === name)) return original;
  }
  return undefined;
}

/** Test classes and resources come first on the class path, so one named like a main one replaces it. */
export const jvmClasses: Part = async ({ path, after }, _rule, tree) => {
  const [, module = "", language] = /^(.*?)src\/test\/(java|kotlin|groovy|scala)\//s.exec(path) ?? [];
  if (!language) return undefined;
  // The compiler goes by the package that a file declares, wherever the file lies.
  const text = (await after?.text()) ?? "";
  const namesake = nameOf(path);
  if (tree.matching([`${exactly(`${module}src/main/${language}`)}/**${exactly(namesake)}`]).length === 0)
    return undefined;
  const root = language === "java" ? await tree.base.parse("java", text) : undefined;
  const code = root?.errors().length === 0 ? (root.find("package_declaration")[0]?.tokens() ?? []) : undefined;
  const declared =
    code
      ?.slice(1, -1)
      .map((token) => token.text)
      .join("") ??
    /^[ \t]*package\s+([\w.]+)/m.exec(text)?.[1] ??
    "";
  const original = `${module}src/main/${language}/${inFolder(declared.replaceAll(".", "/"), namesake)}`;
  const isClass = !/^(package|module)-info\./.test(nameOf(path));
  return isClass && tree.isFile(original) ? loadedInstead(shown(original)) : undefined;
};
