// Whether a new file holds only tests of its module. That they pass, and can fail, is seen by running them.
import type { Script, Syntax } from "@bounded-loops/kit";

const LIBRARY = /^(?:(?:node:)?assert(?:\/strict)?|node:test|vitest|chai|@jest\/globals)$/;
const rootOf = (script: Script, node: Syntax.Node) => script.nameOf(node).split(/[.(]/)[0] ?? "";

/** `names` are those that the file imports from the module. */
export function onlyTests(script: Script, names: string[]): boolean {
  const blockOf = (statement: Syntax.Node, callee: RegExp) => {
    const call = statement.type === "ExpressionStatement" ? statement.expression : undefined;
    const [title, body, more] =
      call?.type === "CallExpression" && callee.test(script.nameOf(call.callee)) ? call.arguments : [];
    const isFunction = body?.type === "ArrowFunctionExpression" || body?.type === "FunctionExpression";
    return title?.type === "StringLiteral" && isFunction && !more && body.body.type === "BlockStatement"
      ? body.body.body
      : undefined;
  };
  const isImport = (statement: Syntax.Node) => {
    const [only, another] = statement.type === "VariableDeclaration" ? statement.declarations : [];
    const required =
      only?.init && !another && /^require\(["']([^"']+)["']\)(?:\.strict)?$/.exec(script.at(only.init).text)?.[1];
    const source = statement.type === "ImportDeclaration" ? statement.source.value : required;
    const bound =
      statement.type === "ImportDeclaration"
        ? statement.specifiers.map(({ local }) => local)
        : only
          ? script.find("Identifier", only.id)
          : [];
    return Boolean(source && (LIBRARY.test(source) || bound.some(({ name }) => names.includes(name))));
  };
  // An expected value that is worked out by the module, or by a copy of its code, proves nothing.
  const isCheck = (statement: Syntax.Node) =>
    script.isPlainCheck(statement) &&
    script.find("BinaryExpression", statement).length === 0 &&
    !script
      .find("VariableDeclarator", statement)
      .some(({ id }) =>
        script
          .find("Identifier", id)
          .some(({ name }) => names.includes(name) || /^(?:assert|expect|it|test)$/.test(name)),
      ) &&
    (script.assertions(statement).length === 0 || usesIn(script, statement, names).length <= 1);
  const isStep = (statement: Syntax.Node) => {
    const value = statement.type === "ExpressionStatement" ? statement.expression : undefined;
    const call = value?.type === "AwaitExpression" ? value.argument : value;
    return (
      call?.type === "CallExpression" &&
      /^(?!process|global|assert|expect|t\.|vi\.|jest\.|mock\.|Object|Reflect)\w+\.\w+$/.test(
        script.nameOf(call.callee),
      ) &&
      call.arguments.every(({ type }) => /Literal$/.test(type))
    );
  };
  const isSuite = (statement: Syntax.Node): boolean =>
    blockOf(statement, /^(?:it|test)$/)?.every((each) => isCheck(each) || isStep(each)) ??
    blockOf(statement, /^(?:describe|suite)$/)?.every(isSuite) ??
    (statement.type === "VariableDeclaration" && isCheck(statement));
  return script.program.body.every((each) => isImport(each) || isSuite(each));
}

const usesIn = (script: Script, within: Syntax.Node, names: string[]) =>
  script
    .find(["CallExpression", "NewExpression"], within)
    .filter(({ callee }) => names.includes(rootOf(script, callee)));

export const repairedIn = (script: Script, names: string[]) =>
  script.tests().map(({ title, call, body = call }) => {
    const uses = usesIn(script, body, names);
    // A test that calls nothing of the module is given its whole file's calls, and has to notice those.
    return {
      title,
      line: call.loc?.start.line,
      checks: uses.length > 0 ? uses : usesIn(script, script.program, names),
    };
  });
