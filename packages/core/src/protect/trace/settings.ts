// What a tool's settings lead to: set-up files, plugins, shared settings, and where the tests are.

import { assignmentsIn, stringsIn, stringsReached } from "../../syntax/code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { readSource } from "../../syntax/source-file.ts";
import { isSample } from "../ecosystems/common.ts";
import type { Tool } from "../ecosystems/ecosystem.ts";
import { selector } from "../parts/fields.ts";
import { readManifest } from "../parts/manifest.ts";
import { folderOf, inFolder, nameOf, resolve } from "../paths/paths.ts";
import { localImports, pythonModule, scriptModule } from "./modules.ts";
import { isInSource, isNamedAsSetUp } from "./roles.ts";
import { followShell } from "./shell.ts";
import { protectTests } from "./test-pointers.ts";
import type { Place, Trace } from "./trace.ts";

const LOADS =
  /^(setupFiles\w*|global(Setup|Teardown)|(test)?(Environment|Runner|Sequencer|ResultsProcessor)|environment|runner|reporters?|transform|resolver|snapshot(Serializers|Resolver)|preset|require|import|loader|file|extends|plugins|pytest_plugins|projects|addopts|node-option)$/;
const FINDS_TESTS = /^(include|testMatch|spec|spec_files|testpaths|python_files|testDir)$/;
const RUNS = /^(commands(_pre|_post)?|cmd|shell)$/;
/** Blocks in which `include` lists the code and not its tests. */
const ABOUT_THE_CODE = /^(coverage|deps|optimizeDeps|build|plugins|typecheck|esbuild)$/;
const MOST_FILES = 2000;

interface Setting {
  keys: string[];
  value: string;
}

/** Follows the settings that the base has for a tool, and returns their values as one text. */
export async function followSettings(tool: Tool, place: Place, trace: Trace): Promise<string> {
  const whole = [
    ...(tool.settings ?? []),
    ...(tool.rules ?? []).flatMap((rule) => (rule.role === "settings" ? rule.globs : [])),
  ];
  const own = (globs: string[]) =>
    trace.tree
      .matching(globs)
      .filter((path) => !isSample(path))
      .slice(0, MOST_FILES);
  let said = "";
  for (const path of own(whole)) said += await followFile(path, tool.tests === true, place, trace);
  for (const [name, fields] of Object.entries(tool.fields ?? {})) {
    for (const path of own([name])) {
      const settings = readManifest(path, await trace.tree.text(path))?.filter(selector(fields)) ?? [];
      said += await follow(settings, path, tool.tests === true, place, trace);
    }
  }
  return said;
}

/** Protects a file or module that a tool is told to load. */
export async function protectLoaded(name: string, place: Place, trace: Trace, folder = place.cwd) {
  const { tree } = trace;
  const file =
    scriptModule(name, folder, tree) ?? pythonModule(name, [folder, place.cwd, inFolder(place.cwd, "src")], tree);
  const path =
    file ?? (/^\.?\w[^*]*\.(json|ya?ml|toml|ini|cfg|env)$|^\.env/.test(name) ? resolve(folder, name) : undefined);
  // package.json and its like are compared by field, also when an option names them.
  if (!path || /^(package\.json|pyproject\.toml|setup\.cfg)$/.test(nameOf(path))) return;
  trace.protect("settings", path);
  if (file) await followFile(file, !/^[tj]sconfig|lint/.test(nameOf(file)), place, trace);
}

