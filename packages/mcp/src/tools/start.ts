// The tools that start a loop.
import * as z from "zod";
import { Failure } from "../failure.ts";
import { type Order, PACKAGE, RunId, TERMS, UNTIL } from "../launch/order.ts";
import { RUNS, tool } from "../tool.ts";
import { CONSENT, Outcome, previewOrRun, twoCalls } from "../two-calls.ts";
import { LOOP_DIR } from "./loops.ts";

const run = tool({
  name: "bl_run",
  title: "Run a loop package",
  description: `Run a loop package until its gate passes or a bound is reached, or resume any loop's run. ${twoCalls("bl_status")}`,
  annotations: RUNS,
  input: {
    loop_dir: z.string().optional().describe(LOOP_DIR),
    ...PACKAGE,
    ...TERMS,
    run_id: RunId.optional().describe("A name for the run; with resume, the run to go on with"),
    resume: z.boolean().default(false).describe("Go on with run_id. What it has spent stays spent"),
    answer: z.string().optional().describe("With resume: the person's answer to the worker's question"),
    setup: z.string().optional().describe("With resume: a command that installs dependencies afresh, with the network"),
    ...CONSENT,
  },
  output: Outcome,
  run(
    { loop_dir, inputs, gate_override, run_id, resume, answer, setup, confirm, confirm_token, wait_s, ...settings },
    call,
  ) {
    const start = (order: Order) => previewOrRun(call, order, { confirm, confirm_token, wait_s });
    if (resume) {
      if (run_id === undefined) throw new Failure("Refused", "resume needs run_id, to say which run");
      if (inputs || gate_override !== undefined)
        throw new Failure("Refused", "a run's inputs and gate are fixed when it starts, so resume takes neither");
      return start({ kind: "resume", run_id, answer, setup, ...settings });
    }
    if (!loop_dir) throw new Failure("Refused", "name a loop in loop_dir; bl_catalog and bl_list show them");
    if (answer !== undefined) throw new Failure("Refused", "answer goes with resume and run_id");
    if (setup !== undefined) throw new Failure("Refused", "setup goes with resume and run_id");
    return start({ kind: "run", loop: loop_dir, inputs, gate_override, run_id, ...settings });
  },
});

const until = tool({
  name: "bl_until",
  title: "Run an agent until a command passes",
  description: `Run a worker on a copy of the project's git repository, uncommitted edits included, until every gate passes or a bound is reached. The worker cannot edit the tests, and the person's files do not change. ${twoCalls("bl_status")}`,
  annotations: RUNS,
  input: { ...UNTIL, ...TERMS, run_id: RunId.optional().describe("A name for the run"), ...CONSENT },
  output: Outcome,
  run: ({ confirm, confirm_token, wait_s, ...order }, call) =>
    previewOrRun(call, { kind: "until", ...order }, { confirm, confirm_token, wait_s }),
});

export const START_TOOLS = [run, until];
