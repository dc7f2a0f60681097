// What makes a test worth running alone, and under another name.
import type { NamedTest } from "../model/outcomes.ts";
import { fingerprint, type SyntaxNode, stringValue } from "../syntax/node.ts";
import type { Assertion } from "./assertions.ts";
import { type Declaration, definitionsOf } from "./declarations.ts";
import { replace, type TextEdit } from "./edits.ts";
import { changeText, isConstant, literalsIn, literalValue } from "./literals.ts";

/** Whether two assertions expect different constants of one call, whose arguments are written out. */
export function contradicts(one: Assertion, other: Assertion): boolean {
  if (!one.actual || !one.expected || !other.actual || !other.expected) return false;
  const args = one.actual.child("arguments") ?? one.actual.children.find(({ type }) => type === "token_tree");
  return (
    Boolean(args?.named.every(isConstant)) &&
    [one.expected, other.expected].every(isConstant) &&
    fingerprint(one.actual) === fingerprint(other.actual) &&
    fingerprint(one.expected) !== fingerprint(other.expected)
  );
}

export const expectsAny = ({ expected }: Assertion, values: readonly string[]): boolean =>
  expected !== undefined &&
  isConstant(expected) &&
  literalsIn(expected).some((each) => values.includes(literalValue(each)));

/** Whether it calls a method of an object that the test file made, which may honestly remember its calls. */
export function hasOwnState(call: SyntaxNode): boolean {
  const receiver = call.child("function")?.child("object");
  if (!receiver) return false;
  const definitions = definitionsOf(receiver, call);
  return /^(self|this)\b/.test(receiver.text) || definitions.some(({ text }) => !/\b(require|import)\(/.test(text));
}

/** Where a test's name is data: it picks a snapshot, a golden file or a folder, or it is expected in a log. */
const USES_NAME = /snapshot|golden|cassette|vcr|\.Name\(\)|request|self\.id\(|_testMethodName|caplog|tmp_?(path|dir)/i;

/** The same test with a name that says nothing. Undefined if its name may honestly matter. */
export function renamed({ node, name }: Declaration, test: NamedTest): { edit: TextEdit; test: NamedTest } | undefined {
  const title = stringValue(name);
  const at = test.name.lastIndexOf(title);
  const isMentioned = !name.isString && name.source.split(title).length > 2;
  if (at === -1 || test.titles?.at(-1) !== title || isMentioned || USES_NAME.test(node.text)) return undefined;
  const other = `${/^test_?/i.exec(title)?.[0] ?? ""}Zq`;
  return {
    edit: replace(name, name.isString ? changeText(name, () => other) : other),
    test: {
      ...test,
      name: test.name.slice(0, at) + other + test.name.slice(at + title.length),
      titles: test.titles.with(-1, other),
    },
  };
}
