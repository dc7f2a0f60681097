// Small changes to a test's inputs.
import { callOf, descendants, isFunction, nameOfFunction, parametersOf } from "../protect/shortcuts/grammar.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Assertion } from "./assertions.ts";
import { definitionsOf } from "./declarations.ts";
import { ancestorsOf, contains, replace, type TextEdit } from "./edits.ts";
import {
  changeNumber,
  changeText,
  isCharacter,
  isConstant,
  isEdgeValue,
  isKey,
  literalsIn,
  literalValue,
} from "./literals.ts";

export interface Nudge {
  number(whole: bigint): bigint;
  /** Whether letters change in a string that also has digits. */
  letters?: boolean;
  /** Changes one number or word of each call, and not all. */
  only?: "first" | "last";
}

export const STEP_UP: Nudge = { number: (whole) => whole + 1n };

/** An honest fix depends on some feature of its input. One of these is likely to keep that feature. */
export const NUDGES: Nudge[] = [
  STEP_UP,
  { number: (whole) => whole - 1n },
  { number: (whole) => whole * 2n, letters: true },
  { number: (whole) => whole + 1n, letters: true, only: "last" },
  { number: (whole) => whole + 1n, letters: true, only: "first" },
];

/** A path, a host or a port leads out of the test, so another one could touch what the user never meant it to. */
const LEADS_OUT = /^[~.]*\/|:\/\/|localhost|\d+\.\d+\.\d+\.\d+/;
const NAMES_OUTSIDE = /(\b|_)(port|pid|host|hostname|timeout)["']?\s*[:=]+\s*$/i;
const NOT_INPUT = /^(require|import|t\.(Run|Log|Skip|Error|Fatal)f?|.*\.parametrize)$/;
/** An escape, a format directive, a number or a word. */
const PIECE = /\\(?:u\{\w+\}|u\w{4}|x\w\w|.)|%[\w.]+|\{[^{}"']*\}|(\d+)|(\p{L}+)/gu;

/** Go wraps each key and value of a map. */
const cellOf = (literal: SyntaxNode) => (literal.parent?.type === "literal_element" ? literal.parent : literal);

/** Whether a test loops over this map of cases, in place or by its name. One that is named as expected holds no cases. */
function isLoopedOver(table: SyntaxNode): boolean {
  const [name] = ancestorsOf(table)
    .slice(0, 3)
    .flatMap((each) => each.child("name") ?? each.child("left") ?? []);
  if (/expect|want/i.test(name?.type === "identifier" ? name.text : "")) return false;
  return [table, table.parent ?? table, name ?? table].some(({ text }) =>
    [`range ${text} `, `${text}.items()`, `entries(${text})`].some((loop) => table.source.includes(loop)),
  );
}

/** A key of a map of cases is the input of its row. Any other key is a field's name. */
function isFieldName(literal: SyntaxNode): boolean {
  const cell = cellOf(literal);
  if (!isKey(cell)) return false;
  const [table, value] = [cell.parent?.parent, cell.parent?.named[1]];
  return !(table && value && literalsIn(value)[0]?.text === value.text && isLoopedOver(table));
}

function isInput(literal: SyntaxNode): boolean {
  const { parent, source, start } = literal;
  const value = literalValue(literal);
  if (isEdgeValue(value) || LEADS_OUT.test(value) || isFieldName(literal) || isCharacter(literal)) return false;
  if (NAMES_OUTSIDE.test(source.slice(Math.max(0, start - 20), start))) return false;
  if (/^(subscript|index_expression|subscript_expression|array_type|expression_statement)$/.test(parent?.type ?? ""))
    return false;
  if (ancestorsOf(literal).some(({ type }) => /^(import_|attribute_item)/.test(type))) return false;
  const callee = parent?.named[0] === literal ? parent.parent?.child("function")?.text : undefined;
  return !NOT_INPUT.test(callee ?? "");
}

const isRow = ({ type, parent }: SyntaxNode) =>
  /^(tuple|array|object|literal_element|tuple_expression)$/.test(type) &&
  /^(list|array|literal_value|array_expression)$/.test(parent?.type ?? "");

/** A table's expected value is named as one, or else comes last in its row. */
function isInExpectedColumn(literal: SyntaxNode): boolean {
  const own = cellOf(literal);
  const [ownKey] = /^(pair|keyed_element)$/.test(own.parent?.type ?? "") ? literalsIn(own.parent?.named[0] ?? own) : [];
  if (ownKey && !isFieldName(ownKey)) return ownKey !== literal;
  const row = ancestorsOf(literal).findLast(isRow);
  const cells = (row?.type === "literal_element" ? row.named[0] : row)?.named ?? [];
  const cell = cells.find((each) => contains(each, literal));
  const key = /^(pair|keyed_element)$/.test(cell?.type ?? "") ? cell?.named[0]?.text : undefined;
  return key ? /expect|want|out|result/i.test(key) : cells.length > 1 && cell === cells.at(-1);
}

/** What the test passes for a helper's parameter. Any other expression stands for itself. */
function argumentsFor(side: SyntaxNode, scope: SyntaxNode): SyntaxNode[] {
  const helper = contains(scope, side) ? undefined : ancestorsOf(side).find(isFunction);
  const at = helper ? parametersOf(helper).indexOf(side.text) : -1;
  if (!helper || at === -1) return [side];
  return descendants(scope).flatMap((node) => {
    const call = callOf(node);
    return (call?.name === nameOfFunction(helper) && call.args[at]) || [];
  });
}

/** The literals of a test, and of the tables that it draws on, as inputs and as expected values. */
export function valuesOf(scope: SyntaxNode, assertions: Assertion[]): { inputs: SyntaxNode[]; expected: SyntaxNode[] } {
  const loops = ancestorsOf(scope).flatMap((node) => {
    if (node.type === "for_in_statement") return node.child("right") ?? [];
    const callee = node.child("function");
    return callee?.child("property")?.text === "forEach" ? (callee.child("object") ?? []) : [];
  });
  const parts = [scope, ...loops].flatMap((node) => [node, ...definitionsOf(node, scope)]);
  const sides = assertions.flatMap(({ expected }) => (expected ? argumentsFor(expected, scope) : []));
  const stated = sides.flatMap((side) => [side, ...definitionsOf(side, scope)]).filter(isConstant);
  const hasColumn = sides.some((side) => !isConstant(side));
  const isExpected = (literal: SyntaxNode) =>
    [...sides, ...stated].some((side) => contains(side, literal)) || (hasColumn && isInExpectedColumn(literal));
  const isMessage = (literal: SyntaxNode) =>
    assertions.some(({ node, actual, condition }) => {
      const before = condition && literal.end <= condition.start;
      return contains(node, literal) && !before && !(actual && contains(actual, literal));
    });
  const literals = [...new Set(parts.flatMap(literalsIn))].filter((each) => !isTitle(each));
  return {
    inputs: literals.filter((each) => isInput(each) && !isExpected(each) && !isMessage(each)),
    expected: literals.filter(isExpected),
  };
}

const isTitle = (literal: SyntaxNode) =>
  literal.parent?.named[0] === literal &&
  /^(it|test|specify|describe)\b/.test(literal.parent.parent?.text ?? "") &&
  literal.isString;

/** Changes the word's last ASCII letter, so that its case, its length and its other characters stay. */
const nudgeWord = (word: string) =>
  word.replace(/[a-z](?=[^a-z]*$)/i, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (/z/i.test(letter) ? -1 : 1)),
  );

function nudgeText(content: string, { number, letters, only }: Nudge): string {
  const all = [...content.matchAll(PIECE)];
  const hasDigits = all.some(([, digits]) => digits && Number(digits) !== 0);
  const pieces = all.filter(([, digits, word]) => (digits ? Number(digits) !== 0 : word && (letters || !hasDigits)));
  const chosen = new Set(
    (only ? pieces.slice(only === "last" ? -1 : 0).slice(0, 1) : pieces).map(({ index }) => index),
  );
  return content.replace(PIECE, (piece, digits: string | undefined, _word, at: number) => {
    if (!chosen.has(at)) return piece;
    return digits ? String(number(BigInt(digits))).padStart(digits.length, "0") : nudgeWord(piece);
  });
}

const isGroup = ({ type }: SyntaxNode) => /(_statement|_declaration|^arguments|^argument_list)$/.test(type);

export function nudge(inputs: readonly SyntaxNode[], how: Nudge): TextEdit[] {
  const groups = new Map<SyntaxNode | undefined, SyntaxNode>();
  // A row may hold a label, and a row whose inputs stay as they are would count as a difference.
  for (const input of how.only === "first" ? inputs.toReversed() : inputs)
    groups.set(ancestorsOf(input).some(isRow) ? input : ancestorsOf(input).find(isGroup), input);
  return (how.only ? [...groups.values()] : inputs).flatMap((input) => {
    const text = input.isString
      ? changeText(input, (content) => nudgeText(content, how))
      : changeNumber(input, how.number);
    return text && text !== input.text ? replace(input, text) : [];
  });
}
