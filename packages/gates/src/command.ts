import { CommandLine, defineGate, type GateContext, showCommand } from "@bounded-loops/core";
import * as z from "zod";
import { type Counted, counter } from "./counts/run.ts";
import { verdictOn } from "./counts/verdict.ts";
import { couldNotJudge, endingOf, namesNothing } from "./ending.ts";
import { startsPytest } from "./pytest/command.ts";
import { judgePytest } from "./pytest/judge.ts";

export const command = defineGate({
  description: "Any command: exit 0 passes, and any other exit fails. Test counts in its output are held to lap 0's.",
  options: z.strictObject({
    run: CommandLine,
    error_codes: z.array(z.int().min(1).max(255)).default([]),
    count_tests: z.boolean().default(true),
  }),
  create({ run, error_codes, count_tests }) {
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

    return {
      label,
      commands: [run],
      check: async (context) => judge(await start(run, context), context),
      async checkOnly(context, wanted) {
        const exit = count_tests ? await tests.only(run, context, wanted) : undefined;
        return exit && judge(exit, context);
      },
    };
  },
});

const runUncounted = async (argv: string[], { exec }: GateContext) => ({ ...(await exec(argv)), readings: [] });
