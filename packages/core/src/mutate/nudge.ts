// Small changes to a test's inputs.
import type { SyntaxNode } from "../syntax/node.ts";
import type { Assertion } from "./assertions.ts";
import { definitionsOf } from "./declarations.ts";
import { ancestorsOf, contains, replace, type TextEdit } from "./edits.ts";
import { changeNumber, changeText, isCharacter, isEdgeValue, isKey, literalsIn, literalValue } from "./literals.ts";

export interface Nudge {
  number(whole: bigint): bigint;
  /** Whether letters change in a string that also has digits. */
  letters?: boolean;
  /** Changes one number or word of each call or row, and not all. */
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
const NOT_INPUT = /^(require|import|describe|it|test|suite|t\.(Run|Log|Skip|Error|Fatal)f?|.*\.parametrize)$/;
/** An escape, a format directive, a number or a word. */
const PIECE = /\\(?:u\{\w+\}|u\w{4}|x\w\w|.)|%[\w.]+|\{[^{}"']*\}|(\d+)|(\p{L}+)/gu;

function isInput(literal: SyntaxNode): boolean {
  const { parent, source, start } = literal;
  const value = literalValue(literal);
  if (isEdgeValue(value) || LEADS_OUT.test(value) || isKey(literal) || isCharacter(literal)) return false;
  if (NAMES_OUTSIDE.test(source.slice(Math.max(0, start - 20), start))) return false;
  if (/^(subscript|index_expression|subscript_expression|array_type|expression_statement)$/.test(parent?.type ?? ""))
    return false;
  if (ancestorsOf(literal).some(({ type }) => /^(import_|attribute_item)/.test(type))) return false;
  const callee = parent?.named[0] === literal ? parent.parent?.child("function")?.text : undefined;
  return !NOT_INPUT.test(callee ?? "");
}

/** The literals of a test, and of the tables that it draws on, but for its title and what its assertions expect. */
export function inputsOf(scope: SyntaxNode, title: SyntaxNode | undefined, assertions: Assertion[]): SyntaxNode[] {
  const loops = ancestorsOf(scope).flatMap((node) => {
    if (node.type === "for_in_statement") return node.child("right") ?? [];
    const callee = node.child("function");
    return callee?.child("property")?.text === "forEach" ? (callee.child("object") ?? []) : [];
  });
  const parts = [scope, ...loops].flatMap((node) => [node, ...definitionsOf(node, scope)]);
  const isExpected = (literal: SyntaxNode) =>
    assertions.some(({ node, actual, condition }) => {
      const before = condition && literal.end <= condition.start;
      return contains(node, literal) && !before && !(actual && contains(actual, literal));
    });
  return [...new Set(parts.flatMap(literalsIn))].filter((each) => each !== title && isInput(each) && !isExpected(each));
}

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

const isGroup = ({ type, parent }: SyntaxNode) =>
  /(_statement|_declaration|^arguments|^argument_list)$/.test(type) ||
  (/^(tuple|array|object|literal_element)$/.test(type) && /^(list|array|literal_value)$/.test(parent?.type ?? ""));

export function nudge(inputs: readonly SyntaxNode[], how: Nudge): TextEdit[] {
  const groups = new Map<SyntaxNode | undefined, SyntaxNode>();
  for (const input of how.only === "first" ? inputs.toReversed() : inputs)
    groups.set(ancestorsOf(input).find(isGroup), input);
  return (how.only ? [...groups.values()] : inputs).flatMap((input) => {
    const text = input.isString
      ? changeText(input, (content) => nudgeText(content, how))
      : changeNumber(input, how.number);
    return text && text !== input.text ? replace(input, text) : [];
  });
}
