import { stripVTControlCharacters } from "node:util";
import { CommandLine, defineGate, type GateContext, readNumber, showCommand, type Verdict } from "@bounded-loops/core";
import * as z from "zod";
import { type Counted, counter } from "./counts/run.ts";
import { verdictOn } from "./counts/verdict.ts";
import { couldNotJudge, endingOf, namesNothing } from "./ending.ts";
import { startsPytest } from "./pytest/command.ts";
import { judgePytest } from "./pytest/judge.ts";

export const command = defineGate({
  description: "Any command: exit 0 passes, and any other exit fails. Test counts in its output are held to lap 0's.",
  options: z
    .strictObject({
      run: CommandLine,
      error_codes: z.array(z.int().min(1).max(255)).default([]),
      count_tests: z.boolean().default(true),
      better: z
        .enum(["lower", "higher"])
        .optional()
        .describe("Report a number from the output, and which way is nearer"),
      metric: z.string().min(1).optional().describe("The name beside that number. By default, the last number counts"),
    })
    .refine(({ metric, better }) => metric === undefined || better, "metric needs better=lower or better=higher"),
  create({ run, error_codes, count_tests, better, metric }) {
    const label = showCommand(run);
    const isPytest = count_tests && startsPytest(run);
    const tests = counter();
    const start = count_tests ? tests.all : runUncounted;

    async function judge(exit: Counted, context: GateContext) {
      const mistyped = context.lap === 0 ? namesNothing(run, exit) : undefined;
      const error = mistyped ?? couldNotJudge(label, exit, context.lap, error_codes);
      if (error) return error;
      if (isPytest) return judgePytest(label, exit, context);
      return verdictOn({ ...exit, passed: exit.code === 0, ending: endingOf(label, exit) }, context);
    }

    async function check(context: GateContext): Promise<Verdict> {
      const exit = await start(run, context);
      const verdict = await judge(exit, context);
      if (!better || verdict.status === "error") return verdict;
      const { value = Number.NaN, unit, line } = readNumber(stripVTControlCharacters(exit.output), metric) ?? {};
      if (Number.isFinite(value)) return { ...verdict, measure: { value, unit, better } };
      // After lap 0 the worker may have broken the code that prints it.
      if (context.lap > 0 || verdict.status === "pass") return verdict;
      const summary = `${label} printed no finite number${metric ? ` named ${metric}` : ""}${line ? `: ${line}` : ""}`;
      return { status: "error", summary, output: verdict.output };
    }

    return {
      label,
      commands: [run],
      check,
      async checkOnly(context, wanted) {
        // The number is of the whole command.
        const exit = count_tests && !better ? await tests.only(run, context, wanted) : undefined;
        return exit && judge(exit, context);
      },
    };
  },
});

const runUncounted = async (argv: string[], { exec }: GateContext) => ({ ...(await exec(argv)), readings: [] });
