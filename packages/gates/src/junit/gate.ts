import path from "node:path";
import { CommandLine, defineGate, showCommand, type Verdict } from "@bounded-loops/core";
import * as z from "zod";
import { ANY_SKIP } from "../counts/skip-markers.ts";
import { Tally } from "../counts/tally.ts";
import { verdictOn } from "../counts/verdict.ts";
import { couldNotJudge, endingOf } from "../ending.ts";
import { TreePath } from "../tree-path.ts";

export const junit = defineGate({
  description: "Any command that writes JUnit XML: it must exit 0, and its reports must show tests and no failure.",
  options: z.strictObject({
    run: CommandLine,
    report: TreePath,
    error_codes: z.array(z.int().min(1).max(255)).default([]),
  }),
  create: ({ run, report, error_codes }) => ({
    label: showCommand(run),
    commands: [run],
    async check(context) {
      const [{ runForReports }, { tallyReport }] = await Promise.all([import("./collect.ts"), import("./cases.ts")]);
      const { folder, reports, ...exit } = await runForReports(run, report, context);
      const error = couldNotJudge(showCommand(run), exit, context.lap, error_codes);
      if (error) return error;

      const { code, output } = exit;
      const ending = endingOf(showCommand(run), exit);
      // If the command succeeds on the base and leaves no usable report, it is the gate that is set up wrongly.
      const without = (problem: string, fix: string): Verdict => {
        const summary = `${ending} and ${problem}`;
        if (context.lap === 0 && code === 0) return { status: "error", summary: `${summary}. ${fix}`, output };
        return { status: "fail", summary, output, findings: [] };
      };
      const tally = new Tally();
      for (const name of reports) {
        try {
          await tallyReport(path.join(folder, name), tally, context);
        } catch (cause) {
          return without(`its report ${name} cannot be read: ${(cause as Error).message}`, "It must be JUnit XML");
        }
      }
      if (tally.runs === 0) {
        return without(`wrote no JUnit report at ${report}`, "Correct `report:`, or the flag that asks for a report");
      }
      // A report does not say whether its runner stopped at the first failure.
      tally.partial ||= tally.failed === 1;
      const readings = [{ source: "JUnit report", skipMarker: ANY_SKIP, tally }];
      return verdictOn({ passed: code === 0 && tally.findings.size === 0, ending, output, readings }, context);
    },
  }),
});
