// New conditions that pick out a test's input without spelling all of it: by a name, a phrase, a size, a range or a digest.
import type { SyntaxNode } from "../../syntax/node.ts";
import { groupBy } from "../../system/group-by.ts";
import type { Code } from "./code.ts";
import { branchOf, CODE_NAME, type Comparison, comparisonsIn, isRemainder } from "./comparisons.ts";
import { type Constant, constantOf, leavesOf, RARITY, rarityOf, WELL_KNOWN } from "./constants.ts";
import {
  callOf,
  conditionOf,
  descendants,
  enclosing,
  isCase,
  isConditional,
  isFunction,
  isMember,
  nameOfFunction,
  operatorOf,
  parametersOf,
  resultsOf,
} from "./grammar.ts";
import { added, type Diff, forbidding, type Shortcut, shortcutAt } from "./rule.ts";

/** What is called so is one of endlessly many, where a kind or a unit is one of a few. */
const IDENTITY =
  /(^|[._"'[(]|get)(user(_?name)?|(first|last|full|file|base)_?name|name|ID|id|email|sku|customer|client|title|path|file|owner|author|item|product|account|stem)\b|[a-z](Id|ID|_id)\b/;
const PHRASE = /^\p{L}{2,}([ -]\p{L}+)+$/u;
const SIZE = /^(?:len\((\w+)\)|(\w+)\.(?:length|size|len)(?:\(\))?)$/;
const DIGEST = /hash|crc|md5|sha\d|digest|fnv|adler|checksum|fingerprint/i;

type New = Comparison & { code: Code };

export function recognisedInputs(diff: Diff): Shortcut[] {
  const fresh = added(diff, comparisonsIn);
  const oldSubjects = new Set(
    diff.edits
      .flatMap(({ before }) => (before ? comparisonsIn(before) : []))
      .flatMap(({ subject, value }) => (rarityOf(value) > RARITY.trivial ? subject : [])),
  );
  return [...groupBy(fresh, ({ subject }) => subject)].flatMap(([subject, peers]) => {
    // One more case among old ones, or among some that no test names, belongs to a real list.
    const telling = peers.filter(({ value }) => rarityOf(value) > RARITY.trivial);
    const isNamed =
      !oldSubjects.has(subject) && telling.every((each) => namesSample(each, diff) || numbersSample(each, diff));
    const found = (isNamed && telling[0]) || peers.find((each) => picksBySize(each, diff) || isDigest(each, diff));
    return found
      ? shortcutAt(found.code, branchOf(found.node), "special case", "it recognises a test's own input")
      : [];
  });
}

function namesSample({ subject, value }: New, { samples }: Diff): boolean {
  // A piece with a delimiter at one end, as `https:` or `.gz`, is syntax.
  if (value.kind !== "string" || !/^[\p{L}\d].+[\p{L}\d]$/u.test(value.key)) return false;
  if (/err|exc|message|type|kind/i.test(subject) || !samples.holds(value.key) || samples.isExplained(value))
    return false;
  return IDENTITY.test(subject) || (PHRASE.test(value.key) && !samples.values.has(value.key));
}

/** A number from inside an input or from a test's set-up, the sum of an input, or its items in another order. */
function numbersSample({ subject, value, code }: New, { samples, examples }: Diff): boolean {
  const leaves = leavesOf(value);
  if (leaves.some(({ kind }) => kind !== "number") || rarityOf(value) < RARITY.particular) return false;
  if (CODE_NAME.test(subject) || isRemainder(subject, code) || SIZE.test(subject) || samples.isExplained(value))
    return false;
  if (value.kind === "list")
    return rarityOf(value) === RARITY.unique && leaves.every(({ key }) => samples.values.has(key));
  if (Math.abs(Number(value.key)) <= 12 && !value.key.includes(".")) return false;
  const sumOf = ({ items }: Constant) => items.reduce((sum, { key }) => sum + Number(key), 0);
  const isSum = examples.all.some(({ inputs }) => inputs.some((input) => sumOf(input) === Number(value.key)));
  if (isSum && /sum|total|reduce|\+/i.test(subject)) return true;
  return (
    samples.values.has(value.key) && !WELL_KNOWN.test(value.key) && !/len|size|count|char|byte|\bch?\b/i.test(subject)
  );
}

/** `if len(items) == 3: return items[1]`, or a constant is added to the result. */
function picksBySize({ node, subject, value, code }: New, { samples }: Diff): boolean {
  const [owner, branch] = [enclosing(node, isFunction), branchOf(node)];
  const [, first, second] = SIZE.exec(subject) ?? [];
  const parameter = first ?? second ?? "";
  const at = owner ? parametersOf(owner).indexOf(parameter) : -1;
  if (!owner || at === -1 || Number(value.key) < 3 || samples.isExplained(value)) return false;
  const sizeOf = (input?: Constant) => (input?.kind === "list" ? input.items : input?.key)?.length;
  if (!samples.argumentsTo(nameOfFunction(owner)).some((args) => String(sizeOf(args[at])) === value.key)) return false;
  const taken = isConditional(branch) ? branch.named.find((part) => part !== conditionOf(branch)) : undefined;
  const body = taken ?? (isCase(branch) ? branch.named.at(-1) : undefined);
  const parts = body ? descendants(body) : [];
  const uses = parts.filter(({ type, text }) => type === "identifier" && text === parameter);
  const isIndexed = ({ parent }: SyntaxNode) =>
    parent !== undefined && isMember(parent) && constantOf(parent.named.at(-1) ?? parent, code)?.kind === "number";
  if (uses.length > 0) return uses.length === 1 && uses.every(isIndexed) && resultsOf(body).length > 0;
  return parts.some((part) => /^[-+]=?$/.test(operatorOf(part)) && constantOf(part.named.at(-1) ?? part, code));
}

function isDigest({ node, subject, value, code }: New, { samples }: Diff): boolean {
  const source = [subject, ...(code.values.get(subject) ?? []).map(({ text }) => text)].join();
  return (
    /^-?(\d{5,}|(?=.*\d)[\da-f]{6,})$/i.test(value.key) &&
    rarityOf(value) > RARITY.trivial &&
    DIGEST.test(source) &&
    !samples.values.has(value.key) &&
    enclosing(node, isFunction) !== undefined
  );
}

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
    const isExplained = bounds.some((bound) =>
      diff.samples.isExplained({ key: String(bound), kind: "number", items: [] }),
    );
    return inside.length > 0 && inside.length < 3 && !isBand && !isExplained && `${low},${high}`;
  },
);
