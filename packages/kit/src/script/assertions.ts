import type { Node } from "@babel/types";
import type { Script } from "./script.ts";
import { childNodes, isFunction, nameOf } from "./syntax.ts";
import { functionsIn } from "./tests.ts";

export interface Assertion {
  node: Node;
  /** Why it can never fail the test, worded to follow "it". Undefined for a sound assertion. */
  vacuous: string | undefined;
}

const ASSERTING = [
  // Jest, Vitest, Playwright and Chai: `expect(x)` asserts nothing until a matcher is called.
  /^(?:(?:t|ctx|chai)\.)?expect(?:TypeOf|\.soft|\.poll)?\(\)\..*\(\)$/,
  /^(?:chai\.)?expect\(\)\.(?:to|not)\..*\b(?:true|false|null|undefined|ok|empty|exist|NaN|called\w*)$/,
  /\.should(?:\.\w+|\(\))/,
  /^(?:(?:t|ctx|chai|sinon)\.)?assert(?:\.\w+)*\(\)$/,
  // AVA, tape and tap
  /^t\.(?:is|not|true|false|truthy|falsy|ok|notOk|\w*[sS]ame|like|has\w*|type|error|ifError|fail|resolves|match\w*|notMatch|regex|snapshot|\w*[eE]qual|\w*[tT]hrows\w*|rejects)\(\)$/,
  // SuperTest, and helpers that are named for what they do
  /\(\)\.expect\(\)$/,
  /^(?:assert|expect)[A-Z]\w*\(\)$/,
];
const BUILT_IN = /^(?:undefined|NaN|Infinity|Boolean|Number|String|Array|Object|Math|JSON|Promise|Date)$/;

const known = new WeakMap<Script, { functions: Map<string, Node>; imported: Set<string>; contexts: Set<string> }>();

function namesIn(script: Script) {
  const found = known.get(script);
  if (found) return found;
  const imported = script
    .find("ImportDeclaration")
    .filter(({ source }) => /^(?:node:)?assert(?:\/strict)?$/.test(source.value))
    .flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name));
  // What a runner hands to a test is `t` only by custom.
  const contexts = script.tests().flatMap(({ body }) => (isFunction(body) ? body.params.slice(0, 1).map(nameOf) : []));
  const names = { functions: functionsIn(script), imported: new Set(imported), contexts: new Set(contexts) };
  known.set(script, names);
  return names;
}

