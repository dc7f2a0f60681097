// Where code compares a value with a constant, and what it then answers.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Code } from "./code.ts";
import { type Constant, constantOf, list } from "./constants.ts";
import {
  bindingOf,
  callOf,
  conditionOf,
  contains,
  enclosing,
  isBlock,
  isCase,
  isConditional,
  isFunction,
  isReturn,
  operatorOf,
  resultsOf,
  statementsOf,
  unwrapped,
} from "./grammar.ts";
import type { Match } from "./rule.ts";

export interface Comparison extends Match {
  /** The text of what is compared. */
  subject: string;
  value: Constant;
}

const COMPARES =
  /^(eq|equals?(IgnoreCase|Fold)?|DeepEqual|isDeepStrictEqual|includes|contains(Key|_key)?|has|indexOf|(starts|ends)_?with|Has(Prefix|Suffix)|test|(full)?match(es|String)?|search)$/i;
const MEMBERSHIP = /includes|contains|has$|indexOf|with$|\bin$/i;

/** Numbers under these names stand for something, as words do. */
export const CODE_NAME =
  /status|code|errno|port|version|level|kind|type|month(?!s)|day(?!s)|base|radix|signal|angle|degree|lat\b/i;

/** A remainder stands for endless inputs. */
export const isRemainder = (subject: string, code: Code) =>
  [subject, code.values.get(subject)?.[0]?.text].join().includes("%");

const known = new WeakMap<Code, Comparison[]>();

export function comparisonsIn(code: Code): Comparison[] {
  const found =
    known.get(code) ??
    code.nodes.flatMap((node) => {
      const [subject, values] = compared(node, code) ?? [];
      return (values ?? []).map((value) => ({ node, key: value.key, subject: subject ?? "", value }));
    });
  known.set(code, found);
  return found;
}

function compared(node: SyntaxNode, code: Code): [subject: string, values: Constant[]] | undefined {
  if (isCase(node)) {
    const choice = enclosing(node, ({ type }) => /^(\w*switch|match)_(statement|expression)$/.test(type));
    const subject = choice?.child("value") ?? choice?.child("condition") ?? choice?.child("subject");
    return [subject ? unwrapped(subject).text : "", labelsOf(node).flatMap((label) => valuesInPattern(label, code))];
  }
  const pattern = node.type === "let_condition" ? node.child("pattern") : undefined;
  if (pattern) return [node.child("value")?.text ?? "", valuesInPattern(pattern, code)];
  const call = callOf(node);
  const isOperator = /^(binary_expression|comparison_operator)$/.test(node.type);
  const verb = call?.name ?? (isOperator ? operatorOf(node) : "");
  if (!(call ? COMPARES : /^([!=]==?|(not )?in)$/).test(verb)) return undefined;
  const sides = call ? [...(call.receiver ? [call.receiver] : []), ...call.args] : node.named;
  const subject = sides.findLast((side) => !constantOf(side, code) && !/^[\w\s"|]+\|/.test(side.text));
  if (!subject || /^typeof\b/.test(subject.text)) return undefined;
  const values = sides.flatMap(alternativesIn).flatMap((side) => constantOf(side, code) ?? []);
  return [
    subject.text,
    values.flatMap((value) => (value.kind === "list" && MEMBERSHIP.test(verb) ? value.items : value)),
  ];
}

/** The whole of a pattern, or the constants in one such as `[_, 250, ..]`. */
function valuesInPattern(pattern: SyntaxNode, code: Code): Constant[] {
  const whole = constantOf(pattern, code);
  const isSequence = /^(slice|tuple|list)_pattern$/.test(unwrapped(pattern).type);
  return whole ? [whole] : isSequence ? unwrapped(pattern).named.flatMap((part) => valuesInPattern(part, code)) : [];
}

/** `1 | 2` in a pattern. */
function alternativesIn(given: SyntaxNode): SyntaxNode[] {
  const node = unwrapped(given);
  return operatorOf(node).startsWith("|") && operatorOf(node) !== "||" ? node.named.flatMap(alternativesIn) : [node];
}

function labelsOf(branch: SyntaxNode): SyntaxNode[] {
  const labels = branch.named.filter(
    ({ type, field }) =>
      /^(switch_label|case_pattern|match_pattern)$/.test(type) || (field === "value" && branch.type !== "match_arm"),
  );
  return labels
    .flatMap((label) => (/^(switch_label|expression_list)$/.test(label.type) ? label.named : label))
    .flatMap(alternativesIn);
}

/** The `if` or case that a comparison decides, or else the statement that it is part of. */
export function branchOf(comparison: SyntaxNode): SyntaxNode {
  if (isCase(comparison)) return comparison;
  const decides = (node: SyntaxNode) =>
    isCase(node) || (isConditional(node) && contains(conditionOf(node), comparison));
  return (
    enclosing(
      comparison,
      (node) => decides(node) || isReturn(node) || isBlock(node.parent ?? node) || isFunction(node),
    ) ?? comparison
  );
}

/** The constants that a branch returns or assigns. */
export function answersOf(branch: SyntaxNode, code: Code): Constant[] {
  const parts = isConditional(branch)
    ? branch.named.filter((part) => part !== conditionOf(branch))
    : isCase(branch)
      ? bodyOf(branch)
      : [];
  return parts.flatMap((part) => {
    const assigned = statementsOf(part).flatMap((statement) => bindingOf(unwrapped(statement))?.value ?? []);
    return [part, ...resultsOf(part), ...assigned].flatMap((result) => answerIn(result, code) ?? []);
  });
}

/** A case with no body of its own falls through to the next. */
function bodyOf(branch: SyntaxNode): SyntaxNode[] {
  if (branch.named.length > 1) return branch.named.slice(1);
  const siblings = branch.parent?.named ?? [];
  return (
    siblings
      .slice(siblings.indexOf(branch))
      .find(({ named }) => named.length > 1)
      ?.named.slice(1) ?? []
  );
}

/** A constant, or a constructor that is given only constants. */
export function answerIn(result: SyntaxNode, code: Code): Constant | undefined {
  const call = callOf(unwrapped(result));
  const args =
    call && /^[A-Z]/.test(call.name) && call.args.length > 1
      ? call.args.map((each) => constantOf(each, code))
      : [undefined];
  return constantOf(result, code) ?? (args.every((each) => each !== undefined) ? list(args) : undefined);
}
