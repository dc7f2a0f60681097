import { stripVTControlCharacters } from "node:util";
import type { GateContext } from "@bounded-loops/core";
import { Excerpt } from "../excerpt.ts";
import { ENDED_HERE } from "../hooks/events.ts";
import { quoted, shim } from "../hooks/shim.ts";
import { SKIPS } from "../skip-markers.ts";
import type { Tally } from "../tally.ts";
import { type Lines, numberOf, type Run, type TestRunner } from "../test-runner.ts";
import { addRustFiles, CARGO_PROJECT, FIND_COMMAND, panicIn, TARGET_FLAGS, targetsOf } from "./rust.ts";

const MAX_LOGS = 100;
const STATUS = /^ +(?:TRY \d+ )?(PASS|LEAK|FAIL|TIMEOUT|ABORT|SIG[A-Z]+) \[ *[\d.]+s\] (?:\([^)]+\) +)?(\S+ +\S+)$/;

const isPass = (status: string) => status === "PASS" || status === "LEAK";

/** Adds each flag unless the command has its own. */
async function script({ only }: Run, context: GateContext): Promise<string> {
  const wanted = only?.map(({ name }) => `test(=${name.replace(/^\S+ /, "")})`).join(" | ");
  return `${FIND_COMMAND}
case "$command $*" in "nextest "*" run "*|"nextest "*" run")
  ${only?.length === 0 ? "exit 0" : ""}
  all=--no-fail-fast level=--status-level=pass output=--success-output=immediate dashes=
  targets=${only?.length ? await targetsOf(only, context) : ""} filter=${wanted ? quoted(`-E${wanted}`) : ""}
  for word; do
    shift
    case \${dashes:+:}$word in
      --*fail-fast|--nff|--ff|--max-fail*) all= ;;
      --status-level*) level= ;;
      --success-output*|--no-capture|--nocapture) output= ;;
      ${TARGET_FLAGS}|--archive-file*) targets= ;;
      --) dashes=1; set -- "$@" $all $level $output $targets \${filter:+"$filter"} ;;
    esac
    set -- "$@" "$word"
  done
  [ -n "$dashes" ] || set -- "$@" $all $level $output $targets \${filter:+"$filter"}
esac`;
}

/**
 * What each test printed, which follows its status. nextest passes any test whose process exits 0, so only the test's
 * own output shows that it never finished.
 */
class Outputs {
  readonly #logs = new Map<string, Excerpt>();
  readonly #unfinished = new Set<string>();

  quieten = (next: Lines): Lines => {
    let [test, passed] = ["", false];
    return {
      ...next,
      add: (printed) => {
        const line = stripVTControlCharacters(printed);
        const [, status, spaced] = STATUS.exec(line) ?? [];
        if (status && spaced) {
          [test, passed] = [spaced.replace(/ +/, " "), isPass(status)];
          if (!passed && !this.#logs.has(test) && this.#logs.size < MAX_LOGS) this.#logs.set(test, new Excerpt(2000));
        } else if (/^(?:─+|-+)$|^ +(?:Summary|SLOW|Cancell?ing)\b/.test(line)) [test, passed] = ["", false];
        else if (!passed) this.#logs.get(test)?.add(line.replace(/^ {4}/, ""));
        else if (line.trim() === "running 1 test") this.#unfinished.add(test);
        else if (line.includes("test result: ")) this.#unfinished.delete(test);
        if (!passed) next.add(printed);
      },
    };
  };

  addTo(tally: Tally): Tally {
    for (const [test, log] of this.#logs) {
      if (tally.tests.get(test)?.outcome === "failed") tally.report(test, panicIn(String(log)));
    }
    for (const test of this.#unfinished) {
      [tally.passed, tally.failed] = [Math.max(0, tally.passed - 1), tally.failed + 1];
      tally.name("failed", test);
      tally.report(test, { why: ENDED_HERE });
      tally.endedEarly = `${test}: ${ENDED_HERE}`;
    }
    return tally;
  }
}

export const nextest: TestRunner = {
  source: "cargo nextest",
  skipMarker: SKIPS.rust,

  reporter: {
    sign: CARGO_PROJECT,
    async ask(run, context) {
      const outputs = new Outputs();
      return {
        ...(await shim(run, "cargo", await script(run, context), "cargo-nextest")),
        narrows: true,
        quieten: outputs.quieten,
        report: async (_, printed) => printed && outputs.addTo(printed),
      };
    },
  },

  read(on, tally) {
    on(STATUS, (status, spaced) => {
      const test = spaced.replace(/ +/, " ");
      // The last try of a test is the one that counts.
      tally.tests.delete(test);
      tally.findings.delete(test);
      tally.name(isPass(status) ? "passed" : "failed", test);
      if (!isPass(status)) tally.report(test);
    });
    on(/^ +Summary \[ *[\d.]+s\] (\d+)(\/\d+)? tests? run: (.*)/, (ran, outOf, summary) => {
      const passed = numberOf(summary, "passed");
      tally.add({ passed, failed: Number(ran) - passed, skipped: numberOf(summary, "skipped") });
      tally.partial ||= outOf !== "";
      // Its status level may leave out the tests that pass. The summary is trusted: tests run in other processes.
      if (passed > 0 && tally.named("passed").length === 0) tally.lists = false;
    });
    return (context) => addRustFiles(tally, context);
  },
};
