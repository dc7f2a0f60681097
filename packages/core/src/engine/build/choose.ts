// Decides how to treat the checkout's build output, by running the gate on the base with and without it.
import * as z from "zod";
import { behavesAlike, lastingDifference } from "../../model/compare.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Candidate } from "./candidates.ts";

export const BuildPlan = z.object({
  /** What runs before each check. */
  command: z.array(z.string()).optional(),
  /** Output that the gate does not get: it does not need it, or builds its own. */
  omitted: z.array(z.string()),
  /** The omitted output that a check rebuilds. */
  rebuilt: z.array(z.string()),
  /** Output that the tests load and that nothing is known to build. It is shared while it is up to date. */
  unbuilt: z.array(z.string()),
  /** Set only with `unbuilt`: a likely build that failed on the base, perhaps because of the bug to be fixed. */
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
export type RunProbe = (command: string[] | undefined, omitted: string[]) => Promise<Probe>;

/** Whether a check that ran without some output would have had another result with it. */
export async function needsOutput(
  without: Verdict,
  run: Record<"included" | "omitted", () => Promise<Probe>>,
): Promise<boolean> {
  const { verdict: included } = await run.included();
  if (behavesAlike(without, included)) return false;
  return lastingDifference([without, (await run.omitted()).verdict], included) !== undefined;
}

/** The plan for `omitted` under one build, or none. `isLoaded` says that the tests are known to need some of it. */
async function planFor(
  command: string[] | undefined,
  omitted: string[],
  first: Probe,
  probe: RunProbe,
  isLoaded = false,
): Promise<BuildPlan> {
  const rebuilt = omitted.filter((each) => first.written.includes(each));
  const rest = omitted.filter((each) => !rebuilt.includes(each));
  const run = { included: () => probe(command, rebuilt), omitted: () => probe(command, omitted) };
  const isNeeded = rest.length > 0 && (isLoaded || (await needsOutput(first.verdict, run)));
  return isNeeded ? { command, omitted: rebuilt, rebuilt, unbuilt: rest } : { command, omitted, rebuilt, unbuilt: [] };
}

/** Output that the user's own build does not write is assumed not to come from the source. */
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
    const omitted = outputs.filter((each) => each !== keeps);
    const first = await probe(argv, omitted);
    if (first.hasBuildFailed) failing ??= argv;
    if (first.hasBuildFailed || (first.written.length === 0 && !keeps)) continue;
    const plan = await planFor(argv, omitted, first, probe);
    if (plan.unbuilt.length < best.unbuilt.length) best = plan;
    if (best.unbuilt.length === 0) return best;
  }
  return { ...best, failing };
}
