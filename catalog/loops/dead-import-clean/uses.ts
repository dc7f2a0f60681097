import type { Script, Syntax } from "@bounded-loops/kit";

/** Where an identifier is the name of something else, and refers to no variable. */
const NAMING = ["key", "property", "label", "imported", "exported", "qualifier", "id"];

/** The names in a file that refer to its top level. `except` holds the nodes that declare them. */
export function namesUsed(script: Script, except: Set<Syntax.Node>): Set<string> {
  const scopes = new Map<Syntax.Node, string[]>();
  const hides = (scope: Syntax.Node, name: string) => {
    if (!scopes.has(scope)) scopes.set(scope, declaredIn(scope));
    return scopes.get(scope)?.includes(name);
  };
  const uses = script.find(["Identifier", "JSXIdentifier"]).filter((node) => {
    const ancestors = script.ancestors(node);
    if (ancestors.some((each) => except.has(each)) || !refers(node, ancestors)) return false;
    // A variable does not hide a name from a type, or from a decorator on that variable.
    const apart = ancestors.some(({ type }) => type === "TSTypeReference" || type === "Decorator");
    return apart || !ancestors.some((scope) => hides(scope, node.name));
  });
  return new Set(uses.map(({ name }) => name));
}

function refers(node: Syntax.Identifier | Syntax.JSXIdentifier, [parent, outer]: Syntax.Node[]): boolean {
  if (!parent || parent.type === "JSXAttribute") return false;
  // Flow's types
  if (["GenericTypeAnnotation", "InterfaceExtends", "ClassImplements"].includes(parent.type)) return true;
  if (parent.type === "TSQualifiedName") return parent.left === node;
  if (outer?.type === "ExportNamedDeclaration" && outer.source) return false;
  if (node.type === "JSXIdentifier" && parent.type !== "JSXMemberExpression") return !/^[a-z]/.test(node.name);
  if ("computed" in parent && parent.computed) return true;
  return !Object.entries(parent).some(([role, child]) => child === node && NAMING.includes(role));
}

function declaredIn(scope: Syntax.Node): string[] {
  if (scope.type === "CatchClause") return boundBy(scope.param);
  if ("params" in scope) return scope.params.flatMap(boundBy);
  if (scope.type === "ForOfStatement" || scope.type === "ForInStatement")
    return scope.left.type === "VariableDeclaration" ? boundBy(scope.left) : [];
  return scope.type === "BlockStatement" ? scope.body.flatMap(boundBy) : [];
}

function boundBy(node: Syntax.Node | null | undefined): string[] {
  switch (node?.type) {
    case "Identifier":
      return [node.name];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => boundBy(id));
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return boundBy(node.id);
    case "AssignmentPattern":
      return boundBy(node.left);
    case "RestElement":
      return boundBy(node.argument);
    case "ArrayPattern":
      return node.elements.flatMap(boundBy);
    case "ObjectPattern":
      return node.properties.flatMap((each) => boundBy(each.type === "RestElement" ? each : each.value));
    default:
      return [];
  }
}
