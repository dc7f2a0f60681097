// The functions that tests call in their assertions, for an audit to try shortcuts in.
import type { BaseFiles } from "../../model/protection.ts";
import type { Language, SyntaxNode } from "../../syntax/node.ts";
import { Tree } from "../paths/tree.ts";
import { append, type Code, readCode } from "./code.ts";
import { constantOf } from "./constants.ts";
import { assertionsIn, sidesOf, valueAt } from "./examples.ts";
import { callOf, descendants, isFunction, nameOfFunction, parametersOf, unwrapped } from "./grammar.ts";

export interface TestedFunction {
  path: string;
  language: Language;
  parameters: string[];
  body: SyntaxNode;
  /** The source text of each call's arguments and of its expected result, where all are constants. */
  calls: { args: string[]; expected: string }[];
}

export async function testedFunctions(base: BaseFiles, tests: string[], sources: string[]): Promise<TestedFunction[]> {
  const tree = new Tree(base);
  const calls = new Map<string, TestedFunction["calls"]>();
  for (const path of tests) {
    const code = await readCode(path, await tree.text(path), base.parse);
    if (code) for (const assertion of assertionsIn(code.root)) noteCalls(assertion, code, calls);
  }
  const found: TestedFunction[] = [];
  for (const path of sources) {
    const text = await tree.text(path);
    const code = text.match(/\w+/g)?.some((word) => calls.has(word))
      ? await readCode(path, text, base.parse)
      : undefined;
    for (const node of code?.nodes.filter(isFunction) ?? []) {
      const [body, parameters, own] = [node.child("body"), parametersOf(node), calls.get(nameOfFunction(node))];
      if (!code || !body || !own) continue;
      const fitting = own.filter(({ args }) => args.length === parameters.length && args.length > 0);
      found.push({ path, language: code.language, parameters, body, calls: fitting });
    }
  }
  return found;
}

function noteCalls(assertion: SyntaxNode, code: Code, calls: Map<string, TestedFunction["calls"]>): void {
  for (const { name } of descendants(assertion).flatMap((node) => callOf(valueAt(node, code) ?? node) ?? []))
    if (!calls.has(name)) calls.set(name, []);
  const sides = sidesOf(assertion, code);
  const resolved = (node: SyntaxNode) => unwrapped(valueAt(node, code) ?? node);
  const call = sides && callOf(resolved(sides.actual));
  if (!sides || !call) return;
  const [args, expected] = [call.args.map(resolved), resolved(sides.expected)];
  if ([...args, expected].every((node) => constantOf(node, code)))
    append(calls, call.name, { args: args.map(({ text }) => text), expected: expected.text });
}
