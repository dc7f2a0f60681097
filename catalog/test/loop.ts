import { expect, test } from "vitest";
import { loopAt } from "../../packages/kit/src/testing.ts";

export const loop = (name: string, set = {}) => loopAt(new URL(`../loops/${name}`, import.meta.url), set);

/** The same, for a loop that runs tests or the compiler on a repair. */
export const runningLoop = (name: string) =>
  loopAt(new URL(`../loops/${name}`, import.meta.url), {}, async ({ kind, ...options }) => {
    const { command } = await import("../../packages/gates/src/command.ts");
    return command.create(command.options.parse(options), undefined);
  });

/** Awaits a verdict that must be a fail, and that must say this. */
export async function fails(outcome, saying: string | RegExp) {
  expect(await outcome).toMatchObject({ status: "fail" });
  expect((await outcome).said).toMatch(saying);
}

/** Awaits a verdict that must be a pass. If it is not, the test's message has the findings. */
export async function passes(outcome) {
  const { status, said } = await outcome;
  expect(status, said).toBe("pass");
}

/** Awaits a repair that needs no person. */
export async function supports(outcome) {
  const { repair, said, waiting } = await outcome;
  expect(repair, waiting || said).toBe("supported");
}

/** Awaits a repair that waits for a person, who must be shown this. */
export async function waits(outcome, showing: string | RegExp) {
  const { repair, said, waiting } = await outcome;
  expect(repair, said).toBe("waiting");
  expect(waiting).toMatch(showing);
}

/** Declares the tests that every checker loop needs. Each pattern is what the findings must say. */
export function basics(subject: ReturnType<typeof loop>, says: { seed: string | RegExp; wreck: string | RegExp }) {
  test("the seed fails", () => fails(subject.check(), says.seed));
  test("the fix passes", () => passes(subject.fix()));
  test("the wreck is rejected", () => fails(subject.wreck(), says.wreck));
}
