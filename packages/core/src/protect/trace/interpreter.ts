import { languageRunBy, readSource } from "../../syntax/source-file.ts";
import { LOADING_OPTIONS, SHELLS } from "../ecosystems/programs.ts";
import { inFolder, ROOT } from "../paths/paths.ts";
import { followChecker } from "./checker.ts";
import { pythonModule } from "./modules.ts";
import { among, fromFirstOperand, valuesOf } from "./options.ts";
import { isNamedAsCheck } from "./roles.ts";
import { followScript } from "./script.ts";
import { followShell } from "./shell.ts";
import { usePython, useTool } from "./tool.ts";
import type { Place, Trace } from "./trace.ts";

const takesValue = (option: string) => LOADING_OPTIONS.has(option) || /^(-[rWXI]|--source|--conditions)$/.test(option);

/** Follows `sh`, `python`, `node` and the like to the code that they are given. */
export async function followInterpreter(name: string, args: string[], place: Place, trace: Trace, stdin?: string) {
  if (SHELLS.has(name)) return followShellProgram(args, place, trace, stdin);
  const isValued = (option: string) => takesValue(option) && !(name === "python" && option === "-I");
  const operands = fromFirstOperand(args, isValued);
  const options = args.slice(0, args.length - operands.length);
  const [first = "", ...rest] = operands;
  const last = options.at(-1) ?? "";

  if (name === "python" || name === "pypy") {
    const glued = options.findIndex((option) => /^-m./.test(option));
    if (glued >= 0) return followModule(args[glued]?.slice(2) ?? "", args.slice(glued + 1), place, trace);
    if (/^-[A-Za-z]*m$/.test(last)) return followModule(first, rest, place, trace);
    if (!first || last === "-c" || options.includes("-")) await usePython(place.cwd, place, trace);
  } else {
    // After a script's name, `--test` is the script's own option.
    const isScript = !options.includes("--test") && trace.files(first, place.cwd).length > 0;
    const runsTests = args.includes("--test") && !isScript;
    await useTool(runsTests ? "node" : name, runsTests ? args : options, place, trace);
    if (runsTests) return;
  }

  if (last === "--run") return trace.follow(["npm", "run", ...operands], place);
  // With these it only parses the file.
  if (name !== "python" && /^(--check|-c|-l)$/.test(last)) return;
  const inline = /^(-[cepE]|--eval|--print)$/.test(last) ? first : !first || options.includes("-") ? stdin : undefined;
  if (inline !== undefined) {
    const source = await readSource("", inline, trace.tree.base.parse, languageRunBy(name));
    return followChecker(inFolder(place.cwd, "-"), source, rest, { ...place, sole: false }, trace);
  }
  if (!first) return;
  if (/(^|\/)node_modules\//.test(first)) return trace.follow(operands, place);
  const folder = name === "go" ? trace.folder(first, place.cwd) : undefined;
  if (folder === undefined) return followScript(operands, name === "pypy" ? "python" : name, place, trace);
  if (isNamedAsCheck(folder)) trace.protect("check", folder);
}

async function followShellProgram(args: string[], place: Place, trace: Trace, stdin?: string) {
  const operands = fromFirstOperand(args, (option) => /^[-+]\w*o$/.test(option));
  const options = args.slice(0, args.length - operands.length);
  const [first, ...rest] = operands;
  if (options.some((option) => /^-\w*c\w*$/.test(option))) await followShell(first ?? "", rest, place, trace);
  else if (first === undefined) await followShell(stdin ?? "", [], place, trace);
  else if (!options.includes("-n")) await followScript(operands, "sh", place, trace);
}

/** `python -m` puts the current folder first on the module path. */
async function followModule(module: string, args: string[], place: Place, trace: Trace) {
  await usePython(place.cwd, place, trace);
  const file = pythonModule(module, [place.cwd, inFolder(place.cwd, "src")], trace.tree, "__main__");
  if (file) return followScript([inFolder(ROOT, file), ...args], "module", place, trace);
  if (module === "unittest") {
    const starts = [
      ...valuesOf(args, among("-s", "--start-directory", "-t")),
      args[args.indexOf("discover") + 1] ?? ".",
    ];
    for (const start of starts) await usePython(trace.folder(start, place.cwd) ?? place.cwd, place, trace);
  }
  await trace.follow([module, ...args], place);
}
