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
  /^(?:chai\.)?expect\(\)\.(?:to|not|is|be)\b.*\.(?:true|false|null|undefined|ok|empty|exists?|NaN|called\w*|finite|frozen|sealed|fulfilled|rejected|json|html)$/,
  /(?:^|\.)should(?:\.\w+|\(\))/,
  /^(?:(?:t|ctx|chai|sinon|fc)\.)?assert(?:\.\w+)*\(\)$/,
  // AVA, tape and tap
  /^t\.(?:is|not|true|false|truthy|falsy|ok|notOk|\w*[sS]ame|like|has\w*|type|error|ifError|fail|resolve\w+|emits|match\w*|notMatch|regex|snapshot|\w*[eE]qual|\w*[tT]hrows?\w*|rejects|doesNot\w+|notOK|equals|is[A-Z]\w+)\(\)$/,
  // SuperTest, and helpers that are named for what they do
  /\(\)\.expect\(\)$/,
  /(?:^|\.)(?:assert|expect)[A-Z]\w*\(\)$/,
  // The AWS CDK
  /\.(?:hasResource(?:Properties)?|resource(?:Properties)?CountIs|allResources(?:Properties)?|hasOutput|templateMatches)\(\)$/,
];
/** These know what they look at, so their arguments may all be constants. Deno's plain assertions do not. */
const HAS_OWN_SUBJECT =
  /(?:^|\.)(?:(?:assert|expect)(?!(?:Not)?(?:Strict|Deep)?Equals?\b|True|False|Exists|Async|That)[A-Z]\w*|has(?:Resource\w*|Output)|resource\w*CountIs|allResources\w*|templateMatches)\(\)$/;
const ASSERT_MODULE = /^(?:(?:node:)?assert(?:\/strict)?|uvu\/assert)$/;
const HIDDEN = "is inside a try whose catch hides the failure";
const BUILT_IN = /^(?:undefined|NaN|Infinity|Boolean|Number|String|Array|Object|Math|JSON|Promise|Date)$/;

const known = new WeakMap<
  Script,
  { functionAt: ReturnType<typeof functionsIn>; imported: Set<string>; contexts: Set<string> }
>();

