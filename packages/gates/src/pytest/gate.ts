import { CommandLine, defineGate, showCommand } from "@bounded-loops/core";
import * as z from "zod";
import { counter } from "../counts/run.ts";
import { judgePytest } from "./judge.ts";
import { withOriginals } from "./originals.ts";
import { runAndReport, startsPytest } from "./run.ts";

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
    // A wrapper such as tox or make cannot be asked for a report, so its output is read.
    const start = run && !startsPytest(run) ? counter().all : runAndReport;
    return {
      label,
      commands: [run ?? ["python3", ...ARGUMENTS]],
      protects: run ? [] : ENVIRONMENTS.map((folder) => `/${folder}`),
      async check(context) {
        return judgePytest(label, await start(argv, originals ? await withOriginals(context) : context), context);
      },
    };
  },
});
