import type { Plugin } from "@bounded-loops/core";
import { type Engine, openEngine } from "@bounded-loops/core/internal/prepare";
import gates from "@bounded-loops/gates";
import kit from "@bounded-loops/kit/plugin";
import runners from "@bounded-loops/runners";
import manifest from "../package.json" with { type: "json" };
import { catalog, SHIPPED_DIR } from "./catalog/shipped.ts";
import { askUnsandboxed } from "./terminal/preview.ts";

export const BUILT_IN: Plugin[] = [gates, kit, runners].map((plugin) => ({ ...plugin, version: manifest.version }));

/** The engine with the built-in gates and runners. The catalog holds the solutions, so no worker may read it. */
export async function engineFor(flags: { workspace?: string; cwd?: string; yes?: boolean }): Promise<Engine> {
  const { workspace, cwd, yes } = flags;
  return {
    ...(await openEngine({ plugins: [], workspace, cwd, secret: [SHIPPED_DIR] }, BUILT_IN)),
    isShipped: (digest) => catalog().some((loop) => loop.digest === digest),
    // --yes agrees to a preview, and never to this.
    mayGoUnsandboxed: yes ? undefined : askUnsandboxed,
  };
}
