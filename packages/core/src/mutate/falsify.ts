// Edits after which a test has to fail.
import type { SyntaxNode } from "../syntax/node.ts";
import type { Assertion } from "./assertions.ts";
import { statementsOf } from "./declarations.ts";
import type { Side, TestFile } from "./dialects.ts";
import { indentOf, insert, replace, type TextEdit } from "./edits.ts";
import {
  changeNumber,
  changeText,
  isBoolean,
  isCharacter,
  isConstant,
  isKey,
  isNumber,
  isText,
  literalsIn,
} from "./literals.ts";
import { nudge } from "./nudge.ts";

const FLIPPED: Record<string, string> = { true: "false", false: "true", True: "False", False: "True" };
/** An object, or a list of them. */
const CONSTRUCTED = /^([[(]\s*)?(new |&|vec!|(\w+(\.|::))*[A-Z]\w*(::\w+)?\s*[({])/;
/** Python's own types, whose names are in lower case. */
const PYTHON_VALUE = /^(\w+\.)?(date|datetime|time|timedelta|complex|frozenset|ip_address)\(/;

/** Another value of the same type. The step grows with `place`, so that a ratio of two changes too. */
function otherValue(node: SyntaxNode, place: number): string | undefined {
  const step = BigInt(place);
  if (isNumber(node))
    return changeNumber(node, (whole) => (whole > 40n + 2n * step ? whole / 2n - step : whole + 7n + step));
  if (isCharacter(node)) return changeText(node, (content) => (content === "q" ? "z" : "q"));
  return isBoolean(node) ? FLIPPED[node.text] : changeText(node, (content) => `zq${content}`);
}

function otherValues(expected: SyntaxNode): TextEdit[] {
  if (!isConstant(expected) && !CONSTRUCTED.test(expected.text)) return [];
  const values = expected.outermost((node) => isNumber(node) || isText(node) || isBoolean(node));
  return values.flatMap((node, place) => {
    const other = isKey(node) ? undefined : otherValue(node, place);
    return other ? replace(node, other) : [];
  });
}

/** Makes the expected value wrong, or else the assertion itself. Empty if it has no such form. */
export function falsify({ dialect, language }: TestFile, assertion: Assertion): TextEdit[] {
  const { node, kind, actual, expected, condition } = assertion;
  const changed = expected ? otherValues(expected) : [];
  if (changed.length > 0) return changed;
  if (expected && dialect.isDynamic) return [replace(expected, '"bl-wrong"')];
  if (condition) return [replace(condition, `(${dialect.not(condition.text)})`)];
  if (actual && kind === "truth") return [replace(actual, dialect.not(actual.text))];
  const [from, to] = OPPOSITES.find(([pattern]) => pattern.test(node.text)) ?? [];
  return from && to && language !== "shell" ? [replace(node, node.text.replace(from, to))] : [];
}

/**
 * Moves the expected value a little to one side, and keeps its form. An equality that is really `>=` accepts that on
 * one side, and a constructor that checks its argument does not throw. Empty if there is no such value.
 */
export function nearMiss({ dialect }: TestFile, { expected }: Assertion, side: Side): TextEdit[] {
  if (!expected) return [];
  if (!isConstant(expected) && !CONSTRUCTED.test(expected.text) && !PYTHON_VALUE.test(expected.text))
    return dialect.beside ? [replace(expected, dialect.beside(expected.text, side))] : [];
  const values = literalsIn(expected).filter((node) => !isKey(node));
  // To move several numbers could give the same ratio, or the same set.
  const moved = [...values.filter(isNumber).slice(0, 1), ...values.filter(isText)];
  const step = (whole: bigint) => BigInt(side) * (1n + whole / 1000n);
  return nudge(moved, { number: (whole) => whole + step(whole), letters: true });
}

const OPPOSITES: [RegExp, string][] = [
  [/^assert_eq!/, "assert_ne!"],
  [/^assert_ne!/, "assert_eq!"],
  [/^(assert|require)\.Equal\(/, "$1.NotEqual("],
  [/^assert\.(throws|rejects)\(/, "assert.$1(async () => {}, undefined, "],
  [/^(expect\(.*\))\s*\.not(\.to\w+\([^()]*\);?)$/s, "$1$2"],
  [/^(expect\(.*\))\s*(\.to[A-Z]\w*\([^()]*\);?)$/s, "$1.not$2"],
  [/^self\.assertIn\(/, "self.assertNotIn("],
  [/^self\.assertIsNone\(/, "self.assertIsNotNone("],
];

/** Makes an assertion compare two different constants. Only an assertion that checks nothing accepts that. */
export const compareConstants = ({ actual, expected }: Assertion): TextEdit[] =>
  actual && expected ? [replace(actual, "1"), replace(expected, "2")] : [];

/** Fails the test just before this statement, or this body of an arrow function. */
export function tripwireAt({ dialect: { tripwire }, language }: TestFile, node: SyntaxNode): TextEdit {
  if (node.parent?.type === "arrow_function") return replace(node, `{ ${tripwire} return (${node.text}); }`);
  if (language === "shell") return replace(node, `{ ${tripwire} }`);
  const isBare = /^(consequence|body)$/.test(node.field ?? "") || node.parent?.type === "else_clause";
  if (isBare) return replace(node, `{ ${tripwire} ${node.text} }`);
  return insert(node.start, language === "python" ? `${tripwire}\n${indentOf(node)}` : `${tripwire} `);
}

/** Fails a test as it begins. */
export function tripwireInBody(file: TestFile, body: SyntaxNode): TextEdit[] {
  const [first] = /block$/.test(body.type) ? statementsOf(body) : [body];
  return first ? [tripwireAt(file, first)] : [];
}

/** Fails a script before it loads anything. Empty in a language that has no statements at the top of a file. */
export function tripwireInFile({ root, language, dialect }: TestFile): TextEdit[] {
  if (!dialect.isDynamic && language !== "shell") return [];
  const future = root.named.findLastIndex(({ type }) => type === "future_import_statement");
  const first = root.named.slice(future + 1).find(({ type }) => type !== "hash_bang_line");
  // A module's imports are evaluated before its first statement.
  const isModule = language !== "python" && root.named.some(({ type }) => type === "import_statement");
  const code = isModule ? `import 'data:text/javascript,${dialect.tripwire}';` : dialect.tripwire;
  return first ? [insert(first.start, `${code}\n`)] : [];
}
