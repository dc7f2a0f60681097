import { CommandLine, defineRunner, showCommand } from "@bounded-loops/core";
import * as z from "zod";
import { AgentOptions, agentRunner } from "../profile/agent-runner.ts";

export const acp = defineRunner({
  description: "Any agent that speaks the Agent Client Protocol, such as `gemini --acp`.",
  options: z.strictObject({
    agent_cmd: CommandLine,
    ...AgentOptions.shape,
    auth_method: z.string().min(1).optional(),
    // Agents report anything from nothing to their last call to the whole turn, so the user must say what it reports.
    meters: z.enum(["nothing", "tokens", "cost"]).default("nothing"),
  }),
  create(options, host) {
    const { agent_cmd, meters } = options;
    const runner = agentRunner(options, agent_cmd, meters, host, async (context) => {
      const { connect } = await import("./connection.ts");
      const { stdin, reader } = connect(options, context);
      return { launch: () => ({ argv: agent_cmd, env: {}, stdin }), reader };
    });
    return {
      ...runner,
      label: `${showCommand(agent_cmd)} (ACP)`,
      overshoot: "one whole turn",
      async work(context) {
        const turn = await runner.work(context);
        // What it prints is the protocol, which must not be taken for its last message.
        return turn.outcome === "finished" ? { ...turn, notes: turn.notes ?? "" } : turn;
      },
    };
  },
});
