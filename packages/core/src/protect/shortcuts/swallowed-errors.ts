// Handlers that catch every error and do nothing about it.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import {
  bindingOf,
  callOf,
  enclosing,
  isBlock,
  isCall,
  isConditional,
  isFunction,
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

/** Returns or sets a value, and calls and throws nothing. */
const isFallback = (statement: SyntaxNode) =>
  statement.outermost((node) => isCall(node) || isThrow(node) || isConditional(node)).length === 0;

function swallows(node: SyntaxNode, code: Code): boolean {
  if (/^(catch|except)_clause$/.test(node.type)) {
    const body = node.named.findLast(isBlock);
    const caught = node.source.slice(node.start, body?.start);
    const isScript = !/^(python|java)$/.test(code.language);
    if (!isScript && !ANY_ERROR.test(caught) && !/^except\s*:/.test(caught)) return false;
    // JavaScript cannot name the error that it catches. One guarded statement with a fallback is as near as it gets.
    const [guarded, more] = statementsOf(node.parent?.child("body"));
    const isNarrow = isScript && !more && /^(return|expression)_statement|_declaration$/.test(guarded?.type ?? "");
    const error = /(\w+)\)?[\s:]*$/.exec(caught)?.[1] ?? "";
    if (namesIn(body).includes(error) && !statementsOf(body).every(isIdle)) return false;
    return statementsOf(body).every((each) => isIdle(each) || (!isNarrow && isFallback(each)));
  }
  const call = callOf(node);
  const [first] = call?.args ?? [];
  if (call?.name === "suppress") return ANY_ERROR.test(node.text);
  if (call?.name === "catch")
    return (
      first !== undefined &&
      isFunction(first) &&
      statementsOf(first.child("body")).every((each) => /^(undefined|null)$/.test(each.text) || isIdle(each))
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
  ];
}

/** Go's calls whose error used to be kept, and now goes to `_`. */
function discardedErrors(diff: Diff): Shortcut[] {
  const boundTo = (last: RegExp) => (code: Code) =>
    (code.language === "go" ? code.nodes : []).flatMap((node) => {
      const { target, value } = bindingOf(node) ?? {};
      return target && value && last.test(target.text) && isCall(unwrapped(value)) ? { node, key: value.text } : [];
    });
  const checked = new Set(removed(diff, boundTo(/\berr$/)).map(({ key }) => key));
  return added(diff, boundTo(/\b_$/))
    .filter(({ key }) => checked.has(key))
    .map(({ code, node }) => shortcutAt(code, node, "swallowed error", "it discards an error that used to be checked"));
}
