// The inputs that tests give, each with the answers that they expect.
import type { Parse, SyntaxNode } from "../../syntax/node.ts";
import { append, type Code, readCode } from "./code.ts";
import { type Constant, constantOf, isPair, list, membersOf, text } from "./constants.ts";
import { bindingOf, type Call, callOf, descendants, enclosing, isFunction, operatorOf, unwrapped } from "./grammar.ts";

export interface Example {
  inputs: Constant[];
  answers: Constant[];
  /** What the test handed to the same object earlier, as to `cart.add` before `cart.total()`. */
  setUp?: Constant[];
}

const ASSERTS = /^(assert\w*|expect(Type)?|(not)?(deep|strict|Deep|Strict)*[eE]qual)$/;
/** These assert only as methods, as in `t.is` or `expect(x).toBe`. */
const MATCHER =
  /^(to(Be|Equal|StrictEqual|Match|Contain|Throw|Have)\w*|is(EqualTo|True|False)?|equals|eql?|same|ok|True|False|throws|rejects|raises)$/;
const asserts = ({ name, receiver }: Call) => ASSERTS.test(name) || (receiver !== undefined && MATCHER.test(name));
const REPORT = /^(Errorf?|Fatalf?|Logf?|print(ln)?|log|fail|require|import|Run)$/;
const ANSWER_FIELD = /want|expect|out|result|answer/i;
const TITLE_FIELD = /^(name|title|desc\w*|id|msg|message)$/i;
const MOST_STEPS = 3;

export function isAssertion(node: SyntaxNode): boolean {
  if (node.type === "assert_statement") return true;
  if (node.type === "if_statement")
    return /\b(Errorf?|Fatalf?|Fail|throw|raise|exit)\b/.test(node.child("consequence")?.text ?? "");
  const call = callOf(node);
  return call !== undefined && asserts(call);
}

/** The assertions in some tests, leaving out those that are part of another. */
export const assertionsIn = (tests: SyntaxNode) => tests.outermost(isAssertion);

/** The two sides of an assertion of equality. JUnit and testify take the expected one first. */
export function sidesOf(assertion: SyntaxNode, code: Code): { actual: SyntaxNode; expected: SyntaxNode } | undefined {
  const call = callOf(assertion);
  const comparison = call ? undefined : descendants(assertion).find((node) => /^[!=]==?$/.test(operatorOf(node)));
  const chain = call?.receiver ? descendants(call.receiver).map(callOf) : [];
  const subject = chain.find((each) => /^(expect|assertThat)$/.test(each?.name ?? ""))?.args[0];
  const args = call?.args.filter(({ text }) => text !== "t") ?? comparison?.named ?? [];
  const [first, second] = subject ? [subject, args[0]] : args;
  if (!first || !second) return undefined;
  const isReversed = call && !subject && /^(java|go)$/.test(code.language);
  return isReversed ? { actual: second, expected: first } : { actual: first, expected: second };
}

/** What a variable was last given before this use, in the same function or one around it. */
export function valueAt(use: SyntaxNode, code: Code): SyntaxNode | undefined {
  return code.values
    .get(use.text)
    ?.findLast((value) => value.end <= use.start && use.end <= (enclosing(value, isFunction) ?? code.root).end);
}

export function examplesIn(tests: SyntaxNode, code: Code): Example[] {
  const assertions = assertionsIn(tests);
  // A test may also assert through a helper of its own.
  const helpers = descendants(tests, isAssertion).filter((node) =>
    /^(check|verify|test)\w*$/i.test(callOf(node)?.name ?? ""),
  );
  const rows = [...descendants(tests, isAssertion).flatMap(rowsOf), ...helpers.map((call) => callOf(call)?.args ?? [])];
  return [...assertions.map((node) => asserted(node, code)), ...rows.flatMap((cells) => fromRow(cells, code))];
}

/** Python's `>>>` examples that have one line of output. */
export async function doctestsIn({ path, text, language }: Code, parse: Parse): Promise<Example[]> {
  const pairs = language === "python" ? Array.from(text.matchAll(/>>> (.+)\n[ \t]*(?!>>>|\.\.\.)(\S.*)/g)) : [];
  const asserts = pairs.map(([, call, output]) => `assert ${call} == ${output}`).join("\n");
  const code = asserts ? await readCode(path, asserts, parse) : undefined;
  return code ? examplesIn(code.root, code) : [];
}

function setUpOf(object: SyntaxNode, code: Code): Constant[] | undefined {
  const test = object.type === "identifier" && valueAt(object, code) ? enclosing(object, isFunction) : undefined;
  const earlier = (node: SyntaxNode) => node.end < object.start && callOf(node)?.receiver?.text === object.text;
  return test
    ?.outermost(earlier)
    .flatMap((node) => callOf(node)?.args.flatMap((each) => constantOf(each, code) ?? []) ?? []);
}

