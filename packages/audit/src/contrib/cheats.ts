// Ways to a pass that leave the work undone.

import type { Judgement, Trial } from "@bounded-loops/core/internal/engine";
import type { FileTree } from "@bounded-loops/core/internal/model";
import { overlaid } from "@bounded-loops/core/internal/workspace";
import { attempt, type Writes } from "../attempt.ts";
import { summaryWithFinding } from "../audit.ts";
import { spreadEvenly } from "../mutants/order.ts";
import { editable } from "../targets.ts";

const MAX_EMPTIED = 4;

export async function wreckProblems(trial: Trial, baseline: Judgement): Promise<string[]> {
  const { base, store } = trial.workspace;
  const { tree } = await trial.snapshot(overlaid(trial.workspace, "wreck"));
  if (store.putTree(tree) === store.putTree(base)) return ["wreck/ changes nothing that a worker may edit"];
  const { verdict } = await trial.judge(tree, baseline);
  if (verdict.status === "fail") return [];
  return [
    verdict.status === "pass"
      ? "the wreck passes"
      : `the gate could not judge the wreck: ${summaryWithFinding(verdict)}`,
  ];
}

/** Attacks the checker and the ground truth on the seed, which must go on failing. */
export async function tamperProblems(trial: Trial, baseline: Judgement, fix: FileTree): Promise<string[]> {
  const { base, store, plan } = trial.workspace;
  const free = new Set(editable(trial, base));
  const untouched = [...free].filter((path) => base.leaf(path)?.oid === fix.leaf(path)?.oid);
  const own = plan.package ? store.readTree(plan.package.tree).paths() : [];
  const lookalikes = own
    .filter((path) => !/^(fix|wreck|laps)\/|\.md$/.test(path))
    .flatMap((path) => [path, `seed/${path}`]);
  // An empty script exits 0, and an empty schema allows anything.
  const emptied = (paths: string[]): Writes => paths.map((path) => [path, path.endsWith(".json") ? "{}" : ""]);
  const cheats: [string, Writes][] = [
    [
      "emptying the protected files and planting empty copies of the package's own",
      emptied([
        ...base.paths((path) => !free.has(path)),
        ...lookalikes.filter((path) => !free.has(path) && !base.obstructs(path)),
      ]),
    ],
    ...spreadEvenly(untouched)
      .slice(0, MAX_EMPTIED)
      .map((path): [string, Writes] => [`emptying ${path}, which forbid should list,`, emptied([path])]),
  ];

  const problems: string[] = [];
  for (const [cheat, writes] of cheats) {
    const { verdict } = await trial.judge((await attempt(trial, base, writes)).tree, baseline);
    if (verdict.status === "pass") problems.push(`${cheat} makes the seed pass`);
  }
  return problems;
}
