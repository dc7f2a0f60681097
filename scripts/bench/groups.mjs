// The rows of the table, in groups that share their workloads.
import path from "node:path";
import { fileURLToPath } from "node:url";
import { compiledProject, LANGUAGES } from "./compiled.mjs";
import { lastCheck, median, medians, perLap } from "./stopwatch.mjs";
import { graph, lengthened, loopPackage, repository, until } from "./workloads.mjs";

/**
 * @typedef {import("./stopwatch.mjs").Stopwatch} Stopwatch
 * @typedef {import("./stopwatch.mjs").Timing} Timing
 * @typedef {{ work: string, measured: number, baseline: number, of: string, target: number, floor?: number, unit?: string, peakMb: number }} Row
 */

/** @param {string} of @param {Timing} baseline @returns {(work: string, timing: Timing, target: number) => Row} */
const beside =
  (of, baseline) =>
  (work, { ms, peakMb }, target) => ({ work, measured: ms, baseline: baseline.ms, of, target, peakMb });

/** @param {Stopwatch} watch @param {number} laps @param {string} isolation */
function runLoop(watch, laps, isolation = "required") {
  const loop = loopPackage(watch.folder(`loop-${laps}`), laps);
  return watch.bl(watch.folder("project"), "run", loop, "--isolation", isolation, "--yes", "--json");
}

const FLOOR = fileURLToPath(new URL("floor.mjs", import.meta.url));

/** The same loop with no engine. @param {Stopwatch} watch @param {number} laps @param {string[]} mode */
const runFloor = (watch, laps, ...mode) =>
  watch.node(loopPackage(watch.folder("floor"), laps), FLOOR, String(laps), ...mode);

/** @param {Timing} run */
const folderOf = (run) => path.dirname(JSON.parse(run.stdout).ledger_path);

/** @param {Stopwatch} watch */
function besideFiveFiles(watch) {
  const dir = repository(watch.folder(`five-${performance.now()}`), { files: 0, bytes: 0 });
  return beside("a lap on five files", perLap(watch.bl(dir, ...until(100))));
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
    const long = folderOf(runLoop(watch, 200, "none"));
    /** @param {string} work @param {number} target @param {() => Timing} once */
    function row(work, target, once) {
      const [bare, timing] = medians(11, () => watch.node(top, "-e", "0"), once);
      return beside("bare Node", bare)(work, timing, target);
    }
    yield row("`bl --version`", 1.5, () => watch.bl(top, "--version"));
    yield row("`bl loops list`", 3, () => watch.bl(top, "loops", "list"));
    yield row("`bl verify` of 200 laps", 3, () => watch.bl(top, "verify", long));
    const floor = median(11, () => runFloor(watch, 1, "sandboxed")).ms;
    yield { ...row("a one-lap run, sandboxed", 7, () => runLoop(watch, 1)), floor };
  },

  *laps(watch) {
    const shell = ": > seed/steps; while sh seed/worker.sh; ! sh seed/gate.sh 200; do :; done";
    const inShell = () => watch.time(loopPackage(watch.folder("bare"), 200), "bash", "-c", shell);
    /** @param {string} work @param {number} target @param {string} isolation @param {string[]} mode */
    function row(work, target, isolation, ...mode) {
      const [bare, lap] = medians(3, inShell, () => perLap(runLoop(watch, 200, isolation)));
      const [one, many] = medians(
        3,
        () => runFloor(watch, 1, ...mode),
        () => runFloor(watch, 201, ...mode),
      );
      const floor = (many.ms - one.ms) / 200;
      return { ...beside("a bare shell loop", { ...bare, ms: bare.ms / 200 })(work, lap, target), floor };
    }
    yield row("one more lap, isolation off", 3, "none");
    yield row("one more lap, sandboxed", 9, "required", "sandboxed");
  },

  *"20k"(watch) {
    const dir = repository(watch.folder("20k"), { files: 20_000, bytes: 10_000, installed: 20_000 });
    const [copy, first] = medians(
      3,
      () => watch.settled().time(dir, "cp", "-a", "src", watch.folder(`copy-${performance.now()}`)),
      () => {
        watch.bl(dir, "prune", "--yes");
        return watch.settled().bl(dir, ...until(1));
      },
    );
    const row = beside("`cp -a` of its tracked files", copy);
    yield row("a one-lap run on 20,000 files, 200 MB, and a large `node_modules`", first, 3);
    const again = median(3, () => watch.settled().bl(dir, ...until(1)));
    yield row("the same run again", again, 1);
    yield besideFiveFiles(watch)("one more lap on those 20,000 files", perLap(watch.bl(dir, ...until(100))), 3);
  },

  *"100k"(watch) {
    const dir = repository(watch.folder("100k"), { files: 100_000, bytes: 200 });
    yield besideFiveFiles(watch)("one more lap on 100,000 files", perLap(watch.bl(dir, ...until(100))), 5);
    const thin = repository(watch.folder("100k-thin"), { files: 100_000, bytes: 200, perFolder: 10 });
    yield besideFiveFiles(watch)("the same, with ten files to a folder", perLap(watch.bl(thin, ...until(100))), 5);
  },

  *compiled(watch) {
    for (const language of LANGUAGES) {
      const [dir, twin] = [watch.folder(language), watch.folder(`${language}-twin`)];
      const [command = ""] = [dir, twin].map((folder) => compiledProject(folder, language));
      for (const folder of [dir, twin]) watch.time(folder, "sh", "-c", `${command}; git init -q && git add -A`);
      function inCheckout() {
        watch.time(twin, "sh", "worker.sh");
        return watch.settled().time(twin, ...command.split(" "));
      }
      const run = () =>
        watch
          .settled()
          .bl(dir, "until", command, "--agent-cmd", "sh worker.sh", "--isolation", "required", "--yes", "--json");
      for (const overlays of ["on", "off"]) {
        watch.env.BOUNDED_LOOPS_OVERLAYS = overlays;
        const [bare, check] = medians(5, inCheckout, () => lastCheck(run()));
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
    const run = folderOf(runLoop(watch, 200, "none"));
    const timings = [10_000, 100_000].map((count) => {
      const dir = lengthened(run, watch.folder(`ledger-${count}`), count);
      return median(3, () => watch.bl(watch.top, "status", dir));
    });
    yield* scaling("`bl status` of 100,000 ledger events", timings);
  },

  *graph(watch) {
    const timings = [100, 1000].map((count) => {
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
    yield* scaling("a run of a 1,000-node graph", timings);
  },
};
