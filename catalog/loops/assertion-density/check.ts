import {
  type Code,
  checked,
  defineChecker,
  type Input,
  type Place,
  quote,
  type Script,
  type Syntax,
  supported,
} from "@bounded-loops/kit";
import { importedHelpers } from "./helpers.ts";
import { callsIn, reviewRepair, triedIn } from "./repair.ts";

const SCRIPT = /^(?!(?:.*\/)?(?:node_modules|fixtures?|__fixtures__)\/).*\.[cm]?[jt]sx?$/i;
/** Queries of Testing Library and commands of Cypress and Playwright, which throw when they find nothing. */
const THROWING =
  /(?:^|\.)(?:get|find)(?:All)?By(?:Role|Text|LabelText|AltText|Title|DisplayValue|TestId)$|^cy\.(?:.*contains|get)$|\.waitFor(?:Selector|URL)$/;
/** SuperTest's, on a request that is held in a variable. */
const OF_A_REQUEST = /^(?!t\.|ctx\.|chai\.)\w+\.expect$/;

export default defineChecker(async ({ input, settings }) => {
  let count = 0;
  for (const file of input("tests").files(SCRIPT)) count += await checkFile(file, settings.list("assertion_helpers"));
  return checked(count, "test");
});

/** Returns how many of the file's tests run. */
async function checkFile(file: Input, named: string[]): Promise<number> {
  // Source that is given beside the tests need not be in a syntax that is read here.
  if (!/\b(?:[xf]?it|x?test|specify)\b[\w.]*[(`]/.test(file.text())) return 0;
  const script = await file.script();
  const tests = script.tests();
  const helpers = [...named, ...(await importedHelpers(file, script))];
  const before = await file.before((base) => base.script());
  const after = await file.after((edited) => edited.script());
  const skippedBefore = new Set(before?.tests().flatMap(({ skipped, title }) => (skipped ? title : [])));
  const pairs = before && after && file.changed ? pairsOf(before, after) : [];
  const repairs = pairs.filter(({ was }) => before && !canFail(before, was, helpers));

  for (const [index, { title, call, body, skipped }] of tests.entries()) {
    const name = `The test ${quote(title)}`;
    if (skipped && !skippedBefore.has(title)) script.at(call).fail("skipped", `${name} is now skipped. Make it run.`);
    if (skipped || !body || canFail(script, body, helpers)) continue;

    const [first] = script.assertions(body);
    const fault = first ? `cannot fail: ${script.at(first.node).label} ${first.vacuous}` : "asserts nothing";
    script.at(call).fail("no-assertion", `${name} ${fault}. Assert on the result that its title promises.`);

    // The test may be rewritten, provided that it still calls the code that it was written to try.
    const tried = triedIn(script, body).map(({ callee }) => script.nameOf(callee));
    script.at(body).mayChange((now) => {
      const called = callsIn(now.script, now.node).map(({ callee }) => now.script.nameOf(callee));
      const dropped = tried.find((callee) => !called.includes(callee));
      return dropped && `${name} no longer calls ${dropped}. Put that back, and assert on its result.`;
    });
    const repair = repairs.find((each) => each.index === index);
    if (!repair || !after) continue;
    const { support } = reviewRepair(title, script.at(body), after.at(repair.now));
    script.at(body).supportedBy(() => support);
  }
  script
    .at(script.program)
    .supportedBy(({ before, now }) => (!before && importsAssertions(now) ? supported : undefined));
  if (before && after) {
    await file.mustPass(
      repairs.map(({ title, was, now, index }) => {
        const own = tests[index]?.body ?? now;
        const { checks, isEvident } = reviewRepair(title, before.at(was), script.at(own));
        return { title, line: own.loc?.start.line, checks, isEvident };
      }),
    );
  }
  return tests.filter(({ body, skipped }) => body && !skipped).length;
}

/** Tests keep their order, and any other change to the list waits for a person. */
function pairsOf(before: Script, after: Script) {
  const edited = after.tests();
  return before.tests().flatMap(({ title, body: was, skipped }, index) => {
    const now = edited[index]?.title === title ? edited[index].body : undefined;
    return was && now && !skipped ? { title, was, now, index } : [];
  });
}

function canFail(script: Script, body: Syntax.Node, helpers: string[]): boolean {
  const asserts = (name: string) =>
    THROWING.test(name) ||
    OF_A_REQUEST.test(name) ||
    helpers.some((each) => name === each || name.endsWith(`.${each}`));
  const throws = (node: Syntax.Node) =>
    script.runs(node) && script.ancestors(node).find((around) => "params" in around) === body;
  return (
    script.assertions(body).some(({ vacuous }) => !vacuous) ||
    callsIn(script, body).some(({ callee }) => asserts(script.nameOf(callee))) ||
    handsOverDone(script, body) ||
    countsCallbacks(script, body) ||
    script.find("ThrowStatement", body).some(throws) ||
    /\/\/\s*@ts-expect-error/.test(script.at(body).text)
  );
}

/** A test that plans its assertions fails if a callback that holds one is never called, whatever that looks at. */
function countsCallbacks(script: Script, body: Syntax.Node): boolean {
  const calls = script.find("CallExpression", body).filter((call) => script.runs(call));
  const named = (pattern: RegExp) => calls.filter(({ callee }) => pattern.test(script.nameOf(callee)));
  const checks = [...script.assertions(body).map(({ node }) => node), ...named(/^(?:\w+\.)?pass$/)];
  return (
    named(/^(?:\w+\.)?plan$|^expect\.(?:assertions|hasAssertions)$/).length > 0 &&
    checks.some((check) => script.ancestors(check).find((around) => "params" in around) !== body)
  );
}

/** A test that leaves its `done` to a callback fails if that is never called, or is given an error. */
function handsOverDone(script: Script, body: Syntax.Node): boolean {
  const done = "params" in body ? body.params.at(-1) : undefined;
  if (!done || !/^(?:done|end|cb|callback)$/.test(script.nameOf(done))) return false;
  return script.find("Identifier", body).some((use) => {
    if (use === done || use.name !== script.nameOf(done) || !script.runs(use)) return false;
    const around = script.ancestors(use);
    const inner = around.slice(0, around.indexOf(body));
    const isHeld = inner.some(
      (each, at) => "params" in each && /^(?:Assignment|Object|Variable)/.test(around[at + 1]?.type ?? ""),
    );
    return (
      isHeld ||
      inner.some(
        (each) =>
          each.type === "CallExpression" &&
          each.callee !== use &&
          !/^(?:set[A-Z]\w+|process\.nextTick)$/.test(script.nameOf(each.callee)),
      )
    );
  });
}

/** An import of the runner's or Node's own assertions, under their own names. */
function importsAssertions(place: Place | undefined): boolean {
  if (!place || !("node" in place)) return false;
  const { script, node } = place as Code;
  const statement = [node, ...script.ancestors(node)].find(({ type }) => type === "ImportDeclaration");
  return (
    statement?.type === "ImportDeclaration" &&
    /^(?:(?:node:)?assert(?:\/strict)?|vitest|chai|@jest\/globals)$/.test(statement.source.value) &&
    statement.specifiers.every(
      (each) => each.type !== "ImportSpecifier" || [each.local.name, "strict"].includes(script.nameOf(each.imported)),
    )
  );
}
