// Whether a repair only adds assertions to a test. That they pass, and can fail, is seen by running it.
import { type Code, type Script, type Syntax, supported, unverifiable, wordsOf } from "@bounded-loops/kit";

const NOT_TRIED = /^(?:console|assert|expect|t)\b/;
const EQUALITY = /(?:[eE]qual|\.toBe|\.is|\.eql)$/;

export const callsIn = (script: Script, node: Syntax.Node) =>
  script.find(["CallExpression", "NewExpression"], node).filter((call) => script.runs(call));

/** The calls of the code under test. */
export const triedIn = (script: Script, node: Syntax.Node) =>
  callsIn(script, node).filter(({ callee }) => !NOT_TRIED.test(script.nameOf(callee)));

const statementsOf = ({ node }: Code): Syntax.Node[] => {
  const body = "params" in node && "body" in node ? node.body : undefined;
  return body?.type === "BlockStatement" ? body.body : body ? [body] : [];
};
const outermost = <Node extends Syntax.Node>(script: Script, nodes: Node[]) =>
  nodes.filter((node) => !script.ancestors(node).some((around) => nodes.some((each) => each === around)));

export function reviewRepair(title: string, was: Code, now: Code) {
  const shapes = ({ script }: Code, nodes: Syntax.Node[]) => nodes.map((node) => script.shapeOf(node));
  const [old, edited] = [shapes(was, statementsOf(was)), shapes(now, statementsOf(now))];
  const added = statementsOf(now).filter((_, at) => !old.includes(edited[at] ?? ""));
  const gone = statementsOf(was).filter((_, at) => !edited.includes(old[at] ?? ""));

  // What a test is about is the last thing that it calls.
  const tried = shapes(was, outermost(was.script, triedIn(was.script, was.node)));
  const calls = triedIn(now.script, now.node);
  const checks = calls.filter((call) => now.script.shapeOf(call) === tried.at(-1));
  const keepsCalls =
    shapes(now, calls)
      .filter((shape) => tried.includes(shape))
      .slice(0, tried.length)
      .join() === tried.join();
  // A statement may make way for an assertion if it only made a call or checked nothing.
  const mayGo = (statement: Syntax.Node) =>
    /Expression(?:Statement)?$/.test(statement.type) && was.script.find("AssignmentExpression", statement).length === 0;
  const addsCall = added.some((statement) =>
    outermost(now.script, triedIn(now.script, statement)).some((call) => !tried.includes(now.script.shapeOf(call))),
  );
  const parameters = ({ script, node }: Code) =>
    "params" in node ? node.params.map((it) => script.shapeOf(it)).join() : "";
  const assertions = added.filter(({ type }) => type !== "VariableDeclaration");
  const computes = added.some((statement) =>
    now.script
      .find("BinaryExpression", statement)
      .some(
        (each) =>
          !/Literal$/.test(each.left.type) &&
          !/^[!=]==$/.test(each.operator) &&
          !calls.some((call) => now.script.ancestors(each).includes(call)),
      ),
  );

  const isPlain =
    checks.length > 0 &&
    keepsCalls &&
    !addsCall &&
    !computes &&
    parameters(was) === parameters(now) &&
    gone.every(mayGo) &&
    added.every((statement) => now.script.isPlainCheck(statement)) &&
    old.filter((shape) => edited.includes(shape)).join() === edited.filter((shape) => old.includes(shape)).join();
  const unused =
    numbersIn(title).find((number) => !numbersIn(now.text).includes(number)) ??
    title
      .match(/(?<=\b(?:returns?|gives?|is|be) )(?:true|false|null|undefined)\b/g)
      ?.find((word) => !new RegExp(word, "i").test(now.text));
  const fields = assertions.map((each) => fieldChecked(now.script, each, checks));
  const isBeside = fields.every(
    (field) => field && !title.toLowerCase().replace(/\W/g, "").includes(field.toLowerCase()),
  );
  const expectsError = /throws|rejects|toThrow/.test(now.text);
  const promisesError =
    /\b(?:throws|raises|rejects)\b/i.test(title) && !/\b(?:not|never|no|without)\b|n't/i.test(title);
  const support = !isPlain
    ? unverifiable("The repair does more than assert on the test's own call")
    : unused !== undefined
      ? unverifiable(`The title says ${unused}, and the test does not`)
      : promisesError && !expectsError
        ? unverifiable("The title promises an error, and the test expects none")
        : isBeside
          ? unverifiable(`See that ${fields[0]} is what the title is about`)
          : supported;
  // Any other new constant could stand in for the assertion library.
  const holdsResult = (statement: Syntax.Node) =>
    now.script
      .find("VariableDeclarator", statement)
      .every(
        ({ init }) => init && checks.some((call) => call === (init.type === "AwaitExpression" ? init.argument : init)),
      );
  const isEvident =
    added.every(holdsResult) &&
    assertions.length > 0 &&
    assertions.every((each) => followsTitle(title, was, now.script, each, checks));
  return { support, checks, isEvident };
}