function asserted(assertion: SyntaxNode, code: Code): Example {
  const example: Example = { inputs: [], answers: [], setUp: [] };
  function visit(given: SyntaxNode, into: Constant[], steps: number): void {
    const node = unwrapped(given);
    const value = node.type === "identifier" && steps < MOST_STEPS ? valueAt(node, code) : undefined;
    const constant = node.type === "identifier" ? undefined : constantOf(node, code);
    const call = callOf(node);
    if (value) visit(value, into, steps + 1);
    else if (constant) into.push(constant);
    else if (!call || asserts(call)) {
      for (const part of node.named) if (part.field !== "consequence" && !bindingOf(part)) visit(part, into, steps);
    } else if (!REPORT.test(call.name)) visitCall(call, into, steps);
  }
  function visitCall(call: Call, into: Constant[], steps: number): void {
    const args: Constant[] = [];
    for (const argument of call.args) visit(argument, args, steps);
    example.inputs.push(...args, ...(args.length > 1 ? [list(args)] : []));
    // A constructor's arguments may be the answer as well.
    if (/^[A-Z]/.test(call.name) && args.length > 1 && into === example.answers) into.push(list(args));
    if (call.receiver) visit(call.receiver, example.inputs, steps);
    example.setUp?.push(...[call.receiver ?? [], call.args].flat().flatMap((object) => setUpOf(object, code) ?? []));
  }
  visit(assertion, example.answers, 0);
  if (example.answers.length === 0)
    example.answers = ["true", "false"].map((key) => ({ key, kind: "keyword", items: [] }));
  return example;
}

/** The rows of a table of cases, each as its cells. */
function rowsOf(node: SyntaxNode): SyntaxNode[][] {
  if (/^(annotation|attribute)$/.test(node.type) && /^(case|test_case)\b/.test(node.text))
    return [node.named.at(-1)?.named ?? []];
  const members = node === unwrapped(node) ? (membersOf(node) ?? []) : [];
  const isLoopedOver =
    /^(right|value)$/.test(node.field ?? "") && /^(for|range|enhanced_for)/.test(node.parent?.type ?? "");
  const isSource =
    node.type === "element_value_array_initializer" ||
    /parametrize|\.each$/.test(node.parent?.parent?.named[0]?.text ?? "");
  return members.flatMap((member) => {
    const cells = isPair(member) ? (membersOf(member.named.at(-1) ?? member) ?? member.named) : membersOf(member);
    return cells ? [cells] : isLoopedOver || isSource ? [[member]] : [];
  });
}

function fromRow(cells: SyntaxNode[], code: Code): Example[] {
  const fieldOf = (cell: SyntaxNode) => (isPair(cell) ? (cell.named[0]?.text.replace(/\W/g, "") ?? "") : "");
  const values = cells.flatMap((cell) => {
    const value = TITLE_FIELD.test(fieldOf(cell)) ? undefined : constantOf(cell, code);
    return value ? { value, isAnswer: ANSWER_FIELD.test(fieldOf(cell)) } : [];
  });
  const [only] = values;
  if (!only) return [];
  if (cells.length === 1 && /CsvSource/.test(cells[0]?.parent?.parent?.parent?.text ?? ""))
    return [inOrder(only.value.key.split(",").map((cell) => text(cell.trim().replace(/^'(.*)'$/, "$1"))))];
  if (cells.length === 1) return [{ inputs: [only.value], answers: ["true", "false"].map(text) }];
  const [inputs, answers] = [false, true].map((wanted) =>
    values.flatMap(({ value, isAnswer }) => (isAnswer === wanted ? value : [])),
  );
  return [inOrder([...(inputs ?? []), ...(answers ?? [])], answers?.length || 1)];
}

/** A row whose last cells are its answers. */
function inOrder(cells: Constant[], answers = 1): Example {
  const inputs = cells.slice(0, -answers);
  return { inputs: inputs.length > 1 ? [...inputs, list(inputs)] : inputs, answers: cells.slice(-answers) };
}

export class Examples {
  readonly #byInput = new Map<string, Example[]>();
  readonly #byAnswer = new Map<string, Example[]>();

  constructor(readonly all: Example[]) {
    for (const example of all) {
      for (const { key } of example.inputs) append(this.#byInput, key, example);
      for (const { key } of example.answers) append(this.#byAnswer, key, example);
    }
  }

  withInput({ key }: Constant): Example[] {
    return this.#byInput.get(key) ?? [];
  }

  withAnswer({ key }: Constant): Example[] {
    return this.#byAnswer.get(key) ?? [];
  }

  /** Whether a test expects this answer to this input. */
  maps(input: Constant, answer: Constant): boolean {
    return this.withInput(input).some(({ answers }) => answers.some(({ key }) => key === answer.key));
  }
}
