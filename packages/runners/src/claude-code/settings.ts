// Claude Code's settings files, reduced to what a lap may take from them.
import path from "node:path";
import { type Customizing, Refusal } from "@bounded-loops/core";
import * as z from "zod";
import type { Env } from "../agent/define.ts";
import { parseJson } from "../agent/lap-file.ts";
import { readSettings } from "../agent/settings.ts";
import { pathsOf } from "../customizations/places.ts";
import { providerSwitches } from "./clouds.ts";

const Variables = z.object({ env: z.record(z.string(), z.coerce.string()).optional() });
const Settings = Variables.extend({
  model: z.string().optional(),
  effortLevel: z.string().optional(),
  apiKeyHelper: z.string().optional(),
});

/** An organization's settings. Claude Code obeys them in the sandbox too, before all others. */
const MANAGED =
  process.platform === "darwin"
    ? "/Library/Application Support/ClaudeCode/managed-settings.json"
    : "/etc/claude-code/managed-settings.json";

export function ownSettings(folder: string, managedFile = MANAGED) {
  const [user, managed] = [
    readSettings(path.join(folder, "settings.json"), Settings),
    readSettings(managedFile, Variables),
  ];
  return { ...user, env: { ...user?.env, ...managed?.env } };
}

/** A repository could send the user's key anywhere, so its choice of provider is never taken. Nor may it be passed over. */
export function refuseProjectProvider(customizing: Customizing, env: Env): void {
  const files = [".claude/settings.json", ".claude/settings.local.json"].flatMap((name) => pathsOf(customizing, name));
  for (const file of files) {
    const own = Variables.safeParse(parseJson(customizing.project.text(file)?.trim() ?? "")).data?.env ?? {};
    const names = [...providerSwitches(own), ...(own.ANTHROPIC_BASE_URL ? ["ANTHROPIC_BASE_URL"] : [])];
    const unset = names.find((name) => env[name] === undefined);
    if (unset) {
      throw new Refusal(
        `${file} sets ${unset}, and bl takes no provider from a repository. Export it with that provider's other variables, or export it empty to use your own account`,
      );
    }
  }
}
