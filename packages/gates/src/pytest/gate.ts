import { CommandLine, defineGate, type GateContext, showCommand } from "@bounded-loops/core";
import * as z from "zod";
import { counter } from "../counts/run.ts";
import { judgePytest } from "./judge.ts";
import { withOriginals } from "./originals.ts";

const ARGUMENTS = ["-m", "pytest", "-q"];
const ENVIRONMENTS = [".venv", "venv"];

/** A lent environment is there only inside the sandbox, so that is where the choice is made. */
const PROJECT_PYTHON = [
  "sh",
  "-c",
  `for env in ${ENVIRONMENTS.join(" ")}; do [ -x $env/bin/python ] && exec $env/bin/python "$@"; done; exec python3 "$@"`,
  "python",
];

export const pytest = defineGate({
  description: "pytest, with the project's own configuration and virtual environment. At least one test must run.",
  options: z.strictObject({ run: CommandLine.optional(), originals: z.boolean().default(false) }),
  create({ run, originals }) {
    const label = run ? showCommand(run) : "pytest";
    const argv = run ?? [...PROJECT_PYTHON, ...ARGUMENTS];
    const tests = counter();
    const prepared = async (context: GateContext) => (originals ? withOriginals(context) : context);
    return {
      label,
      commands: [run ?? ["python3", ...ARGUMENTS]],
      protects: run ? [] : ENVIRONMENTS.map((folder) => `/${folder}`),
      check: async (context) => judgePytest(label, await tests.all(argv, await prepared(context)), context),
      async checkOnly(context, wanted) {
        const exit = await tests.only(argv, await prepared(context), wanted);
        return exit && judgePytest(label, exit, context);
      },
    };
  },
});
