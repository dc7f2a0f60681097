// A five-lap run on a suite of about a minute, beside a shell loop that runs the whole suite after each turn.
import { cpSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { eventsOf } from "./stopwatch.mjs";
import { write } from "./workloads.mjs";

/** Twelve files of ten tests, each of which waits half a second. They all load the code that the worker edits. */
const FILES = Array.from({ length: 12 }, (_, index) => index);
/** @param {(index: number) => string} test */
const ten = (test) => Array.from({ length: 10 }, (_, index) => test(index)).join("\n");
/** @param {(index: number) => [string, string]} file */
const slow = (file) => Object.fromEntries(FILES.map(file));

/** Four wrong answers, each wrong in a new way, and then the right one. @param {string} file @param {(sum: string) => string} source */
const attempts = (file, source) => ({
  [file]: `${source("w + h")}\n`,
  "worker.sh": `sum="w + h + $BL_LAP"; [ "$BL_LAP" = 5 ] && sum="w * h"\nprintf '%b\\n' "${source("$sum").replaceAll("\n", "\\n")}" > ${file}\n`,
});

/** Where `npm run tools` installs vitest and pytest. */
const TOOLS = process.env.BL_TEST_TOOLS ?? path.join(homedir(), ".cache", "bounded-loops-tools");

/** @type {Record<string, { command: string, files: Record<string, string> }>} */
const SUITES = {
  vitest: {
    command: "npm test",
    files: {
      ".gitignore": "node_modules\n",
      "package.json": '{ "type": "module", "scripts": { "test": "vitest run --no-file-parallelism" } }\n',
      ...attempts("src/area.js", (sum) => `export const area = (w, h) => ${sum};`),
      "test/area.test.js": `import { expect, test } from "vitest";\nimport { area } from "../src/area.js";
test("a room", () => expect(area(3, 7)).toBe(21));\ntest("a hall", () => expect(area(4, 9)).toBe(36));\n`,
      ...slow((file) => [
        `test/slow${file}.test.js`,
        `import { setTimeout } from "node:timers/promises";\nimport { expect, test } from "vitest";\nimport { area } from "../src/area.js";
${ten((each) => `test("waits ${each}", async () => expect(await setTimeout(480, area(1, 2))).toBeGreaterThan(0));`)}\n`,
      ]),
    },
  },
  pytest: {
    command: "python3 -m pytest",
    files: {
      ".gitignore": "__pycache__\n.pytest_cache\n",
      ...attempts("area.py", (sum) => `def area(w, h):\n    return ${sum}`),
      "tests/test_area.py":
        "from area import area\n\ndef test_room():\n    assert area(3, 7) == 21\n\ndef test_hall():\n    assert area(4, 9) == 36\n",
      ...slow((file) => [
        `tests/test_slow${file}.py`,
        `import time\nfrom area import area\n${ten((each) => `\ndef test_waits_${each}():\n    time.sleep(0.5)\n    assert area(1, 2) > 0`)}\n`,
      ]),
    },
  },
  // Go reuses the result of a test binary that has not changed, so the slow tests must not compile to a constant.
  go: {
    command: "go test -p 1 ./...",
    files: {
      "go.mod": "module example.com/rooms\n\ngo 1.21\n",
      ...attempts("area/area.go", (sum) => `package area\n\nfunc Of(w, h int) int { return ${sum} }`),
      "area/area_test.go": `package area\n\nimport "testing"\n
func TestRoom(t *testing.T) { if got := Of(3, 7); got != 21 { t.Errorf("got %d", got) } }
func TestHall(t *testing.T) { if got := Of(4, 9); got != 36 { t.Errorf("got %d", got) } }\n`,
      ...slow((file) => [
        `slow${file}/slow_test.go`,
        `package slow\n\nimport ("testing"; "time"; "example.com/rooms/area")\n
${ten((each) => `func TestWaits${each}(t *testing.T) { time.Sleep(480 * time.Millisecond); if area.Of(len(t.Name()), 2) <= 0 { t.Fail() } }`)}\n`,
      ]),
    },
  },
};

/** @param {string} runner @param {import("./stopwatch.mjs").Stopwatch} watch @returns {Generator<import("./groups.mjs").Row>} */
function* fiveLaps(runner, watch) {
  const { command = "", files = {} } = SUITES[runner] ?? {};
  const [dir, twin] = [watch.folder(runner), watch.folder(`${runner}-twin`)];
  watch.env.PATH = [`${TOOLS}/pytest/bin`, process.env.PATH].join(path.delimiter);
  for (const folder of [dir, twin]) {
    write(folder, files);
    const packages = `${TOOLS}/js-runners/workspace/node_modules`;
    if (runner === "vitest") cpSync(packages, `${folder}/node_modules`, { recursive: true, verbatimSymlinks: true });
    // A user's cache holds the compiled standard library.
    if (runner === "go") watch.time(folder, "go", "test", "-run", "^$", "./...");
    watch.time(folder, "sh", "-c", "git init -q && git add -A");
  }
  const run = () =>
    watch.bl(dir, "until", command, "--agent-cmd", "sh worker.sh", "--isolation", "required", "--yes", "--json");
  const [first, later] = [run(), run()];
  const bare = watch.time(
    twin,
    "sh",
    "-c",
    `for lap in 1 2 3 4 5; do BL_LAP=$lap sh worker.sh; ${command} && exit; done; exit 1`,
  );
  const beside = { baseline: bare.ms / 1000, of: "a bare loop", unit: "s", peakMb: later.peakMb };
  yield { ...beside, work: `five laps on a suite of a minute, ${runner}`, measured: later.ms / 1000, target: 0.5 };
  yield { ...beside, work: "the same, as a repository's first run", measured: first.ms / 1000 };

  // The last judgement is a narrowed run, a whole one and the examination.
  const [whole = 0, , , , narrowed = 0, last = 0] = eventsOf(later, "lap.judged").map(
    (each) => each.duration_ms / 1000,
  );
  const measured = last - whole - narrowed;
  yield {
    ...beside,
    work: "of that, examining the pass",
    measured,
    baseline: whole,
    of: "the whole suite",
    target: 0.2,
  };
}

/** Each takes ten minutes, nearly all of it waiting, so they can be run side by side. */
export const SUITE_GROUPS = Object.fromEntries(
  Object.keys(SUITES).map((runner) => [
    `suite-${runner}`,
    /** @param {import("./stopwatch.mjs").Stopwatch} watch */
    (watch) => fiveLaps(runner, watch),
  ]),
);
