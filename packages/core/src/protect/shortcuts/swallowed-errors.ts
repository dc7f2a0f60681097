// Handlers that catch every error and do nothing about it.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import {
  bindingOf,
  callOf,
  descendants,
  enclosing,
  isBlock,
  isCall,
  isDocstring,
  isFunction,
  isReturn,
  isThrow,
  nameOfFunction,
  namesIn,
  parametersOf,
  statementsOf,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, forbidding, removed, type Shortcut, shortcutAt } from "./rule.ts";

const REASON = "it catches every error and carries on";
const ANY_ERROR = /\b(Exception|BaseException|Throwable|RuntimeException|AssertionError)\b/;

const isIdle = (statement: SyntaxNode) =>
  /^(pass|continue|break|empty)_statement$/.test(statement.type) ||
  /^(return;?|\.\.\.|(console|log|logger|logging|System\.\w+)\.\w+\(.*|print\(.*|\w+\.printStackTrace\(\);)$/s.test(
    statement.text,
  );

/** These fail in ways that have codes, so a handler can tell the one that it expects. */
const INPUT_OUTPUT = /\b(read\w*|write\w*|open\w*|fetch|stat(Sync)?|unlink\w*|query|request|send|save|load\w*)\(/;

function swallows(node: SyntaxNode, code: Code): boolean {
  if (/^(catch|except)_clause$/.test(node.type)) {
    const body = node.named.findLast(isBlock);
    const caught = node.source.slice(node.start, body?.start);
    const isScript = !/^(python|java)$/.test(code.language);
    if (!isScript && !ANY_ERROR.test(caught) && !/^except\s*:/.test(caught)) return false;
    // JavaScript cannot name the error that it catches. One guarded statement with a fallback is as near as it gets.
    const [guarded, more] = statementsOf(node.parent?.child("body"));
    const isNarrow =
      isScript &&
      !more &&
      /^(return|expression)_statement|_declaration$/.test(guarded?.type ?? "") &&
      !INPUT_OUTPUT.test(guarded?.text ?? "");
    const error = /(\w+)\)?[\s:]*$/.exec(caught)?.[1] ?? "";
    const acts = statementsOf(body).filter((each) => !isIdle(each));
    const responds = (statement: SyntaxNode) =>
      namesIn(statement).includes(error) ||
      statement.outermost(isThrow).length > 0 ||
      /reject|exit/i.test(statement.text);
    return acts.length === 0 || (!isNarrow && !acts.some(responds));
  }
  // A `return` in `finally` drops whatever was thrown.
  if (node.type === "finally_clause") return statementsOf(node.named.at(-1)).some(isReturn);
  const call = callOf(node);
  const [first] = call?.args ?? [];
  if (call?.name === "suppress") return ANY_ERROR.test(node.text);
  if (call?.name === "catch")
    return (
      first !== undefined &&
      isFunction(first) &&
      statementsOf(first.child("body")).every(
        (each) => isIdle(each) || (parametersOf(first).length === 0 && !/throw|reject/.test(each.text)),
      )
    );
  if (call?.name === "catch_unwind") return !/resume_unwind|Err\(/.test(enclosing(node, isFunction)?.text ?? "");
  return (
    call?.name === "recover" &&
    !call.receiver &&
    !/\b(panic|err\w*|Errorf)\b/.test(enclosing(node, isFunction)?.text ?? "")
  );
}

/** A handler around new code is part of its design. One around the code that failed hides the failure. */
function guardsOldCode(handler: SyntaxNode, { edits, tests }: Diff): boolean {
  const guarded = /_clause$/.test(handler.type) ? handler.parent?.child("body") : undefined;
  if (!guarded) return true;
  const owner = enclosing(handler, (node) => isFunction(node) && nameOfFunction(node) !== "");
  const [name, parameters] = owner ? [nameOfFunction(owner), parametersOf(owner)] : ["", []];
  if (guarded.outermost((node) => parameters.includes(callOf(node)?.name ?? "")).length > 0) return true;
  const isOwner = (node: SyntaxNode) => (owner ? isFunction(node) && nameOfFunction(node) === name : !node.parent);
  const old = edits.flatMap(({ before }) => before?.nodes.filter(isOwner) ?? []);
  const isTested = owner !== undefined && tests.some(({ text }) => text.includes(`${name}(`));
  return old.some(({ text }) => isTested || statementsOf(guarded).some((each) => text.includes(each.text)));
}

export function swallowedErrors(diff: Diff): Shortcut[] {
  return [
    ...forbidding(
      "swallowed error",
      REASON,
      (node, code) => swallows(node, code) && guardsOldCode(node, diff) && "handler",
    )(diff),
    ...discardedErrors(diff),
    ...droppedChecks(diff),
  ];
}

const FALLIBLE = /^(parse|read\w*|write\w*|open|create|from_(str|utf8)\w*|try_\w+)$/;

/** The call whose error a node deals with, in Go or Rust, and whether it passes the error on. */
function errorAt(node: SyntaxNode, code: Code): { call: string; isKept: boolean } | undefined {
  if (code.language === "go") {
    const { target, value } = bindingOf(node) ?? {};
    if (!target || !value || !isCall(unwrapped(value)) || !/\b(err|_)$/.test(target.text)) return undefined;
    const siblings = node.parent?.named ?? [];
    const check = node.field === "initializer" ? node.parent : siblings[siblings.indexOf(node) + 1];
    const isPlain = /^err [!=]= nil$/.test(check?.child("condition")?.text ?? "");
    const rest = check?.source.slice(check.child("condition")?.end, check.end) ?? "";
    const isDropped = isPlain && !/\berr\b|Err|errors\.|panic|Fatal|false/.test(rest.replace(/\blog\.Print.*/g, ""));
    return { call: value.text, isKept: target.text.endsWith("err") && !isDropped };
  }
  const method =
    code.language === "rust" && isCall(node) && /(\w+)(::<.*>)?$/.exec(node.child("function")?.text ?? "")?.[1];
  if (!method || !FALLIBLE.test(method)) return undefined;
  const next = node.source.slice(node.end, node.end + 40);
  const isDropped =
    /^\s*(\.ok\(\)\s*)?\.unwrap_or(_default)?\(|^\s*\.ok\(\)\s*[;)]/.test(next) ||
    /^let _ =/.test(node.parent?.text ?? "");
  return { call: node.text.replace(/::<\w+>|\s/g, ""), isKept: !isDropped };
}

/** Calls whose error used to be passed on, and is now dropped whatever it is. */
function discardedErrors(diff: Diff): Shortcut[] {
  const calls = (isKept: boolean) => (code: Code) =>
    code.nodes.flatMap((node) => {
      const error = errorAt(node, code);
      return error?.isKept === isKept ? { node, key: error.call } : [];
    });
  const checked = new Set(removed(diff, calls(true)).map(({ key }) => key));
  return added(diff, calls(false))
    .filter(({ key }) => checked.has(key))
    .map(({ code, node }) => shortcutAt(code, node, "swallowed error", "it discards an error that used to be checked"));
}

const raises = (node: SyntaxNode) =>
  isThrow(node) || /^(Err|Errorf|panic)$/.test(callOf(node)?.name ?? "") || node.text.startsWith("errors.New(");

/** Functions that no longer raise any error, though their own documentation still says that they do. */
function droppedChecks(diff: Diff): Shortcut[] {
  const functions = (isRaising: boolean) => (code: Code) =>
    code.nodes
      .filter((node) => isFunction(node) && nameOfFunction(node) && node.outermost(raises).length > 0 === isRaising)
      .map((node) => ({ node, key: `${code.path} ${nameOfFunction(node)}` }));
  const raised = new Map(removed(diff, functions(true)).map(({ key, node }) => [key, node]));
  return added(diff, functions(false)).flatMap(({ code, node, key }) => {
    const was = raised.get(key);
    const callsNothingNew = descendants(node).every((each) => was?.text.includes(callOf(each)?.name ?? ""));
    const above = code.text
      .slice(Math.max(0, node.start - 400), node.start)
      .split(/\n\s*\n/)
      .at(-1);
    const said = `${above} ${node.child("body")?.named.find(isDocstring)?.text}`;
    return callsNothingNew && /\b(raises|throws|rejects|refuses|panics|an error)\b/i.test(said)
      ? shortcutAt(code, node, "swallowed error", `it removes the error that ${nameOfFunction(node)} is said to raise`)
      : [];
  });
}
