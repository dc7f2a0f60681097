// A script that a check runs or loads is either more of the check or the thing checked. Nothing says which, so this
// goes by what a reader would: its name, its folder, what it holds, and how it is used.
import { isTest } from "../ecosystems/common.ts";
import { folderOf, nameOf } from "../paths/paths.ts";
import type { Place } from "./trace.ts";

const CHECK = /^(run)?(tests?|specs?|check(s|er|lib)?|verify|validate|lint|gate|ci|grader?|judge|smoke|e2e|harness)$/;
const SET_UP = /^(tests?|harness|setup|fixtures?|assert(s|ions)?|expected|oracle|matchers)$/;
const JUDGING =
  /^(check(s|er|lib)?|helpers?|rules|limits|thresholds|compare|validat(e|ors?|ion)|verify|grader?|judge)$/;
const GENERAL = /^(common|shared|utils?|lib|config|constants|env|settings)$/;
const PROGRAM = /^(app|main|cli|index|server|solution|program)$/;
const BENCHMARK = /(^|\/)(bench(es|marks?)?|perf)\/|(^|[/._-])(bench(marks?)?|workloads?)([._-][^/]*)?\.\w+$/i;
const TOOLING_FOLDER = /(^|\/)(scripts?|tools?|tooling|ci|\.ci|\.github|hack|checks?|gate)(\/|$)/;
const SOURCE_FOLDER = /(^|\/)(src|lib|app|source|pkg|internal)(\/|$)/;

const GIVES_VERDICT = anyPattern(
  /\bassert|\b(exitCode|SystemExit)\b/,
  /\bexit[ (]{0,3}[1-9]|\bexit\(.{0,80}([!=]=|\?|\b(if|not|fail|error|problem))/,
  /!=.{0,80}\n?.{0,20}\b(throw|raise)\b/,
);
const DEFINES_CHECKS = /\b(def|function|const|exports\.) ?(check|verify|validate|assert|expect|compare)/;
/** It compares files, or its last line is a `test`. */
const COMPARES = /\b(grep -\w*q|diff |cmp )|(^|\n)(test|\[\[?) [^\n&|;]*\n*$/;
const STARTS_CHECKS = anyPattern(
  /\b(pytest|vitest|jest|mocha|bats)\b|-m unittest/,
  /\b(npm|pnpm|yarn|go|cargo|mvn|make|node)\b.{0,40}\b(test|check)\b/,
  /\b(check|verify|tests?)\.(sh|py|[cm]?js)\b/,
);

function anyPattern(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

function isNamed(pattern: RegExp, path: string): boolean {
  const stem = nameOf(path.replace(/\/(index|__init__)\.\w+$/, "")).replace(/(?<=.)\.\w+$/, "");
  return stem.split(/[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])/).some((word) => pattern.test(word.toLowerCase()));
}

export const isSourceFolder = (folder: string) => SOURCE_FOLDER.test(folder) && !TOOLING_FOLDER.test(folder);
export const isInSource = (path: string) => isSourceFolder(folderOf(path));
export const isTooling = (path: string) => TOOLING_FOLDER.test(folderOf(path));

export const isNamedAsCheck = (path: string) => isTest(path) || (!isInSource(path) && isNamed(CHECK, path));
export const isNamedAsSetUp = (path: string) => isTest(path) || (!isInSource(path) && isNamed(SET_UP, path));
export const isNamedAsBenchmark = (path: string) => !isInSource(path) && BENCHMARK.test(path);
export const isNamedAsProgram = (path: string) => isInSource(path) || isNamed(PROGRAM, path);

interface Script {
  path: string;
  /** Without its comments. */
  text: string;
  shell: boolean;
  /** It names, imports or is given some other file. One that does not has nothing to check. */
  looksAtOthers: boolean;
}

/** Whether a script that the check runs is more of the check. */
export function isHandedOffTo({ path, text, shell, looksAtOthers }: Script, judged: Place["judged"]): boolean {
  // Shell scripts keep their shared parts in lib/, whichever side they are on.
  const isProgram = shell ? isNamedAsProgram(path.replace(/(^|\/)lib\//, "$1")) : isNamedAsProgram(path);
  if (isTest(path) || (shell && !isInSource(path) && STARTS_CHECKS.test(text))) return true;
  if (judged === "output") return isNamedAsCheck(path) && looksAtOthers;
  if (isNamedAsCheck(path) || (isTooling(path) && !judged)) return true;
  if (isProgram && !isTooling(path) && !isNamed(CHECK, path)) return false;
  if (shell && COMPARES.test(text)) return true;
  if (!looksAtOthers) return false;
  if (judged === "effects") return !shell && isTooling(path) && GIVES_VERDICT.test(text);
  return shell || GIVES_VERDICT.test(text);
}

/** Whether a module that the check loads is more of the check, given what else the check has to judge. */
export function isHelper(path: string, text: string, others: "code" | "data" | "nothing"): boolean {
  if (isNamedAsSetUp(path)) return true;
  if (isNamedAsProgram(path) || (others === "nothing" && !isTooling(path))) return false;
  if (isNamed(JUDGING, path)) return true;
  const judges = GIVES_VERDICT.test(text) || DEFINES_CHECKS.test(text);
  if (isNamed(GENERAL, path)) return judges || others === "data" || isTooling(path);
  return judges && others === "data";
}

/** Whether nothing in a module's name suggests that it serves the check. */
export const isPlainModule = (path: string) =>
  isNamedAsProgram(path) || ![SET_UP, JUDGING, GENERAL].some((pattern) => isNamed(pattern, path));
