// Did the change cause the pass? The base has to fail again, and the result has to pass again.

import { assess } from "../../model/assess.ts";
import type { Examination } from "../../model/events.ts";
import type { FileTree } from "../../model/file-tree.ts";
import { type NamedTest, passesIn } from "../../model/outcomes.ts";
import { fingerprint, languageOf } from "../../syntax/node.ts";
import { parse } from "../../syntax/parse.ts";
import { someOf } from "../../system/format.ts";
import type { Pass } from "./pass.ts";

/** Stands for all the checks, where lap 0 named no test. */
const GATE: NamedTest = { source: "", name: "the gate", outcome: "failed" };

/**
 * How often the base has to fail while the result never does, and in how many rounds at most. Once a test has flickered,
 * six failures that all fall to the base come about by chance once in 64 times. A whole run costs too much for as many.
 */
const NEEDED = {
  narrowed: { steady: 2, flaky: 6, rounds: 20 },
  whole: { steady: 1, flaky: 4, rounds: 8 },
};
type Mode = keyof typeof NEEDED;

interface Tally {
  test: NamedTest;
  baseFailures: number;
  resultPasses: number;
  resultFailures: number;
}

interface Suspect extends Pass {
  /** Whether the change is to prose, comments and layout alone. It can fix a doctest, but seldom anything else. */
  isCosmetic: boolean;
}

export async function examineCause(given: Pass): Promise<Examination> {
  const pass = { ...given, isCosmetic: await isCosmetic(given) };
  const name = "caused by the change";
  if (pass.baseline.failing === undefined)
    return { name, outcome: "not run", reason: "the visible checks did not fail at lap 0" };
  const narrowed = pass.targets.length > 0 ? await sample(pass, "narrowed") : undefined;
  // A test that needs the others around it, to fail or to pass, behaves the same on both trees when it runs alone.
  const dependsOnOthers = narrowed?.every((each) => each.baseFailures === 0 || each.resultPasses === 0);
  const tallies = narrowed && !dependsOnOthers ? narrowed : await sample(pass, "whole", Boolean(narrowed));
  const mode = tallies === narrowed ? "narrowed" : "whole";

  const steady = (tallies ?? []).filter(({ resultFailures }) => resultFailures === 0);
  if (tallies?.some((each) => isCaused(each, NEEDED[mode], pass))) return { name, outcome: "passed" };
  const names = someOf((steady.length > 0 ? steady : (tallies ?? [])).map(({ test }) => test.name));
  return steady.length === 0
    ? { name, outcome: "failed", reason: `not every time: ${names} failed when run again on the same files` }
    : { name, outcome: "doubt", reason: `${names} also passes without the change, so it may have passed by chance` };
}

function isCaused(
  { baseFailures, resultFailures }: Tally,
  needed: (typeof NEEDED)[Mode],
  { flaky, targets, isCosmetic }: Suspect,
): boolean {
  const hasFlickered = isCosmetic || [GATE, ...targets].some(({ name }) => flaky.has(name));
  return resultFailures === 0 && baseFailures >= (hasFlickered ? needed.flaky : needed.steady);
}

/** Runs result and base in turns until some target is seen to depend on the change. Undefined if it cannot narrow. */
async function sample(pass: Suspect, mode: Mode, isSecondTry = false): Promise<Tally[] | undefined> {
  const { workspace, runs, snapshot, baseline, targets, flaky, signal } = pass;
  const needed = isSecondTry ? { ...NEEDED[mode], steady: 3 } : NEEDED[mode];
  const tallies = (targets.length > 0 ? targets : [GATE]).map(
    (test): Tally => ({ test, baseFailures: 0, resultPasses: 0, resultFailures: 0 }),
  );
  async function run(tree: FileTree): Promise<((test: NamedTest) => boolean) | undefined> {
    const verdict = mode === "narrowed" ? await runs.only(tree, targets) : (await runs.whole(tree)).verdict;
    if (!verdict || targets.length > 0) return verdict && passesIn(verdict);
    const { status } = assess(baseline, { verdict, known: pass.known, leniency: "changes" }).verdict;
    return () => status === "pass";
  }

  const base = workspace.baseFiles.tree;
  const basePasses = new Set<Tally>();
  for (let round = 0; round < needed.rounds && !signal.aborted; round++) {
    const earlier = round === 0 && mode === "narrowed" && pass.narrowed;
    // The order changes each round, so that a test which fails every other time does not fail only on the base.
    const first = round % 2 === 1 ? await run(base) : undefined;
    const onResult = earlier ? passesIn(earlier) : await run(snapshot);
    const onBase = onResult && (first ?? (await run(base)));
    if (!onResult || !onBase) return undefined;
    for (const tally of tallies) {
      tally[onResult(tally.test) ? "resultPasses" : "resultFailures"] += 1;
      if (onBase(tally.test)) basePasses.add(tally);
      else tally.baseFailures += 1;
      // In a whole run, a difference from lap 0 or from the pass is a flicker. Alone, it may come from running alone.
      const onBoth =
        (tally.resultFailures > 0 && tally.resultPasses > 0) || (basePasses.has(tally) && tally.baseFailures > 0);
      if (onBoth || (mode === "whole" && (tally.resultFailures > 0 || basePasses.has(tally))))
        flaky.add(tally.test.name);
    }
    if (tallies.some((each) => isCaused(each, needed, pass))) break;
    const isOpen = ({ resultFailures, baseFailures }: Tally) =>
      resultFailures === 0 && (baseFailures > 0 || round < 2 * needed.steady);
    if (round > 0 && !tallies.some(isOpen)) break;
  }
  return tallies;
}

const PROSE = /\.(md|markdown|rst|adoc)$|(^|\/)(README|CHANGELOG|NOTES|TODO)(\.txt)?$/i;

async function isCosmetic({ workspace: { baseFiles, store }, snapshot }: Pass): Promise<boolean> {
  for (const { path, before, after } of baseFiles.tree.diff(snapshot)) {
    if (PROSE.test(path)) continue;
    const language = languageOf(path);
    if (!language || !before || !after) return false;
    const [old, now] = await Promise.all([before, after].map(({ oid }) => parse(language, store.read(oid).toString())));
    if (!old || !now || fingerprint(old) !== fingerprint(now)) return false;
  }
  return true;
}
