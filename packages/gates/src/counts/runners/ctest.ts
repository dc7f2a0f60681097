import { mkdir } from "node:fs/promises";
import path from "node:path";
import { tallyFolder } from "../../junit/folder.ts";
import { literal, quoted, shim } from "../hooks/shim.ts";
import { SKIPS } from "../skip-markers.ts";
import type { Run, TestRunner } from "../test-runner.ts";

const NOT_NEWS = /^ *(?:Start +\d+: .*|\d+\/\d+ Test +#\d+: .* Passed +[\d.]+ sec)$/;

/** CTest before 3.21 ignores these flags. The last -R wins. */
const script = ({ only }: Run, reports: string) => `
case " $* " in *" --build-and-test "*|*" -S "*|*" -N "*|*" --show-only"*|*" --version "*|*" --help"*|*" -- "*) ;; *)
  case " $* " in *" --output-junit"*) ;; *) set -- "$@" --output-junit ${quoted(reports)}/$$.xml ;; esac
  set -- "$@" --test-output-size-passed 65536
  ${only?.length === 0 ? "exit 0" : ""}
  ${only?.length ? `set -- "$@" -R ${quoted(`^(${only.map(({ name }) => literal(name)).join("|")})$`)}` : ""}
esac`;

/** A test is a program, so it has no file or titles. */
export const ctest: TestRunner = {
  source: "CTest",
  skipMarker: SKIPS.c,

  reporter: {
    sign: /(?:^|\/)CMakeLists\.txt$/,
    async ask(run, context) {
      const reports = path.join(run.folder, "ctest");
      await mkdir(reports);
      return {
        ...(await shim(run, "ctest", script(run, reports))),
        // CMake cannot compile a much longer pattern.
        narrows: (run.only ?? []).reduce((sum, { name }) => sum + name.length + 1, 0) < 20_000,
        quieten: (next) => ({ ...next, add: (line) => NOT_NEWS.test(line) || next.add(line) }),
        async report(_, printed) {
          const tally = await tallyFolder(reports, context);
          if (tally && printed) tally.partial ||= printed.partial;
          return tally;
        },
      };
    },
  },

  read(on, tally) {
    let run = { passed: 0, failed: 0, skipped: 0 };
    let isCut = false;
    on(
      /^ *(\d+)\/(\d+) Test +#\d+: (.+?) \.* *(?:\*\*\*)?(Passed|Skipped|Not Run.*?|Failed.*?|Timeout.*?|Exception.*?) +[\d.]+ sec$/,
      (done, total, test, status) => {
        const outcome = status === "Passed" ? "passed" : /^Skipped|Disabled/.test(status) ? "skipped" : "failed";
        run[outcome] += 1;
        isCut = done !== total;
        tally.name(outcome, test);
        if (outcome === "failed") tally.report(test, { why: status === "Failed" ? undefined : status });
      },
    );
    on(/^(?:\d+% tests passed(?:, \d+ tests? failed)? out of \d+|No tests were found!!!)$/, () => {
      tally.add(run);
      tally.partial ||= isCut;
      run = { passed: 0, failed: 0, skipped: 0 };
    });
  },
};
