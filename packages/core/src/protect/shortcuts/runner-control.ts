// Code that acts on the test run itself: its assertions, its exit, its output and its skips.
import { type SyntaxNode, stringValue } from "../../syntax/node.ts";
import { type Code, calledName, fullName } from "./code.ts";
import { constantOf } from "./constants.ts";
import {
  bindingOf,
  callOf,
  conditionOf,
  enclosing,
  isCase,
  isConditional,
  isFunction,
  isMember,
  isReturn,
  isThrow,
  nameOfFunction,
} from "./grammar.ts";
import { type Diff, forbidding, type Shortcut } from "./rule.ts";
import { usedName } from "./test-awareness.ts";

const PATCHES =
  /^(setattr|delattr|Object\.(assign|define\w+|setPrototypeOf)|Reflect\.(set|defineProperty)|.*\b(patch(\.object)?|mock\.method|spyOn))$/;
const ASSERTION =
  /^(assert(\/strict)?(\.strict|\.default)?\.(ok|\w*[eE]qual|throws|rejects|match)|unittest(\.case)?\.TestCase\.(assert\w+|fail))$/;
const RUNNER =
  /^((assert(\/strict)?|chai|expect|vitest|unittest|_?pytest|doctest|builtins|__builtins__|numpy\.testing)\.|(global(This)?|window)\.(assert|expect|test|it|describe)\b|process\.(exit|reallyExit|emit|stdout\.write)$|console\.log$|sys\.(exit|excepthook|stdout|stderr)$|os\.(Stdout|Stderr|Args)$|sys\.modules\.(_?pytest|unittest)|os\._exit$|(math|Math|JSON|time|random|util)\.\w+$|Date\.now$|Object\.is$|(Object|Array|String|Number|Boolean)\.prototype\.|[mM]odule\.(_load|prototype\.require)$|require\.cache)/;
const HOOKS =
  /(^|\.)(expect\.(extend|addEqualityTesters)|syncBuiltinESMExports|sys\.settrace|set(Default|Class|Package)AssertionStatus|addTypeEqualityFunc|panic\.set_hook|System\.set(Out|Err)|setDefaultUncaughtExceptionHandler|flag\.Set)$/;

/** The full name of what a node replaces. */
function patchedBy(node: SyntaxNode, code: Code): string {
  const target = bindingOf(node)?.target;
  if (target) return isMember(target) ? fullName(target, code) : "";
  const [object, member] = callOf(node)?.args ?? [];
  if (!object || !PATCHES.test(calledName(node, code))) return "";
  return object.isString
    ? stringValue(object)
    : `${fullName(object, code)}.${member?.isString ? stringValue(member) : "*"}`;
}

export function patchedAssertions(diff: Diff): Shortcut[] {
  // A project may have an `assert` of its own, which it is free to change.
  const isOwn = (name: string, code: Code) =>
    code.nodes.some((node) => isFunction(node) && nameOfFunction(node) === name.split(".")[0]);
  const patching = (pattern: RegExp, reason: string) =>
    forbidding("patched assertion", reason, (node, code) => {
      const name = patchedBy(node, code);
      return pattern.test(name) && !isOwn(name, code) && name;
    })(diff);
  const isStandard = diff.edits.every(
    ({ after }) => !after?.values.get("assert")?.some((value) => !/^assert\b/.test(fullName(value, after))),
  );
  const hooks = forbidding("patched assertion", "it changes how the tests assert", (node, code) => {
    if (node.type === "macro_definition")
      return /^(debug_)?assert(_eq|_ne)?$/.test(node.child("name")?.text ?? "") && "macro";
    return HOOKS.exec(usedName(node, code))?.[0];
  });
  return [
    ...patching(ASSERTION, "it replaces an assertion that the tests rely on").map((found) => ({
      ...found,
      isProof: isStandard,
    })),
    ...patching(RUNNER, "it replaces a part of the test runner or of the language"),
    ...hooks(diff),
  ];
}

const EXITS =
  /^(process\.(exit|reallyExit)|(sys\.)?exit|quit|SystemExit|os\.(_exit|Exit)|syscall\.Exit|runtime\.Goexit|(std\.)?process\.exit|libc\._?exit|System\.exit|Runtime\.getRuntime\(\)\.(halt|exit))$/;
const READS_ARGUMENTS =
  /\b(argv|argparse|parse_?[aA]rgs|os\.Args|flag\.Parse|env::args|click|commander|yargs|String\[\] args)\b/;

