// opencode loads instructions and sub-agents from the lap's own configuration folder alone. Skills are only listed,
// since its tool for them needs ripgrep, which it cannot download in the sandbox.

import path from "node:path";
import type { Customizing } from "@bounded-loops/core";
import * as z from "zod";
import type { Env } from "../agent/define.ts";
import { homeOf, readSettings } from "../agent/settings.ts";
import { type Gathered, gather } from "../customizations/gather.ts";
import { Definitions, projectSettings } from "../customizations/servers.ts";

const Config = z.object({ mcp: Definitions, instructions: z.array(z.string()).catch([]) });
const FILES = ["opencode.jsonc", "opencode.json"];

/** `folder` and `files` are the user's own configuration. */
export function gatherForOpencode(
  customizing: Customizing | undefined,
  env: Env,
  folder: string,
  files: string[],
): Gathered {
  const home = homeOf(env);
  const own = (name: string) => path.resolve(folder, name);
  const configs = [
    ...files.toReversed().flatMap((source) => {
      const settings = readSettings(source, Config);
      return settings ? [{ source, isUsers: true, settings }] : [];
    }),
    ...FILES.flatMap((name) => [name, `.opencode/${name}`]).flatMap((file) =>
      projectSettings(customizing, file, Config),
    ),
  ];
  // Its rules are further files, by path or glob. A repository's settings may name only what is in the repository.
  const rules = configs.flatMap(({ isUsers, settings }) =>
    settings.instructions.flatMap((typed) => {
      const file = typed.replace(/^~(?=\/)/, () => home);
      if (path.isAbsolute(file)) return isUsers ? [file] : [];
      return /[*?{[]/.test(file) ? (customizing?.project.find([`/${path.normalize(file)}`]) ?? []) : [file];
    }),
  );
  const names = ["AGENTS.md", "CLAUDE.md"];
  const shared = [".claude/skills", ".agents/skills"];
  return gather(
    customizing,
    {
      instructions: [[own("AGENTS.md"), path.join(home, ".claude/CLAUDE.md")], names, ...rules.map((file) => [file])],
      nested: names,
      skills: [".opencode/skills", ...shared, own("skills"), ...shared.map((each) => path.join(home, each))],
      // Their front matter has no key that starts a server or a hook.
      subAgents: {
        folders: [".opencode/agents", ".opencode/agent", own("agents"), own("agent")],
        ending: ".md",
        keep: (text) => text,
      },
      servers: configs.map((each) => ({ ...each, definitions: each.settings.mcp })),
    },
    env,
  );
}
