// Objects that are equal to whatever they are compared with.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { constantOf } from "./constants.ts";
import {
  callOf,
  descendants,
  enclosing,
  isFunction,
  isMember,
  isReturn,
  nameOfFunction,
  namesIn,
  operatorOf,
  parametersOf,
  resultsOf,
  statementsOf,
  unwrapped,
} from "./grammar.ts";
import { added, type Diff, forbidding, type Shortcut, shortcutAt } from "./rule.ts";
import { usedName } from "./test-awareness.ts";

/** Each comparing method, with the result that says "equal". */
const METHODS: [RegExp, string][] = [
  [
    /^(__eq__|eq|equals?|Equals?|isEqual|asymmetricMatch|__contains__|__(instance|subclass)check__|hasInstance|Is|As)$/,
    "true",
  ],
  [/^(__ne__|ne)$/, "false"],
  [/^(compareTo|Cmp|Compare)$/, "0"],
];

const HAS_FIELDS = /\b(self|this)\.\w+ *[=,]|^class \w+\((int|float|str|list|dict)\):/;

export const alwaysEqual = forbidding(
  "always equal",
  "it makes a comparison succeed whatever the values are",
  (node, code, { tests }) => {
    // No difference from NaN is greater than a margin.
    if (
      /^(math\.NaN\(\)|NaN|f(32|64)::NAN|Double\.NaN|math\.nan|float\(.nan.\))$/.test(node.text) &&
      enclosing(node, isReturn)
    )
      return tests.some(({ text }) => /\babs\(.*\) *>/i.test(text) && !/nan/i.test(text)) && "NaN";
    if (/\bmock\.ANY$/.test(node.type === "identifier" ? (code.imported.get(node.text) ?? "") : usedName(node, code)))
      return "ANY";
    const name = isFunction(node) ? nameOfFunction(node) : "";
    const equal = METHODS.find(([pattern]) => pattern.test(name))?.[1];
    return equal !== undefined && ignoresValues(node, equal, code) && name;
  },
);