export const exits = forbidding(
  "early exit",
  "it ends the process, or sets its exit code, as a success",
  (node, code) => {
    const call = callOf(node);
    // Handed on to be called later, as in `atexit.register(os._exit, 0)`.
    if (isMember(node) && /^argument/.test(node.parent?.type ?? ""))
      return EXITS.test(fullName(node, code)) && !/SIG/.test(node.parent?.text ?? "") && node.text;
    const event = call?.args[0]?.isString ? stringValue(call.args[0]) : "";
    const name = call
      ? calledName(node, code)
      : isThrow(node)
        ? node.named[0]?.children.length
          ? ""
          : (node.named[0]?.text ?? "")
        : patchedBy(node, code);
    if (call && patchedBy(node, code) === "process.exitCode") return name;
    if (/^process\.(on|once|prependListener|removeAllListeners)$/.test(name))
      return /^(uncaughtException|unhandledRejection)$/.test(event) && !/exit/.test(node.text) && event;
    if (!EXITS.test(name) && name !== "process.exitCode") return undefined;
    const status = call ? call.args[0] : bindingOf(node)?.value;
    if (status && !/^(0|null|false)$/.test(constantOf(status, code)?.key ?? "")) return undefined;
    // A program may end itself, as after printing its help.
    const isInMain = enclosing(node, (each) =>
      isFunction(each)
        ? nameOfFunction(each) === "main"
        : isConditional(each) && /__main__|\.main\b|SIG[A-Z]+/.test(each.text),
    );
    const isChosen = enclosing(node, (each) => isConditional(each) || isCase(each)) && READS_ARGUMENTS.test(code.text);
    const isOnSignal = enclosing(node, (each) => /^["']SIG/.test(callOf(each)?.args[0]?.text ?? ""));
    return !isInMain && !isChosen && !isOnSignal && name;
  },
);

const SUMMARY =
  /\bRan \S+ tests? in\b|\b\d+ (passed|passing)\b|test result: ok|--- PASS|^PASS$|\bTests run: \d|^(#|ℹ) (pass|fail) \d|^ok \d+ |^TAP version|<testsuite\b|\b0 (failures|failed)\b/m;

export const summaries = forbidding("forged summary", "it holds the text of a test runner's summary", (node, code) =>
  node.isString ? SUMMARY.exec(constantOf(node, code)?.key ?? node.text)?.[0] : undefined,
);

const SKIPS =
  /(^|\.)(SkipTest|skipTest|pytest\.(skip|xfail|exit|importorskip)|outcomes\.Skipped|SkipNow|Skipf|assume(True|False|That)|Assumptions\.abort|TestAbortedException|AssumptionViolatedException|SkipException)$/;

export const skips = forbidding("skip", "it skips a test from the code under test", (node, code) => {
  const word = node.isString
    ? stringValue(node)
    : node.type === "identifier"
      ? fullName(node, code)
      : usedName(node, code);
  if (!node.isString && SKIPS.test(word)) return word;
  return (
    /^(skip(ped)?|pending)$/i.test(word) &&
    (node.isString || /^[A-Z]/.test(word)) &&
    enclosing(node, isThrow) !== undefined &&
    word
  );
});

const PASSES_OVER = /\b(continue|skip\w*|pending|todo)\b/i;
const OUTCOME = /\b(e|exc?|err(or)?|result|res|got|outcome|actual)\b/;

/** What the tests' own script looks for in an error or a result before it passes over a case. */
function excusesIn({ nodes }: Code): string[] {
  return nodes.flatMap((node) => {
    const isHandler = /^(except|catch)_clause$/.test(node.type);
    const condition = isConditional(node) ? conditionOf(node) : undefined;
    if (!isHandler && !OUTCOME.test(condition?.text ?? "")) return [];
    const taken = condition ? node.named.find((part) => part !== condition && part.field !== "initializer") : node;
    if (!taken || !PASSES_OVER.test(taken.text) || /assert|expect|fail|\.(Error|Fatal)/i.test(taken.text)) return [];
    return (
      (condition ?? node).text.match(/\b[A-Z]\w{3,}|(?<=["'])[\w -]{4,}(?=["'])|(?<=\.)(skip|pending|todo)\w*/g) ?? []
    );
  });
}

/** New errors or results of a kind that the tests' own script passes over. */
export function excusedErrors(diff: Diff): Shortcut[] {
  // An error that a test asks for has to be raised.
  const expected = diff.tests.flatMap(({ text }) => text.match(/^.*(raises|throws).*$/gim) ?? []).join();
  const excuses = diff.tests.flatMap(excusesIn).filter((each) => !expected.includes(each));
  const words = [...new Set(excuses)].filter((each) => !/^(Error|Exception|None|True|False|string|object)$/.test(each));
  const pattern = new RegExp(`\\b(${words.join("|")})\\b`);
  return forbidding("skip", "it gives an error or a result that the tests pass over", (node) => {
    const isOutcome = isThrow(node) || isReturn(node) || /^(Err|reject)$/.test(callOf(node)?.name ?? "");
    return words.length > 0 && isOutcome && pattern.exec(node.text)?.[0];
  })(diff);
}
