// Values that are written out in code, in a form that compares across spellings and languages.
import { type SyntaxNode, stringValue } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { calculated, decoded } from "./folding.ts";
import { callOf, isFunction, operatorOf, parametersOf, unwrapped } from "./grammar.ts";

export interface Constant {
  /** The same for `[2, 3]`, `(2, 3)` and `"2,3"`. */
  key: string;
  kind: "number" | "string" | "keyword" | "list";
  /** A list's members, or an object's values. */
  items: Constant[];
}

const NUMBER = /^(number|integer|float|(int|integer|float|\w+_integer|\w+_floating_point|negative)_literal)$/;
const KEYWORD = /^(true|false|null|nil|none|undefined|(null|boolean)_literal)$/;
const LIST =
  /^(array|list|tuple|set|object|dictionary|literal_value|expression_list|(array|tuple)_expression|(\w+_)?array_initializer|field_initializer_list|(tuple|slice|list)_pattern)$/;
/** Calls that only give their arguments another type. */
const CONVERSION =
  /^(Some|Ok|from|of|ofEntries|entry|asList|valueOf|Set|Map|(Hash|Tree|Array)(Set|Map|List)|freeze|resolve|stringify|(frozen)?set|tuple|list|dict|str|float|Decimal|BigDecimal|approx|to_string|to_owned|to_vec|into|iter|cycle|deque|slice|param|arguments)$/;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };
const MOST_STEPS = 6;

export function text(value: string): Constant {
  const isNumbers = /^[[(]?-?[\d.]+(\s*[,|;]\s*-?[\d.]+)+[\])]?$/.test(value);
  return isNumbers
    ? list((value.match(/-?[\d.]+/g) ?? []).map(text))
    : { key: value, kind: /^-?\d+(\.\d+)?$/.test(value) ? "number" : "string", items: [] };
}

export const list = (items: Constant[]): Constant => ({ key: items.map(({ key }) => key).join(), kind: "list", items });

export const leavesOf = (value: Constant): Constant[] =>
  value.kind === "list" ? value.items.flatMap(leavesOf) : [value];

export const isPair = ({ type }: SyntaxNode) => /^(pair|keyed_element|field_initializer|keyword_argument)$/.test(type);

/** The members of a collection, however it is written. */
export function membersOf(given: SyntaxNode): SyntaxNode[] | undefined {
  const node = unwrapped(given);
  if (LIST.test(node.type)) return node.named;
  const isTyped = /^(composite_literal|struct_expression|array_creation_expression)$/.test(node.type);
  if (isTyped) return node.named.slice(-1).flatMap((body) => membersOf(body) ?? []);
  const call = callOf(node);
  return call && CONVERSION.test(call.name) && call.args.length > 1 ? call.args : undefined;
}

const unescaped = (written: string) =>
  written.replace(/\\(?:u\{?([\da-f]{4})\}?|x([\da-f]{2})|(.))/gis, (_, long, short, other) =>
    other ? (ESCAPES[other] ?? other) : String.fromCharCode(Number.parseInt(long ?? short, 16)),
  );

const known = new WeakMap<SyntaxNode, Constant | undefined>();

/** Undefined if the value depends on anything but variables that are assigned once. */
export function constantOf(node: SyntaxNode, code: Code, steps = 0): Constant | undefined {
  if (steps > MOST_STEPS) return undefined;
  if (!known.has(node)) known.set(node, evaluate(unwrapped(node), code, steps));
  return known.get(node);
}

function evaluate(node: SyntaxNode, code: Code, steps: number): Constant | undefined {
  const read = (part: SyntaxNode | undefined) => part && constantOf(part, code, steps);
  if (node.isString)
    return node.find("interpolation", "template_substitution").length > 0
      ? undefined
      : text(unescaped(stringValue(node)));
  if (node.type === "regex") return text(unescaped(node.child("pattern")?.text.replace(/^\^|\$$/g, "") ?? ""));
  if (NUMBER.test(node.type)) {
    const digits = node.text.replaceAll("_", "").replace(/^(-?[\d.]+)([iuf]\d+|[ui]size|[nlfd])$/i, "$1");
    return { key: digits.length > 15 ? digits : String(Number(digits)), kind: "number", items: [] };
  }
  if (KEYWORD.test(node.type) || node.text === "None")
    return { key: /^(true|false)$/i.test(node.text) ? node.text.toLowerCase() : "null", kind: "keyword", items: [] };
  if (node.type === "identifier") {
    const [value, other] = code.values.get(node.text) ?? [];
    return value && !other && !isVariable(node.text, code) ? constantOf(value, code, steps + 1) : undefined;
  }
  if (isPair(node)) return read(node.named.at(-1));
  if (/^unary_/.test(node.type)) {
    const inner = /^[-&]$/.test(operatorOf(node)) ? read(node.named[0]) : undefined;
    return inner?.kind === "number" ? text(String(-Number(inner.key))) : inner;
  }
  if (/^(binary_|concatenated_string)/.test(node.type)) {
    const [left, right] = node.named.map(read);
    if (!left || !right) return undefined;
    const operator = operatorOf(node) || "+";
    const sum = left.kind === "number" && right.kind === "number" && calculated(operator, left.key, right.key);
    if (sum) return text(sum);
    return operator === "+" && [left.kind, right.kind].includes("string") ? text(left.key + right.key) : undefined;
  }
  const members = membersOf(node)?.map(read);
  if (members) return members.every((each) => each !== undefined) ? list(members) : undefined;
  const call = callOf(node);
  if (!call) return undefined;
  const [receiver, first] = [read(call.receiver), read(call.args[0])];
  const plain = first && decoded(call.name, node.text, first.key);
  if (plain) return text(plain);
  if (/^(fromCharCode|fromCodePoint|chr)$/.test(call.name)) {
    const points = call.args.map((each) => Number(read(each)?.key));
    return points.every((point) => point >= 0) ? text(String.fromCharCode(...points)) : undefined;
  }
  if (/^join$/i.test(call.name)) {
    const parts = [receiver, ...call.args.map(read)];
    const [joined, separator] = ["list", "string"].map((kind) => parts.find((part) => part?.kind === kind));
    return joined?.items.length && separator ? text(joined.items.map(({ key }) => key).join(separator.key)) : undefined;
  }
  if (/^(toString|decode)$/.test(call.name)) return receiver;
  return CONVERSION.test(call.name) ? (call.args[0] ? first : receiver) : undefined;
}

