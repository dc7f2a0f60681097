// What supports a new type: the function's own code, or else the compiler, where the type is one that it can refute.
import type { Script, Syntax } from "@bounded-loops/kit";
import type { Exported } from "./exported.ts";
import { parameterShown, resultShown, usesOf } from "./shown.ts";
import type { Slot } from "./slots.ts";

export type Judgement = { is: "shown" | "compiled" | "unknown" } | { is: "wrong"; shown: string };

const PRIMITIVE = /^(?:Promise<)?(?:string|number|boolean|void)>?$/;
const GENERIC = /^(?:string|number|boolean|bigint|void|Date|RegExp|URL|Promise|Array|ReadonlyArray|Set|Map|readonly)$/;
/** These take a value of any type. */
const TAKES_ANY = /^(?:console\.\w+|String|Number|Boolean|JSON\.stringify|Object\.\w+|Array\.isArray)$/;

/** Text and lists of anything have these. */
const OF_MANY = /^(?:toString|valueOf|length|size|join|slice|concat|reverse|sort|at|includes|indexOf)$/;

/** `base` is the file before the repair, whose types may be used. */
export function judge(script: Script, base: Script, { node }: Exported, slots: Slot[], slot: Slot): Judgement {
  const type = slot.type?.replace(/\s+/g, " ") ?? "";
  const written = new Map(slots.flatMap(({ name, type }) => (name && type ? [[name, type] as const] : [])));
  for (const each of node.params)
    if (
      each.type === "AssignmentPattern" &&
      each.right.type === "NumericLiteral" &&
      !written.has(script.nameOf(each.left))
    )
      written.set(script.nameOf(each.left), "number");
  const isResult = slot.at === node;
  const shown = isResult ? resultShown(script, node, written) : slot.name && parameterShown(script, node, slot.name);
  const declared = base.find([
    "TSInterfaceDeclaration",
    "TSTypeAliasDeclaration",
    "ClassDeclaration",
    "TSEnumDeclaration",
  ]);
  const isKnown = (name: string) =>
    GENERIC.test(name) ||
    declared.some((each) => each.id?.name === name && !/\b(?:any|unknown|object)\b|\{\s*\}/.test(base.at(each).text)) ||
    base.find("ImportSpecifier").some(({ local }) => local.name === name);
  // A union is as wide as its author likes, and the compiler accepts a result that is too wide.
  const isExact = /^[\w$<>[\], ]+$/.test(type) && (type.match(/[\w$]+/g) ?? []).every(isKnown);
  if (shown === type && (isExact || PRIMITIVE.test(type))) return { is: "shown" };
  if (shown && PRIMITIVE.test(shown) && PRIMITIVE.test(type)) return { is: "wrong", shown };
  const isBound =
    isResult || (slot.name !== undefined && usesOf(script, node, slot.name).some((use) => binds(script, use)));
  return { is: isExact && isBound && !shown ? "compiled" : "unknown" };
}

/** Whether the compiler would refuse this use of a value of another type. */
function binds(script: Script, use: Syntax.Node): boolean {
  const [parent] = script.ancestors(use);
  if (parent?.type === "MemberExpression") return !OF_MANY.test(script.nameOf(parent.property));
  if (parent?.type === "CallExpression") return !TAKES_ANY.test(script.nameOf(parent.callee));
  return (
    parent?.type === "ForOfStatement" ||
    (parent?.type === "BinaryExpression" && /^[<>]/.test(parent.operator) && /Literal$/.test(parent.right.type))
  );
}

/** The code without the annotations of these slots. */
export const withoutTypes = (script: Script, slots: Slot[]): string =>
  script.shapeOf(script.program, (node) => (slots.some(({ annotation }) => annotation === node) ? "" : undefined));

/** The text of a comment without its tags for types, and their names. */
export const withoutTags = (text: string): string =>
  text
    .replace(/@(?:param\s*\{[^@]*?\}\s*\[?[\w$]+(?:=[^\]\s]*)?\]?|returns?\s*\{[^@]*?\})(?=\s|\*|$)/g, "")
    .replace(/[\s*/]+/g, " ")
    .trim();
