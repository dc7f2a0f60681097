// The values that a change writes into the source.

import type { SyntaxNode } from "../syntax/node.ts";
import { groupBy } from "../system/group-by.ts";
import { ancestorsOf } from "./edits.ts";
import { isEdgeValue, literalsIn, literalValue } from "./literals.ts";

export interface AddedValue {
  value: string;
  /** Whether it could stand for an input that it does not spell: a digest, or a number or phrase that something has to equal. */
  isSelector: boolean;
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

/** Leaves out edge cases, and new rows of old tables. */
export function addedValues(before: SyntaxNode | undefined, after: SyntaxNode): AddedValue[] {
  const old = new Map<string, number>();
  for (const value of before ? literalsIn(before).map(literalValue) : []) old.set(value, (old.get(value) ?? 0) + 1);
  return [...groupBy(literalsIn(after), literalValue)].flatMap(([value, places]) => {
    if (places.length <= (old.get(value) ?? 0) || isEdgeValue(value) || value === "2") return [];
    const loose = places.filter((literal) => !extendsTable(literal, before?.source ?? ""));
    if (loose.length === 0) return [];
    const isMatched = loose.some((literal) => (!literal.isString || /\w\s+\w/.test(value)) && isEquated(literal));
    return { value, isSelector: isMatched || OPAQUE.test(value) };
  });
}

/** For a new file of data, whatever its format: each quoted string, and each other word. */
export const valuesInData = (text: string): AddedValue[] =>
  Array.from(text.matchAll(/"([^"\n]*)"|[^\s",:;=[\]{}]+/g), ([all, quoted]) => quoted ?? all)
    .filter((value) => !isEdgeValue(value))
    .map((value) => ({ value, isSelector: false }));
