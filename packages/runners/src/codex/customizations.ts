// Codex loads AGENTS.md from the lap's state folder alone. Its search for skills takes in the tree, so that is off.

import path from "node:path";
import type { Customizing } from "@bounded-loops/core";
import { parse, stringify } from "smol-toml";
import * as z from "zod";
import type { Env } from "../agent/define.ts";
import { homeOf, readSettings } from "../agent/settings.ts";
import { type Gathered, gather } from "../customizations/gather.ts";
import { Definitions, projectSettings } from "../customizations/servers.ts";

const Skill = z.object({ name: z.string().optional(), path: z.string().default(""), enabled: z.boolean() });
const Config = z.object({
  mcp_servers: Definitions,
  project_doc_fallback_filenames: z.array(z.string()).catch([]),
  skills: z.object({ config: z.array(Skill) }).catch({ config: [] }),
});
/** Any other key is one of config.toml's, and could add a server or a hook. */
const SubAgent = z.object({
  name: z.string(),
  description: z.string(),
  developer_instructions: z.string(),
  model: z.string().optional(),
  model_reasoning_effort: z.string().optional(),
});

function keep(text: string): string | undefined {
  try {
    return stringify(SubAgent.parse(parse(text)));
  } catch {
    return undefined;
  }
}

/** The `skills` table. Even unlisted, a skill of the tree is loaded if the prompt has `$name` or `[$any](path)`. */
export function withoutTreeSkills(prompt: string) {
  const all = (pattern: RegExp) => [...new Set(Array.from(prompt.matchAll(pattern), ([, found = ""]) => found))];
  const mentioned = [
    ...all(/\$([\w:-]+)/g).map((name) => ({ name })),
    ...all(/\]\s*\(\s*(?:skill:\/\/)?(\/[^)\n]{1,4096}?SKILL\.md)\s*\)/g).map((file) => ({ path: file })),
  ];
  return { include_instructions: false, config: mentioned.map((skill) => ({ ...skill, enabled: false })) };
}

export function gatherForCodex(customizing: Customizing | undefined, env: Env, folder: string): Gathered {
  const own = (name: string) => path.resolve(folder, name);
  const config = readSettings(own("config.toml"), Config, parse);
  const ofProject = projectSettings(customizing, ".codex/config.toml", Config, parse);
  const configs = [...(config ? [{ source: own("config.toml"), isUsers: true, settings: config }] : []), ...ofProject];
  const usual = ["AGENTS.override.md", "AGENTS.md"];
  const fallbacks = configs.flatMap(({ settings }) => settings.project_doc_fallback_filenames);
  const names = [...usual, ...fallbacks.map((name) => path.basename(name)), "CLAUDE.md"];
  return gather(
    customizing,
    {
      instructions: [usual.map(own), names],
      nested: names,
      skills: [".agents/skills", ".codex/skills", path.join(homeOf(env), ".agents/skills"), own("skills")],
      disabledSkills: config?.skills.config
        .filter(({ enabled }) => !enabled)
        .map((skill) => skill.name ?? path.basename(skill.path.replace(/\/SKILL\.md$/, ""))),
      subAgents: { folders: [".codex/agents", own("agents")], ending: ".toml", keep },
      servers: configs.map((each) => ({ ...each, definitions: each.settings.mcp_servers })),
    },
    env,
  );
}
