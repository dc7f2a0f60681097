// Loads the optional Temporal package, which is not bundled.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Refusal } from "@bounded-loops/core";
import type { Project } from "@bounded-loops/core/internal/system";
import type { TemporalModule } from "@bounded-loops/fleet";
import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import { installed } from "../installed.ts";

const NAME = "@bounded-loops/temporal";
const FIX = `It is not on the public registry. In a clone, npm run setup -- --temporal builds it, and npm run pack makes dist/bounded-loops-temporal-${manifest.version}.tgz: install that as you installed bl.`;

export async function loadTemporal({ root }: Project): Promise<TemporalModule> {
  const sibling = installed("../temporal");
  const inProject = createRequire(path.join(root, "package.json")).resolve.paths(NAME) ?? [];
  const dir = [sibling, ...inProject.map((modules) => path.join(modules, NAME))].find((each) =>
    existsSync(path.join(each, "dist/workflows.js")),
  );
  if (!dir) throw new Refusal(`this needs ${NAME}, which is not installed. ${FIX}`);
  const { version } = z.object({ version: z.string() }).parse(JSON.parse(readFileSync(`${dir}/package.json`, "utf8")));
  if (version !== manifest.version)
    throw new Refusal(`${dir} is version ${version}, and bl is ${manifest.version}. ${FIX}`);
  const loaded: { temporal: TemporalModule } = await import(pathToFileURL(path.join(dir, "dist/index.js")).href);
  return loaded.temporal;
}
