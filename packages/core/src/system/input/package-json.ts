import path from "node:path";
import * as z from "zod";
import { tryReadJson } from "../disk.ts";

const PackageJson = z.object({
  scripts: z.record(z.string(), z.string()).catch({}),
  dependencies: z.record(z.string(), z.string()).optional().catch(undefined),
  devDependencies: z.record(z.string(), z.string()).optional().catch(undefined),
  packageManager: z.string().optional().catch(undefined),
  workspaces: z.unknown().optional(),
});

/** What a folder's package.json says about running it. One that is missing or malformed says nothing. */
export const packageJsonIn = (folder: string): z.infer<typeof PackageJson> =>
  tryReadJson(path.join(folder, "package.json"), PackageJson) ?? { scripts: {} };
