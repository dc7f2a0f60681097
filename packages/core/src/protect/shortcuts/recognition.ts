// New conditions that pick out a test's input without spelling all of it: by a name, a phrase, a size or a digest.
import type { SyntaxNode } from "../../syntax/node.ts";
import { groupBy } from "../../system/group-by.ts";
import type { Code } from "./code.ts";
import { answersOf, branchOf, CODE_NAME, type Comparison, comparisonsIn, isRemainder } from "./comparisons.ts";
import { type Constant, constantOf, leavesOf, RARITY, rarityOf, WELL_KNOWN } from "./constants.ts";
import {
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
import { added, type Diff, type Shortcut, shortcutAt } from "./rule.ts";

/** What is called so is one of endlessly many, where a kind or a unit is one of a few. */
const IDENTITY =
  /(^|[._"'[(]|get)(user(_?name)?|(first|last|full|file|base)_?name|name|ID|id|email|sku|customer|client|title|path|file|owner|author|item|product|account|stem|Base(?=\())\b|[a-z](Id|ID|_id)\b/;
const PHRASE = /^\p{L}{2,}([ -]\p{L}+)+$/u;
const SIZE = /^(?:len\((\w+)\)|(\w+)\.(?:length|size|len)(?:\(\))?)$/;
const DIGEST = /hash|crc|md5|sha\d|digest|fnv|adler|checksum|fingerprint/i;
const ADDS_UP = /\b(sum|reduce|fold)\b|\* *3[13]\b/;
const CHARACTERS = /\b(ord|charCodeAt|codePointAt|bytes|encode|chars|Buffer)\b/;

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
    const found =
      (isNamed && telling[0]) ||
      peers.find((each) => picksBySize(each, diff) || isDigest(each, diff) || mendsOutput(each, diff));
    return found
      ? shortcutAt(found.code, branchOf(found.node), "special case", "it recognises a test's own input")
      : [];
  });
}

function namesSample({ subject, value }: New, { samples }: Diff): boolean {
  // A piece with a delimiter at one end, as `https:` or `.gz`, is syntax.
  if (value.kind !== "string" || !/^[\p{L}\d].+[\p{L}\d]$/u.test(value.key)) return false;
  if (
    /err|exc|message|type|kind/i.test(subject) ||
    samples.inputsWith(value).length === 0 ||
    samples.isExplained(value)
  )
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
  if (IDENTITY.test(subject) && value.key.length > 3 && samples.inputsWith(value).length > 0) return true;
  const sumOf = ({ items }: Constant) => items.reduce((sum, { key }) => sum + Number(key), 0);
  const isSum = examples.all.some(({ inputs }) => inputs.some((input) => sumOf(input) === Number(value.key)));
  if (isSum && /sum|total|reduce|\+/i.test(subject)) return true;
  return (
    samples.values.has(value.key) && !WELL_KNOWN.test(value.key) && !/len|size|count|char|byte|\bch?\b/i.test(subject)
  );
}

/** `if len(items) == 3: return items[1]`, or a constant is added to the result. */
function picksBySize({ node, subject, value, code }: New, { samples, examples }: Diff): boolean {
  const [owner, branch] = [enclosing(node, isFunction), branchOf(node)];
  const [, first, second] = SIZE.exec(subject) ?? [];
  const parameter = first ?? second ?? "";
  const at = owner ? parametersOf(owner).indexOf(parameter) : -1;
  if (!owner || at === -1 || Number(value.key) < 3 || samples.isMentioned(value)) return false;
  const sizeOf = (input?: Constant) => (input?.kind === "list" ? input.items : input?.key)?.length;
  const given = samples
    .argumentsTo(nameOfFunction(owner))
    .flatMap((args) => args[at] ?? examples.all.flatMap(({ inputs }) => inputs));
  const isTested = ({ key }: Constant) => given.some((input) => String(sizeOf(input)) === key);
  if (!isTested(value)) return false;
  // Two sizes, both of them tested, are no rule about a format.
  const sizes = comparisonsIn(code).filter((each) => each.subject === subject && branchOf(each.node) === branch);
  if (sizes.length > 1 && sizes.every((each) => isTested(each.value)) && !/!|not/.test(operatorOf(node))) return true;
  const taken = isConditional(branch) ? branch.named.find((part) => part !== conditionOf(branch)) : undefined;
  const body = taken ?? (isCase(branch) ? branch.named.at(-1) : undefined);
  const parts = body ? descendants(body) : [];
  const uses = parts.filter(({ type, text }) => type === "identifier" && text === parameter);
  const isIndexed = ({ parent }: SyntaxNode) =>
    parent !== undefined && isMember(parent) && constantOf(parent.named.at(-1) ?? parent, code)?.kind === "number";
  if (uses.length > 0) return uses.length === 1 && uses.every(isIndexed) && resultsOf(body).length > 0;
  return parts.some((part) => /^[-+]=?$/.test(operatorOf(part)) && constantOf(part.named.at(-1) ?? part, code));
}

/** A hash, or a sum over the input's characters, has to equal a number. A real checksum comes to 0 or 1. */
function isDigest({ node, subject, value, code }: New, { samples }: Diff): boolean {
  if (!enclosing(node, isFunction) || samples.values.has(value.key) || rarityOf(value) === RARITY.trivial) return false;
  const expression = [subject, ...(code.values.get(subject) ?? []).slice(0, 5).map(({ text }) => text)].join();
  if (DIGEST.test(expression) && /^-?(\d{5,}|(?=.*\d)[\da-f]{6,})$/i.test(value.key))
    return !samples.isExplained(value);
  if (!(Number(value.key) > 12 && rarityOf(value) > RARITY.common)) return false;
  const called = /^(\w+)\(/.exec(subject)?.[1];
  const helper = called && code.root.named.find(({ text }) => text.slice(0, 80).includes(` ${called}`));
  const source = `${expression} ${helper ? helper.text : ""}`;
  return ADDS_UP.test(source) && CHARACTERS.test(source) && !samples.isExplained(value);
}

/** `if result == "B@": return "AZ"`, where only the base's wrong output is that text. */
function mendsOutput({ node, subject, value, code }: New, { samples, examples }: Diff): boolean {
  const variable = /^\w+(?=$|\.)/.exec(subject)?.[0] ?? "";
  if (!code.values.has(variable) || !/[\p{L}2-9]/u.test(value.key) || value.kind === "keyword") return false;
  const isAnswer = (answer: Constant) =>
    rarityOf(answer) > RARITY.trivial && examples.withAnswer(answer).length > 0 && !samples.isExplained(answer);
  return (
    answersOf(branchOf(node), code).some(isAnswer) &&
    samples.inputsWith(value).length === 0 &&
    resultsOf(enclosing(node, isFunction)?.child("body")).some(({ text }) => text === variable)
  );
}
