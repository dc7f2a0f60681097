import {
  type Code,
  checked,
  defineChecker,
  groupBy,
  type Input,
  quote,
  type Script,
  type Syntax,
} from "@bounded-loops/kit";
import { review } from "./review.ts";
import { readSuite, statementsAt } from "./suite.ts";

const SCRIPT = /^(?!(?:.*\/)?(?:node_modules|fixtures?|__fixtures__)\/|.*\.min\.js$).*\.[cm]?[jt]sx?$/i;
const TESTS = /(?<![\w.])(?:[xf]?it|x?test|specify|Deno\.test|(?:before|after)(?:Each|All)?)\b[\w.]*[(`]/;

export default defineChecker(async ({ input, settings }) => {
  const read = (file: Input) => readSuite(file, settings.number("allowed_ms"));
  let count = 0;
  for (const file of input("tests").files(SCRIPT)) {
    // Code that is given beside the tests may sleep.
    if (!TESTS.test(file.text())) continue;
    const { script, sleeps, helpers, tests, pauses } = await read(file);
    for (const sleep of sleeps) {
      script
        .at(sleep)
        .fail(
          "sleep",
          `${script.at(sleep).label} waits for a fixed time. Wait for the event or condition itself, or use a fake clock.`,
        );
      allowMend(script, sleep);
    }
    for (const helper of sleeps.length > 0 ? helpers.values() : []) {
      const [parent] = script.ancestors(helper);
      const whole = parent?.type === "ImportDeclaration" && parent.specifiers.length === 1 ? parent : helper;
      script.at(whole).mayGo();
    }

    const base = await file.before(read);
    if (base && pauses < base.pauses)
      file.fail("no-wait", "A hook or helper no longer waits for anything. Wait for what its sleep was for.");
    const before = groupBy(base?.tests ?? [], ({ title }) => title);
    for (const now of tests) {
      const was = before.get(now.title)?.shift();
      const report = (fault: string) => script.at(now.call).fail("weakened", `The test ${quote(now.title)} ${fault}`);
      if (!was) continue;
      if ((now.skipped && !was.skipped) || now.assertions < was.assertions || now.exits > was.exits)
        report("checks less than it did. Put that back.");
      else if (now.pauses < was.pauses) report("no longer waits for anything. Wait for what the sleep was for.");
    }
    if (base && file.changed) await review(file, script, tests, base, await file.after(read));
    count += tests.length;
  }
  return checked(count, "test");
});

function allowMend(script: Script, sleep: Syntax.Node): void {
  const { own, next } = statementsAt(script, sleep);
  const holdsTests = own && script.tests().some(({ call }) => script.ancestors(call).includes(own));
  if (own) script.at(holdsTests ? sleep : own).mayGo();
  if (!next || script.assertions(next).length === 0) return;
  // The assertion after a sleep may become one that retries.
  const expected = literalsIn(script.at(next));
  script.at(next).mayChange((now) => {
    const kept =
      now.script.assertions(now.node).some(({ vacuous }) => !vacuous) &&
      expected.every((each) => literalsIn(now).includes(each));
    return kept ? undefined : `${script.at(next).label} no longer expects what it did. Put that back.`;
  });
}

const literalsIn = ({ script, node }: Code) =>
  script.find(["StringLiteral", "NumericLiteral", "BooleanLiteral"], node).map(({ value }) => value);
