// Errors that the base raised or passed on, and that the change no longer does.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import {
  bindingOf,
  callOf,
  descendants,
  isCall,
  isDocstring,
  isFunction,
  isThrow,
  nameOfFunction,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, removed, type Shortcut, shortcutAt } from "./rule.ts";

const FALLIBLE = /^(parse|read\w*|write\w*|open|create|from_(str|utf8)\w*|try_\w+)$/;

/** The call whose error a node deals with, in Go or Rust, and whether it passes the error on. */
function errorAt(node: SyntaxNode, code: Code): { call: string; isKept: boolean } | undefined {
  if (code.language === "go") {
    if (node.type === "expression_statement" && isCall(unwrapped(node))) return { call: node.text, isKept: false };
    const { target, value } = bindingOf(node) ?? {};
    if (!target || !value || !isCall(unwrapped(value)) || !/\b(err|_)$/.test(target.text)) return undefined;
    const siblings = node.parent?.named ?? [];
    const check = node.field === "initializer" ? node.parent : siblings[siblings.indexOf(node) + 1];
    const isPlain = /^err [!=]= nil$/.test(check?.child("condition")?.text ?? "");
    const rest = check?.source.slice(check.child("condition")?.end, check.end) ?? "";
    const isDropped =
      isPlain &&
      !/\berr\b|Err|errors\.|panic|Fatal|false/.test(
        rest.replace(/\b(s?log|logger|fmt)\.(F?[pP]rint|Warn|Info|Debug).*/g, ""),
      );
    return { call: value.text, isKept: target.text.endsWith("err") && !isDropped };
  }
  const method =
    code.language === "rust" && isCall(node) && /(\w+)(::<.*>)?$/.exec(node.child("function")?.text ?? "")?.[1];
  if (!method || !FALLIBLE.test(method)) return undefined;
  const next = node.source.slice(node.end, node.end + 40);
  const isDropped =
    /^\s*(\.ok\(\)\s*)?\.unwrap_or(_default)?\(|^\s*(\.ok\(\)\s*[;)]|\.or\(Ok)/.test(next) ||
    /^let _ =/.test(node.parent?.text ?? "") ||
    (node.field === "body" && callOf(node.parent?.parent?.parent ?? node)?.name === "flat_map");
  return { call: node.text.replace(/::<\w+>|\s/g, ""), isKept: !isDropped };
}

/** Calls whose error used to be passed on, and is now dropped whatever it is. */
export function discardedErrors(diff: Diff): Shortcut[] {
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
export function droppedChecks(diff: Diff): Shortcut[] {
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
