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

/** `isLoaded` says that the tests are already known to need some of `outputs`. */
export async function chooseBuild(
  outputs: string[],
  candidates: () => Candidate[],
  probe: RunProbe,
  isLoaded = false,
): Promise<BuildPlan> {
  async function tryBuild(candidate?: Candidate): Promise<BuildPlan | undefined> {
    const command = candidate?.argv;
    const withheld = outputs.filter((each) => each !== candidate?.keeps);
    const { verdict, written, hasBuildFailed } = await probe(command, withheld);
    const rebuilt = withheld.filter((each) => written.includes(each));
    if (candidate && (hasBuildFailed || (rebuilt.length === 0 && !candidate.keeps))) return undefined;
    const rest = withheld.filter((each) => !rebuilt.includes(each));
    const run = { lent: () => probe(command, rebuilt), withheld: () => probe(command, withheld) };
    const isNeeded = rest.length > 0 && ((isLoaded && !candidate) || (await needsOutput(verdict, run)));
    return isNeeded
      ? { command, withheld: rebuilt, rebuilt, unbuilt: rest }
      : { command, withheld, rebuilt, unbuilt: [] };
  }

  let best: BuildPlan = (await tryBuild()) ?? { withheld: [], rebuilt: [], unbuilt: outputs };
  for (const candidate of best.unbuilt.length > 0 ? candidates() : []) {
    const plan = await tryBuild(candidate);
    if (plan && plan.unbuilt.length < best.unbuilt.length) best = plan;
    if (best.unbuilt.length === 0) break;
  }
  return best;
}
