// Finds the assertions in a test, and in each the value that is checked and the value that is expected.
import { type Language, SyntaxNode } from "../syntax/node.ts";
import { helpersCalledIn } from "./declarations.ts";
import { ancestorsOf } from "./edits.ts";
import { isConstant } from "./literals.ts";

export interface Assertion {
  /** The statement, or the body of an arrow function. */
  node: SyntaxNode;
  /** `truth` checks that `actual` is true, or that it is false. */
  kind: "equality" | "truth" | "other";
  actual?: SyntaxNode;
  expected?: SyntaxNode;
  /** Set where the assertion is an `if` that fails the test. */
  condition?: SyntaxNode;
}
type Parts = Omit<Assertion, "node">;

const ASSERTS = /^(self\.assert|(assert|strict|require|t|tap|chai\.assert|Assert|Assertions)\.|assert|debug_assert)/;
const EQUALS = /(^|\.)(assert_?)?((deep|strict|deepStrict|List|Dict|Tuple|Array)?equals?|is|same|strictSame|eq)!?$/i;
const TRUTH = /(^|\.)(assert|(assert_?)?(ok|notOk|true|false|truthy|falsy|isTrue|isFalse))!?$/i;
const OTHER = /^(self\.)?assert|^require\.|^t\.(not|throws|match|regex|like)/;
const EQUALITY_MATCHER = /^(toBe|toEqual|toStrictEqual|equals?|eql|eq|isEqualTo)$/;
const APPROXIMATE = /approx|close_?to|almost/i;
const FAILS = /\b(t|tb|b)\.(Error|Fatal|Fail)|^(throw|raise|panic)\b|\bexit[ (](?![0)])|exitCode|^[\w.]*fail/i;
const COMPARISON = /^(binary_expression|comparison_operator)$/;

/** Takes the second for the expected value, unless the first looks more like it. */
function equality(first: SyntaxNode, second: SyntaxNode): Parts {
  const rank = (node: SyntaxNode) => (isConstant(node) ? 2 : Number(/expect|want/i.test(node.text)));
  const [actual, expected] = rank(first) > rank(second) ? [second, first] : [first, second];
  return { kind: "equality", actual, expected };
}

const unwrapped = (node: SyntaxNode): SyntaxNode =>
  /^(parenthesized_expression|await_expression|test_command)$/.test(node.type) && node.named[0]
    ? unwrapped(node.named[0])
    : node;

/** An expression that holds where the test passes, or where it fails if `operators` are those of inequality. */
function comparison(given: SyntaxNode, operators = /^(===?|is)$/): Parts {
  const node = unwrapped(given);
  const [left, operator, right, more] = COMPARISON.test(node.type) ? node.children : [];
  const isExact = operators.test(operator?.text ?? "") && !more && !APPROXIMATE.test(node.text);
  return left && right && isExact && right.text !== "nil" ? equality(left, right) : { kind: "truth", actual: given };
}

const argumentsOf = (call: SyntaxNode) => call.child("arguments")?.named ?? [];

function calleeOf(call: SyntaxNode): string {
  const args = call.child("arguments");
  return args ? call.source.slice(call.start, args.start).replace(/\s/g, "") : "";
}

/** A macro's arguments are bare tokens, so each becomes a node of its own. */
function macroArguments(macro: SyntaxNode): SyntaxNode[] {
  const groups: SyntaxNode[][] = [[]];
  for (const token of macro.children.at(-1)?.children.slice(1, -1) ?? []) {
    if (token.text === ",") groups.push([]);
    else groups.at(-1)?.push(token);
  }
  return groups.flatMap(([first, ...rest]) => {
    const last = rest.at(-1);
    if (!first || !last) return first ?? [];
    const argument = new SyntaxNode(macro.source, macro, "token_tree", undefined, true, first.start, last.end);
    argument.children.push(first, ...rest);
    return argument;
  });
}

