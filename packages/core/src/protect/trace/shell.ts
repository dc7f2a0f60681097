import { folderOf, inFolder, ROOT } from "../paths/paths.ts";
import { parseShell, type Statement, type Word } from "./shell-syntax.ts";
import type { Place, Trace } from "./trace.ts";

/** What a value that cannot be worked out becomes. As a pattern it still finds `$DIR/check.sh`. */
const UNKNOWN = "*";
const LONGEST_VALUE = 4096;
export const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const KEYWORD = /^(fi|done|esac|\}|export|local|readonly|declare)$/;
/** Commands that prepare or report, and so do not stop another from being all that the gate does. */
const BOOKKEEPING = /^(cd|set|exit|echo|printf|mkdir|rm|\.|source)$/;
/** These pass output on without judging it. */
const PASSES_ON = /^(tee|cat|head|tail)$/;

/** These judge what earlier commands left behind. */
const LOOKS = /^([ef]?grep|diff|cmp|jq|test|\[\[?)$/;

interface Shell {
  cwd: string;
  earlier: string;
  variables: Map<string, string>;
  functions: Set<string>;
  /** `$0`, `$1` and so on. */
  args: string[];
}

/** Follows every command in some shell text. */
export async function followShell(text: string, args: string[], place: Place, trace: Trace): Promise<void> {
  const { cwd, variables } = place;
  const shell = { cwd, earlier: cwd, variables: new Map(variables), functions: new Set<string>(), args };
  const { statements, complete } = await parseShell(text, trace.tree.base.parse);
  // Settings hand over single lines that are only a piece of a command.
  if (!complete && !text.includes("\n")) trace.runsTests();
  else if (!complete) trace.giveUp("A shell script of the gate could not be parsed in full");
  await run(statements, shell, complete ? place : { ...place, sole: false }, trace);
}

const subshell = (shell: Shell): Shell => ({ ...shell, variables: new Map(shell.variables) });

function programOf({ words }: Statement): string {
  const texts = words.map((word) => word.map((piece) => ("text" in piece ? piece.text : UNKNOWN)).join(""));
  return texts.find((text) => !KEYWORD.test(text) && !ASSIGNMENT.test(text)) ?? "";
}

/** Returns what the last command would print, where that is a path. */
async function run(statements: Statement[], shell: Shell, outer: Place, trace: Trace): Promise<string> {
  const programs = statements.map(programOf);
  const working = statements.filter(({ group }, at) => group || (programs[at] && !BOOKKEEPING.test(programs[at])));
  const lastLook = programs.findLastIndex((program) => LOOKS.test(program));
  const lastWork = programs.findLastIndex(
    (program) => program && !BOOKKEEPING.test(program) && !PASSES_ON.test(program),
  );
  function judgedAt(at: number): Place["judged"] {
    const output = statements[at]?.output;
    const isPassedOn = PASSES_ON.test(programs[at + 1] ?? "") && statements[at + 1]?.output === undefined;
    if ((output === "pipe" && !isPassedOn) || (output === "file" && at < lastWork)) return "output";
    return at < lastLook ? "effects" : undefined;
  }
  let printed = UNKNOWN;
  for (const [at, statement] of statements.entries()) {
    const judged = outer.judged ?? judgedAt(at);
    const place = { ...outer, sole: outer.sole && working.length === 1, judged };
    if (statement.group) await run(statement.group, subshell(shell), place, trace);
    else if (statement.defines) shell.functions.add(statement.defines);
    else {
      const words: string[] = [];
      for (const word of statement.words) words.push(...(await expand(word, shell, place, trace)));
      printed = await runOne(words, statement.stdin, shell, place, trace);
    }
  }
  return printed;
}

async function runOne(words: string[], stdin: string | undefined, shell: Shell, place: Place, trace: Trace) {
  const start = words.findIndex((word) => !KEYWORD.test(word) && !ASSIGNMENT.test(word));
  const [program = "", ...args] = start < 0 ? [] : words.slice(start);
  const variables = program && start > 0 ? new Map(shell.variables) : shell.variables;
  for (const word of start < 0 ? words : words.slice(0, start)) {
    const [, name, value = ""] = ASSIGNMENT.exec(word) ?? [];
    if (name) variables.set(name, value);
  }
  const last = args.at(-1) ?? "";
  const here = { ...place, cwd: shell.cwd, variables };
  if (program === "cd" || program === "pushd" || program === "popd") {
    const target = program === "popd" || last === "-" ? shell.earlier : trace.folder(last, shell.cwd);
    [shell.cwd, shell.earlier] = [target ?? shell.cwd, shell.cwd];
  } else if (program === "for") shell.variables.set(args[0] ?? "", args.slice(1).join("\0"));
  else if (program === "pwd") return inFolder(ROOT, shell.cwd);
  else if (program === "dirname") return folderOf(last) || ".";
  else if (program === "realpath" || program === "readlink") return last;
  else if (program === "git" && last === "--show-toplevel") return ROOT;
  // A function such as `run() { "$@"; }` may be handed a command.
  else if (shell.functions.has(program)) await trace.follow(["command", ...args], { ...here, linting: true });
  else if (program) {
    // A loop's variable holds all of its values, so its body is followed once for each.
    const looped = [program, ...args].findIndex((word) => word.includes("\0"));
    const values = [program, ...args][looped]?.split("\0");
    for (const argv of values?.map((value) => [program, ...args].with(looped, value)) ?? [[program, ...args]]) {
      await trace.follow(argv, here, stdin);
    }
  }
  return UNKNOWN;
}

async function expand(word: Word, shell: Shell, place: Place, trace: Trace): Promise<string[]> {
  let text = "";
  for (const piece of word) {
    if ("text" in piece) text += piece.text;
    else if ("substitution" in piece) {
      text += await run(piece.substitution, subshell(shell), { ...place, sole: false, judged: "output" }, trace);
    } else if (piece.variable === "@" || piece.variable === "*") return shell.args.slice(1);
    else {
      const known = lookUp(piece.variable, shell);
      const value = piece.folder ? folderOf(known ?? "") || "." : (known ?? (piece.fallback || UNKNOWN));
      if (word.length === 1 && !piece.quoted) return value.split(/\s+/).filter(Boolean);
      const before = text;
      text = value.replace(/^|(?<=\0)/g, () => before);
    }
    text = text.slice(0, LONGEST_VALUE);
  }
  return [text];
}

function lookUp(name: string, shell: Shell): string | undefined {
  if (name === "PWD") return inFolder(ROOT, shell.cwd);
  return /^\d|^BASH_SOURCE$/.test(name) ? shell.args[Number.parseInt(name, 10) || 0] : shell.variables.get(name);
}
