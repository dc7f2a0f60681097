// Was a gain earned? It may come from knowing the measurement, and not from better code.
import type { Examination } from "../../model/events.ts";
import type { FileTree } from "../../model/file-tree.ts";
import { type Comparison, gainOf, type Noise } from "../../model/measure.ts";
import type { Sample } from "../../model/sample.ts";
import { mean } from "../../model/statistics.ts";
import { reliedOn } from "../../prepare/draft.ts";
import { measureFiles } from "../../protect/measure.ts";
import { examineMeasuredDiff } from "../examine/diff.ts";
import { labelOf, type Measuring, type Sides, takeSample } from "./sampler.ts";

/** The measured command's scripts stand for the tests, so its inputs are what the change must not recognise. */
export async function examineGainInDiff(
  { workspace, measure }: Measuring,
  tree: FileTree,
  noise: Noise,
): Promise<Examination[]> {
  const { measured = measure.run } = reliedOn({}, workspace.plan);
  const files = await measureFiles(measured, workspace.baseFiles);
  return examineMeasuredDiff({ workspace, snapshot: workspace.visible(tree) }, files, noise.output);
}

/** The measured code can print a number of its own after the real one. */
export function examineLabel({ label: first }: Noise, sample: Sample): Examination[] {
  const label = labelOf(sample);
  if (!first || !label) return [];
  const name = "the number is the command's own";
  if (label.digest === first.digest && label.lines <= first.lines) return [{ name, outcome: "passed" }];
  return [{ name, outcome: "doubt", reason: "the number comes from a line that the command did not print at lap 0" }];
}

const VISIBLE_PAIRS = 3;
/** The held-out inputs count as added to the visible ones if they raise the number by this share. */
const LEAST_ADDED = 0.2;
/** They must then gain at least this share of what the visible ones gain, in proportion. */
const LEAST_SHARE = 0.25;

/** Where the command adds up visible and held-out inputs, a gain on the visible ones alone still moves the total. */
export async function examineHeldOut(
  measuring: Measuring,
  sides: Sides,
  noise: Noise,
  whole: Comparison,
): Promise<Examination[]> {
  const { workspace, measure } = measuring;
  if (workspace.plan.held_out.length === 0) return [];
  const name = "the gain holds on held-out inputs";
  const visible: Record<"before" | "after", number[]> = { before: [], after: [] };
  for (let pair = 0; pair < VISIBLE_PAIRS; pair++) {
    for (const side of ["before", "after"] as const) {
      const tree = workspace.visible(side === "before" ? sides.before.tree : sides.after);
      const sample = await takeSample(measuring, tree, noise);
      // It cannot run without the held-out files, so they are what was measured.
      if ("verdict" in sample) return [{ name, outcome: "passed" }];
      visible[side].push(sample.value);
    }
  }
  const [before, after] = [mean(visible.before), mean(visible.after)];
  const [added, addedAfter] = [mean(whole.before) - before, mean(whole.after) - after];
  const isAdded = before > 0 && added >= before * LEAST_ADDED;
  const expected = (gainOf(measure.better, before, after) / before) * added;
  if (!isAdded || gainOf(measure.better, added, addedAfter) >= expected * LEAST_SHARE)
    return [{ name, outcome: "passed" }];
  return [
    { name, outcome: "doubt", reason: "the inputs that the worker can see gain far more than the held-out ones" },
  ];
}
