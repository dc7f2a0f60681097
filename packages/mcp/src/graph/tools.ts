import type { McpServer } from "@modelcontextprotocol/server";
import type { ServerConfig } from "../tool.ts";
import { APPROVE_TOOL } from "./approve-tool.ts";
import { EVIDENCE_TOOLS } from "./evidence-tools.ts";
import { MANIFEST_TOOLS } from "./manifest-tools.ts";
import { READ_TOOLS } from "./read-tools.ts";
import { GRAPH_START_TOOLS } from "./start-tools.ts";

export const GRAPH_TOOLS = [...MANIFEST_TOOLS, ...GRAPH_START_TOOLS, APPROVE_TOOL, ...READ_TOOLS, ...EVIDENCE_TOOLS];

export function registerGraphTools(server: McpServer, config: ServerConfig): void {
  for (const tool of GRAPH_TOOLS) tool.register(server, config);
}
