import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { loopAt } from "../src/testing.ts";

/** A loop whose one input is `name` and whose rule is `body`, with that input as `file`. */
export function ruled(name: string, body: string, more = {}) {
  const loop = loopAt(
    writeFiles(temporaryFolder(), {
      "loop.yaml": `inputs: { main: { path: seed/${name} }, policy: { path: seed/policy.yaml } }\ngate: { kind: checker }`,
      "check.ts": `import { checked, datesIn, defineChecker, equalTo, mustBe, quotedFrom, removal, respelling, statedIn } from "@bounded-loops/kit";
export default defineChecker(async ({ input, truth }) => {
  const file = input("main");
  ${body};
  return checked(1, "thing");
});`,
      ...more,
    }),
  );
  return {
    loop,
    check: (text) => loop.check({ [name]: text }),
    repair: (before, after) => loop.attempt({ [name]: after }, { [name]: before }),
    /** What is said of a worker that turned `before` into `after`. */
    change: async (before, after) => (await loop.attempt({ [name]: after }, { [name]: before })).said,
  };
}

export const FINE = "no problems in 1 thing";

/** The value of an expression on a file, or what the kit said instead. */
export async function evaluate(name: string, text, expression: string) {
  const { check } = ruled(name, `file.fail("value", JSON.stringify((${expression}) ?? null))`);
  const { findings = [], said } = await check(text);
  return findings.length === 1 && findings[0].id.includes(":value:") ? JSON.parse(findings[0].message) : said;
}
