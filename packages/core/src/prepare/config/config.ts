import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { Price } from "../../plugin/prices.ts";
import { MANIFEST_BYTES, readTextFile } from "../../system/input/text-file.ts";
import { parseToml } from "../../system/input/toml-file.ts";
import { Defaults } from "./defaults-schema.ts";

const ConfigFile = z.strictObject({
  /** The runner to take when none is named. */
  runner: z.string().optional(),
  plugins: z.array(z.string()).default([]),
  prices: z.record(z.string(), Price).default({}),
  /** Named runners: a kind with its options filled in. */
  runners: z.record(z.string(), z.looseObject({ kind: z.string().default("profile") })).default({}),
  defaults: Defaults.default({}),
  /** The Python package's tables, which share this file. */
  hooks: z.unknown().optional(),
  workspace: z.unknown().optional(),
});
export type ConfigFile = z.infer<typeof ConfigFile>;

export interface Config extends Omit<ConfigFile, "hooks" | "workspace" | "defaults"> {
  /** Kept apart, since the project's may give access only once it is trusted. */
  defaults: { user: Defaults; project: Defaults };
}

export const configFileIn = (folder: string): string => path.join(folder, "config.toml");

/** The user's config.toml with the project's merged over it. */
export const mergeConfigs = (user: ConfigFile, own: ConfigFile): Config => ({
  runner: own.runner ?? user.runner,
  plugins: [...user.plugins, ...own.plugins],
  prices: { ...user.prices, ...own.prices },
  runners: { ...user.runners, ...own.runners },
  defaults: { user: user.defaults, project: own.defaults },
});

export function readConfigFile(folder: string): ConfigFile {
  const file = configFileIn(folder);
  const text = existsSync(file) ? readTextFile(file, MANIFEST_BYTES) : "";
  return parseToml(text, file, ConfigFile);
}
