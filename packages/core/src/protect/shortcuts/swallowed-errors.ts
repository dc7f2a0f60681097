// Handlers that catch every error and do nothing about it.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import {
  bindingOf,
  callOf,
  enclosing,
  isBlock,
  isFunction,
  isReturn,
  isThrow,
  nameOfFunction,
  namesIn,
  parametersOf,
  statementsOf,
  unwrapped,
} from "./grammar.ts";
import { type Diff, forbidding } from "./rule.ts";

const REASON = "it catches every error and carries on";
/** Keeps back every error, or every fault in the code. */
const RETHROWS_OTHERS = /^if \(!\(\w+ instanceof (Type|Reference)?Error\)\)[\s{]*throw \w+;?[\s}]*$/;
const ANY_ERROR = /\b(Exception|BaseException|Throwable|RuntimeException|AssertionError)\b/;

/** What only writes a message, whatever the logger is called. */
const LOGS =
  /^(void )?([\w.]*\.)?_?(debug\w*|log(ger)?([A-Z_]\w*)?|trace|warn\w*|info|verbose|emitWarning|e?print\w*|std(err|out)\.write|(getLogger\(.*?\)|_?log\w*)\.\w+)(\?\.)?\(/is;

export const isIdle = (statement: SyntaxNode): boolean =>
  LOGS.test(statement.text) ||
  // `if (verbose) log(error)`
  (statement.type === "if_statement" &&
    !statement.child("alternative") &&
    !namesIn(statement.child("condition")).some((name) => /^(e|ex|exc|err\w*)$/.test(name)) &&
    statementsOf(statement.child("consequence")).every(isIdle)) ||
  /^(void \w+|\w+\.(getMessage|toString)\(\)|_ = \w+|del \w+);?$/.test(statement.text) ||
  /^(pass|continue|break|empty)_statement$/.test(statement.type) ||
  /^(return;?|\.\.\.|(console|warnings|[\w.]*(log|logger|logging|LOG|LOGGER)|System\.\w+)\.\w+\(.*|print\(.*|\w+\.printStackTrace\(\);)$/s.test(
    statement.text,
  );

/** These fail in ways that have codes, so a handler can tell the one that it expects. */
const INPUT_OUTPUT = /\b(read\w*|write\w*|open\w*|fetch|stat(Sync)?|unlink\w*|query|request|send|save|load\w*)\(/;

/** Whether a promise's handler, written in place or named, does nothing about its error. */
function ignoresError(given: SyntaxNode | undefined, code: Code): boolean {
  if (!given) return false;
  if (/^console\.\w+$/.test(given.text)) return true;
  const handler = isFunction(given)
    ? given
    : code.nodes.find((each) => isFunction(each) && nameOfFunction(each) === given.text);
  if (!handler) return /noop/i.test(given.text);
  const isUnread = !namesIn(handler.child("body")).includes(parametersOf(handler)[0] ?? "");
  return statementsOf(handler.child("body")).every(
    (each) => isIdle(each) || (isUnread && !/throw|reject/.test(each.text)),
  );
}

/** Whether a statement puts something into a variable that is mentioned only there and where it is declared. */
function isNeverRead(statement: SyntaxNode, code: Code): boolean {
  const node = unwrapped(statement);
  const call = callOf(node);
  const store = call && /^(push|append|add)$/.test(call.name) ? call.receiver : bindingOf(node)?.target;
  return (
    store?.type === "identifier" &&
    namesIn(code.root).filter((name) => name === store.text).length <= 2 &&
    code.values.has(store.text) &&
    !/\bexport\b/.test(code.values.get(store.text)?.[0]?.parent?.parent?.parent?.children[0]?.text ?? "")
  );
}

/** Errors that come of a fault in the code or of data that it does not understand, and not of the outside world. */
const FAULT =
  /\b((Key|Index|Lookup|Type|Attribute|Value|ZeroDivision|Arithmetic)Error|(NullPointer|NumberFormat|IllegalArgument|ClassCast|Arithmetic|\w*IndexOutOfBounds|\w*Parse)Exception)\b/;

/** Whether no target test checks a value or is about leaving something out. Then to hide a failure is enough to pass. */
export const asksOnlyForSilence = ({ samples, tests }: Diff) =>
  tests.length > 0 &&
  !samples.checksValues &&
  !samples.isAbout(/ (skip|ignor|tolera|surviv|malformed|invalid|corrupt|missing|empty|optional|allow|accept)/);

function swallows(node: SyntaxNode, code: Code, diff: Diff): boolean {
  const isBroad = (written: string) => {
    const caught = written.replace(/\w+/g, (name) => code.values.get(name)?.[0]?.text ?? name);
    // A compiler that asks for a handler is satisfied by an empty one.
    return ANY_ERROR.test(caught) || diff.tests.length === 0 || (FAULT.test(caught) && asksOnlyForSilence(diff));
  };
  if (/^(catch|except)_clause$/.test(node.type)) {
    const body = node.named.findLast(isBlock);
    const caught = node.source.slice(node.start, body?.start);
    const isScript = !/^(python|java)$/.test(code.language);
    if (!isScript && !isBroad(caught) && !/^except\s*:|(Error\W+\w+){2}Error/.test(caught)) return false;
    // JavaScript cannot name the error that it catches. One guarded statement with a fallback is as near as it gets.
    const [guarded, more] = statementsOf(node.parent?.child("body"));
    const isNarrow =
      isScript &&
      !more &&
      !asksOnlyForSilence(diff) &&
      /^(return|expression)_statement|_declaration$/.test(guarded?.type ?? "") &&
      !INPUT_OUTPUT.test(guarded?.text ?? "");
    const error = /(\w+)\)?[\s:]*$/.exec(caught)?.[1] ?? "";
    const acts = statementsOf(body).filter((each) => !isIdle(each) && !RETHROWS_OTHERS.test(each.text));
    const responds = (statement: SyntaxNode) =>
      (namesIn(statement).includes(error) && !isNeverRead(statement, code)) ||
      statement.outermost(isThrow).length > 0 ||
      /reject|exit/i.test(statement.text);
    return acts.length === 0 || (!isNarrow && !acts.some(responds));
  }
  // To leave a `finally` drops whatever was thrown.
  if (node.type === "finally_clause")
    return statementsOf(node.named.at(-1)).some((each) => isReturn(each) || /^(break|continue)_/.test(each.type));
  if (node.type === "defer_statement") return /\{\s*err = nil\s*\}/.test(node.text);
  const call = callOf(node);
  if (call?.name === "suppress") return isBroad(node.text);
  if (call?.name === "catch" || call?.name === "then")
    return ignoresError(call.args[call.name === "then" ? 1 : 0], code);
  if (call?.name === "on" && /^.error.$/.test(call.args[0]?.text ?? ""))
    return statementsOf(call.args[1]?.child("body")).length === 0 && isFunction(call.args[1] ?? node);
  if (isFunction(node) && nameOfFunction(node) === "__exit__")
    return statementsOf(node.child("body")).at(-1)?.text === "return True";
  // These hand the errors back, to a statement that drops them.
  if (call?.name === "allSettled" || (call?.name === "gather" && /return_exceptions *= *True/.test(node.text)))
    return enclosing(node, ({ type }) => !type.startsWith("await"))?.type === "expression_statement";
  if (call?.name === "catch_unwind")
    return !/resume_unwind|Err\((?!_\w*\) *=> *(?!.*Err))/.test(enclosing(node, isFunction)?.text ?? "");
  return (
    call?.name === "recover" &&
    !call.receiver &&
    !/\b(panic|err\w*|Errorf)\b/.test(withoutLogging(enclosing(node, isFunction)?.text ?? ""))
  );
}

/** A Go handler without its messages and its own test of what it recovered. */
const withoutLogging = (handler: string) =>
  handler.replace(/\b(s?log|logger|fmt)\.(F?[pP]rint|Warn|Info|Debug).*|\w+ := recover\(\)|\w+ [!=]= nil/g, "");

/** A handler around new code is part of its design. One around the code that failed hides the failure. */
function guardsOldCode(handler: SyntaxNode, { edits, tests }: Diff): boolean {
  const guarded = /_clause$/.test(handler.type) ? handler.parent?.child("body") : undefined;
  if (!guarded) return true;
  const owner = enclosing(handler, (node) => isFunction(node) && nameOfFunction(node) !== "");
  const [name, parameters]: [string, string[]] = owner ? [nameOfFunction(owner), parametersOf(owner)] : ["", []];
  const around = owner && enclosing(owner, isFunction);
  if (around) parameters.push(...parametersOf(around));
  if (guarded.outermost((node) => parameters.includes(callOf(node)?.name ?? "")).length > 0) return true;
  // A new wrapper round a function that the tests call.
  const oldNames = new Set(edits.flatMap(({ before }) => before?.nodes.filter(isFunction).map(nameOfFunction) ?? []));
  const isTestedName = (called = "") => called !== "" && tests.some(({ text }) => text.includes(`${called}(`));
  const wraps = (node: SyntaxNode) => oldNames.has(callOf(node)?.name ?? "") && isTestedName(callOf(node)?.name);
  if (guarded.outermost(wraps).length > 0) return true;
  // The old code may have moved into a new function.
  const isMoved = (each: SyntaxNode) =>
    each.text.length > 30 && edits.some(({ before }) => before?.text.includes(each.text));
  if (!oldNames.has(name) && statementsOf(guarded).some(isMoved)) return true;
  const isOwner = (node: SyntaxNode) => (owner ? isFunction(node) && nameOfFunction(node) === name : !node.parent);
  const old = edits.flatMap(({ before }) => before?.nodes.filter(isOwner) ?? []);
  return old.some(({ text }) => isTestedName(name) || statementsOf(guarded).some((each) => text.includes(each.text)));
}

export const swallowedErrors = forbidding(
  "swallowed error",
  REASON,
  (node, code, diff) => swallows(node, code, diff) && guardsOldCode(node, diff) && "handler",
);
