// The tools that start a loop.
import * as z from "zod";
import { CONSENT, previewOrRun, StartResult, twoCalls } from "../confirm.ts";
import { Failure } from "../failure.ts";
import { PACKAGE, RELEASED, RunId, SETTINGS, UNTIL } from "../launch/protocol.ts";
import { defineTool, RUNS } from "../tool.ts";
import { LOOP_DIR } from "./loops.ts";

const run = defineTool({
  name: "bl_run",
  title: "Run a loop package",
  description: `Run a loop package until its gate passes or a bound is reached, or resume any loop's run. ${twoCalls("bl_status")}`,
  annotations: RUNS,
  input: {
    loop_dir: z.string().optional().describe(LOOP_DIR),
    ...PACKAGE,
    ...SETTINGS,
    run_id: RunId.optional().describe("A name for the run; with resume, the run to resume"),
    resume: z.boolean().default(false).describe("Resume run_id. What it has spent stays spent"),
    answer: z.string().optional().describe("With resume: the person's answer to the worker's question"),
    setup: z.string().optional().describe("With resume: a command that installs fresh dependencies, with the network"),
    allow: RELEASED,
    ...CONSENT,
  },
  output: StartResult,
  run({ loop_dir, inputs, gate_override, run_id, resume, answer, setup, allow, ...settings }, call) {
    if (resume) {
      if (run_id === undefined) throw new Failure("Refused", "resume needs run_id, to say which run");
      if (inputs || gate_override !== undefined)
        throw new Failure("Refused", "a run's inputs and gate are fixed when it starts, so resume takes neither");
      return previewOrRun(call, { kind: "resume", run_id, answer, setup, allow, ...settings });
    }
    if (!loop_dir) throw new Failure("Refused", "name a loop in loop_dir; bl_catalog and bl_list show them");
    if (answer !== undefined) throw new Failure("Refused", "answer goes with resume and run_id");
    if (setup !== undefined) throw new Failure("Refused", "setup goes with resume and run_id");
    if (allow !== undefined) throw new Failure("Refused", "allow goes with resume and run_id");
    return previewOrRun(call, { kind: "run", loop: loop_dir, inputs, gate_override, run_id, ...settings });
  },
});

const until = defineTool({
  name: "bl_until",
  title: "Run an agent until a command passes",
  description: `Run a worker on a copy of the project's git repository, uncommitted edits included, until every gate passes or a bound is reached. The worker can add tests, but not change the failing ones, and the person's files do not change. ${twoCalls("bl_status")}`,
  annotations: RUNS,
  input: { ...UNTIL, ...SETTINGS, run_id: RunId.optional().describe("A name for the run"), ...CONSENT },
  output: StartResult,
  run: (request, call) => previewOrRun(call, { kind: "until", ...request }),
});

export const START_TOOLS = [run, until];
