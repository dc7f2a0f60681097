import type { Script, Syntax } from "@bounded-loops/kit";

const SLEEPER =
  /^(?:(?:\w+\.)*(?:sleep|sleepSync|delay|waitForTimeout|setTimeout)|wait|pause|(?:cy|scheduler|I)\.wait|(?:browser|driver)\.pause|Atomics\.wait)$/;
/** These set a limit on the time that a test or a connection may take. */
const LIMIT = /^(?!(?:window|global|globalThis|self|timers\w*)\.)\w+(?:\.\w+)*\.setTimeout$/;
/** Within these, a timer plays something slow or guards against a hang. */
const NOT_WAITING = /\.(?:fn|mockImplementation\w*|callsFake|race|route|createServer)$/;
/** A function that is handed to one of these is a part of the test. */
const IN_FLOW =
  /^(?:Promise|act|setTimeout|[xf]?(?:describe|it|test)\b.*|suite|context)$|(?:^|\.)(?:(?:before|after)(?:Each|All)?|then|finally|forEach|step)$/;

/** The calls that wait for a fixed time, and the names of the file's own helpers that do. */
export function sleepsIn(script: Script, allowed: number) {
  const imported = script
    .find("ImportDeclaration")
    .filter(({ source }) => source.value.endsWith("timers/promises"))
    .flatMap(({ specifiers }) => specifiers);
  const helpers = new Map<string, Syntax.Node>(
    imported.filter((each) => /setTimeout/.test(script.at(each).text)).map((each) => [each.local.name, each]),
  );
  const constants = new Map(script.find("VariableDeclarator").map(({ id, init }) => [script.nameOf(id), init]));
  const calls = script.find("CallExpression");
  // Helpers whose argument is in another unit.
  const scaled = new Set<string>();
  const sleeps = new Set<Syntax.CallExpression>();

  // A helper that passes its parameter on to a sleep is one too, so the search goes on until it finds no new helper.
  for (let known = -1; known < helpers.size; ) {
    known = helpers.size;
    for (const call of calls) {
      const name = script.nameOf(call.callee);
      if (!helpers.has(name) && (!SLEEPER.test(name) || LIMIT.test(name))) continue;
      const time = timeOf(script, call, name, helpers.has(name));
      if (!time || isPatient(script, call)) continue;
      const helper = helperAround(script, call, time);
      if (helper) helpers.set(...helper);
      else if (isDuration(time, name) && !isInMock(script, call)) sleeps.add(call);
      if (helper && (time.type !== "Identifier" || scaled.has(name))) scaled.add(helper[0]);
    }
  }

  function isDuration(time: Syntax.Node, sleeper: string): boolean {
    const value = (time.type === "Identifier" && constants.get(time.name)) || time;
    if (value.type === "NumericLiteral") return value.value > (scaled.has(sleeper) ? 0 : allowed);
    // `wait` also takes an alias or a condition.
    return !/wait$/.test(sleeper) || value.type === "BinaryExpression";
  }
  return { sleeps: [...sleeps], helpers };
}

function timeOf(script: Script, call: Syntax.CallExpression, name: string, isHelper: boolean): Syntax.Node | undefined {
  const [first, second] = call.arguments;
  if (name === "Atomics.wait") return call.arguments[3];
  const isTimer = name.endsWith("setTimeout") || (first !== undefined && "params" in first);
  if (isHelper || !isTimer || !first || !second) return first;
  // A timer is a sleep if what it does is let the test go on.
  const promise = script
    .ancestors(call)
    .find((each) => each.type === "NewExpression" && script.nameOf(each.callee) === "Promise");
  const executor = promise?.type === "NewExpression" ? promise.arguments[0] : undefined;
  const resolve = executor && "params" in executor && executor.params[0] ? script.nameOf(executor.params[0]) : "done";
  return script.find("Identifier", first).some(({ name }) => name === resolve) ? second : undefined;
}

/** True between the tries of a loop that waits for a condition, and in a mock. */
function isPatient(script: Script, call: Syntax.Node): boolean {
  return script.ancestors(call).some((around) => {
    if (around.type === "CallExpression") return NOT_WAITING.test(script.nameOf(around.callee));
    if (around.type !== "WhileStatement" && around.type !== "DoWhileStatement" && around.type !== "ForStatement")
      return false;
    const leaves = script
      .find(["IfStatement", "TryStatement"], around.body)
      .some((each) => script.find(["BreakStatement", "ReturnStatement"], each).length > 0);
    const test = around.test ? script.at(around.test).text : "true";
    return (
      leaves ||
      (around.type !== "ForStatement" && !/^(?:true|false|\d+|(?:Date|performance)\.now\(\)[^&|]*)$/.test(test))
    );
  });
}

/** A function that a test hands to the code under test, or hangs on an object, plays something slow. */
function isInMock(script: Script, node: Syntax.Node, seen = new Set<Syntax.Node>()): boolean {
  const ancestors = script.ancestors(node);
  // `withTimeout(delay(100), 10)` is given something slow.
  const [taker] = ancestors;
  if (
    taker?.type === "CallExpression" &&
    taker.callee !== node &&
    !/^(?:Promise\.|act$|\?)/.test(script.nameOf(taker.callee))
  )
    return true;
  const owner = ancestors.find((each) => "params" in each);
  const [parent] = owner ? script.ancestors(owner) : [];
  if (!owner || !parent || seen.has(owner) || script.tests().some(({ body }) => body === owner)) return false;
  seen.add(owner);
  if (parent.type === "CallExpression" || parent.type === "NewExpression")
    return parent.callee === owner || IN_FLOW.test(script.nameOf(parent.callee))
      ? isInMock(script, parent, seen)
      : true;
  const id =
    owner.type === "FunctionDeclaration" ? owner.id : parent.type === "VariableDeclarator" ? parent.id : undefined;
  if (!id) return true;
  const name = script.nameOf(id);
  const calls = script.find("CallExpression").filter(({ callee }) => script.nameOf(callee) === name);
  return calls.every((call) => isInMock(script, call, seen));
}

function helperAround(script: Script, call: Syntax.Node, time: Syntax.Node): [string, Syntax.Node] | undefined {
  const names = script.find("Identifier", time).map(({ name }) => name);
  const ancestors = script.ancestors(call);
  const at = ancestors.findIndex(
    (each) =>
      "params" in each &&
      each.params.some((parameter) => script.find("Identifier", parameter).some(({ name }) => names.includes(name))),
  );
  const [owner, parent, statement] = at < 0 ? [] : ancestors.slice(at);
  if (owner?.type === "FunctionDeclaration" && owner.id) return [owner.id.name, owner];
  return parent?.type === "VariableDeclarator" && statement ? [script.nameOf(parent.id), statement] : undefined;
}