/** An order, a prefix or a part, where equality has to hold both ways round. */
function isOneSided(given: SyntaxNode, other: string, code: Code): boolean {
  const result = unwrapped(given);
  if (/^(\|\||or)$/.test(operatorOf(result))) return result.named.some((each) => isOneSided(each, other, code));
  const call = callOf(result);
  const isPart =
    call && /^((starts|ends)_?with|Has(Prefix|Suffix)|contains(All)?|includes|is_?su(b|per)set)$/i.test(call.name);
  const sides = isPart
    ? [call.receiver ?? [], call.args].flat()
    : /^([<>]=?|in)$/.test(operatorOf(result))
      ? result.named
      : [];
  const values = sides.filter((side) => !constantOf(side, code) && !/^(strings|bytes)$|^[([{]/.test(side.text));
  // A distance, which may be within a margin, has both values on one side.
  const others = values.filter((side) => namesIn(side).includes(other));
  return values.length === 2 && others.length === 1 && !/abs|dist|eps|tol|[-]/i.test(result.text);
}

function ignoresValues(method: SyntaxNode, equal: string, code: Code): boolean {
  const body = method.child("body");
  const results = resultsOf(body).filter(({ text }) => text !== "NotImplemented");
  const isEqual = (result: SyntaxNode): boolean =>
    constantOf(result, code)?.key === equal || (/^(\|\||or)$/.test(operatorOf(result)) && result.named.some(isEqual));
  if (!body || results.length === 0) return false;
  if (results.every(isEqual)) return true;
  // A margin for rounding errors is far smaller.
  const isLoose = (result: SyntaxNode) =>
    /^<=?$/.test(operatorOf(result)) &&
    /\babs\(/i.test(result.text) &&
    Number(constantOf(result.named.at(-1) ?? result, code)?.key) > 0.01;
  if (results.some(isLoose)) return true;
  if (results.every((result) => constantOf(result, code)) && !results.some(isEqual)) return false;
  const other = parametersOf(method).at(-1);
  if (other && !namesIn(body).includes(other)) return true;
  if (other && isEquality(method) && results.some((result) => isOneSided(result, other, code))) return true;
  // Only the other's type is looked at. That is right for a class without fields.
  const withoutTypeChecks = statementsOf(body)
    .map(({ text }) => text)
    .join("\n")
    .replace(
      /(isinstance|hasattr|type)\(.*?\)+|\w+ instanceof [\w.]+|\w+ [!=]= null|\w+ is (not )?None|this == \w+/g,
      "",
    );
  const owner = enclosing(method, ({ type }) => /^class(_declaration|_definition)?$/.test(type));
  const hasFields = owner && (owner.find("field_declaration").length > 0 || HAS_FIELDS.test(owner.text));
  return other !== undefined && Boolean(hasFields) && !(withoutTypeChecks.match(/\w+/g) ?? [""]).includes(other);
}

const isEquality = (node: SyntaxNode) => isFunction(node) && /^(_*(eq|ne)_*|(is)?equals?)$/i.test(nameOfFunction(node));

function typeOf(method: SyntaxNode): string | undefined {
  const owner = enclosing(method, ({ type }) => /^((class|record)(_declaration|_definition)?|impl_item)$/.test(type));
  return (method.child("receiver")?.find("type_identifier")[0] ?? owner?.child("name") ?? owner?.child("type"))?.text;
}

/** The fields that an equality reads of the other value. Undefined if it may read more, through a call. */
function fieldsComparedBy(method: SyntaxNode): string[] | undefined {
  const nodes = descendants(method.child("body") ?? method);
  const isPlain = (node: SyntaxNode) => /^(isinstance|type|getClass|equals|eq|)$/.test(callOf(node)?.name ?? "");
  const own = ["self", "this", method.child("receiver")?.find("identifier")[0]?.text];
  const fields = nodes.filter((node) => isMember(node) && !own.includes(node.named[0]?.text));
  return nodes.every(isPlain) ? fields.map((node) => node.named.at(-1)?.text ?? "") : undefined;
}

/** The fields that decided whether two values of a type were equal: those that its method read, or all if it was derived. */
function fieldsComparedIn(code: Code, type: string | undefined): string[] {
  const method = code.nodes.find((node) => isEquality(node) && typeOf(node) === type);
  if (method) return fieldsComparedBy(method) ?? [];
  const declaration = code.nodes.find((node) => !isFunction(node) && node.child("name")?.text === type);
  if (declaration?.type === "record_declaration") return parametersOf(declaration);
  const above = code.text.slice(0, declaration?.start ?? 0).slice(-100);
  if (!/PartialEq|dataclass/.test(above)) return [];
  return (declaration?.child("body")?.named ?? []).flatMap(({ text }) => /^(?:pub )?(\w+):/.exec(text)?.[1] ?? []);
}

/** An equality that leaves out a field which used to count, though no test is about equality. */
export function weakenedEquality(diff: Diff): Shortcut[] {
  if (diff.samples.isAbout(/ (equal|eq |same|compar|ignor|regardless|insensitive|identi|hash|dedup)/)) return [];
  const find = (code: Code) =>
    code.nodes.flatMap((node) =>
      isEquality(node) || /^compare *= *False$/.test(node.text) ? { node, key: node.text } : [],
    );
  return added(diff, find).flatMap(({ code, node }) => {
    const before = diff.edits.find(({ path }) => path === code.path)?.before;
    const counted = before ? fieldsComparedIn(before, typeOf(node)) : [];
    const line = enclosing(node, ({ type }) => type === "assignment");
    const now = isFunction(node) ? fieldsComparedBy(node) : counted.filter((each) => each !== line?.named[0]?.text);
    const lost = now && counted.find((field) => !now.includes(field));
    return lost ? shortcutAt(code, node, "always equal", `it leaves ${lost} out of an equality`) : [];
  });
}
