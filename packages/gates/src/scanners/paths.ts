import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { type GateContext, type Host, Refusal } from "@bounded-loops/core";
import { parse } from "yaml";
import * as z from "zod";
import { CannotJudge } from "./scanner.ts";
import { excerpt } from "./verdict.ts";

/** Whether `file` is `root` or lies beneath it. */
export const within = (file: string, root: string) => root === "." || file === root || file.startsWith(`${root}/`);

export const homeOf = (host: Host) => host.env.HOME ?? homedir();

/** A path of the tree, as `GateContext` spells it. */
export function inTree(option: string, typed: string): string {
  const clean = path.posix.normalize(typed).replace(/(?<=.)\/$/, "");
  if (!path.isAbsolute(clean) && !within(clean, "..")) return clean;
  throw new Refusal(`${option} must be a relative path inside the project, got ${typed}`);
}

/** Where an option points: an absolute path if it is in the loop package or on this machine, else one of the tree. */
export function locate(option: string, typed: string, host: Host): string {
  const expanded = typed.replace(/^~(?=\/)/, () => homeOf(host));
  if (path.isAbsolute(expanded)) {
    if (existsSync(expanded)) return path.resolve(expanded);
    throw new Refusal(`${option} names ${typed}, which does not exist`);
  }
  const relative = inTree(option, typed);
  // The package's seed is only where the tree starts from.
  const packaged = host.packageDir && !within(relative, "seed") && path.resolve(host.packageDir, relative);
  return packaged && existsSync(packaged) ? packaged : relative;
}

/** One path or several. */
export const Paths = z.union([z.string().transform((one) => [one]), z.array(z.string())]).default([]);

/** A tool's YAML settings, from the first of `files` that the base has. With none, they are empty. */
export async function settingsIn<Settings>(context: GateContext, files: string[], schema: z.ZodType<Settings>) {
  for (const file of files) {
    const bytes = path.isAbsolute(file) ? await readFile(file) : await context.read(file, "base");
    if (!bytes) continue;
    try {
      return schema.parse(parse(bytes.toString(), { version: "1.1" }) ?? {});
    } catch (error) {
      const reason = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
      throw new CannotJudge(`${file} cannot be read as settings: ${excerpt(reason)}`);
    }
  }
  return schema.parse({});
}