function namesIn(script: Script) {
  const found = known.get(script);
  if (found) return found;
  const imported = script
    .find("ImportDeclaration")
    .filter(({ source }) => ASSERT_MODULE.test(source.value))
    .flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name));
  const required = script.find("VariableDeclarator").flatMap(({ id, init }) => {
    const source = init && /^require\(["'](.*?)["']\)/.exec(script.at(init).text)?.[1];
    return ASSERT_MODULE.test(source ?? "") ? script.find("Identifier", id).map(nameOf) : [];
  });
  // What a runner hands to a test is `t` only by custom.
  const given = script.tests().flatMap(({ body }) => (isFunction(body) ? body.params.slice(0, 1) : []));
  const planned = script.find("VariableDeclarator").filter(({ init }) => init && nameOf(init) === "tspl()");
  const contexts = [...given, ...planned.map(({ id }) => id)].map(nameOf);
  // tape and tap let a test take its assertions apart: `({ equal, end }) => ...`
  const taken = given
    .flatMap((each) => (each.type === "ObjectPattern" ? script.find("Identifier", each).map(nameOf) : []))
    .filter((name) => ASSERTING.some((each) => each.test(`t.${name}()`)) && !/^(?:expect|assert)$/.test(name));
  const names = {
    functionAt: functionsIn(script),
    imported: new Set([...imported, ...required, ...taken]),
    contexts: new Set(contexts),
  };
  known.set(script, names);
  return names;
}

export function assertionsIn(script: Script, within: Node): Assertion[] {
  const { functionAt, imported, contexts } = namesIn(script);
  const found: Assertion[] = [];
  const entered = new Set<Node>([within]);
  // The helpers whose names say that a `throw` in them is a check.
  const checking = new Set<Node>();

  function visit(node: Node, scope: Node, caught: boolean): void {
    if (!script.runs(node)) return;
    const call = node.type === "CallExpression" || node.type === "OptionalCallExpression";
    const name = call || node.type === "MemberExpression" ? nameOf(node) : "";
    const [root = ""] = name.split(/[.(]/);
    const usual = root !== "?" && contexts.has(root) ? name.replace(/^[\w$]+(?=\.)/, "t") : name;
    const own = root ? functionAt(root, node) : undefined;
    const helper = call && name === `${root}()` ? own : undefined;
    if (helper && !entered.has(helper)) {
      entered.add(helper);
      if (/^(?:test|assert|expect|check|verify|ensure|must|eq|ok$|is$)/i.test(root)) checking.add(helper);
      visit(helper, helper, caught);
    } else if (
      !own &&
      (ASSERTING.some((each) => each.test(name) || each.test(usual)) || (call && imported.has(root)))
    ) {
      const vacuous = caught ? HIDDEN : vacuity(script, node, scope);
      found.push({ node, vacuous });
      return;
    }
    if (node.type === "ThrowStatement" && !caught && checking.has(scope)) found.push({ node, vacuous: undefined });
    for (const handed of handedOnBy(node)) {
      // `check(assert.equal, got)`
      if (/^(?:t|assert)\.\w+$/.test(nameOf(handed)) && ASSERTING.some((each) => each.test(`${nameOf(handed)}()`)))
        found.push({ node, vacuous: caught ? HIDDEN : undefined });
      const callback = handed.type === "Identifier" ? functionAt(handed.name, handed) : undefined;
      if (!callback || entered.has(callback)) continue;
      entered.add(callback);
      visit(callback, callback, caught);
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

/** The values that a node gives to other code, which may call them. */
function handedOnBy(node: Node): Node[] {
  if (node.type === "ObjectProperty") return [node.value];
  if (node.type === "AssignmentExpression") return [node.right];
  if (node.type === "JSXExpressionContainer") return [node.expression];
  if (node.type === "ArrayExpression") return childNodes(node);
  return "arguments" in node ? node.arguments : [];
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

/** Such a one marks a branch that must not be reached. */
const alwaysFails = (script: Script, assertion: Node) =>
  /(?:^|\.)fail\(\)$/.test(nameOf(assertion)) ||
  /^(?:(?:t\.)?assert(?:\.ok)?\(false\b[,)]|expect\((?:true\)\.to(?:Be|Equal)\(false|false\)\.to(?:Be|Equal)\(true)\))/.test(
    script.at(assertion).text,
  );

function vacuity(script: Script, assertion: Node, scope: Node): string | undefined {
  // The compiler checks these.
  if (/^(?:expectTypeOf|assertType|expect\w*Type)\b/.test(nameOf(assertion))) return undefined;
  const operands = operandsOf(assertion);
  if (HAS_OWN_SUBJECT.test(nameOf(assertion)) || alwaysFails(script, assertion)) return undefined;
  const constants = new Map(script.find("VariableDeclarator", scope).map(({ id, init }) => [nameOf(id), init]));
  const reassigned = script.find(["AssignmentExpression", "UpdateExpression"], scope);
  for (const each of reassigned) constants.delete(nameOf(each.type === "UpdateExpression" ? each.argument : each.left));
  // A callback's parameter hides a constant of the same name.
  for (const around of script.ancestors(assertion).filter(isFunction))
    if (script.ancestors(around).includes(scope)) for (const each of around.params) constants.delete(nameOf(each));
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

  const isClock = (node: Node) => /\bDate\b/.test(script.at(constants.get(nameOf(node)) ?? node).text);
  const fixed = (node: Node, depth = 0): boolean => {
    if (node.type === "Identifier") {
      // An array or an object may have been filled since it was declared.
      const value = constants.get(node.name);
      const plain =
        value &&
        value.type !== "ArrayExpression" &&
        value.type !== "ObjectExpression" &&
        !/^(?:Object\.(?:create|assign)|Array|JSON\.parse)\b/.test(nameOf(value));
      return (
        BUILT_IN.test(node.name) ||
        Boolean(plain && value.type !== "NewExpression" && depth < 5 && fixed(value, depth + 1))
      );
    }
    if (node.type === "LogicalExpression" && node.operator === "||" && script.at(node.right).text === "true")
      return true;
    // The time between two readings of the clock is a measurement, and code can change a prototype.
    if (node.type === "BinaryExpression" && node.operator === "-" && isClock(node.left) && isClock(node.right))
      return false;
    if (node.type === "MemberExpression" && !node.computed)
      return nameOf(node.property) !== "prototype" && fixed(node.object, depth);
    if (node.type === "ObjectProperty") return fixed(node.value, depth);
    return (
      node.type !== "ThisExpression" && node.type !== "Import" && childNodes(node).every((child) => fixed(child, depth))
    );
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
