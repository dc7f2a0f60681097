// Finds out, by running the gate on the base with and without it, what becomes of the checkout's build output.
import * as z from "zod";
import { behavesAlike, lastingDifference } from "../../model/compare.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Candidate } from "./candidates.ts";

export const BuildPlan = z.object({
  /** What runs before each check. */
  command: z.array(z.string()).optional(),
  /** Output that the gate is not lent: it has no use for it, or makes its own. */
  withheld: z.array(z.string()),
  /** Those of the withheld that a check makes again. */
  rebuilt: z.array(z.string()),
  /** Output that the tests load and that nothing is known to build. It is lent for as long as it is up to date. */
  unbuilt: z.array(z.string()),
  /** With any of that: a likely build that failed on the base, perhaps of the very fault that is to be fixed. */
  failing: z.array(z.string()).optional(),
});
export type BuildPlan = z.infer<typeof BuildPlan>;

export interface Probe {
  verdict: Verdict;
  /** The output that the check wrote. */
  written: string[];
  hasBuildFailed: boolean;
}

/** Checks the base with this build, and without this output. */
export type RunProbe = (command: string[] | undefined, withheld: string[]) => Promise<Probe>;

/** Whether a check that was not lent some output would have gone otherwise with it. */
export async function needsOutput(
  without: Verdict,
  run: Record<"lent" | "withheld", () => Promise<Probe>>,
): Promise<boolean> {
  const { verdict: lent } = await run.lent();
  if (behavesAlike(without, lent)) return false;
  return lastingDifference([without, (await run.withheld()).verdict], lent) !== undefined;
}

/** What becomes of `withheld` under one build, or under none. `isLoaded` says that the tests are known to need some. */
async function planFor(
  command: string[] | undefined,
  withheld: string[],
  first: Probe,
  probe: RunProbe,
  isLoaded = false,
): Promise<BuildPlan> {
  const rebuilt = withheld.filter((each) => first.written.includes(each));
  const rest = withheld.filter((each) => !rebuilt.includes(each));
  const run = { lent: () => probe(command, rebuilt), withheld: () => probe(command, withheld) };
  const isNeeded = rest.length > 0 && (isLoaded || (await needsOutput(first.verdict, run)));
  return isNeeded
    ? { command, withheld: rebuilt, rebuilt, unbuilt: rest }
    : { command, withheld, rebuilt, unbuilt: [] };
}

/** Under a build that the person named, what it does not make is taken to be no product of the source. */
export async function planForGiven(
  command: string[],
  outputs: string[],
  probe: RunProbe,
  isLoaded: boolean,
): Promise<BuildPlan> {
  return { ...(await planFor(command, outputs, await probe(command, outputs), probe, isLoaded)), unbuilt: [] };
}

export async function chooseBuild(
  outputs: string[],
  candidates: () => Candidate[],
  probe: RunProbe,
  isLoaded: boolean,
): Promise<BuildPlan> {
  let best = await planFor(undefined, outputs, await probe(undefined, outputs), probe, isLoaded);
  let failing: string[] | undefined;
  for (const { argv, keeps } of best.unbuilt.length > 0 ? candidates() : []) {
    const withheld = outputs.filter((each) => each !== keeps);
    const first = await probe(argv, withheld);
    if (first.hasBuildFailed) failing ??= argv;
    if (first.hasBuildFailed || (first.written.length === 0 && !keeps)) continue;
    const plan = await planFor(argv, withheld, first, probe);
    if (plan.unbuilt.length < best.unbuilt.length) best = plan;
    if (best.unbuilt.length === 0) return best;
  }
  return { ...best, failing };
}
