// Whether a repair only put waits in the place of sleeps. That they wait long enough is seen by running the test.
import { type Code, type Script, type Syntax, wordsOf } from "@bounded-loops/kit";

const POLLS = /^(?:vi\.waitFor|waitFor|waitForExpect)$/;
/** These do not wait for anything that the test did. */
const GLOBAL =
  /^(?:\?|Promise|process|global|globalThis|window|Date|performance|scheduler|Atomics|undefined|console|Math|JSON)\b/;
const CLOCKS =
  /^(?:vi|jest|clock|(?:t\.)?mock\.timers)\.(?:tick\w*|advanceTimers\w+|run\w*Timers\w*|use(?:Fake|Real)Timers|enable)\(\)$/;

/** Any other method may do the work that the test is meant to wait for. */
const WAITS = /^(?:wait|when|until)|(?:idle|ready|done|drained|finished|settled|completed?|closed|join|started)$/i;
/** What shows that nothing happened holds at once too, so passing says nothing of the wait before it. */
const NEGATIVE =
  /\.not\b|\bnot[A-Z]|(?:Null|Undefined|Falsy|Hidden|Empty)\b|[(,]\s*(?:0|false|null|undefined|\[\]|""|'')\s*\)|\(\s*!/;

export interface Wait {
  /** The event, method or property that it waits for. */
  named?: string;
}

const awaited = (statement: Syntax.Node) =>
  statement.type === "ExpressionStatement" && statement.expression.type === "AwaitExpression"
    ? statement.expression.argument
    : undefined;

/** What a new statement waits for, if it is of a usual form. `known` has the names that the test had before. */
function waitOf(script: Script, statement: Syntax.Node, known: Set<string>): Wait | undefined {
  const isOwn = (node: Syntax.Node | undefined) => {
    const name = node ? script.nameOf(node) : "?";
    return !GLOBAL.test(name) && known.has(name.split(/[.(]/)[0] ?? "");
  };
  if (
    statement.type === "ExpressionStatement" &&
    CLOCKS.test(script.nameOf(awaited(statement) ?? statement.expression))
  )
    return {};
  if (script.find(["AssignmentExpression", "UpdateExpression", "TryStatement", "NumericLiteral"], statement).length > 0)
    return undefined;
  const value = awaited(statement);
  if (value?.type === "NewExpression") {
    const [listen, another] = script.find("CallExpression", value);
    const [event, listener] = listen?.arguments ?? [];
    const listens =
      listen &&
      !another &&
      /\.(?:once|on|addEventListener)$/.test(script.nameOf(listen.callee)) &&
      isOwn(listen.callee);
    return listens && event?.type === "StringLiteral" && listener?.type === "Identifier"
      ? { named: event.value }
      : undefined;
  }
  if (value?.type === "CallExpression" && /^(?:events\.|EventEmitter\.)?once$/.test(script.nameOf(value.callee))) {
    const [emitter, event] = value.arguments;
    return isOwn(emitter) && event?.type === "StringLiteral" ? { named: event.value } : undefined;
  }
  const isCall = value?.type === "CallExpression" && value.arguments.length === 0;
  if (isCall && !WAITS.test(script.nameOf(value.callee).split(".").at(-1) ?? "")) return undefined;
  const member = isCall ? value.callee : value;
  return member?.type === "MemberExpression" && isOwn(member) && script.find("CallExpression", member).length === 0
    ? { named: script.nameOf(member.property) }
    : undefined;
}

/** The shape of a statement, in which an assertion that retries is the plain one. */
function plainShapeOf(script: Script, statement: Syntax.Node): string {
  const value = awaited(statement);
  const bodyOf = (node: Syntax.Node | undefined) => {
    const body = node?.type === "ArrowFunctionExpression" ? node.body : undefined;
    const [only, another] = body?.type === "BlockStatement" ? body.body : [body];
    return another ? undefined : only?.type === "ExpressionStatement" ? only.expression : only;
  };
  const polled =
    value?.type === "CallExpression" && POLLS.test(script.nameOf(value.callee)) && bodyOf(value.arguments[0]);
  const isPoll = value && script.nameOf(value).startsWith("expect.poll()");
  const own =
    polled || (isPoll && value) || (statement.type === "ExpressionStatement" ? statement.expression : statement);
  return script.shapeOf(own, (node) => {
    if (node.type !== "CallExpression" || !/^expect(?:\.poll)?$/.test(script.nameOf(node.callee))) return undefined;
    const subject = script.nameOf(node.callee) === "expect" ? node.arguments[0] : bodyOf(node.arguments[0]);
    return subject && `expect(${script.shapeOf(subject)})`;
  });
}

/**
 * The waits that are new in a block, or undefined if anything else differs. Each stands where a sleep did, and `sleeps`
 * has the statements of the base that slept.
 */
export function waitsAdded(was: Code, now: Code, sleeps: Set<Syntax.Node | undefined>): Wait[] | undefined {
  if (was.node.type !== "BlockStatement" || now.node.type !== "BlockStatement") return undefined;
  const known = new Set(was.script.find("Identifier").map(({ name }) => name));
  const old = [...was.node.body];
  const waits: Wait[] = [];
  let slept = false;
  for (const statement of now.node.body) {
    for (; sleeps.has(old[0]); old.shift()) slept = true;
    if (old[0] && plainShapeOf(was.script, old[0]) === plainShapeOf(now.script, statement)) {
      if (slept && NEGATIVE.test(was.script.at(old[0]).text)) return undefined;
      old.shift();
      slept = false;
      continue;
    }
    const wait = slept ? waitOf(now.script, statement, known) : undefined;
    // Awaiting a field that holds no promise takes one tick.
    if (
      !wait ||
      (awaited(statement)?.type === "MemberExpression" && old[0] && NEGATIVE.test(was.script.at(old[0]).text))
    )
      return undefined;
    waits.push(wait);
    slept = false;
  }
  return old.every((statement) => sleeps.has(statement)) ? waits : undefined;
}

/** True if a comment, a title or another text of the file names what is waited for. */
export function isShown({ named }: Wait, script: Script, text: string): boolean {
  const inCode = script.find("Identifier").some(({ name }) => name === named);
  return named !== undefined && !inCode && ` ${wordsOf(text).join(" ")} `.includes(` ${wordsOf(named).join(" ")} `);
}
