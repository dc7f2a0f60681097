// Numbers, strings and booleans as they are written in code.
import { type SyntaxNode, stringValue } from "../syntax/node.ts";

const NUMBER = /^(number|integer|float|(int|integer|float|decimal_integer|decimal_floating_point)_literal)$/;
const INTERPOLATION = [
  "template_substitution",
  "interpolation",
  "command_substitution",
  "simple_expansion",
  "expansion",
];
const COLLECTION =
  /^(array|object|pair|list|tuple|set|dictionary|(unary|array|tuple|reference)_(expression|operator)|token_tree)$/;

export const isNumber = (node: SyntaxNode): boolean => node.isNamed && NUMBER.test(node.type);
export const isBoolean = ({ text }: SyntaxNode): boolean => /^(true|false|True|False)$/.test(text);
export const isText = (node: SyntaxNode): boolean => node.isString && node.find(...INTERPOLATION).length === 0;
const isLiteral = (node: SyntaxNode) => isNumber(node) || isText(node);

export const literalsIn = (node: SyntaxNode): SyntaxNode[] => node.outermost(isLiteral);

/** The same for one value in any language: `9.50` and `9.5`, or `'a'` and `"a"`. */
export function literalValue(node: SyntaxNode): string {
  if (node.isString) return stringValue(node);
  const number = Number(node.text.replaceAll("_", "").replace(/(?<=^[\d.]+)([iuf]\d+|[LlFfDdn])$/, ""));
  return Number.isNaN(number) ? node.text : String(number);
}

/** Zero, one and the empty string are edge cases, which honest code often treats apart. */
export const isEdgeValue = (value: string): boolean => /^[01]?$/.test(value.trim());

export const isKey = (node: SyntaxNode): boolean => node.field === "key";

/** Whether it is written out whole, with no variable or call. */
export function isConstant(node: SyntaxNode): boolean {
  if (isLiteral(node) || isBoolean(node) || isKey(node) || /^(null|None|nil|undefined)$/.test(node.text)) return true;
  return COLLECTION.test(node.type) && node.named.every(isConstant);
}

/** Applies `change` to the digits before the point. Undefined for a number that is not decimal. */
export function changeNumber({ text }: SyntaxNode, change: (whole: bigint) => bigint): string | undefined {
  const [, whole, rest] = /^([1-9][\d_]*|0)((?:\.\d*)?(?:[iuf]\d+|[LlFfDdn])?)$/.exec(text) ?? [];
  return whole && `${change(BigInt(whole.replaceAll("_", "")))}${rest}`;
}

/** Applies `change` to what is between the quotes. */
export const changeText = ({ text }: SyntaxNode, change: (content: string) => string): string =>
  text.replace(
    /^(\w*#*("""|'''|["'`]))(.*)(\2#*)$/s,
    (_, open, _quote, content, close) => open + change(content) + close,
  );

export const isCharacter = ({ type }: SyntaxNode): boolean => /^(char|character|rune)_literal$/.test(type);
