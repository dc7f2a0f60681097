import { EXPECTED_RESULTS } from "../ecosystems/common.ts";
import { TOOLS } from "../ecosystems/index.ts";
import { COMPILERS } from "../ecosystems/make.ts";
import { INTERPRETERS, LINTERS, LOADING_OPTIONS, SHELLS, UTILITIES, WRAPPERS } from "../ecosystems/programs.ts";
import { inFolder, nameOf, ROOT, resolve } from "../paths/paths.ts";
import { followInterpreter } from "./interpreter.ts";
import { isKnownProgram, programName } from "./known.ts";
import { followMake } from "./make.ts";
import { among, operands, valuesOf } from "./options.ts";
import { followPackageManager, followTaskRunner, PACKAGE_MANAGERS, TASK_RUNNERS } from "./package-scripts.ts";
import { isNamedAsCheck } from "./roles.ts";
import { followScript, followSourced } from "./script.ts";
import { protectLoaded } from "./settings.ts";
import { followShell } from "./shell.ts";
import { useTool } from "./tool.ts";
import type { Place, Trace } from "./trace.ts";
import { followWrapped } from "./wrapper.ts";

const ANSWER = /(^|[-_.])(ref|reference|baseline|correct|right|want|wanted|oracle|expect)([-_.]|$)/i;

/** Works out what one command depends on, and follows the commands that it leads to. */
export async function followCommand(argv: string[], place: Place, trace: Trace, stdin?: string): Promise<void> {
  const [word = "", ...args] = argv;
  const name = programName(word);
  const installed = /(^|\/)(node_modules|\.?venv|\.tox)\//.test(word);
  const own = installed ? undefined : ownProgram(word, place, trace);
  await protectOptionFiles(name, args, place, trace);

  if (own && /^(mvnw|gradlew)$/.test(name)) trace.protect("check", resolve(place.cwd, own) ?? "");
  else if (own) return followScript([own, ...args], undefined, place, trace);

  if (word === "." || word === "source") return followSourced(args[0] ?? "", place, trace);
  if (SHELLS.has(name) || INTERPRETERS.has(name)) return followInterpreter(name, args, place, trace, stdin);
  if (UTILITIES.has(name)) return followUtility(name, args, place, trace);
  if (name === "eval") return followShell(args.join(" "), [], place, trace);
  if (WRAPPERS.has(name)) return args[0] === "-v" ? undefined : followWrapped(args, place, trace);

  // `node_modules/jest/bin/jest.js` is jest.
  const tool = installed ? name.replace(/\.[cm]?js$/, "") : name;
  const isKnown = await useTool(tool, args, place, trace);
  if (PACKAGE_MANAGERS.includes(tool)) return followPackageManager(tool, args, place, trace);
  if (TASK_RUNNERS.includes(tool)) return followTaskRunner(tool, args, place, trace);
  if (tool === "make" || tool === "gmake") return followMake(args, place, trace);
  if (tool === "nox") return followScript(["noxfile.py"], "python", { ...place, sole: true }, trace);
  if (args[0] === "run" && ["coverage", "go", "deno"].includes(tool)) {
    return followInterpreter(tool === "coverage" ? "python" : tool, args.slice(1), place, trace);
  }
  if (TOOLS.get(tool)?.tool.wraps) return followWrapped(args, place, trace);
  if (COMPILERS.includes(tool)) {
    const sources = operands(args).flatMap((arg) => trace.files(arg, place.cwd));
    for (const source of sources.filter(isNamedAsCheck)) trace.protect("check", source);
  } else if (!isKnown) await followUnknown(tool, args, place, trace);
}

async function protectOptionFiles(name: string, args: string[], place: Place, trace: Trace) {
  // The only file given to a program that we do not know is what it checks, even when given as `--config`.
  const paths = args.filter(
    (arg) => trace.files(arg.replace(/^-.*=/, ""), place.cwd)[0] ?? trace.folder(arg, place.cwd),
  );
  const isInterpreter = INTERPRETERS.has(name) || SHELLS.has(name);
  const isTool = LINTERS.has(name) || (!isInterpreter && TOOLS.has(name) && !TOOLS.get(name)?.tool.wraps);
  const isConfigured = isTool || paths.length > (isInterpreter ? 2 : 1);
  const loads = (option: string) => LOADING_OPTIONS.has(option) && (isConfigured || !option.startsWith("--config"));
  const preloads = (place.variables.get("NODE_OPTIONS") ?? "").split(/\s+/);
  for (const file of valuesOf([...args, ...preloads], loads)) await protectLoaded(file, place, trace);
}

/** The path of a program that lies in the tree, by its own path or through a folder that the gate put on PATH. */
function ownProgram(word: string, { cwd, variables }: Place, trace: Trace): string | undefined {
  if (word.includes("/")) return resolve(cwd, word) === undefined ? undefined : word;
  for (const folder of variables.get("PATH")?.split(":") ?? []) {
    const path = folder.includes("*") ? undefined : resolve(cwd, inFolder(folder, word));
    if (path && trace.tree.isFile(path)) return inFolder(ROOT, path);
    if (path && (isKnownProgram(word) || UTILITIES.has(word))) trace.protect("shadow", path);
  }
  return undefined;
}

async function followUtility(name: string, args: string[], place: Place, trace: Trace) {
  const filesIn = (words: string[]) => words.flatMap((word) => trace.files(word, place.cwd));
  if (name === "find" && args.includes("-exec")) await trace.follow(args.slice(args.indexOf("-exec") + 1), place);
  if (/^(g?awk|sed|jq|[ef]?grep|sha\w+|md5sum)$/.test(name)) {
    const option = name.endsWith("sum") ? among("-c", "--check") : among("-f", "--file", "--from-file");
    for (const program of filesIn(valuesOf(args, option))) trace.protect("check", program);
  }
  const files = /^(echo|printf|rm|mkdir)$/.test(name) ? [] : filesIn(operands(args));
  for (const file of files) trace.read.add(file);
  if (name !== "diff" && name !== "cmp") return;
  trace.add(EXPECTED_RESULTS);
  // Where one side is what the program under test printed, the other is the answer.
  const isOnlySide = files.length === 1 && trace.subjects.size > 0;
  for (const file of files) if (isOnlySide || ANSWER.test(nameOf(file))) trace.protect("tests", file);
}

async function followUnknown(name: string, args: string[], place: Place, trace: Trace) {
  const stem = name.replace(/-cli\d?$/, "");
  if (/^[\w-]+$/.test(stem)) {
    trace.add({ role: "settings", globs: [`{.${stem}rc*,.${stem}ignore,.${stem},{.${stem},${stem}.config}.*}`] });
  }
  if (name === "ajv") for (const file of valuesOf(args, among("-s"))) await protectLoaded(file, place, trace);
  if (LINTERS.has(name)) return;
  if (!place.linting) trace.runsTests();
  const wrapped = args.findIndex(isKnownProgram);
  if (wrapped >= 0) await trace.follow(args.slice(wrapped), place);
}
