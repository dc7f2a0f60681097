import { languageRunBy, readSource, type SourceFile } from "../../syntax/source-file.ts";
import { EXPECTED_RESULTS, isTest } from "../ecosystems/common.ts";
import { SHELLS } from "../ecosystems/programs.ts";
import { folderOf, inFolder, nameOf, ROOT, resolve, shown } from "../paths/paths.ts";
import { followChecker } from "./checker.ts";
import { localImports, scriptModule } from "./modules.ts";
import { isHandedOffTo, isNamedAsBenchmark, isNamedAsCheck, isNamedAsProgram, isTooling } from "./roles.ts";
import { followShell } from "./shell.ts";
import { usePython } from "./tool.ts";
import type { Place, Trace } from "./trace.ts";

/** Follows a file that the gate runs. `interpreter` is absent where the file names its own. */
export async function followScript(argv: string[], interpreter: string | undefined, place: Place, trace: Trace) {
  const [word = "", ...args] = argv;
  const scripts = await locate(word, place, trace);
  for (const script of scripts) await followFile(script, args, interpreter, place, trace);
  if (scripts.length > 0 && !word.includes("*")) return;

  // What it runs is built, chosen at run time or outside the tree, and may well be the tests.
  if (!place.linting) trace.runsTests();
  const missing = resolve(place.cwd, word);
  if (missing && !word.includes("*") && place.judged !== "output" && isNamedAsCheck(missing) && !isTest(missing)) {
    trace.protect("check", missing);
  }
}

async function locate(word: string, { cwd }: Place, trace: Trace): Promise<readonly string[]> {
  // An unknown folder in front is most often the project's own.
  const path = resolve(cwd, word.replace(/^\*\//, ""));
  const real = path === undefined ? undefined : await trace.tree.real(path);
  if (path && real !== path && trace.tree.isFile(path)) trace.protect("check", path);
  const file = real && scriptModule(real, "", trace.tree);
  return file ? [file] : trace.files(word.replace(/^\*\//, "**/"), cwd);
}

async function followFile(path: string, args: string[], given: string | undefined, place: Place, trace: Trace) {
  const text = await trace.tree.text(path);
  const interpreter = given ?? interpreterOf(path, text);
  const shell = SHELLS.has(interpreter);
  if (interpreter === "python") await usePython(folderOf(path), place, trace);
  const source = await readSource(path, text, trace.tree.base.parse, shell ? "shell" : languageRunBy(interpreter));
  const looksAtOthers = refersToFiles(path, source, args, place, trace);
  if (!place.sole && !isHandedOffTo({ path, text: source.code, shell, looksAtOthers }, place.judged)) {
    trace.subjects.add(path);
    if (looksAtOthers) trace.entryScripts.add(path);
    // Its inputs and expected outputs are then the tests.
    if (!place.linting) trace.runsTests();
    return;
  }
  trace.protect("check", path);
  trace.add(EXPECTED_RESULTS);
  if (isTest(path) || args.includes("test")) trace.runsTests();
  if (!isNamedAsCheck(path) && !isNamedAsBenchmark(path) && (place.sole || !isTooling(path))) {
    const name = shown(path);
    trace.hints.add(`The gate runs ${name}, so it is protected. If it is the code to fix, add --allow ${name}.`);
  }
  if (!trace.visits(path, [place.cwd, ...args])) return;
  const inside = { ...place, sole: false, judged: undefined, linting: place.linting || /lint/.test(nameOf(path)) };
  if (shell) await followShell(text, [inFolder(ROOT, path), ...args], inside, trace);
  // A program that is its own gate keeps its modules editable, whatever they are called.
  else if (isNamedAsCheck(path) || !isNamedAsProgram(path)) await followChecker(path, source, args, inside, trace);
}

function refersToFiles(path: string, source: SourceFile, args: string[], { cwd }: Place, { tree }: Trace): boolean {
  const words = `${args.join(" ")}\n${source.code}`.match(/[\w./-]+/g) ?? [];
  const isOther = (word: string) =>
    nameOf(word) !== nameOf(path) &&
    (/\w\.(json|ya?ml|csv|txt|md|html|xml|sh|py|js)$/.test(word) || tree.isFile(resolve(cwd, word) ?? ""));
  return words.some(isOther) || localImports(path, source, cwd, tree).length > 0;
}

function interpreterOf(path: string, text: string): string {
  const named = /^#!.*?\b(python|node|ruby|perl|(?:ba|da|z|k)?sh)[\d.]*\b/.exec(text.slice(0, 200))?.[1];
  if (named) return named;
  if (path.endsWith(".py")) return "python";
  return /\.\w+$/.test(path) && !/\.(ba)?sh$/.test(path) ? "other" : "sh";
}

/** Follows `. FILE`. It runs in the check's own shell, so it is part of the check unless nothing else is judged. */
export async function followSourced(word: string, place: Place, trace: Trace) {
  const found = await locate(word, place, trace);
  const missing = resolve(place.cwd, word);
  if (found.length === 0 && missing && !missing.includes("*")) trace.protect("check", missing);
  for (const path of found.filter((file) => trace.first("sourced", file))) {
    trace.sourced.add(path);
    await followShell(await trace.tree.text(path), [inFolder(ROOT, path)], { ...place, sole: false }, trace);
  }
}