/** The field of a result that an assertion looks at, if it does not look at the whole. */
function fieldChecked(script: Script, statement: Syntax.Node, checks: Syntax.Node[]): string | undefined {
  const holders = checks.flatMap((call) => {
    const holder = script.ancestors(call).find(({ type }) => type !== "AwaitExpression");
    return holder?.type === "VariableDeclarator" ? script.nameOf(holder.id) : [];
  });
  const part = script
    .find("MemberExpression", statement)
    .find(({ object }) => checks.includes(object) || (object.type === "Identifier" && holders.includes(object.name)));
  return part && script.at(part.property).text;
}

const numbersIn = (text: string): string[] =>
  (text.match(/(?<![\w.])\d+(?:\.\d+)?(?![\w%]|\.\d| ?(?:%|per ?cent))|\bzero\b/gi) ?? []).map((it) =>
    it.replace(/zero/i, "0"),
  );

/** True for an equality of the call's result with the one value that the title gives and the call does not take. */
function followsTitle(
  title: string,
  was: Code,
  script: Script,
  statement: Syntax.Node,
  checks: Syntax.Node[],
): boolean {
  const [assertion] = script.assertions(statement);
  if (assertion?.node.type !== "CallExpression") return false;
  const { callee, arguments: own } = assertion.node;
  const name = script.nameOf(callee);
  const [actual, expected] = [...(script.find("CallExpression", callee)[0]?.arguments.slice(0, 1) ?? []), ...own];
  if (!actual || !expected || !EQUALITY.test(name) || /not/i.test(name) || /\b(?:not|never|no)\b|n't/i.test(title))
    return false;

  const holders = checks.map((call) => script.ancestors(call).find(({ type }) => type !== "AwaitExpression"));
  const isResult =
    checks.includes(actual.type === "AwaitExpression" ? actual.argument : actual) ||
    holders.some(
      (each) =>
        each?.type === "VariableDeclarator" && actual.type === "Identifier" && script.nameOf(each.id) === actual.name,
    );
  const given = triedIn(was.script, was.node)
    .map((call) => was.script.at(call).text)
    .join(" ");
  const quoted = [...title.matchAll(/(?<!\w)(["'`])(.+?)\1(?!\w)/g)].map(([, , text = ""]) => text);
  const stated = [...numbersIn(title), ...quoted, ...wordsOf(title).filter((word) => /^(?:true|false)$/.test(word))];
  const results = stated.filter(
    (value) =>
      !numbersIn(given).includes(value) && !given.includes(JSON.stringify(value)) && !given.includes(`'${value}'`),
  );
  const value =
    /^(?:String|Numeric|Boolean)Literal$/.test(expected.type) && "value" in expected
      ? String(expected.value)
      : undefined;
  return isResult && results.length === 1 && results[0] === value;
}
