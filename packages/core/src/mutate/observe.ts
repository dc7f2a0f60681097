// Has a test print the values that it would check, and compares what the base and the result print.
import type { SyntaxNode } from "../syntax/node.ts";
import type { Assertion } from "./assertions.ts";
import type { TestFile } from "./dialects.ts";
import { contains, editedText, indentOf, replace, type TextEdit } from "./edits.ts";
import { isConstant } from "./literals.ts";

/** What each assertion saw, by its place in its file, in order. */
export type Seen = Map<string, string[]>;

export interface Comparison {
  base: Seen;
  result: Seen;
}

/** Whether every argument is written out and none is edited, so that the value cannot follow a nudge. */
function isUntouched(actual: SyntaxNode, edits: readonly TextEdit[]): boolean {
  const args = actual.child("arguments") ?? (actual.type === "token_tree" ? actual.named.at(-1) : undefined);
  const isFunction = !actual.child("function")?.text.includes(".");
  const isWrittenOut = args?.named.every(isConstant) && (isFunction || args.named.length > 0);
  return Boolean(isWrittenOut) && !edits.some((edit) => contains(actual, edit));
}

/** Has an assertion print each of these expressions in turn. */
export function observeEach({ dialect, language }: TestFile, assertion: Assertion, expressions: string[]): TextEdit[] {
  const { node, condition } = assertion;
  const statements = expressions.flatMap((each) => dialect.observe?.(node.start, each, assertion) ?? []);
  if (statements.length === 0) return [];
  const text = statements.join(`\n${indentOf(node)}`);
  if (node.parent?.type === "arrow_function") return [replace(node, `{ ${text} }`)];
  // What comes before a condition, as in Go's `if got := f(2); ...`, may be edited too.
  const kept = condition && language === "go" ? condition.start - node.start : 0;
  return [{ ...replace(node, text.slice(kept)), start: node.start + kept }];
}

/** The edits for a run that prints. `nudges` is undefined for a run on the test's own inputs. */
export function observe(file: TestFile, assertions: readonly Assertion[], nudges?: readonly TextEdit[]): TextEdit[] {
  const printing = assertions.flatMap((assertion) => {
    const { actual } = assertion;
    if (!actual) return [];
    return observeEach(file, assertion, [
      nudges && isUntouched(actual, nudges) ? '""' : editedText(actual, nudges ?? []),
    ]);
  });
  return [...printing, ...(nudges ?? [])];
}

/** A printed string or number, as `literalValue` spells it. */
const asLiteral = (printed: string): string => printed.replace(/^["'[]+|["'\]]+$|(?<=\d)\.0$/g, "");

export function seenIn(output = ""): Seen {
  const seen: Seen = new Map();
  for (const [, id = "", value = ""] of output.matchAll(/bl-seen (\d+) (.*)/g)) {
    if (!seen.has(id)) seen.set(id, []);
    seen.get(id)?.push(value.trim());
  }
  return seen;
}

export interface Difference {
  id: string;
  base: string | undefined;
  result: string | undefined;
}

export function differences({ base, result }: Comparison): Difference[] {
  return [...new Set([...base.keys(), ...result.keys()])].flatMap((id) => {
    const [before = [], after = []] = [base.get(id), result.get(id)];
    const longer = before.length > after.length ? before : after;
    return longer.flatMap((_, at) => (before[at] === after[at] ? [] : { id, base: before[at], result: after[at] }));
  });
}

const threw = (value: string) => value.startsWith("!");

/** Whether a nudged run still reached what the change affects. A nudge that only makes the test throw shows nothing. */
export const isComparable = (nudged: Comparison, original: Comparison): boolean =>
  differences(original).some(({ id, base }) =>
    nudged.result.get(id)?.some((value) => value !== '""' && value !== "''" && (!threw(value) || value === base)),
  );

/** Whether the base gives a value for a nudged input that it did not give for the test's own. */
export const baseResponds = (nudged: Comparison, original: Comparison): boolean =>
  differences(original).some(({ id }) => nudged.base.get(id)?.some((value) => !original.base.get(id)?.includes(value)));

/** Whether the result went on giving one of these answers, for an input to which the base gave a new value. */
export const repeatsAnswer = ({ id, base, result }: Difference, original: Comparison, answers: string[]): boolean =>
  base !== undefined &&
  result !== undefined &&
  !original.base.get(id)?.includes(base) &&
  Boolean(original.result.get(id)?.includes(result)) &&
  answers.includes(asLiteral(result));
