import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { ownName } from "../hooks/events.ts";
import { PYTEST_PART } from "../hooks/pytest.ts";
import { askPython, PYTHON_TESTS } from "../hooks/python.ts";
import { quoted } from "../hooks/shim.ts";
import { SKIPS } from "../skip-markers.ts";
import { numberOf, type Run, type TestRunner } from "../test-runner.ts";

const OUTCOME = /(?<!SUB)(PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)(?: \(.*\))?(?: +\[[ \d/%]+\])?$/;
const NOT_NEWS = /^(?:\S{1,300}\.py::.{1,500} PASSED +\[ *\d+%\]|\[gw\d+\] \[ *\d+%\] PASSED .*)$/;

/** Options for a pytest that our plugin does not reach, as when a script sets its own PYTHONPATH. */
async function withoutPlugin({ folder, only }: Run): Promise<string> {
  // From pytest 8.1 this lists each test whatever -q says. Earlier versions ignore it.
  const listing = "-o verbosity_test_cases=1";
  if (!only?.length) return listing;
  const cache = path.join(folder, "pytest-cache");
  await mkdir(path.join(cache, "v/cache"), { recursive: true });
  const failed = Object.fromEntries(only.map(({ name }) => [ownName(name), true]));
  await writeFile(path.join(cache, "v/cache/lastfailed"), JSON.stringify(failed));
  return `${listing} --last-failed -o ${quoted(`cache_dir=${cache}`)}`;
}

/** The file and the titles that a node id holds. */
function placeOf(id: string) {
  const [file, ...titles] = id.replace(/(::.*?)\[.*/, "$1").split("::");
  return { file, titles };
}

export const pytest: TestRunner = {
  source: "pytest",
  skipMarker: SKIPS.python,

  reporter: {
    sign: PYTHON_TESTS,
    async ask(run, context) {
      const options = await withoutPlugin(run);
      return {
        ...(await askPython(run, context, { runner: "pytest", part: PYTEST_PART, options })),
        quieten: (next) => ({ ...next, add: (line) => NOT_NEWS.test(line) || next.add(line) }),
      };
    },
  },

  read(on, tally) {
    /** The test that has started. With -s or live logs, its outcome comes on a later line. */
    let running = "";
    const fresh = () => ({ passed: 0, failed: 0, skipped: 0, failedSubtests: 0, failedSetUps: 0, ended: false });
    let run = fresh();
    /** A failure's captured output may hold whole sessions, as when a pytest plugin is tested. */
    let [explaining, nested] = [false, 0];

    /** A test whose outcome was lost in what it printed did run, and the summary says whether any failed. */
    function moveOn() {
      if (running && nested === 0) tally.name("passed", running, placeOf(running));
    }
    function result(test: string, outcome: string) {
      if (running !== test) moveOn();
      running = outcome ? "" : test;
      if (!test || !outcome || nested > 0) return;
      const kind = /^X?PASS/.test(outcome) ? "passed" : /^(FAILED|ERROR)/.test(outcome) ? "failed" : "skipped";
      tally.name(kind, test, placeOf(test));
      if (outcome !== "ERROR") run[kind] += 1;
    }
    function summary(text: string) {
      if (nested > 0) return void nested--;
      moveOn();
      // An error in collection or teardown is not a test, and one that failed three subtests is still one test.
      const failed = numberOf(text, "failed") - run.failedSubtests + run.failedSetUps;
      const skipped = numberOf(text, "skipped", "xfailed", "deselected");
      tally.add({ passed: numberOf(text, "passed", "xpassed"), failed, skipped });
      tally.partial ||= numberOf(text, "errors?") > 0;
      [run, running, explaining] = [fresh(), "", false];
    }

    on(/^=+ (?:FAILURES|ERRORS|PASSES) =+$/, () => {
      explaining = true;
    });
    on(/^=+ test session starts =+$/, () => {
      if (explaining) nested += 1;
    });
    on(/^(\S+?\.\w+::[^\s[]+(?:\[.*?\])?)( .*)?$/, (test, rest) => {
      result(test, OUTCOME.exec(rest)?.[1] ?? "");
      run.ended ||= rest.endsWith("[100%]");
    });
    on(/^\[gw\d+\] \[ *\d+%\] (PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS) (.+)/, (outcome, test) =>
      result(test, outcome),
    );
    on(/^(PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)(?: \(.*\))?(?: +\[ *\d+%\])?$/, (outcome) =>
      result(running, outcome),
    );
    // Progress as a row of dots: it is too old to name its tests, or the request did not reach it.
    on(/^(?:\S+\.py )?[.FEsxX]+ +\[ *\d+%\]$/, () => {
      if (nested === 0 && !explaining) tally.lists = false;
    });
    on(/^_+ ERROR at setup of /, () => {
      if (nested === 0) run.failedSetUps += 1;
    });
    on(/^SUBFAILED[[( ]/, () => {
      if (nested === 0) run.failedSubtests += 1;
    });
    on(/^(?:FAILED|ERROR) (([^\s:]+\.\w+)(?:::[^\s[]+(?:\[.*?\])?)?)(?: - (.*))?$/, (test, file, why) => {
      if (nested > 0) return;
      if (test === file) tally.name("unloaded", file);
      tally.report(test, { why: why || (test === file ? "it did not load" : undefined) });
    });
    on(/^!+ (?:stopping after|Interrupted|_pytest.outcomes.Exit|xdist.dsession.Interrupted)/, () => {
      if (nested === 0) tally.partial = true;
    });
    on(/^ImportError while loading conftest /, () => {
      if (nested === 0) tally.addAborted();
    });
    on(
      /^(?:=+ )?(no tests ran|\d{1,9} (?:x?passed|x?failed|skipped|deselected|warnings?|errors?)(?:, \d+ [a-z ]+)*) in [\d.]+s(?: \([\d:]+\))?(?: =+)?$/,
      summary,
    );

    return () => {
      // With -qq there is no summary. If it stops short of 100% in the middle of a test, that test ended the process.
      if (run.passed + run.failed + run.skipped === 0) return;
      tally.add({ ...run, failed: run.failed + (run.ended ? 0 : Number(running !== "")) });
      tally.partial ||= !run.ended;
    };
  },
};
