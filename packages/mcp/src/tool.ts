// What all tools share: the project that a call is about, strict arguments, and one shape for answers and failures.

import { realpathSync } from "node:fs";
import path from "node:path";
import { isFolder, isWithin } from "@bounded-loops/core/internal/system";
import {
  type CallToolResult,
  type InputRequiredResult,
  isInputRequiredResult,
  type McpServer,
  type ServerContext,
  type ToolAnnotations,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { type Approver, approverOn, type Identify } from "./approver.ts";
import type { Bl } from "./bl.ts";
import { Failure, failureOf } from "./failure.ts";
import type { ConfirmTokens } from "./token.ts";

/** What the person or the application fixed when the server started. No argument can change it. */
export interface ServerConfig {
  /** The `bl` script. */
  script: string;
  /** The folder that calls are about, unless they name another. */
  cwd: string;
  /** Whether calls are held to that folder. */
  isPinned: boolean;
  env: NodeJS.ProcessEnv;
  tokens: ConfirmTokens;
  /** The name of whoever runs this process. */
  user(): string;
  identify?: Identify;
}

export interface Call {
  bl: Bl;
  tokens: ConfirmTokens;
  person: Approver;
  progress(message: string): void;
}

export interface ToolDefinition<Shape extends z.ZodRawShape, Output extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  input: Shape;
  output: Output;
  run(args: z.output<z.ZodObject<Shape>>, call: Call): Promise<z.input<Output> | InputRequiredResult>;
  /** Further keys for the document of a failure. */
  explain?(failure: Failure): object;
}

export interface McpTool {
  name: string;
  register(server: McpServer, config: ServerConfig): void;
}

export const READS = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
/** A run works on a copy and only adds a record, but its worker spends money and reaches the network. */
export const RUNS = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true };

const Project = z.object({
  project: z.string().optional().describe("Absolute path of the project's folder. Default: where the server started"),
});

/** Many clients send null for an argument that they mean to leave out. */
const withoutNulls = (args: unknown) =>
  typeof args === "object" && args !== null
    ? Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null))
    : args;

export function defineTool<Shape extends z.ZodRawShape, Output extends z.ZodObject>({
  name,
  input,
  output,
  run,
  explain,
  ...described
}: ToolDefinition<Shape, Output>): McpTool {
  // Strict, so that a limit under a misspelled name is refused and not ignored.
  const inputSchema: z.ZodType = z.preprocess(withoutNulls, z.strictObject({ ...input, ...Project.shape }));
  const outputSchema: z.ZodType = output;
  return {
    name,
    register(server, config) {
      server.registerTool(name, { ...described, inputSchema, outputSchema }, async (args, context) => {
        try {
          const bl = blFor(config, context, Project.parse(args).project);
          const person = approverOn(server, context, config);
          const call = { bl, tokens: config.tokens, person, progress: progressOf(context) };
          const answer: unknown = await run(z.object(input).parse(args), call);
          if (isInputRequiredResult(answer)) return answer;
          const result = toolResult(answer);
          if (described.annotations.readOnlyHint) refuseIfTooLong(result);
          return result;
        } catch (error) {
          const failure = failureOf(error);
          const document = { status: "error", error_type: failure.type, message: failure.message };
          // Clients hold structured content to the tool's output schema, even in an error.
          return { isError: true, content: asText({ ...document, ...explain?.(failure) }) };
        }
      });
    },
  };
}

export function blFor({ script, cwd, isPinned, env }: ServerConfig, context: ServerContext, project = "."): Bl {
  const folder = path.resolve(cwd, project);
  if (!isFolder(folder)) throw new Failure("Refused", `the project ${folder} is not a folder`);
  const real = realpathSync(folder);
  if (isPinned && !isWithin(realpathSync(cwd), real))
    throw new Failure("Refused", `this server works only in ${cwd}, and ${real} is outside it`);
  return {
    script,
    cwd: real,
    // A plugin is code with the person's full rights, and an agent can write one and name it in a loop. It can name
    // a variable there too.
    env: {
      BOUNDED_LOOPS_PLUGINS_ALLOW: "",
      ...env,
      BOUNDED_LOOPS_CALLER: "agent",
      ...(isPinned ? { BOUNDED_LOOPS_WORKSPACE: cwd } : {}),
    },
    signal: context.mcpReq.signal,
  };
}

function progressOf({ mcpReq }: ServerContext): Call["progress"] {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return (message) => {
    if (progressToken === undefined || mcpReq.signal.aborted) return;
    progress += 1;
    const params = { progressToken, progress, message: message.toWellFormed() };
    // The client may have disconnected.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

// A document as a client can read it.

/** The SDK's clients disconnect on a message of over 10 MiB. */
const MAX_MEGABYTES = 10;

/** Text that was cut short can end in half a character, for which a strict JSON parser drops the whole message. */
const jsonOf = (document: unknown) =>
  JSON.stringify(document, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));

const asText = (document: unknown): CallToolResult["content"] => [{ type: "text", text: jsonOf(document) }];

function toolResult(document: unknown): CallToolResult {
  const text = jsonOf(document);
  return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
}

function refuseIfTooLong(result: CallToolResult): void {
  const megabytes = Buffer.byteLength(JSON.stringify(result)) / 1e6;
  if (megabytes > MAX_MEGABYTES)
    throw new Failure(
      "Refused",
      `the answer comes to ${megabytes.toFixed(1)} MB, and a client reads ${MAX_MEGABYTES} MB. Ask for less, or use bl in a terminal.`,
    );
}
