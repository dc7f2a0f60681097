import { serve } from "@bounded-loops/mcp";
import manifest from "../../package.json" with { type: "json" };
import { identity } from "../identity.ts";
import { installed } from "../installed.ts";
import { projectFor } from "../locate.ts";

export async function mcp(options: { workspace?: string }): Promise<void> {
  const { root, origin } = projectFor(options);
  const isPinned = origin === "flag" || origin === "variable";
  const cwd = isPinned ? root : process.cwd();
  await serve({
    version: manifest.version,
    script: installed("bin/bl.js"),
    cwd,
    isPinned,
    env: process.env,
    user: identity,
  });
}