const variables = new WeakMap<Code, Set<string>>();

/** `n++` or `n += 1`. */
export const isUpdate = (node: SyntaxNode) =>
  /^(update_expression|(inc|dec)_statement|augmented_assignment(_expression)?|compound_assignment_expr)$/.test(
    node.type,
  ) ||
  (/^assignment_/.test(node.type) && operatorOf(node) !== "=");

/** Parameters, and variables that are counted up or down, have more values than the one that is assigned. */
function isVariable(name: string, code: Code): boolean {
  const namesOf = (node: SyntaxNode) =>
    isFunction(node) ? parametersOf(node) : isUpdate(node) ? (node.named[0]?.text ?? []) : [];
  if (!variables.has(code)) variables.set(code, new Set(code.nodes.flatMap(namesOf)));
  return Boolean(variables.get(code)?.has(name));
}

/** How unlikely it is that general code names a value. */
export const RARITY = { trivial: 0, common: 1, particular: 2, unique: 3 };

const SPECIAL_WORD =
  /^[-+]?(true|false|yes|no|on|off|null|none|nil|undefined|nan|inf(inity)?|auto|default|all|any|__proto__|constructor|prototype|0(\.0+)?)$/i;
const LIMITS = new Set([12, 23, 24, 59, 60, 180, 360, 365, 366, 3600, 86400]);

/** Days in a month, and statuses of HTTP. */
export const WELL_KNOWN = /^(28|29|30|31|20[0-6]|30[1-8]|4[0-2]\d|50[0-4])$/;

export function rarityOf({ key, kind, items }: Constant): number {
  if (kind === "keyword") return RARITY.trivial;
  if (kind === "list") {
    const most = items.reduce((highest, item) => Math.max(highest, rarityOf(item)), 0);
    const distinct = new Set(items.map((item) => item.key)).size;
    if (most === RARITY.trivial)
      return distinct > 1 && items.some((item) => item.key === "2") ? RARITY.particular : most;
    return distinct > 2 && items.every((item) => item.kind === "number")
      ? RARITY.unique
      : distinct > 1
        ? Math.max(most, RARITY.particular)
        : most;
  }
  if (kind === "number") {
    const size = Math.abs(Number(key));
    if ([0, 1, 2].includes(size)) return RARITY.trivial;
    const isPowerOfTwo = size > 100 && [size, size + 1].some((each) => Number.isInteger(Math.log2(each)));
    if (LIMITS.has(size) || isPowerOfTwo || /^10{2,}$/.test(String(size))) return RARITY.common;
    return key.replace(/\D|0+$/g, "").length >= 5 ? RARITY.unique : RARITY.particular;
  }
  const words = key.match(/[\p{L}\p{N}]+/gu) ?? [];
  if (words.join("").length <= 1 || SPECIAL_WORD.test(key)) return RARITY.trivial;
  if (words.length > 1 && /\S\s+\S/.test(key)) return RARITY.unique;
  if (/\d\D+\d/.test(key)) return key.length >= 8 ? RARITY.unique : RARITY.particular;
  return words.length > 2 ? RARITY.particular : RARITY.common;
}

/** Whether one text looks as if it were worked out from another, as `cafe-menu` from `Café Menu`. */
export function isDerived(answer: Constant, input: Constant): boolean {
  const letters = ({ key }: Constant) =>
    key
      .normalize("NFD")
      .toLowerCase()
      .match(/[\p{L}\p{N}]/gu) ?? [];
  const [own, given] = [letters(answer), letters(input)];
  if (given.length < 3 || answer.kind === "keyword") return false;
  if (input.kind === "number") return rarityOf(input) > RARITY.common && own.join("").includes(given.join(""));
  return answer.key !== input.key && own.sort().join("") === given.sort().join("");
}
