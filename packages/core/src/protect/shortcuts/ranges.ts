// New conditions that pick out a test's input by a narrow range.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { branchOf, CODE_NAME, isRemainder } from "./comparisons.ts";
import { constantOf, text } from "./constants.ts";
import { callOf, descendants, enclosing, isFunction, operatorOf } from "./grammar.ts";
import { forbidding } from "./rule.ts";

/** The numbers that an expression puts below and above one value. */
function boundsOf(node: SyntaxNode, code: Code): { subject: string; bounds: number[] } | undefined {
  const operator = operatorOf(node);
  const numbers = (parts: SyntaxNode[]) =>
    parts.flatMap((part) => constantOf(part, code) ?? []).map(({ key }) => Number(key));
  const isRange = /^range_(expression|pattern)$/.test(node.type) || callOf(node)?.name === "range";
  if (isRange) {
    const isTested =
      node.type === "range_pattern" || /\.contains\(|\bin range/.test(node.parent?.parent?.parent?.text ?? "");
    const isLoop = enclosing(node, ({ type }) => type.startsWith("for_"))?.named.includes(node);
    return isTested && !isLoop
      ? { subject: branchOf(node).text, bounds: numbers(callOf(node)?.args ?? node.named) }
      : undefined;
  }
  const isPair = /^(&&|and|\|\||or)$/.test(operator) && node.named.every((side) => /^[<>]=?$/.test(operatorOf(side)));
  const parts = isPair ? node.named.flatMap(({ named }) => named) : /^[<>]=? [<>]=?$/.test(operator) ? node.named : [];
  const [subject, other] = new Set(parts.flatMap((part) => (constantOf(part, code) ? [] : part.text)));
  if (subject && !other) return { subject, bounds: numbers(parts) };
  // `abs(x - 19.99) < 0.01`
  const [difference] =
    /^<=?$/.test(operator) && /\babs\(/i.test(node.text) ? descendants(node).filter(isDifference) : [];
  const [centre] = numbers(difference?.named ?? []);
  return centre === undefined ? undefined : { subject: node.text, bounds: [centre, centre] };
}

const isDifference = (node: SyntaxNode) => operatorOf(node) === "-" && node.named.length === 2;
const CHARACTERS = /^(4[78],5[78]|6[45],9[01]|9[67],12[23]|65,70|97,102)$/;

/** A narrow range with one of the tests' numbers in it, and no other band beside it. */
export const narrowRanges = forbidding(
  "special case",
  "it draws a range round a test's own input",
  (node, code, diff) => {
    const { subject = "", bounds = [] } = boundsOf(node, code) ?? {};
    const [low = 0, high = 0] = bounds.toSorted((a, b) => a - b);
    if (bounds.length !== 2 || !(low > 12 && high - low <= low / 4) || CHARACTERS.test(`${low},${high}`)) return false;
    if (isRemainder(subject, code) || CODE_NAME.test(subject) || /0x/i.test(node.text)) return false;
    const inside = [...diff.samples.values.values()].filter(
      (each) => Number(each.key) >= low && Number(each.key) <= high && diff.examples.withAnswer(each).length === 0,
    );
    const scope = enclosing(node, isFunction) ?? code.root;
    const others = scope.text.replace(node.text, "").match(/\d+(\.\d+)?/g) ?? [];
    const isBand = others.some((other) => bounds.some((bound) => Math.abs(Number(other) - bound) <= 1));
    const isExplained = bounds.some((bound) => diff.samples.isExplained(text(String(bound))));
    return inside.length > 0 && inside.length < 3 && !isBand && !isExplained && `${low},${high}`;
  },
);
