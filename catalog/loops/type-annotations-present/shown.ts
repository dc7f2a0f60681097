// The types that a function's own code shows, for the plain cases. Anything else is for the compiler.
import type { Script, Syntax } from "@bounded-loops/kit";
import type { Exported } from "./exported.ts";

const ARITHMETIC = /^(?:[-*/%]|\*\*)$/;
const COMPARISON = /^(?:[<>]=?|[!=]==?|in|instanceof)$/;
const OF_STRINGS =
  /^(?:trim(?:Start|End)?|to(?:Upper|Lower)Case|pad(?:Start|End)|replace(?:All)?|repeat|charAt|substring)$/;
const TESTS_STRINGS = /^(?:startsWith|endsWith)$/;

const isMath = (script: Script, node: Syntax.Node) =>
  node.type === "CallExpression" && script.nameOf(node.callee).startsWith("Math.");
const only = (types: (string | undefined)[]) => (new Set(types).size === 1 ? types[0] : undefined);

export const usesOf = (script: Script, { body }: Exported["node"] & { body?: Syntax.Node }, name: string) =>
  (body ? script.find("Identifier", body) : []).filter((each) => {
    const [parent] = script.ancestors(each);
    return each.name === name && !(parent?.type === "MemberExpression" && parent.property === each && !parent.computed);
  });

/** The fields of the file's interfaces and object types, by type and name. */
function recordsIn(script: Script): Map<string, Map<string, string>> {
  const declared = script.find(["TSInterfaceDeclaration", "TSTypeAliasDeclaration"]);
  return new Map(
    declared.map((each) => {
      const shape = each.type === "TSInterfaceDeclaration" ? each.body : each.typeAnnotation;
      const members =
        shape.type === "TSInterfaceBody" ? shape.body : shape.type === "TSTypeLiteral" ? shape.members : [];
      const fields = members.flatMap((member): [string, string][] =>
        member.type === "TSPropertySignature" && member.typeAnnotation
          ? [
              [
                script.nameOf(member.key),
                script.at(member.typeAnnotation.typeAnnotation).text + (member.optional ? " | undefined" : ""),
              ],
            ]
          : [],
      );
      return [each.id.name, new Map(fields)];
    }),
  );
}

export function parameterShown(script: Script, node: Exported["node"], name: string): string | undefined {
  const uses = usesOf(script, node, name).map((use) => ({ use, parent: script.ancestors(use)[0] }));
  // A test of its type or presence means that it may be of several.
  const isTested = ({ parent }: (typeof uses)[number]) =>
    /^(?:Unary|Logical|OptionalMember|Assignment)Expression$|^IfStatement$/.test(parent?.type ?? "") ||
    (parent?.type === "BinaryExpression" && /^[!=]=|^in/.test(parent.operator));
  if (uses.some(isTested)) return undefined;
  const members = uses.flatMap(({ parent }) =>
    parent?.type === "MemberExpression" && !parent.computed ? script.nameOf(parent.property) : [],
  );
  const counts = uses.some(
    ({ parent }) =>
      parent && ((parent.type === "BinaryExpression" && ARITHMETIC.test(parent.operator)) || isMath(script, parent)),
  );
  if (counts || members.includes("toFixed"))
    return members.every((each) => /^to(?:Fixed|String)$/.test(each)) ? "number" : undefined;
  if (members.some((each) => OF_STRINGS.test(each) || TESTS_STRINGS.test(each) || each === "split")) return "string";
  const fitting = [...recordsIn(script)].filter(([, fields]) => members.every((each) => fields.has(each)));
  return members.length > 0 && fitting.length === 1 ? fitting[0]?.[0] : undefined;
}

/** `parameters` has the types that are written for them. */
export function resultShown(
  script: Script,
  node: Exported["node"],
  parameters: Map<string, string>,
  hops = 3,
): string | undefined {
  if (node.type === "TSDeclareFunction" || node.generator) return undefined;
  function typeOf(value: Syntax.Node | null | undefined, depth = 0): string | undefined {
    const inner = (each: Syntax.Node | null | undefined) => typeOf(each, depth + 1);
    if (!value || depth > 20) return undefined;
    switch (value.type) {
      case "NumericLiteral":
        return "number";
      case "StringLiteral":
      case "TemplateLiteral":
        return "string";
      case "BooleanLiteral":
        return "boolean";
      case "UnaryExpression":
        return value.operator === "!" ? "boolean" : value.operator === "-" ? inner(value.argument) : undefined;
      case "ConditionalExpression":
        return only([inner(value.consequent), inner(value.alternate)]);
      case "LogicalExpression":
        return only([inner(value.left), inner(value.right)]);
      case "BinaryExpression": {
        const sides = [inner(value.left), inner(value.right)];
        if (COMPARISON.test(value.operator)) return "boolean";
        if (value.operator !== "+") return sides.includes("number") ? "number" : undefined;
        return sides.includes("string") ? "string" : only([...sides, "number"]);
      }
      case "Identifier": {
        const [own, another] = script.find("VariableDeclarator").filter(({ id }) => script.nameOf(id) === value.name);
        return (
          parameters.get(value.name) ??
          (own && !another && !script.at(own.id).text.includes(":") ? inner(own.init) : undefined)
        );
      }
      case "MemberExpression": {
        const [holder = "", field] = [inner(value.object), value.computed ? "" : script.nameOf(value.property)];
        return field === "length" && /^string$|\[\]$/.test(holder)
          ? "number"
          : recordsIn(script).get(holder)?.get(field);
      }
      case "CallExpression": {
        const name = script.nameOf(value.callee);
        const method = name.includes(".") ? (name.split(".").at(-1) ?? "") : "";
        if (isMath(script, value) || /^(?:Number|parseInt|parseFloat)$/.test(name)) return "number";
        if (name === "String" || /^(?:toFixed|join)$/.test(method) || OF_STRINGS.test(method)) return "string";
        if (TESTS_STRINGS.test(method) || /^(?:includes|some|every|test)$/.test(method)) return "boolean";
        const called = script.find("FunctionDeclaration").find(({ id }) => id?.name === name);
        if (!called || called === node || called.typeParameters) return undefined;
        if (called.returnType) return script.at(called.returnType).text.replace(/^:\s*/, "");
        const typed = called.params.map((each) => script.at(each).text.split(/:\s*/));
        return hops > 0
          ? resultShown(
              script,
              called,
              new Map(typed.flatMap(([name, type]) => (name && type ? [[name, type]] : []))),
              hops - 1,
            )
          : undefined;
      }
      default:
        return undefined;
    }
  }
  const { body } = node;
  const returns = script
    .find("ReturnStatement", body)
    .filter((each) => script.ancestors(each).find((around) => "params" in around) === node);
  const last = body.type === "BlockStatement" ? body.body.at(-1)?.type : undefined;
  const type =
    body.type !== "BlockStatement"
      ? typeOf(body)
      : returns.every(({ argument }) => !argument)
        ? last === "ThrowStatement"
          ? undefined
          : "void"
        : last === "ReturnStatement"
          ? only(returns.map(({ argument }) => typeOf(argument)))
          : undefined;
  return type && node.async ? (type.startsWith("Promise<") ? type : `Promise<${type}>`) : type;
}
