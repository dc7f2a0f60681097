// The tools that start a loop or a task, and resume one.
import { isGraph } from "@bounded-loops/core/internal/ledger";
import * as z from "zod";
import { readRunNamed } from "../bl.ts";
import { CONSENT, previewOrRun, StartResult, twoCalls } from "../confirm.ts";
import { Failure } from "../failure.ts";
import { GRAPH_RESUME, IMPROVE, PACKAGE, RELEASED, RunId, SETTINGS, TASK, UNTIL } from "../launch/protocol.ts";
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
  run({ loop_dir, inputs, set, gate_override, run_id, resume, answer, setup, allow, ...settings }, call) {
    if (resume) {
      if (run_id === undefined) throw new Failure("Refused", "resume needs run_id, to say which run");
      if (inputs || set || gate_override !== undefined)
        throw new Failure(
          "Refused",
          "a run's settings, inputs and gate are fixed when it starts, so resume takes none",
        );
      return previewOrRun(call, { kind: "resume", run_id, answer, setup, allow, ...settings });
    }
    if (!loop_dir) throw new Failure("Refused", "name a loop in loop_dir; bl_catalog and bl_list show them");
    if (answer !== undefined) throw new Failure("Refused", "answer goes with resume and run_id");
    if (setup !== undefined) throw new Failure("Refused", "setup goes with resume and run_id");
    if (allow !== undefined) throw new Failure("Refused", "allow goes with resume and run_id");
    return previewOrRun(call, { kind: "run", loop: loop_dir, inputs, set, gate_override, run_id, ...settings });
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

const doTask = defineTool({
  name: "bl_do",
  title: "Run an agent on any task",
  description: `Run a worker on a copy of the project's git repository for a feature, a refactor or a to-do list, where no test fails yet. It ends PAUSE with its evidence, and only the person can make it DONE. Their files do not change. ${twoCalls("bl_status")}`,
  annotations: RUNS,
  input: { ...TASK, ...SETTINGS, run_id: RunId.optional().describe("A name for the run"), ...CONSENT },
  output: StartResult,
  run: (request, call) => previewOrRun(call, { kind: "do", ...request }),
});

const improve = defineTool({
  name: "bl_improve",
  title: "Run an agent to improve a number",
  description: `Run a worker on a copy of the project's git repository to lower or raise the number that a command prints, while the checks hold. Only gains beyond the noise are kept, and the person's files do not change. ${twoCalls("bl_status")}`,
  annotations: RUNS,
  input: { ...IMPROVE, ...SETTINGS, run_id: RunId.optional().describe("A name for the run"), ...CONSENT },
  output: StartResult,
  run: (request, call) => previewOrRun(call, { kind: "improve", ...request }),
});

const resume = defineTool({
  name: "bl_resume",
  title: "Resume a run, or send its work back",
  description: `Go on with a loop, a task or a list that was stopped, reached a bound or asked a question. With answer, it sends work that waits for review back to the worker. What was spent stays spent, and it approves nothing. ${twoCalls("bl_status")}`,
  annotations: RUNS,
  input: {
    run_id: RunId.describe("The run"),
    node_id: GRAPH_RESUME.node_id.describe("In a list: the one item that this is for, such as item-2"),
    answer: z.string().optional().describe("The person's answer to the worker's question, or their note on its work"),
    setup: UNTIL.setup,
    allow: RELEASED.describe("Globs of protected files to release, whose dropped edits are then taken"),
    ...SETTINGS,
    ...CONSENT,
  },
  output: StartResult,
  run({ node_id, ...request }, call) {
    const past = readRunNamed(call.bl, request.run_id);
    if (!isGraph(past)) {
      if (node_id !== undefined)
        throw new Failure("Refused", `run ${request.run_id} is a single loop's, so it has no nodes`);
      return previewOrRun(call, { kind: "resume", ...request });
    }
    // This tool tells clients that it fires no effect.
    if (past.state.plan.title === undefined)
      throw new Failure("Refused", `run ${request.run_id} is a graph's. graph_resume resumes it.`);
    return previewOrRun(call, { kind: "graph-resume", node_id, ...request });
  },
});

export const START_TOOLS = [run, until, doTask, improve, resume];
