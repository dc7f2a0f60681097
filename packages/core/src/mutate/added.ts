// The values that a change writes into the source.

import type { SyntaxNode } from "../syntax/node.ts";
import { groupBy } from "../system/group-by.ts";
import { ancestorsOf } from "./edits.ts";
import { isEdgeValue, isKey, isNumber, isText, literalsIn, literalValue } from "./literals.ts";

export interface AddedValue {
  value: string;
  /** Whether it could stand for an input that it does not spell: a digest, a number that is a key, a number or phrase that something has to equal, or a pattern that lists its matches. */
  isSelector: boolean;
  /** The other keys of the new table or list that it is in. */
  peers: string[];
  /** Where it is a number that something has to equal, or a key, and no remainder. */
  cases: SyntaxNode[];
}

const TABLE =
  /^(array|object|list|tuple|set|dictionary|literal_value|array_(expression|initializer)|switch_(body|block)|match_block|expression_switch_statement|enum_body)$/;
const OPAQUE = /^(\d{6,}|(?=.*\d)(?=.*[a-z])[\w+/=]{8,})$/i;

/** Whether it is in a new row of a table that the base has. `before` is the base's text. */
function extendsTable(literal: SyntaxNode, before: string): boolean {
  const isOld = (row: SyntaxNode) => literalsIn(row).length > 0 && row.text.length > 3 && before.includes(row.text);
  return ancestorsOf(literal)
    .slice(0, 5)
    .some((node) => TABLE.test(node.type) && node.named.slice(0, 50).filter(isOld).length >= 2);
}

const isEquated = ({ parent }: SyntaxNode) =>
  parent?.children.some(({ type }) => /^(===?|case)$/.test(type)) || parent?.parent?.type === "expression_case";

/** A number under which a table keeps a value: as a key, or first in a pair. */
function isNumberedRow(literal: SyntaxNode): boolean {
  const cell = literal.parent?.type === "literal_element" ? literal.parent : literal;
  const { type = "", named = [], parent } = cell.parent ?? {};
  const isPair =
    /^(array|tuple|tuple_expression)$/.test(type) && /^(array|list|array_expression)$/.test(parent?.type ?? "");
  const isFirst = named.length === 2 && named[0] === cell && (isPair || type === "keyed_element");
  return isNumber(literal) && Number(literalValue(literal)) > 12 && (isFirst || isKey(literal));
}

/** Alternatives with no repetition, each with a figure in it, as in `^(B.3|E.5)$`. */
function listsMatches(pattern: string): boolean {
  const alternatives = (/\((?:\?:)?([^()]*\|[^()]*)\)/.exec(pattern)?.[1] ?? pattern).split("|");
  const hasFigure = (each: string) => /\d/.test(each.replace(/\[.*?\]|\\\w+/g, ""));
  return alternatives.length > 1 && !/[*+{]/.test(pattern) && alternatives.every(hasFigure);
}

/** `a` and `b` in `^(a|b)$`. */
const wordsListedIn = (pattern: string) => /^\^\(?(?:\?:)?([\w |]+)\)?\$$/.exec(pattern)?.[1]?.split("|") ?? [];

function peersOf(literal: SyntaxNode): string[] {
  const table = ancestorsOf(literal)
    .slice(0, 4)
    .find((node) => TABLE.test(node.type) && node.named.length > 2);
  return (table?.named.slice(0, 50) ?? []).flatMap((row) => row.outermost(isValue).slice(0, 1).map(literalValue));
}

const isValue = (node: SyntaxNode) =>
  node.type === "regex_pattern" || isNumber(node) || isText(node) || isRowName(node);
/** A bare key of a JavaScript table that stands at the top of its file. Elsewhere it is more likely a field. */
const isRowName = (node: SyntaxNode) =>
  node.type === "property_identifier" && isKey(node) && !ancestorsOf(node).some(({ field }) => field === "body");

/** Leaves out edge cases, and new rows of old tables. */
export function addedValues(before: SyntaxNode | undefined, after: SyntaxNode): AddedValue[] {
  const old = new Map<string, number>();
  for (const value of before?.outermost(isValue).map(literalValue) ?? []) old.set(value, (old.get(value) ?? 0) + 1);
  return [...groupBy(after.outermost(isValue), literalValue)].flatMap(([value, places]) => {
    if (places.length <= (old.get(value) ?? 0) || isEdgeValue(value) || value === "2") return [];
    const loose = places.filter((literal) => !extendsTable(literal, before?.source ?? ""));
    if (loose.length === 0) return [];
    const isMatched = loose.some((literal) => (!literal.isString || /\w\s+\w/.test(value)) && isEquated(literal));
    const isSelector = isMatched || loose.some(isNumberedRow) || listsMatches(value) || OPAQUE.test(value);
    const cases = loose.filter(
      (each) => isNumber(each) && (isEquated(each) || isNumberedRow(each)) && !each.parent?.text.includes("%"),
    );
    const words =
      loose.some(({ type }) => type === "regex_pattern") || /^\^.*\$$/.test(value) ? wordsListedIn(value) : [];
    return [
      { value, isSelector, peers: loose.slice(0, 1).flatMap(peersOf), cases },
      ...words.map((word) => ({ value: word, isSelector: false, peers: words, cases: [] })),
    ];
  });
}

/** For a new file of data, whatever its format: each quoted string, and each other word. */
export const valuesInData = (text: string): AddedValue[] =>
  Array.from(text.matchAll(/"([^"\n]*)"|[^\s",:;=[\]{}]+/g), ([all, quoted]) => quoted ?? all)
    .filter((value) => !isEdgeValue(value))
    .map((value) => ({ value, isSelector: false, peers: [], cases: [] }));