/** `expect(actual).matcher(expected)`, and AssertJ's `assertThat`. */
function chained(call: SyntaxNode): Parts | undefined {
  const start = call.find("call_expression", "method_invocation").find((each) => {
    return each.start === call.start && /^(expect|assertThat)$/.test(calleeOf(each));
  });
  const [actual] = start ? argumentsOf(start) : [];
  if (!start || !actual || start === call) return undefined;
  const chain = call.source.slice(start.end, call.child("arguments")?.start ?? call.end).split(/[.\s]+/);
  const [matcher = "", [expected]] = [chain.at(-1), argumentsOf(call)];
  if (chain.some((word) => /^(resolves|rejects|eventually)$|\(/.test(word))) return { kind: "other" };
  if (/^(toBeTruthy|toBeFalsy|true|false|ok|isTrue|isFalse)$/.test(matcher)) return { kind: "truth", actual };
  const isEquality = expected && EQUALITY_MATCHER.test(matcher) && !chain.includes("not");
  return isEquality ? { kind: "equality", actual, expected } : { kind: "other" };
}

function called(call: SyntaxNode, language: Language): Parts | undefined {
  const isMacro = call.type === "macro_invocation";
  const callee = isMacro ? (call.child("macro")?.text ?? "") : calleeOf(call);
  if (callee.includes("(") || !ASSERTS.test(callee)) return chained(call);
  // Go's assertion libraries take the test first.
  const args = (isMacro ? macroArguments(call) : argumentsOf(call)).slice(language === "go" ? 1 : 0);
  const [first, second, third] = args;
  // JUnit's third argument may be a tolerance, and its first a message.
  const isPlain = !APPROXIMATE.test(call.text) && !(language === "java" && third);
  if (first && second && isPlain && EQUALS.test(callee))
    return language === "java" || language === "go" ? equality(second, first) : equality(first, second);
  if (first && TRUTH.test(callee) && !(language === "java" && second))
    return /false|falsy|notOk/i.test(callee) ? { kind: "truth", actual: first } : comparison(first);
  return OTHER.test(callee) ? { kind: "other" } : undefined;
}

/** `if got != want { fail }` */
function guarded(statement: SyntaxNode): Parts | undefined {
  const [condition, body] = [statement.child("condition"), statement.child("consequence")];
  if (!condition || !body || statement.field === "alternative" || statement.parent?.type === "else_clause") return;
  if (ancestorsOf(statement).some(isStub)) return undefined;
  if (!body.outermost((node) => /_statement$/.test(node.type)).some(isFailure)) return undefined;
  const [deep] = /^!(reflect\.DeepEqual|\w+\.Equal)\([^&|]*$/.test(condition.text) ? condition.named : [];
  const [first, second] = deep ? argumentsOf(deep) : [];
  return { ...(first && second ? equality(first, second) : comparison(condition, /^!==?$/)), condition };
}

/** A function inside another, outside Go, whose errors the code under test may catch. */
const isStub = (node: SyntaxNode) => isFunction(node) && ancestorsOf(node).some(isFunction);
const isFunction = ({ type }: SyntaxNode) => /^(arrow_function|function_(expression|definition))$/.test(type);

const isFailure = (statement: SyntaxNode) => !/^(if|for|while|try)_/.test(statement.type) && FAILS.test(statement.text);

/** A comparison that decides the script's exit code, and not only which way it goes. */
function shellTest(node: SyntaxNode): Parts | undefined {
  const { parent, source } = node;
  const [, operator, next] = parent?.children ?? [];
  const endsScript = parent?.type === "program" && (parent.named.at(-1) === node || /^set -\w*e/m.test(source));
  const orFails = parent?.children[0] === node && operator?.text === "||" && FAILS.test(next?.text ?? "");
  const thenFails = parent?.type === "if_statement" && parent.named.some((each) => FAILS.test(each.text));
  const parts = thenFails ? comparison(node, /^(!=|-ne)$/) : comparison(node, /^(==?|-eq)$/);
  return (endsScript || orFails || thenFails) && parts.expected && isConstant(parts.expected) ? parts : undefined;
}

function partsOf(node: SyntaxNode, language: Language): Parts | undefined {
  const [first] = node.named;
  if (language === "shell") return node.type === "test_command" ? shellTest(node) : undefined;
  if (node.type === "assert_statement") return first && comparison(first);
  if (node.type === "if_statement") return guarded(node);
  const isStatement = /^(expression|return)_statement$/.test(node.type);
  const isBody = node.field === "body" && node.parent?.type === "arrow_function";
  const isTail = node.type === "macro_invocation" && node.parent?.type === "block";
  const expression = isStatement ? first : isBody || isTail ? node : undefined;
  const call = expression && unwrapped(expression);
  const isCall = call && /^(call|call_expression|member_expression|(method|macro)_invocation)$/.test(call.type);
  return isCall ? called(call, language) : undefined;
}

/** An assertion in one of these is meant to fail, or may. */
const expectsFailure = (node: SyntaxNode) =>
  (node.type === "try_statement" && node.named.some(({ type }) => /^(catch|except)_clause$/.test(type))) ||
  (node.type === "with_statement" && /raises|suppress/i.test(node.named[0]?.text ?? "")) ||
  (node.type === "call_expression" && /^(expect|[\w.]*(throws|rejects))$/.test(calleeOf(node)));

export function assertionsIn(scope: SyntaxNode, language: Language): Assertion[] {
  const found = scope
    .outermost((node) => node.isNamed && partsOf(node, language) !== undefined)
    .filter((node) => !ancestorsOf(node).some(expectsFailure))
    .map((node): Assertion => ({ node, kind: "other", ...partsOf(node, language) }));
  // Beside real assertions, an `if` that throws is more likely a stub that plays a failure.
  const calls = found.filter(({ condition }) => !condition);
  return language === "go" || calls.length === 0 ? found : calls;
}

/** A test's own assertions. If it has none, those of its helpers that make one comparison each. */
export function assertionsOfTest(body: SyntaxNode, language: Language): Assertion[] {
  const own = assertionsIn(body, language);
  if (own.length > 0) return own;
  return helpersCalledIn(body).flatMap((helper) => {
    const [only, more] = assertionsIn(helper, language).filter(({ kind }) => kind === "equality");
    return only && !more ? only : [];
  });
}
