import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { mayHaveStopped, tallyFolder } from "../../junit/folder.ts";
import { endedEarly } from "../hooks/events.ts";
import { literal } from "../hooks/shim.ts";
import { SKIPS } from "../skip-markers.ts";
import { Tally } from "../tally.ts";
import type { TestRunner } from "../test-runner.ts";

/** PHP runs this before each script. It adds to PHPUnit's arguments, and leaves an empty report until there is a real one. */
const PREPEND = String.raw`<?php
(function () {
    $words = $_SERVER['argv'] ?? [''];
    if (!preg_match('/^(simple-)?phpunit[\d.-]*(\.phar)?$/', basename($words[0]))) return;
    if (preg_grep('/^(-h$|--(help|version|list-|check-|atleast-|generate-|migrate-|warm-))/', $words)) return;
    $rest = substr((string) getenv('PHP_INI_SCAN_DIR'), strlen(__DIR__ . '::'));
    putenv($rest ? "PHP_INI_SCAN_DIR=$rest" : 'PHP_INI_SCAN_DIR');
    $more = [];
    if (!preg_grep('/^--(log-junit|no-logging)/', $words)) {
        $more = ['--log-junit', sprintf('%s/reports/%.6F-%d.xml', __DIR__, microtime(true), getmypid())];
        touch($more[1]);
    }
    if (is_file(__DIR__ . '/filter.txt') && !preg_grep('/^--filter/', $words)) {
        array_push($more, '--filter', file_get_contents(__DIR__ . '/filter.txt'));
    }
    array_splice($_SERVER['argv'], 1, 0, $more);
})();
`;

export const phpunit: TestRunner = {
  source: "PHPUnit",
  skipMarker: SKIPS.php,

  reporter: {
    sign: /(?:^|\/)phpunit[^/]*\.xml(?:\.dist)?$|Test\.php$/,
    async ask({ folder, only }, context) {
      const own = path.join(folder, "phpunit");
      await mkdir(path.join(own, "reports"), { recursive: true });
      await writeFile(path.join(own, "prepend.php"), PREPEND);
      await writeFile(path.join(own, "report.ini"), `auto_prepend_file='${path.join(own, "prepend.php")}'\n`);
      const narrows = only?.every(({ titles }) => titles?.length === 2);
      const methods = new Set(only?.map(({ titles = [] }) => literal(titles.join("::"))));
      if (narrows) await writeFile(path.join(own, "filter.txt"), `/\\b(?:${[...methods].join("|") || "(?!)"})\\b/`);
      return {
        // The empty item stands for PHP's own folder of settings.
        prepend: { PHP_INI_SCAN_DIR: [`${own}:`, ":"] },
        narrows,
        quieten: (next) => ({ ...next, add: (line) => line.startsWith(" ✔ ") || next.add(line) }),
        async report({ code }, printed) {
          const cut = new Tally();
          const tally = await tallyFolder(path.join(own, "reports"), context, "*.xml", () => cut.addAborted());
          if (tally) tally.partial ||= mayHaveStopped(tally);
          // PHPUnit 9 writes no report if there is no test to run.
          if (cut.runs === 0 || (printed && printed.passed + printed.failed === 0)) return tally;
          if (code === 0) endedEarly(cut);
          return tally?.absorb(cut) ?? cut;
        },
      };
    },
  },

  // Its text names only the tests that fail, so there names are not relied on.
  read(on, tally) {
    on(/^OK \((\d+) tests?, \d+ assertions?\)$/, (tests) => tally.add({ passed: Number(tests) }));
    on(/^Tests: (\d+), Assertions: \d+(.*)\.$/, (tests, rest) => {
      const number = (word: string) => Number(new RegExp(`, ${word}: (\\d+)`).exec(rest)?.[1] ?? 0);
      const [failed, skipped] = [number("Failures") + number("Errors"), number("Skipped") + number("Incomplete")];
      tally.add({ passed: Number(tests) - failed - skipped, failed, skipped });
      // It does not say whether --stop-on-failure kept it from the rest.
      tally.partial ||= failed === 1;
    });
    on(/^No tests executed!$/, () => tally.add({}));
  },
};
