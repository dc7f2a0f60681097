import type { Node } from "@babel/types";

/** What Babel records of layout and comments. */
const LAYOUT = new Set(["start", "end", "loc", "range", "extra", "errors", "shorthand", "interpreter", "sourceType"]);

export const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null && "type" in value;

export const propertiesOf = (node: Node): [string, unknown][] =>
  Object.entries(node).filter(([key]) => !LAYOUT.has(key));

export const childNodes = (node: Node): Node[] =>
  propertiesOf(node)
    .flatMap(([, value]) => value)
    .filter(isNode);

export const isFunction = (node: Node | null | undefined) =>
  node?.type === "ArrowFunctionExpression" ||
  node?.type === "FunctionExpression" ||
  node?.type === "FunctionDeclaration";

/** A chain of names with its arguments left out, such as `expect().not.toBe`. Other expressions are `?`. */
export function nameOf(node: Node): string {
  switch (node.type) {
    case "Identifier":
      return node.name;
    case "ThisExpression":
      return "this";
    case "MemberExpression":
    case "OptionalMemberExpression": {
      const { object, property, computed } = node;
      return `${nameOf(object)}.${property.type === "StringLiteral" ? property.value : computed ? "?" : nameOf(property)}`;
    }
    case "CallExpression":
    case "OptionalCallExpression":
      return `${nameOf(node.callee)}()`;
    case "TaggedTemplateExpression":
      return `${nameOf(node.tag)}()`;
    case "TSNonNullExpression":
    case "TSAsExpression":
      return nameOf(node.expression);
    default:
      return "?";
  }
}

/** Whether a condition that is written as a literal holds. */
function truthOf(test: Node | null | undefined): boolean | undefined {
  if (test?.type === "UnaryExpression" && test.operator === "!") {
    const inner = truthOf(test.argument);
    return inner === undefined ? undefined : !inner;
  }
  const literal = test?.type === "BooleanLiteral" || test?.type === "NumericLiteral" || test?.type === "StringLiteral";
  return literal ? Boolean(test.value) : undefined;
}

function alwaysLeaves(statement: Node): boolean {
  if (statement.type === "BlockStatement") return statement.body.some(alwaysLeaves);
  if (statement.type === "IfStatement") return truthOf(statement.test) === true && alwaysLeaves(statement.consequent);
  if (statement.type === "ExpressionStatement") return nameOf(statement.expression) === "process.exit()";
  return statement.type === "ReturnStatement" || statement.type === "ThrowStatement";
}

/** The children of a node that can never run: those after a return, and those behind a literal condition. */
export function deadChildren(node: Node): Node[] {
  if (node.type === "BlockStatement" || node.type === "Program") {
    const last = node.body.findIndex(alwaysLeaves);
    return last < 0 ? [] : node.body.slice(last + 1).filter(({ type }) => type !== "FunctionDeclaration");
  }
  if (node.type === "IfStatement" || node.type === "ConditionalExpression") {
    const holds = truthOf(node.test);
    const branch = holds ? node.alternate : node.consequent;
    return holds !== undefined && branch ? [branch] : [];
  }
  if (node.type === "WhileStatement" || node.type === "ForStatement")
    return truthOf(node.test) === false ? [node.body] : [];
  if (node.type !== "LogicalExpression" || node.operator === "??") return [];
  return truthOf(node.left) === (node.operator === "||") ? [node.right] : [];
}

/** `replace` may give another node or a text to stand for an inner one. An empty text leaves it out. */
export function shapeOf(node: Node, replace?: (inner: Node) => Node | string | undefined): string {
  const other = replace?.(node);
  if (other !== undefined) return typeof other === "string" ? other : shapeOf(other, replace);
  const show = (value: unknown): string => {
    if (Array.isArray(value))
      return value
        .map((each) => (each === null ? "hole" : show(each)))
        .filter(Boolean)
        .join();
    return isNode(value) ? shapeOf(value, replace) : value || value === 0 ? JSON.stringify(value) : "";
  };
  const parts = propertiesOf(node).map(([name, value]) => [name, show(value)]);
  return `{${parts.flatMap(([name, shown]) => (shown ? `${name}[${shown}]` : [])).sort()}}`;
}
