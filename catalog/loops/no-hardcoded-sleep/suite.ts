// What a test file waits for, and how.
import type { Input, Script, Syntax } from "@bounded-loops/kit";
import { sleepsIn } from "./sleeps.ts";

/** Calls that wait, or move a fake clock, without `await`. */
const WAITING = /^cy\.|\.(?:tick\w*|advanceTimers\w+|run\w*Timers\w*|once|on)\(\)$/;
/** Awaiting these waits for nothing in particular. */
const IDLE = /^(?:\?|undefined|Promise\.resolve\(\)|(?:\w+\.)*(?:setImmediate|setTimeout|nextTick|sleep|delay)\(\))$/;

export type Suite = Awaited<ReturnType<typeof readSuite>>;

export async function readSuite(file: Input, allowed: number) {
  const script = await file.script();
  const { sleeps, helpers } = sleepsIn(script, allowed);
  const sleeping = new Set(sleeps.map((sleep) => statementsAt(script, sleep).own));
  const isWait = (statement: Syntax.Node | undefined) => !sleeping.has(statement) && waits(script, statement, helpers);
  const running = <Type extends Syntax.Node["type"]>(types: Type[], within: Syntax.Node) =>
    script.find(types, within).filter((each) => script.runs(each));
  // A sleep before a step that does its own waiting may simply go. Any other needs a wait in its place.
  const isPause = (statement: Syntax.Node) => {
    if (!sleeping.has(statement)) return isWait(statement);
    const { next } = statementsAt(script, statement);
    return !next || !(isWait(next) || sleeping.has(next));
  };
  const pausesIn = (within: Syntax.Node) =>
    running(
      ["ExpressionStatement", "VariableDeclaration", "WhileStatement", "DoWhileStatement", "ForStatement"],
      within,
    ).filter(isPause);
  const tests = script.tests().map(({ call, body = call, ...test }) => ({
    ...test,
    call,
    body,
    assertions: script.assertions(body).filter(({ vacuous }) => !vacuous).length,
    exits: running(["ReturnStatement"], body).filter(
      (each) => script.ancestors(each).find((around) => "params" in around) === body,
    ).length,
    pauses: pausesIn(body).length,
  }));
  const accounted = new Set([...tests.map(({ body }) => body), ...helpers.values()]);
  const elsewhere = pausesIn(script.program).filter(
    (each) => !script.ancestors(each).some((around) => accounted.has(around)),
  );
  return { script, sleeps, helpers, tests, pauses: elsewhere.length };
}

function waits(script: Script, statement: Syntax.Node | undefined, helpers: Map<string, unknown>): boolean {
  if (statement && /^(?:While|DoWhile|For)Statement$/.test(statement.type))
    return script.find("AwaitExpression", statement).length > 0;
  const value =
    statement?.type === "ExpressionStatement"
      ? statement.expression
      : statement?.type === "VariableDeclaration"
        ? statement.declarations[0]?.init
        : undefined;
  if (value?.type !== "AwaitExpression") return Boolean(value && WAITING.test(script.nameOf(value)));
  const { argument } = value;
  const names =
    argument.type === "NewExpression"
      ? script.find("CallExpression", argument).map((call) => script.nameOf(call))
      : [script.nameOf(argument)];
  return names.some((name) => !IDLE.test(name) && !helpers.has(name.replace("()", "")));
}

/** The statement that a node is part of, past any promise that wraps it, and the one after that. */
export function statementsAt(script: Script, node: Syntax.Node): { own?: Syntax.Node; next?: Syntax.Node } {
  const chain = [node, ...script.ancestors(node)];
  const promise = chain.findIndex((each) => each.type === "NewExpression");
  const [own, block] = chain.slice(
    chain.findIndex((each, at) => at > promise && /(?:Statement|Declaration)$/.test(each.type)),
  );
  const siblings: Syntax.Node[] = block?.type === "BlockStatement" ? block.body : [];
  return { own, next: own && siblings[siblings.indexOf(own) + 1] };
}
