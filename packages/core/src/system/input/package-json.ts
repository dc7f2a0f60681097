import path from "node:path";
import * as z from "zod";
import { textOrNothing } from "../disk.ts";
import { orUndefined } from "../errors.ts";

const PackageJson = z.object({
  scripts: z.record(z.string(), z.string()).catch({}),
  dependencies: z.record(z.string(), z.string()).optional().catch(undefined),
  devDependencies: z.record(z.string(), z.string()).optional().catch(undefined),
  packageManager: z.string().optional().catch(undefined),
  workspaces: z.unknown().optional(),
});

export type PackageJson = z.infer<typeof PackageJson>;

/** What a package.json says about running its package. One that is empty or malformed says nothing. */
export const parsePackageJson = (text: string): PackageJson =>
  orUndefined(() => PackageJson.parse(JSON.parse(text))) ?? { scripts: {} };

export const packageJsonIn = (folder: string): PackageJson =>
  parsePackageJson(textOrNothing(path.join(folder, "package.json")));
