// What people and workers read about a measure.
import { showCommand } from "../../system/command-line.ts";
import { inline, plural, shorten, someOf } from "../../system/format.ts";
import { showValue } from "../describe-gain.ts";
import { improvementOf } from "../improvement.ts";
import { type Measure, type Noise, TIME } from "../measure.ts";
import type { RunState } from "../state.ts";
import { mean, standardDeviation } from "../statistics.ts";
import { fenced, markdownTable, plain } from "./markdown.ts";

/** Such as "lower the last number that node bench.js prints". */
export function describeMeasure({ run, better, metric, goal }: Measure): string {
  const command = showCommand(run);
  const number = metric === undefined ? "the last number" : `the number named ${metric}`;
  const what = metric === TIME ? `the time that ${command} takes` : `${number} that ${command} prints`;
  const unit = goal?.unit ?? (metric === TIME ? "s" : undefined);
  return `${better === "lower" ? "lower" : "raise"} ${what}${goal ? `, to ${showValue(goal.value, unit)}` : ""}`;
}

export function describeNoise({ samples, unit }: Noise): string {
  const deviation = standardDeviation(samples);
  const spread = deviation === 0 ? "the same" : `with a standard deviation of ${showValue(deviation, unit)}`;
  return `${showValue(mean(samples), unit)}, ${spread} in ${plural(samples.length, "run")}`;
}

export const MEASURE_RULES = [
  "After your turn the checks run, and then the number is measured. Your edits are kept only if the checks pass and the number is better by more than the noise. Otherwise all of them are put back.",
  "Try one idea in a lap, and not one that has been tried. The gain must hold for any input: do not change, detect or work around the measurement.",
];

const MOST_ROWS = 50;

/** For the worker: the laps so far, each with what it tried and what it measured. */
export function describeAttempts(state: RunState): string {
  const { baseline, laps } = state;
  const improvement = improvementOf(state);
  if (!improvement || !baseline?.noise) return "";
  const rows = laps.slice(-MOST_ROWS).map(({ number, work, judgement }) => {
    const notes = work?.turn.outcome === "finished" ? (work.turn.hypothesis ?? work.turn.notes) : undefined;
    return [
      String(number),
      plain(someOf(work?.changed ?? [], 3)),
      plain(shorten(notes ?? "", 300)),
      plain(shorten(inline(judgement?.verdict.summary ?? "no verdict"), 200)),
      judgement?.verdict.status === "pass" ? "kept" : "put back",
    ];
  });
  const { best_lap, after, unit } = improvement;
  return [
    `At lap 0: ${describeNoise(baseline.noise)}.`,
    best_lap > 0 && `Your files are those of lap ${best_lap}, the best so far: ${showValue(after, unit)}.`,
    rows.length > 0 && markdownTable(["Lap", "Changed", "Tried (unverified)", "Measured", "Result"], rows),
    baseline.noise.output && `At lap 0 it printed:\n\n${fenced(baseline.noise.output)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