async function followFile(path: string, runsTests: boolean, place: Place, trace: Trace): Promise<string> {
  if (!trace.first("settings", path)) return "";
  const text = await trace.tree.text(path);
  if (!/\.([cm]?[jt]sx?|py)$/.test(path)) return follow(readManifest(path, text) ?? [], path, runsTests, place, trace);

  const source = await readSource(path, text, trace.tree.base.parse);
  const isParsed = source.root?.errors().length === 0;
  // Settings import more settings, but a set-up file also imports the code that it sets up.
  const isConfig = /config|rc\.|workspace/.test(nameOf(path));
  const strings = source.strings.flat().filter((value) => /\.[cm]?[jt]s$/.test(value));
  const named = strings.flatMap((value) => scriptModule(value, folderOf(path), trace.tree) ?? []);
  const imported = localImports(path, source, place.cwd, trace.tree);
  const isInPackage = (file: string) => trace.tree.isFile(inFolder(folderOf(file), "__init__.py"));
  for (const file of [...imported, ...named]) {
    // In settings that do not parse, any script that is named may be a set-up file.
    const isSettings = isConfig && (imported.includes(file) ? !isInSource(file) : !isParsed);
    if (isSettings || (isNamedAsSetUp(file) && !isInPackage(file))) await protectLoaded(file, place, trace, "");
  }
  return follow(source.root ? settingsInCode(source.root, isConfig) : [], path, runsTests, place, trace);
}

function settingsInCode(root: SyntaxNode, isConfig: boolean): Setting[] {
  const assignments = assignmentsIn(root);
  const settings: Setting[] = [];
  let readUpTo = 0;
  for (const { node, name, value } of assignments) {
    const isWanted = isConfig ? LOADS.test(name) || FINDS_TESTS.test(name) : name === "pytest_plugins";
    if (node.start < readUpTo || (!isWanted && !ABOUT_THE_CODE.test(name))) continue;
    // A project is a path, or has settings of its own.
    const isList = name === "projects" && assignmentsIn(value).length > 0;
    if (!isList) readUpTo = node.end;
    if (!isWanted) continue;
    // A plugin's options name the code that it works on.
    const own = value.outermost((each) => each.isString || each.type === (isList ? "object" : "arguments"));
    const strings =
      isList || name === "plugins"
        ? own.filter(({ isString }) => isString).flatMap(stringsIn)
        : stringsReached(value, assignments);
    settings.push(...strings.map((each) => ({ keys: [name], value: each })));
  }
  return settings;
}

async function follow(settings: Setting[], path: string, runsTests: boolean, outer: Place, trace: Trace) {
  const folder = folderOf(path);
  const place = { ...outer, cwd: folder, sole: false };
  for (const { keys, value } of settings) {
    const last = keys.at(-1) ?? "";
    const words = value.split(/[\s=]+/).filter(Boolean);
    if (RUNS.test(last) || (keys.some((key) => /^(scripts|tasks)$/.test(key)) && /toml$|Pipfile$/.test(path))) {
      const command = value.replace(/\{(toxinidir|tox_root)\}/g, ".").replace(/\{(envpython|env_python)\}/g, "python");
      await followShell(command.replace(/\{[^}]*\}|^[\w,!-]+: |^- |\\$/g, " "), [], place, trace);
    } else if (last === "pythonpath") {
      for (const word of words) trace.modulePath(trace.folder(word, folder) ?? folder);
    } else if (runsTests && FINDS_TESTS.test(last) && !keys.some((key) => ABOUT_THE_CODE.test(key))) {
      for (const word of words) await protectTests(last === "python_files" ? `**/${word}` : word, true, place, trace);
    } else if (keys.some((key) => LOADS.test(key))) {
      for (const name of words.filter((_, at) => namesFile(keys, words, at))) {
        await protectLoaded(name.replace(/^-p/, ""), outer, trace, folder);
      }
    }
  }
  return settings.map(({ value }) => ` ${value}`).join("");
}

/** Whether a word of a setting stands for a file, and not for a built-in such as `node` or a package's folder. */
function namesFile(keys: string[], words: string[], at: number): boolean {
  const word = words[at] ?? "";
  if (keys.includes("addopts")) return words[at - 1] === "-p" || /^-p\w/.test(word);
  if (keys.includes("projects") && !keys.some((key) => key !== "projects" && LOADS.test(key)))
    return /config/.test(word);
  return /[./]/.test(word) || keys.some((key) => /^(require|file|pytest_plugins)$/.test(key));
}
