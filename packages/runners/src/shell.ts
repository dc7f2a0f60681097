import { CommandLine, defineRunner, type Kind, Refusal, type Runner, showCommand } from "@bounded-loops/core";
import * as z from "zod";
import { errorLineOf } from "./error-line.ts";

export const shell = defineRunner({
  description: "Any command, with the prompt on its standard input.",
  options: z.strictObject({ agent_cmd: CommandLine }),
  create: ({ agent_cmd }) => ({
    label: showCommand(agent_cmd),
    // The command can write its spend to $BL_REPORT. Under a cap, a lap in which it does not halts the run.
    meters: "totals",
    overshoot: "whatever it spends between two writes to $BL_REPORT",
    async work({ exec, prompt, doing, signal }) {
      const { code, output } = await exec(agent_cmd, { stdin: prompt, onLine: doing });
      if (code === 0 || signal.aborted) return { outcome: "finished", output };
      const how = code === null ? "was ended by a signal" : `exited ${code}`;
      const warning = [`the worker ${how}`, errorLineOf(output)].filter(Boolean).join(": ");
      return { outcome: "finished", output, warning, crashed: true };
    },
  }),
});

/** Runner names that loop packages use for kinds of isolation, which here belong to every run. */
export const worktree: Kind<Runner> = { ...shell, description: "The same as shell: every run has its own tree." };

export const docker = defineRunner({
  description: "Not supported: every worker runs in the sandbox instead.",
  options: z.unknown(),
  create() {
    throw new Refusal(
      "there is no docker runner, because every worker runs in a sandbox. Use --runner shell --isolation required, " +
        "and add --egress allowlist to cut off its network.",
    );
  },
});
