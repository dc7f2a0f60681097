// What a package's script runs, with the scripts that it calls.
import { wildcard } from "../../../protect/paths/wildcard.ts";
import { type PackageJson, parsePackageJson } from "../../../system/input/package-json.ts";
import type { Folder } from "./folder.ts";
import { stepsOf } from "./steps.ts";

export const manifestOf = (folder: Folder): PackageJson => parsePackageJson(folder.text("package.json"));

/** The packages of a workspace, where workspaces usually keep them. */
export function membersOf(folder: Folder): Folder[] {
  if (!manifestOf(folder).workspaces && !folder.find("pnpm-workspace.yaml", "lerna.json")) return [];
  return folder
    .children()
    .flatMap((child) => (child.find("package.json") ? child : child.children()))
    .filter((member) => member.find("package.json"));
}

const CALLS_SCRIPTS = /(^|\s)(npm|pnpm|yarn|bun run|node --run|run-[sp]|npm-run-all2?|concurrently|turbo|lerna|nx)\s/;
const IN_EVERY_PACKAGE = /\s(-r|--recursive|--filter|-F|-ws|--workspaces?|workspaces?)\b|\b(turbo|lerna|nx)\s/;

/** Every command that running a script leads to, those of its `pre` and `post` scripts included. */
export function stepsOfScript(folder: Folder, name: string, seen = new Set<string>()): string[] {
  const { scripts } = manifestOf(folder);
  const key = `${folder.path}:${name}`;
  if (seen.has(key) || !Object.hasOwn(scripts, name)) return [];
  seen.add(key);
  return [`pre${name}`, name, `post${name}`]
    .flatMap((each) => stepsOf(scripts[each] ?? ""))
    .flatMap((step) => [step, ...stepsCalledBy(folder, step, seen)]);
}

function stepsCalledBy(folder: Folder, step: string, seen: Set<string>): string[] {
  if (!CALLS_SCRIPTS.test(step)) return [];
  const words = step.split(/[\s"']+/).map((word) => word.replace(/^(npm|pnpm|yarn):/, ""));
  return (IN_EVERY_PACKAGE.test(step) ? membersOf(folder) : [folder]).flatMap((each) =>
    Object.keys(manifestOf(each).scripts)
      .filter((name) => words.some((word) => namesScript(word, name)))
      .flatMap((name) => stepsOfScript(each, name, seen)),
  );
}

/** `test:*` names `test:unit`, but only `test:**` names `test:unit:watch`. */
const namesScript = (word: string, name: string) =>
  wildcard(word)(name) && (word.includes("**") || word.split(":").length === name.split(":").length);
