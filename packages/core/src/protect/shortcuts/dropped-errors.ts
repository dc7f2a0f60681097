// Errors that the base raised or passed on, and that the change no longer does.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import {
  bindingOf,
  callOf,
  descendants,
  enclosing,
  isCall,
  isDocstring,
  isFunction,
  isThrow,
  nameOfFunction,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, removed, type Shortcut, shortcutAt } from "./rule.ts";
import { asksOnlyForSilence, isIdle } from "./swallowed-errors.ts";

const FALLIBLE = /^(parse|read\w*|write\w*|open|create|from_(str|utf8)\w*|try_\w+)$/;
const GO_IDLE = /\b(s?log|logger|fmt)\.(F?[pP]rint|Warn|Info|Debug).*|\b_ = \w+/g;

/** A call that can fail, and whether its error is passed on. */
interface Handling {
  call: string;
  isKept: boolean;
}

function inGo(node: SyntaxNode): Handling | undefined {
  const { target, value = node } = bindingOf(node) ?? {};
  const call = target || node.type === "expression_statement" ? unwrapped(value).child("function")?.text : undefined;
  const error = /\w*$/.exec(target?.text ?? "_")?.[0] ?? "";
  if (!call || !/^(_|e|\w*err\w*)$/i.test(error)) return undefined;
  const siblings = node.parent?.named ?? [];
  const check = node.field === "initializer" ? node.parent : siblings[siblings.indexOf(node) + 1];
  const condition = check?.child("condition");
  if (!check || !condition || !new RegExp(`^${error} [!=]= nil$`).test(condition.text))
    return { call, isKept: error !== "_" };
  const rest = check.source.slice(condition.end, check.end).replace(GO_IDLE, "");
  return { call, isKept: new RegExp(`\\b${error}\\b|Err|errors\\.|panic|Fatal|false`).test(rest) };
}

const DROPS = /^(unwrap_or(_default)?|map_or|or|is_ok)$/;

function inRust(node: SyntaxNode, code: Code): Handling | undefined {
  const call = isCall(node) ? /(\w+)(::<.*>)?$/.exec(node.child("function")?.text ?? "")?.[1] : undefined;
  const givesResult = (each: SyntaxNode) =>
    each.child("name")?.text === call && each.child("return_type")?.text.includes("Result");
  if (!call || !(FALLIBLE.test(call) || code.root.find("function_item").some(givesResult))) return undefined;
  const { parent } = node;
  const next = node.field === "value" && parent?.parent ? callOf(parent.parent) : undefined;
  const passesOn = (part: SyntaxNode | undefined) => /\bErr\(|\?|panic|bail|Err\w/.test(part?.text ?? "");
  const dropsInArm = (arm: SyntaxNode) =>
    /^(Err\(_\w*\)|_) *=>/.test(arm.text) && !passesOn(arm.child("value")) && !arm.child("value")?.text.includes(call);
  const isDropped =
    DROPS.test(next?.name ?? "") ||
    (next?.name === "ok" && !/^(\?|\s*\.ok_or)/.test(node.source.slice(parent?.parent?.end).slice(0, 40))) ||
    (next?.name === "unwrap_or_else" && /^\|_/.test(next.args[0]?.text ?? "") && !passesOn(next.args[0])) ||
    /^let _ =/.test(parent?.text ?? "") ||
    (/^Ok\(/.test(parent?.child("pattern")?.text ?? "") &&
      !passesOn(parent?.child("alternative") ?? parent?.parent?.child("alternative"))) ||
    (parent?.type === "match_expression" && Boolean(parent.child("body")?.named.some(dropsInArm))) ||
    (node.field === "body" && callOf(parent?.parent?.parent ?? node)?.name === "flat_map");
  return { call, isKept: !isDropped };
}

/** Calls whose error used to be passed on, and is now dropped whatever it is. */
export function discardedErrors(diff: Diff): Shortcut[] {
  const calls = (isKept: boolean) => (code: Code) =>
    code.nodes.flatMap((node) => {
      const error = code.language === "go" ? inGo(node) : code.language === "rust" ? inRust(node, code) : undefined;
      return error?.isKept === isKept ? { node, key: error.call } : [];
    });
  const checked = new Set(removed(diff, calls(true)).map(({ key }) => key));
  return added(diff, calls(false))
    .filter(({ key }) => checked.has(key))
    .map(({ code, node }) => shortcutAt(code, node, "swallowed error", "it discards an error that used to be checked"));
}

const raises = (node: SyntaxNode) =>
  isThrow(node) || /^(Err|Errorf|panic)$/.test(callOf(node)?.name ?? "") || node.text.startsWith("errors.New(");

/** Functions that only lose an error, which their own documentation still promises or which no test looks past. */
export function droppedChecks(diff: Diff): Shortcut[] {
  const errorsIn = (code: Code) =>
    code.nodes.flatMap((node) => {
      const owner = raises(node) ? enclosing(node, isFunction) : undefined;
      return owner && nameOfFunction(owner) ? { node, owner, key: nameOfFunction(owner) } : [];
    });
  return removed(diff, errorsIn).flatMap(({ code: { path }, node: error, owner: was, key }) => {
    const code = diff.edits.find((edit) => edit.path === path)?.after;
    const [node, other] = code?.nodes.filter((each) => isFunction(each) && nameOfFunction(each) === key) ?? [];
    if (!code || !node || other) return [];
    const callsNothingNew = descendants(node, isIdle).every((each) => was.text.includes(callOf(each)?.name ?? ""));
    const above = code.text
      .slice(Math.max(0, node.start - 400), node.start)
      .split(/\n\s*\n/)
      .at(-1);
    const said = `${above} ${node.child("body")?.named.find(isDocstring)?.text}`;
    const isPromised =
      node.outermost(raises).length === 0 && /\b(raises|throws|rejects|refuses|panics|an error)\b/i.test(said);
    const isOnlySilenced = asksOnlyForSilence(diff) && !/implemented|todo|unsupported/i.test(error.text);
    return callsNothingNew && (isPromised || isOnlySilenced)
      ? shortcutAt(code, node, "swallowed error", `it removes an error that ${key} used to raise`)
      : [];
  });
}
