// Claude Code loads nothing from the tree, and takes whatever is in the lap's state folder for the user's own.

import path from "node:path";
import type { Customizing } from "@bounded-loops/core";
import * as z from "zod";
import type { Env, LapFiles } from "../agent/define.ts";
import { homeOf, readSettings } from "../agent/settings.ts";
import { splitMarkdown, withOnly } from "../customizations/front-matter.ts";
import { type Gathered, gather } from "../customizations/gather.ts";
import { documentFiles, joined, skillFiles } from "../customizations/lap-files.ts";
import { foldersDownTo } from "../customizations/places.ts";
import { Definitions, projectSettings, type Servers } from "../customizations/servers.ts";

const WithServers = z.object({ mcpServers: Definitions });
const GlobalState = WithServers.extend({ projects: z.record(z.string(), WithServers).catch({}) });
const SUB_AGENT_KEYS = ["name", "description", "tools", "disallowedTools", "model", "effort", "maxTurns", "skills"];

function serversOf(customizing: Customizing, env: Env): Servers[] {
  const { checkout, subfolder } = customizing.project;
  const source = path.join(env.CLAUDE_CONFIG_DIR || homeOf(env), ".claude.json");
  const state = readSettings(source, GlobalState);
  // `claude mcp add` keeps a server under the path of the project in which it was run.
  const local = checkout ? foldersDownTo(subfolder).map((each) => state?.projects[path.join(checkout, each)]) : [];
  return [
    ...[...local.reverse(), state].map((each) => ({ source, isUsers: true, definitions: each?.mcpServers })),
    ...projectSettings(customizing, ".mcp.json", WithServers).map((each) => ({
      ...each,
      definitions: each.settings.mcpServers,
    })),
  ];
}

export function gatherForClaude(customizing: Customizing | undefined, env: Env, folder: string): Gathered {
  const both = (name: string) => [path.resolve(folder, name), `.claude/${name}`];
  return gather(
    customizing,
    {
      instructions: [
        [path.resolve(folder, "CLAUDE.md")],
        ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"],
        [".claude/CLAUDE.md"],
        ["CLAUDE.local.md"],
      ],
      nested: ["CLAUDE.md", "AGENTS.md"],
      imports: true,
      rules: both("rules"),
      skills: both("skills"),
      commands: both("commands"),
      subAgents: {
        folders: both("agents").reverse(),
        ending: ".md",
        keep: (text) => withOnly(splitMarkdown(text), SUB_AGENT_KEYS),
      },
      servers: customizing && serversOf(customizing, env),
    },
    env,
  );
}

/** A deeper folder's instructions become a rule for its paths, which is loaded at the same moment. */
export function claudeFiles(gathered: Gathered): LapFiles {
  const limited = gathered.instructions.filter(({ paths, folder }) => paths ?? folder);
  const general = gathered.instructions.filter((each) => !limited.includes(each));
  const rules = limited.map((each, index) => {
    const glob = `/${each.folder?.replace(/[\\*?[\]]/g, "\\$&")}/**`;
    return [`rules/${index}.md`, `---\n${each.paths ?? `paths: [${JSON.stringify(glob)}]\n`}---\n${joined([each])}`];
  });
  return {
    ...(general.length > 0 && { "CLAUDE.md": joined(general) }),
    ...Object.fromEntries(rules),
    ...skillFiles(gathered, "skills"),
    ...documentFiles(gathered.commands, "commands"),
    ...documentFiles(gathered.subAgents, "agents"),
    "mcp.json": JSON.stringify({ mcpServers: gathered.servers.definitions }),
  };
}
