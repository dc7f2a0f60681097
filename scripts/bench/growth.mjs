// Work that must not grow faster than its input: each row compares one size with a tenth of it.
import { cpSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { median } from "./stopwatch.mjs";
import { JOURNALS } from "./tables.mjs";
import { repository, until, write } from "./workloads.mjs";

/**
 * @typedef {import("./stopwatch.mjs").Stopwatch} Stopwatch
 * @typedef {import("./stopwatch.mjs").Timing} Timing
 * @typedef {import("./groups.mjs").Row} Row
 */

/** @param {string} work @param {Timing[]} timings @param {(timing: Timing) => number} measure @returns {Row} */
function row(work, timings, measure = ({ ms }) => ms, unit = "ms") {
  const [baseline = 0, measured = 0] = timings.map(measure);
  return { work, measured, baseline, of: "a tenth the size", target: 12, unit, peakMb: timings[1]?.peakMb ?? 0 };
}

/** A command, then `count` further nodes. @param {Stopwatch} watch @param {string} name @param {number} count @param {(n: number) => string} node */
function runGraph(watch, name, count, node) {
  const nodes = Array.from({ length: count }, (_, index) => `  n${index + 1}: { ${node(index + 1)} }\n`);
  const dir = write(watch.folder(`${name}-${count}`), {
    "graph.yaml": `nodes:\n  n0: { run: "true" }\n${nodes.join("")}`,
  });
  return watch.bl(watch.folder("project"), "graph", "run", dir, "--execute", "--isolation", "none", "--json");
}

/** One lap, whose worker runs this script. @param {Stopwatch} watch @param {string} dir @param {string} script */
function runOnce(watch, dir, script) {
  write(dir, { "worker.sh": `echo step >> steps\n${script}\n` });
  return watch.bl(dir, ...until(1));
}

/** @param {Timing} run @returns {string} */
const ledgerOf = (run) => JSON.parse(run.stdout).ledger_path;

/** @type {Record<string, (watch: Stopwatch) => Iterable<Row>>} */
export const GROWTH = {
  *joins(watch) {
    /** @param {number} n */
    const join = (n) => `kind: join, needs: n${n - 1}, from: { a${n}: n0 }`;
    const runs = [100, 1000].map((count) => runGraph(watch, "joins", count, join));
    yield row("a chain of 1,000 joins that each add an artifact: time", runs);
    yield row("the same: ledger", runs, (run) => statSync(ledgerOf(run)).size / 1000, "kB");
  },

  *waiting(watch) {
    const runs = [100, 1000].map((count) => runGraph(watch, "waiting", count, () => "kind: join, needs: n0"));
    yield row("a graph with 1,000 nodes that are ready at once", runs);
  },

  *runs(watch) {
    const timings = [200, 2000].map((count) => {
      const dir = repository(watch.folder(`runs-${count}`), { files: 0, bytes: 0 });
      const ledger = ledgerOf(watch.bl(dir, ...until(3)));
      for (let n = 1; n < count; n++) cpSync(ledger, path.join(ledger, `../../copy-${n}/ledger.jsonl`));
      return median(3, () => watch.bl(dir, "runs", "--limit", "20", "--json"));
    });
    yield row("`bl runs --limit 20`, as `bl_runs` calls it, among 2,000 runs", timings);
  },

  *changes(watch) {
    const dirs = [5000, 50_000].map((files) => {
      const dir = repository(watch.folder(`changes-${files}`), { files, bytes: 20 });
      runOnce(watch, dir, 'for file in src/*/*; do echo "$file" >> "$file"; done');
      return dir;
    });
    for (const command of ["diff", "report"])
      yield row(
        `\`bl ${command}\` on 50,000 changed files`,
        dirs.map((dir) => median(3, () => watch.bl(dir, command))),
      );
    yield row(
      "`bl apply` of the same",
      dirs.map((dir) => watch.synced().bl(dir, "apply")),
    );
  },

  *tables(watch) {
    const dir = watch.folder("tables");
    for (const [name, bytesOf] of Object.entries(JOURNALS)) {
      const timings = [20_000, 200_000].map((rows) => {
        writeFileSync(path.join(dir, name), bytesOf(rows));
        // The CPU time of what runs in a sandbox is not counted to its parent.
        return watch.blCpu(
          dir,
          "check",
          "journal-entries-balance",
          "--input",
          `journal=${name}`,
          "--isolation",
          "none",
        );
      });
      yield row(`\`bl check\` on 200,000 rows of ${name}: CPU time`, timings);
    }
  },

  *deep(watch) {
    const dirs = [100, 1000].map((depth) => ({
      depth,
      dir: repository(watch.folder(`deep-${depth}`), { files: 0, bytes: 0 }),
    }));
    /** @param {number} depth */
    const nest = (depth) => `for level in $(seq ${depth}); do mkdir d; cd d; echo $level > f; done`;
    yield row(
      "a run that makes a folder 1,000 deep, with a file at each level",
      dirs.map(({ dir, depth }) => runOnce(watch, dir, nest(depth))),
    );
    yield row(
      "`bl apply` of the same",
      dirs.map(({ dir }) => watch.bl(dir, "apply")),
    );
  },
};
