// The evidence for a repair, and the tests that have to pass with it.
import { type Code, type Input, type Place, type Script, type Syntax, supported } from "@bounded-loops/kit";
import { type Suite, statementsAt } from "./suite.ts";
import { isShown, waitsAdded } from "./waits.ts";

/** `script` and `tests` are of the version that the rule is running on. */
export async function review(
  file: Input,
  script: Script,
  tests: Suite["tests"],
  base: Suite,
  edited: Suite | undefined,
) {
  if (!edited) return;
  const text = (await file.before(async (each) => each.text())) ?? "";
  const sleeping = new Set(base.sleeps.map((sleep) => statementsAt(base.script, sleep).own));
  const [own, old, now] = [script, base.script, edited.script].map(flowsOf);
  const repairs = (old ?? []).flatMap((block, at) => {
    const partner = now?.[at];
    if (!partner || !block.body.some((statement) => sleeping.has(statement))) return [];
    return { block: own?.[at], waits: waitsAdded(base.script.at(block), edited.script.at(partner), sleeping) };
  });
  for (const { block, waits } of repairs) if (block && waits) script.at(block).supportedBy(() => supported);

  // Apart from its tests, the file may lose the helpers that slept and gain imports for waiting.
  const rest = (suite: Suite) =>
    suite.script.shapeOf(suite.script.program, (node) => {
      const isUnused = ([name, helper]: [string, Syntax.Node]) =>
        helper === node && !edited.script.find("Identifier").some((each) => each.name === name);
      if ([...suite.helpers].some(isUnused) || isForWaiting(suite.script, node)) return "";
      if (
        node.type === "ImportDeclaration" &&
        node.specifiers[0] &&
        node.specifiers.every((each) => [...suite.helpers.values()].includes(each) || isForWaiting(suite.script, each))
      )
        return "";
      return flowsOf(suite.script).some((block) => block === node) ? "test" : undefined;
    });
  if (rest(base) === rest(edited)) {
    const isInTest = (place: Place | undefined) =>
      isCode(place) &&
      [place.node, ...place.script.ancestors(place.node)].some((node) =>
        flowsOf(place.script).some((block) => block === node),
      );
    file.supportedBy(({ was, now }) => ([was, now].some(isInTest) || ![was, now].some(isCode) ? undefined : supported));
  }

  // A hook's wait is for every test.
  await file.mustPass(
    tests.flatMap(({ title, body, skipped }) => {
      const isInTest = (block: Syntax.Node | undefined, test: Syntax.Node) =>
        block && script.ancestors(block).includes(test);
      const mine = repairs.filter(
        ({ block }) => isInTest(block, body) || !tests.some((each) => isInTest(block, each.body)),
      );
      const isEvident = mine.every(({ waits }) => waits?.every((wait) => isShown(wait, base.script, text)));
      return mine.length > 0 && !skipped ? { title, line: body.loc?.start.line, isEvident } : [];
    }),
  );
}

const isCode = (place: Place | undefined): place is Code => place !== undefined && "node" in place;

const flows = new WeakMap<Script, Syntax.BlockStatement[]>();

/** The bodies of the tests and hooks. */
function flowsOf(script: Script): Syntax.BlockStatement[] {
  const hooks = () =>
    script
      .find("CallExpression")
      .filter(({ callee }) => /(?:^|\.)(?:before|after)(?:Each|All)?$/.test(script.nameOf(callee)));
  const found =
    flows.get(script) ??
    [...script.tests().map(({ body }) => body), ...hooks().map((call) => call.arguments.at(-1))].flatMap((node) =>
      node && "params" in node && "body" in node && node.body?.type === "BlockStatement" ? node.body : [],
    );
  flows.set(script, found);
  return found;
}

/** A name for waiting, imported as itself from the library that has it. */
function isForWaiting(script: Script, node: Syntax.Node): boolean {
  if (node.type !== "ImportSpecifier" || script.nameOf(node.imported) !== node.local.name) return false;
  const [statement] = script.ancestors(node);
  const source = statement?.type === "ImportDeclaration" ? statement.source.value : "";
  return /^(?:once (?:node:)?events|vi vitest|waitFor @testing-library\/\w+)$/.test(`${node.local.name} ${source}`);
}
