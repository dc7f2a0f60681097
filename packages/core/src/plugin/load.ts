// Nothing loads unless it is named, and it loads from the project, never from a worker's tree.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import { messageOf } from "../system/errors.ts";
import { Refusal } from "../system/refusal.ts";
import type { Plugin } from "./contract.ts";
import { isPath } from "./locate.ts";
import { assertPlugin } from "./shape.ts";

/** How Node shows `export default` once it has been compiled to CommonJS. */
const Compiled = z.object({ __esModule: z.literal(true), default: z.unknown() });
const Manifest = z.object({ name: z.string(), version: z.string() });

/** Runs a plugin's code. `entry` is the file that its name stands for. */
export async function loadPlugin(name: string, entry: string): Promise<Plugin> {
  const module: { default?: unknown } = await withLoadTimeout(import(pathToFileURL(entry).href)).catch((error) => {
    throw new Refusal(`plugin ${name} failed to load: ${messageOf(error)}`);
  });
  const plugin = Compiled.safeParse(module.default).data?.default ?? module.default;
  assertPlugin(plugin, name);
  // The receipt names what npm installed, whatever the plugin says of itself.
  const identity = (isPath(name) ? undefined : packageOf(entry)) ?? plugin;
  const { apiVersion, gates, runners } = plugin;
  return { name: identity.name, version: identity.version, apiVersion, gates, runners };
}

/** A package.json with no name, such as one that only sets the type of a dist/ folder, is skipped. */
function packageOf(file: string): z.infer<typeof Manifest> | undefined {
  for (let folder = path.dirname(file); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    const manifest = path.join(folder, "package.json");
    const found = existsSync(manifest) && Manifest.safeParse(JSON.parse(readFileSync(manifest, "utf8"))).data;
    if (found) return found;
    if (path.basename(folder) === "node_modules") break;
  }
  return undefined;
}

/** A plugin as records name it. */
export const showPlugin = ({ name, version }: Pick<Plugin, "name" | "version">): string =>
  version ? `${name}@${version}` : name;

/** Loading a plugin and making a gate or a runner come before a run's own bounds, so they have this timeout. */
const LIMIT_S = 60;

/** Rejects if `pending` takes too long to settle. */
export async function withLoadTimeout<Result>(pending: Result | Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`it was not ready after ${LIMIT_S} seconds`)), LIMIT_S * 1000);
  });
  try {
    return await Promise.race([pending, late]);
  } finally {
    clearTimeout(timer);
  }
}
