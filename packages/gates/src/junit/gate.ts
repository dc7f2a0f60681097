import path from "node:path";
import { CommandLine, defineGate, type Exit, type GateContext, showCommand, type Verdict } from "@bounded-loops/core";
import * as z from "zod";
import { counter } from "../counts/run.ts";
import { ANY_SKIP } from "../counts/skip-markers.ts";
import { Tally } from "../counts/tally.ts";
import { verdictOn } from "../counts/verdict.ts";
import { couldNotJudge, endingOf } from "../ending.ts";
import { TreePath } from "../tree-path.ts";
import { collector } from "./collect.ts";
import { mayHaveStopped, reportsIn } from "./folder.ts";
import { asRunnersKnow } from "./narrow.ts";

/** The flags by which runners stop at a failure. */
const STOPS_EARLY = / (?:-x\b|--?(?:bail|fail-?fast|stop-on-|maxfail|exitfirst))/;

export const junit = defineGate({
  description: "Any command that writes JUnit XML: it must exit 0, and its reports must show tests and no failure.",
  options: z.strictObject({
    run: CommandLine,
    report: TreePath,
    error_codes: z.array(z.int().min(1).max(255)).default([]),
  }),
  create({ run, report, error_codes }) {
    const tests = counter();

    async function judge(exit: Exit, folder: string, context: GateContext): Promise<Verdict> {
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
      const { tallyReport } = await import("./cases.ts");
      const tally = new Tally();
      for (const name of await reportsIn(folder, report)) {
        try {
          await tallyReport(path.join(folder, name), tally, context);
        } catch (cause) {
          return without(`its report ${name} cannot be read: ${(cause as Error).message}`, "It must be JUnit XML");
        }
      }
      if (tally.runs === 0) {
        return without(`wrote no JUnit report at ${report}`, "Correct `report:`, or the flag that asks for a report");
      }
      tally.partial ||= mayHaveStopped(tally) || (tally.failed > 0 && STOPS_EARLY.test(run.join(" ")));
      tally.missedSubtests = tally.failed > 0;
      const readings = [{ source: "JUnit report", skipMarker: ANY_SKIP, tally }];
      return verdictOn({ passed: code === 0 && tally.findings.size === 0, ending, output, readings }, context);
    }

    return {
      label: showCommand(run),
      commands: [run],
      async check(context) {
        const { wrap, reports } = await collector(report, context.scratch);
        return judge(await context.exec([...wrap, ...run], { log: true }), reports, context);
      },
      async checkOnly(context, listed) {
        const wanted = asRunnersKnow(listed, context);
        if (!wanted) return undefined;
        const { wrap, reports } = await collector(report, context.scratch);
        const exit = await tests.only(run, context, wanted, wrap);
        return exit && judge(exit, reports, context);
      },
    };
  },
});
