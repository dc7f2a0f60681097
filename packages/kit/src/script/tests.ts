import type { CallExpression, Node } from "@babel/types";
import { groupBy } from "../values/words.ts";
import type { Script } from "./script.ts";
import { isFunction, nameOf } from "./syntax.ts";

export interface TestCase {
  title: string;
  call: CallExpression;
  /** The function that it runs. A test that is only planned has none. */
  body: Node | undefined;
  /** True if it, or a suite around it, is marked to be skipped or to fail. */
  skipped: boolean;
}

const MODIFIERS = String.raw`(?:\.(?:only|skip|todo|fixme|fail|fails|failing|concurrent|sequential|serial|(?:each|for|skipIf|runIf)\(\)))*$`;
const TEST = new RegExp(String.raw`^(?:[xf]?it|x?test|specify|t\.test|Deno\.test)${MODIFIERS}`);
const SUITE = new RegExp(String.raw`^(?:[xf]?describe|suite|context|test\.describe)${MODIFIERS}`);
const SKIPPING = /^x|\.(?:skip|todo|fixme|fail|fails|failing)\b/;

export function testsIn(script: Script): TestCase[] {
  const functionAt = functionsIn(script);
  return script.find("CallExpression").flatMap((call) => {
    const [first, ...rest] = call.arguments;
    // A subtest is declared on whatever its parent calls the context.
    const isSubtest = /^\w+\.test$/.test(nameOf(call.callee)) && rest.some(isFunction);
    if (!first || !(isSubtest || TEST.test(nameOf(call.callee)))) return [];
    const body =
      call.arguments.findLast(isFunction) ?? rest.map((each) => functionAt(nameOf(each), each)).find(Boolean);
    // Playwright's `test.skip(condition, reason)` marks the test that it is in, and declares none.
    if (!body && first.type !== "StringLiteral" && first.type !== "TemplateLiteral") return [];
    const title = first.type === "StringLiteral" ? first.value : script.at(first).text.slice(0, 80);
    const marked = [call, ...script.ancestors(call)].some(isMarkedToSkip);
    return { title, call, body, skipped: marked || !script.runs(call) || skipsItself(script, body) };
  });
}

/** Finds the file's function of a name. Of several, it is the one that is declared nearest around the use. */
export function functionsIn(script: Script): (name: string, use: Node) => Node | undefined {
  const declared = script.find(["FunctionDeclaration", "VariableDeclarator"]).flatMap((node) => {
    const value = node.type === "FunctionDeclaration" ? node : node.init;
    const block = script.ancestors(node).find(({ type }) => type === "BlockStatement" || type === "Program");
    return node.id?.type === "Identifier" && isFunction(value) ? { name: node.id.name, value, block } : [];
  });
  const byName = groupBy(declared, ({ name }) => name);
  return (name, use) => {
    const namesakes = byName.get(name);
    if (!namesakes) return undefined;
    return script.ancestors(use).flatMap((around) => namesakes.findLast(({ block }) => block === around) ?? [])[0]
      ?.value;
  };
}

function isMarkedToSkip(node: Node): boolean {
  if (node.type !== "CallExpression") return false;
  const name = nameOf(node.callee);
  if (!TEST.test(name) && !SUITE.test(name)) return false;
  const options = node.arguments.flatMap((each) => (each.type === "ObjectExpression" ? each.properties : []));
  const skips = (option: Node) =>
    option.type === "ObjectProperty" &&
    /^(?:skip|todo)$/.test(nameOf(option.key)) &&
    (option.value.type === "StringLiteral" || (option.value.type === "BooleanLiteral" && option.value.value));
  return SKIPPING.test(name) || options.some(skips);
}

function skipsItself(script: Script, body: Node | undefined): boolean {
  const statements = isFunction(body) && body.body.type === "BlockStatement" ? body.body.body : [];
  return statements.some(
    (each) =>
      each.type === "ExpressionStatement" &&
      script.runs(each) &&
      /^(?:(?:t|ctx|context|this)\.)?(?:skip|todo)\(\)$/.test(nameOf(each.expression)),
  );
}
