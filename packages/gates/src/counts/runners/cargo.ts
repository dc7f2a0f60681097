import type { GateContext, TestResult } from "@bounded-loops/core";
import { Excerpt } from "../excerpt.ts";
import { ENDED_HERE } from "../hooks/events.ts";
import { quoted, shim } from "../hooks/shim.ts";
import { SKIPS } from "../skip-markers.ts";
import { type Lines, numberOf, type TestRunner } from "../test-runner.ts";
import { addRustFiles, CARGO_PROJECT, DOC_TEST, FIND_COMMAND, panicIn, TARGET_FLAGS, targetsOf } from "./rust.ts";

const MAX_LOGS = 100;

/** A documentation test's line moves with every edit above it, so those on one item count as one name. */
const stable = (test: string) => test.replace(/ \(line \d+\).*/, "");

/** Without -q it names each test, and with --no-fail-fast one failing target does not hide the others. */
const script = (targets: string, filters: string) => `${FIND_COMMAND}
case $command in test|t)
  all=--no-fail-fast targets=${targets} dashes=
  for word; do
    shift
    case \${dashes:+:}$word in
      -q|--quiet|:-q|:--quiet${filters.startsWith("--exact") ? "|:--exact" : ""}) continue ;;
      --no-fail-fast) all= ;;
      ${TARGET_FLAGS}) targets= ;;
      --) dashes=1; set -- "$@" $all $targets ;;
    esac
    set -- "$@" "$word"
  done
  [ -n "$dashes" ] || set -- "$@" $all $targets --
  set -- "$@" ${filters}
esac`;

async function narrowed(only: readonly TestResult[], context: GateContext): Promise<string> {
  if (only.length === 0) return `${FIND_COMMAND}\ncase $command in test|t) exit 0 ;; esac`;
  const docs = only.map(({ name }) => DOC_TEST.exec(name));
  // rustdoc splits a filter at its spaces, so a documentation test is found by a part of its name.
  const filters = only.map(({ name }, at) => quoted(docs[at]?.[2]?.split(" ")[0] ?? docs[at]?.[1] ?? name));
  return script(await targetsOf(only, context), [docs.some(Boolean) ? [] : "--exact", filters].flat().join(" "));
}

/** Its only machine-readable format needs a nightly compiler, so its text is read. */
export const cargo: TestRunner = {
  source: "cargo test",
  skipMarker: SKIPS.rust,

  reporter: {
    sign: CARGO_PROJECT,
    async ask(run, context) {
      const logs = new Map<string, Excerpt>();
      return {
        ...(await shim(run, "cargo", run.only ? await narrowed(run.only, context) : script("", ""), "cargo-test")),
        narrows: true,
        quieten: (next) => keepFailures(logs, next),
        async report(_, printed) {
          for (const [test, log] of logs) if (printed?.findings.has(test)) printed.report(test, panicIn(String(log)));
          return printed;
        },
      };
    },
  },

  read(on, tally) {
    /** How many tests the running program announced, until it reports on them. */
    let announced: number | undefined;
    let [explaining, wentOn] = [false, false];
    /** With one thread, a test is named as it starts. What it prints comes between its name and its outcome. */
    let running: string | undefined;

    function finish(outcome: "passed" | "failed" | "skipped") {
      if (running !== undefined) tally.name(outcome, running);
      if (running !== undefined && outcome === "failed") tally.report(running);
      running = undefined;
    }
    // A crash or `process::exit` ends a test program with no summary, and none of its tests counts as passed.
    function abandon() {
      if (announced === undefined) return;
      tally.add({ failed: Math.min(announced, 1) });
      tally.partial = true;
      tally.report(running ?? "a test program", { why: running ? ENDED_HERE : "it ended before its tests were over" });
      finish("failed");
      announced = undefined;
    }

    on(/^running (\d+) tests?$/, (count) => {
      if (explaining) return;
      abandon();
      announced = Number(count);
    });
    on(/^test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\.(?: (FAILED$|ignored|ok$))?/, (test, outcome) => {
      if (explaining) return;
      finish("passed");
      running = stable(test);
      if (outcome) finish(outcome === "FAILED" ? "failed" : outcome === "ok" ? "passed" : "skipped");
    });
    on(/^FAILED$/, () => finish("failed"));
    on(/^failures:$/, () => {
      explaining = true;
    });
    on(/^test result: (?:ok|FAILED)\. (\d+ passed; .*)/, (summary) => {
      finish("passed");
      const failed = numberOf(summary, "failed");
      tally.add({
        passed: numberOf(summary, "passed", "measured"),
        failed,
        skipped: numberOf(summary, "ignored"),
      });
      [announced, explaining] = [undefined, false];
    });
    // Rows of dots, where the shim did not reach it.
    on(/^(?:[.i]+(?: \d+\/\d+)?|\S+ --- FAILED)$/, () => {
      if (announced !== undefined && running === undefined && !explaining) tally.lists = false;
    });
    on(/^---- (.+) stdout ----$/, (test) => tally.report(stable(test)));

    // It stops at the first target that fails, unless it ends by counting those that did.
    on(/^error: \d+ targets? failed:$/, () => {
      wentOn = true;
    });

    return async (context) => {
      abandon();
      tally.partial ||= tally.failed > 0 && !wentOn;
      await addRustFiles(tally, context);
    };
  },
};

/** Drops the lines of tests that passed, and keeps in `logs` what each failing one printed. */
function keepFailures(logs: Map<string, Excerpt>, next: Lines): Lines {
  let log: Excerpt | undefined;
  return {
    ...next,
    add(line) {
      const [, test] = /^---- (.+) stdout ----$/.exec(line) ?? [];
      if (test !== undefined || line === "failures:") {
        log = test !== undefined && logs.size < MAX_LOGS ? new Excerpt(2000) : undefined;
        if (test && log) logs.set(stable(test), log);
      } else log?.add(line);
      if (!/^test .+ \.\.\. ok$/.test(line)) next.add(line);
    },
  };
}
