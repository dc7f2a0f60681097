// The Gemini CLI always loads the tree's GEMINI.md files, so those are protected and not copied. Its search for skills
// takes in the tree, so that is off.

import path from "node:path";
import type { Customizing } from "@bounded-loops/core";
import * as z from "zod";
import type { Env } from "../agent/define.ts";
import { readSettings } from "../agent/settings.ts";
import { splitMarkdown, withOnly } from "../customizations/front-matter.ts";
import { type Gathered, gather } from "../customizations/gather.ts";
import { Definitions, projectSettings } from "../customizations/servers.ts";

export const ALWAYS_LOADED = "GEMINI.md";

const names = z.union([z.string().transform((name) => [name]), z.array(z.string())]);
const Settings = z.object({
  mcpServers: Definitions,
  context: z.object({ fileName: names }).catch({ fileName: [] }),
  skills: z.object({ disabled: names }).catch({ disabled: [] }),
});
const SUB_AGENT_KEYS = ["name", "description", "tools", "model", "temperature", "max_turns", "timeout_mins"];

export function gatherForGemini(customizing: Customizing | undefined, env: Env, folder: string): Gathered {
  const own = (name: string) => path.resolve(folder, name);
  const settings = readSettings(own("settings.json"), Settings);
  const all = [
    ...(settings ? [{ source: own("settings.json"), isUsers: true, settings }] : []),
    ...projectSettings(customizing, ".gemini/settings.json", Settings),
  ];
  const named = all.flatMap((each) => each.settings.context.fileName).map((name) => path.basename(name));
  const further = [...new Set(named)].filter((name) => name !== ALWAYS_LOADED);
  const loaded = customizing?.project.find([ALWAYS_LOADED]) ?? [];
  const fallback = loaded.length + further.length === 0 ? ["AGENTS.md", "CLAUDE.md"] : [];
  const gathered = gather(
    customizing,
    {
      instructions: [
        ...[ALWAYS_LOADED, ...(settings?.context.fileName ?? [])].map((name) => [own(path.basename(name))]),
        ...further.map((name) => [name]),
        fallback,
      ],
      nested: [...further, ...fallback],
      imports: true,
      skills: [".agents/skills", ".gemini/skills", own("../.agents/skills"), own("skills")],
      disabledSkills: all.flatMap((each) => each.settings.skills.disabled),
      subAgents: {
        folders: [".gemini/agents", own("agents")],
        ending: ".md",
        keep: (text) => withOnly(splitMarkdown(text), SUB_AGENT_KEYS),
      },
      servers: all.map((each) => ({ ...each, definitions: each.settings.mcpServers })),
    },
    env,
  );
  gathered.shown?.instructions.push(...loaded);
  return gathered;
}
