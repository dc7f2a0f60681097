// Prints what bl costs beside baselines measured in the same run, as Markdown. `npm run bench -- REGEX` picks groups.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { GROUPS } from "./bench/groups.mjs";
import { GROWTH } from "./bench/growth.mjs";
import { Stopwatch } from "./bench/stopwatch.mjs";
import { SUITE_GROUPS } from "./bench/suites.mjs";

const MOST_MB = 150;

const ALL = { ...GROUPS, ...GROWTH, ...SUITE_GROUPS };
const filter = new RegExp(process.argv[2] ?? "");
const chosen = Object.entries(ALL).filter(([name]) => filter.test(name));
if (chosen.length === 0) {
  console.error(`error: no group matches ${filter}. The groups are ${Object.keys(ALL).join(", ")}.`);
  process.exit(2);
}

const machine = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${os.type()}, Node ${process.versions.node}`;
console.log(`${machine}; load ${os.loadavg()[0]?.toFixed(1)} at the start.\n`);
console.log("| Work | Measured | Baseline | Ratio | Target | Engine's peak |\n| --- | --- | --- | --- | --- | --- |");

const top = realpathSync(mkdtempSync(path.join(os.tmpdir(), "bl-bench-")));
try {
  const watch = new Stopwatch(top);
  for (const [, group] of chosen) {
    for (const { work, measured, baseline, of, target, unit = "ms", peakMb } of group(watch)) {
      /** @param {number} amount */
      const show = (amount) => `${amount.toFixed(amount < 20 ? 1 : 0)} ${unit}`;
      const ratio = measured / baseline;
      const cells = [work, show(measured), `${show(baseline)}, ${of}`, `${ratio.toFixed(ratio < 1 ? 2 : 1)} ×`];
      const verdict = target === undefined ? "" : `${target} ×${ratio > target ? ", missed" : ""}`;
      const peak = `${peakMb.toFixed(0)} MB${peakMb > MOST_MB ? ", missed" : ""}`;
      console.log(`| ${[...cells, verdict, peak].join(" | ")} |`);
    }
  }
} finally {
  rmSync(top, { recursive: true, force: true });
}
