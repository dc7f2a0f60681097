// Each host's format for events and replies.
import path from "node:path";
import * as z from "zod";
import { HANDOVER, type Hook, type Host } from "./conversation.ts";

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
  /** Where relative paths start. */
  cwd: string;
  /** Set if this is a shell command that ran and found nothing wrong with a request to arm or disarm. */
  handedOver?: string;
}

export interface Reply {
  /** Stops the tool call, or keeps the agent from stopping, for this reason. */
  block?: string;
  toAgent?: string;
  toPerson?: string;
}

interface Dialect {
  call: z.ZodType<ToolCall>;
  /** Undefined where the host is to be told nothing. It must never read as a grant of permission. */
  format(hook: Hook, reply: Reply): object | undefined;
}

const Input = z.record(z.string(), z.unknown());
const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);

const CommonCall = z
  .object({ tool_name: z.string(), tool_input: Input, tool_response: z.unknown().optional(), cwd: z.string() })
  .transform(({ tool_name, tool_input, tool_response = "", cwd }) => ({
    name: tool_name,
    input: tool_input,
    cwd: path.resolve(cwd, textOf(tool_input.workdir ?? tool_input.dir_path) ?? "."),
    handedOver: JSON.stringify(tool_response).includes(HANDOVER) ? textOf(tool_input.command) : undefined,
  }));

const claudeCode: Dialect = {
  call: CommonCall,
  format(hook, { block, toAgent, toPerson }) {
    if (block && hook === "stop") return { decision: "block", reason: block };
    const denial = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: block };
    const context = { hookEventName: "PostToolUse", additionalContext: toAgent };
    return { systemMessage: toPerson, hookSpecificOutput: block ? denial : toAgent && context };
  },
};

const gemini: Dialect = {
  call: CommonCall,
  format(hook, { block, toAgent, toPerson }) {
    if (block) return { decision: hook === "stop" ? "block" : "deny", reason: block };
    const context = { hookEventName: "AfterTool", additionalContext: toAgent };
    return { systemMessage: toPerson, hookSpecificOutput: toAgent && context };
  },
};

/** Our Hermes plugin converts events to the common format, and takes replies unchanged. */
const hermes: Dialect = { call: CommonCall, format: (_, reply) => reply };

const antigravity: Dialect = {
  call: z
    .object({
      toolCall: z.object({ name: z.string(), args: Input }),
      workspacePaths: z.array(z.string()).default([]),
      error: z.string().optional(),
    })
    // It does not pass on a command's output, only whether it failed.
    .transform(({ toolCall: { name, args }, workspacePaths: [workspace = "/"], error }) => ({
      name,
      input: args,
      cwd: path.resolve(workspace, textOf(args.Cwd) ?? "."),
      handedOver: error ? undefined : textOf(args.CommandLine),
    })),
  // It treats an empty object as a denial, and has no way to show a message.
  format: (hook, { block }) => (block ? { decision: hook === "stop" ? "continue" : "deny", reason: block } : undefined),
};

export const DIALECTS: Record<Host, Dialect> = {
  "claude-code": claudeCode,
  codex: claudeCode,
  gemini,
  hermes,
  antigravity,
};