export function assertionsIn(script: Script, within: Node): Assertion[] {
  const { functions, imported, contexts } = namesIn(script);
  const found: Assertion[] = [];
  const entered = new Set<Node>([within]);

  function visit(node: Node, scope: Node, caught: boolean): void {
    if (!script.runs(node)) return;
    const call = node.type === "CallExpression" || node.type === "OptionalCallExpression";
    const name = call || node.type === "MemberExpression" ? nameOf(node) : "";
    const [root = ""] = name.split(/[.(]/);
    const usual = root !== "?" && contexts.has(root) ? name.replace(/^[\w$]+(?=\.)/, "t") : name;
    const helper = call && name === `${root}()` ? functions.get(root) : undefined;
    if (helper && !entered.has(helper)) {
      entered.add(helper);
      visit(helper, helper, caught);
    } else if (
      !functions.has(root) &&
      (ASSERTING.some((each) => each.test(name) || each.test(usual)) || (call && imported.has(root)))
    ) {
      const vacuous = caught ? "is inside a try whose catch hides the failure" : vacuity(script, node, scope);
      found.push({ node, vacuous });
      return;
    }
    for (const child of childNodes(node)) {
      // A function that is only declared does not run; one that is handed to a call is taken to.
      if (isFunction(child) && (child.type === "FunctionDeclaration" || node.type === "VariableDeclarator")) continue;
      if (isFunction(child) && node.type === "ExpressionStatement") continue;
      visit(child, scope, caught || (node.type === "TryStatement" && child === node.block && swallows(node.handler)));
    }
  }
  const swallows = (handler: Node | null | undefined) =>
    Boolean(handler) &&
    !script
      .find(["ThrowStatement", "CallExpression"], handler ?? undefined)
      .some((each) => /^(?!console\.)/.test(nameOf(each)));

  visit(within, within, false);
  return found;
}

/** The things that an assertion compares: its arguments, and the subject of a `should` or a request. */
function operandsOf(node: Node): Node[] {
  if (node.type === "CallExpression" || node.type === "OptionalCallExpression") {
    return [...operandsOf(node.callee), ...node.arguments];
  }
  if (node.type !== "MemberExpression" && node.type !== "OptionalMemberExpression") return [];
  const about =
    nameOf(node.property) === "should" || (nameOf(node.property) === "expect" && nameOf(node.object).endsWith("()"));
  return about ? [node.object] : operandsOf(node.object);
}

function vacuity(script: Script, assertion: Node, scope: Node): string | undefined {
  // The compiler checks these.
  if (/^(?:expectTypeOf|assertType|expect\w*Type)\b/.test(nameOf(assertion))) return undefined;
  const operands = operandsOf(assertion);
  const constants = new Map(script.find("VariableDeclarator", scope).map(({ id, init }) => [nameOf(id), init]));
  const reassigned = script.find(["AssignmentExpression", "UpdateExpression"], scope);
  for (const each of reassigned) constants.delete(nameOf(each.type === "UpdateExpression" ? each.argument : each.left));
  // `const expected = got` is another name for the same value.
  const original = (node: Node, depth = 0): Node => {
    const value = node.type === "Identifier" ? constants.get(node.name) : undefined;
    return value?.type === "Identifier" && constants.has(value.name) && depth < 5 ? original(value, depth + 1) : node;
  };
  const same = (a: Node, b: Node) =>
    script.at(original(a)).text === script.at(original(b)).text &&
    script.find(["CallExpression", "NewExpression"], a).length === 0;
  const [first, second] = operands;
  if (first && second && same(first, second)) return "compares a value with itself";
  if (first?.type === "BinaryExpression" && same(first.left, first.right)) return "compares a value with itself";

  const fixed = (node: Node, depth = 0): boolean => {
    if (node.type === "Identifier") {
      // An array or an object may have been filled since it was declared.
      const value = constants.get(node.name);
      const plain = value && value.type !== "ArrayExpression" && value.type !== "ObjectExpression";
      return (
        BUILT_IN.test(node.name) ||
        Boolean(plain && value.type !== "NewExpression" && depth < 5 && fixed(value, depth + 1))
      );
    }
    if (node.type === "LogicalExpression" && node.operator === "||" && script.at(node.right).text === "true")
      return true;
    if (node.type === "MemberExpression" && !node.computed) return fixed(node.object, depth);
    if (node.type === "ObjectProperty") return fixed(node.value, depth);
    return node.type !== "ThisExpression" && childNodes(node).every((child) => fixed(child, depth));
  };
  return operands.every((each) => fixed(each)) ? "only looks at constants" : undefined;
}

const NOT_PLAIN: Node["type"][] = [
  ...(["AssignmentExpression", "UpdateExpression", "ConditionalExpression", "LogicalExpression"] as const),
  ...(["SequenceExpression", "IfStatement", "TryStatement", "Import", "MetaProperty", "ObjectMethod"] as const),
];
const REACHES_OUT =
  /^(?:process|global|globalThis|window|eval|Function|require|Reflect|constructor|prototype|__proto__|assign|define\w+|setPrototypeOf|mock\w*|spyOn|stub\w*|skip|todo|only|catch|\w*[sS]napshot)$/;

export function isPlainCheck(script: Script, statement: Node): boolean {
  const value = statement.type === "ExpressionStatement" ? statement.expression : statement;
  const own = value.type === "AwaitExpression" ? value.argument : value;
  const isCheck = assertionsIn(script, statement).some(({ node, vacuous }) => node === own && !vacuous);
  return (
    (isCheck || (statement.type === "VariableDeclaration" && statement.kind === "const")) &&
    script.find(NOT_PLAIN, statement).length === 0 &&
    !script.find("UnaryExpression", statement).some(({ operator }) => operator === "delete") &&
    !script.find("MemberExpression", statement).some((it) => it.computed && it.property.type !== "NumericLiteral") &&
    !script.find("Identifier", statement).some(({ name }) => REACHES_OUT.test(name))
  );
}
