// This package's one public module, `@bounded-loops/cli/mcp`.
import { fileURLToPath } from "node:url";
import { findProject } from "@bounded-loops/core/internal/system";
import { ConfirmTokens, registerGraphTools } from "@bounded-loops/mcp";
import type { McpServer, ServerContext } from "@modelcontextprotocol/server";
import { identity } from "./identity.ts";

const BL_SCRIPT = fileURLToPath(new URL("../bin/bl.js", import.meta.url));

export interface GraphToolsOptions {
  /** The project's root. No call can name a project outside it. */
  workspace: string;
  /**
   * Names the person behind a request, for the record of an approval, or gives undefined if they may not decide.
   * Without it, that is this machine's user on stdio, and nobody over HTTP.
   */
  identify?(context: ServerContext): string | undefined | Promise<string | undefined>;
}

// One secret for the process, since an HTTP application builds a server for each request.
const tokens = new ConfirmTokens();

/** Adds the graph and evidence tools to your own MCP server. */
export function mountGraphTools(server: McpServer, { workspace, identify }: GraphToolsOptions): void {
  if (typeof workspace !== "string" || workspace === "")
    throw new TypeError("mountGraphTools needs options.workspace, the path of the project's root");
  const { env } = process;
  const { root } = findProject(process.cwd(), env, workspace);
  registerGraphTools(server, { script: BL_SCRIPT, cwd: root, isPinned: true, env, tokens, user: identity, identify });
}
