// The rows of the table, in groups that share their workloads.
import path from "node:path";
import { compiledProject, LANGUAGES } from "./compiled.mjs";
import { lastCheck, median, medians, perLap } from "./stopwatch.mjs";
import { graph, lengthened, loopPackage, repository, until } from "./workloads.mjs";

/**
 * @typedef {import("./stopwatch.mjs").Stopwatch} Stopwatch
 * @typedef {import("./stopwatch.mjs").Timing} Timing
 * @typedef {{ work: string, measured: number, baseline: number, of: string, target?: number, unit?: string, peakMb: number }} Row
 */

/** @param {string} of @param {Timing} baseline @returns {(work: string, timing: Timing, target?: number) => Row} */
const beside =
  (of, baseline) =>
  (work, { ms, peakMb }, target) => ({ work, measured: ms, baseline: baseline.ms, of, target, peakMb });

/** @param {Stopwatch} watch @param {number} laps @param {string} isolation */
function runLoop(watch, laps, isolation = "required") {
  const loop = loopPackage(watch.folder(`loop-${laps}`), laps);
  return watch.bl(watch.folder("project"), "run", loop, "--isolation", isolation, "--yes", "--json");
}

/** @param {Timing} run */
const folderOf = (run) => path.dirname(JSON.parse(run.stdout).ledger_path);

/** Prints the mean time of two walks. */
const WALK = `const fs = require("node:fs");
function walk(dir) {
  for (const name of fs.readdirSync(dir)) if (fs.lstatSync(dir + "/" + name).isDirectory()) walk(dir + "/" + name);
}
const src = process.cwd() + "/src";
walk(src);
const began = performance.now();
for (let count = 0; count < 10; count++) walk(src);
console.log((performance.now() - began) / 5);`;

/** What the files of a repository add to a lap, beside an lstat of each in two trees. @param {Stopwatch} watch @param {string} work @param {string} dir */
function lapOnFiles(watch, work, dir) {
  const small = perLap(
    watch.bl(repository(watch.folder(`five-${performance.now()}`), { files: 0, bytes: 0 }), ...until(20)),
  );
  const large = perLap(watch.bl(dir, ...until(20)));
  const { stdout } = watch.node(dir, "-e", WALK);
  return beside("an `lstat` walk of both trees", { ...large, ms: Number(stdout) })(
    work,
    { ...large, ms: large.ms - small.ms },
    2,
  );
}

/** Rows for the time and the memory of some work, beside those of a tenth of it. @param {string} work @param {Timing[]} timings */
function* scaling(work, [tenth, whole]) {
  if (!tenth || !whole) return;
  const row = beside("a tenth the size", tenth)(`${work}: time`, whole, 12);
  yield row;
  yield { ...row, work: `${work}: memory`, measured: whole.peakMb, baseline: tenth.peakMb, unit: "MB" };
}

/** @type {Record<string, (watch: Stopwatch) => Iterable<Row>>} */
export const GROUPS = {
  *start(watch) {
    const { top } = watch;
    /** @param {string} work @param {number | undefined} target @param {() => Timing} once */
    function row(work, target, once) {
      const [bare, timing] = medians(11, () => watch.node(top, "-e", "0"), once);
      return beside("bare Node", bare)(work, timing, target);
    }
    yield row("`bl --version`", 1.5, () => watch.bl(top, "--version"));
    watch.input = JSON.stringify({ session_id: "bench", tool_name: "Bash", tool_input: { command: "ls" } });
    yield row("an editor hook that is not armed", 1.5, () => watch.bl(top, "hook", "pre-tool"));
    watch.input = "";
    yield row("a one-lap run, sandboxed", 12, () => runLoop(watch, 1));
  },

  *laps(watch) {
    const shell = ": > seed/steps; while sh seed/worker.sh; ! sh seed/gate.sh 100; do :; done";
    const inShell = () => watch.time(loopPackage(watch.folder("bare"), 100), "bash", "-c", shell);
    const [bare, lap] = medians(3, inShell, () => perLap(runLoop(watch, 100)));
    yield beside("a bare shell lap", { ...bare, ms: bare.ms / 100 })("one more lap, sandboxed", lap, 15);
  },

  *"20k"(watch) {
    const dir = repository(watch.folder("20k"), { files: 20_000, bytes: 10_000, installed: 20_000 });
    const loop = loopPackage(watch.folder("20k-package"), 1);
    const row = beside("`cp -a` of the files", watch.synced().time(dir, "cp", "-a", "src", path.join(loop, "seed")));
    yield row("a one-lap run on 20,000 files, 200 MB, and a large `node_modules`", watch.synced().bl(dir, ...until(1)));
    yield row("the same run again", watch.synced().bl(dir, ...until(1)));
    const run = ["run", loop, "--isolation", "required", "--yes", "--json"];
    yield row("a one-lap run of a loop package of those files", watch.synced().bl(watch.folder("20k-project"), ...run));
    yield lapOnFiles(watch, "what 20,000 files add to a lap", dir);
  },

  *"100k"(watch) {
    const dir = repository(watch.folder("100k"), { files: 100_000, bytes: 200, perFolder: 10 });
    yield lapOnFiles(watch, "what 100,000 files in 10,000 folders add to a lap", dir);
  },

  *compiled(watch) {
    for (const language of LANGUAGES) {
      const [dir, twin] = [watch.folder(language), watch.folder(`${language}-twin`)];
      const [command = ""] = [dir, twin].map((folder) => compiledProject(folder, language));
      for (const folder of [dir, twin]) watch.time(folder, "sh", "-c", `${command}; git init -q && git add -A`);
      function inCheckout() {
        watch.time(twin, "sh", "worker.sh");
        return watch.synced().time(twin, ...command.split(" "));
      }
      const run = () =>
        watch
          .synced()
          .bl(dir, "until", command, "--agent-cmd", "sh worker.sh", "--isolation", "required", "--yes", "--json");
      for (const overlays of ["on", "off"]) {
        watch.env.BOUNDED_LOOPS_OVERLAYS = overlays;
        const [bare, check] = medians(3, inCheckout, () => lastCheck(run()));
        yield beside(`\`${command}\` in the warm checkout`, bare)(
          `a check after a one-line edit, ${language}, overlays ${overlays}`,
          check,
          1.2,
        );
      }
      watch.env.BOUNDED_LOOPS_OVERLAYS = undefined;
    }
  },

  *ledger(watch) {
    const run = folderOf(runLoop(watch, 20, "none"));
    const timings = [10_000, 100_000].map((count) => {
      const dir = lengthened(run, watch.folder(`ledger-${count}`), count);
      return median(3, () => watch.bl(watch.top, "status", dir));
    });
    yield* scaling("`bl status` of 100,000 ledger events", timings);
  },

  *graph(watch) {
    const timings = [30, 300].map((count) => {
      const manifest = graph(watch.folder(`graph-${count}`), count);
      return watch.bl(
        watch.folder("project"),
        "graph",
        "run",
        manifest,
        "--execute",
        "--isolation",
        "required",
        "--json",
      );
    });
    yield* scaling("a run of a 300-node graph", timings);
  },
};
