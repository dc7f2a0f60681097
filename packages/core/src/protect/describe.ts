import type { BaseFiles, Protection, Rule } from "../model/protection.ts";
import { coverage, mayBeCovered } from "./guard.ts";
import { matcher } from "./paths/globs.ts";
import { folderOf, shown, upwards } from "./paths/paths.ts";
import { Tree } from "./paths/tree.ts";

const MOST_NAMES = 4;

const INSIDE: Partial<Record<NonNullable<Rule["part"]>, string>> = {
  "rust-tests": "tests and doc tests inside *.rs files",
  doctests: "doctests",
};

/**
 * What is protected, in a few short lines, for the preview and the prompt. It names only what exists, and
 * first what lies in `subfolder`.
 */
export function describeProtection(
  { rules, forbid, allow, scope, keeps }: Protection,
  base: BaseFiles,
  subfolder = "",
): string[] {
  const tree = new Tree(base);
  const allowed = matcher(allow);
  const listable = rules.filter(({ on, part }) => on !== "new" && (!part || part === "fields"));
  const isCandidate = mayBeCovered(listable);
  const unlisted = new Set<string>();
  const otherFolders = new Set<string>();
  for (const path of base.tree.eachPath()) {
    if (allowed(path)) continue;
    if (isCandidate(path)) unlisted.add(path);
    else otherFolders.add(folderOf(path));
  }

  /** Takes the files that these rules cover, so that each is listed once. */
  function take(wanted: (rule: Rule) => boolean): string[] {
    const tests = listable.filter(wanted).map((rule) => coverage(rule, tree));
    const taken = [...unlisted].filter((path) => tests.some((covers) => covers(path, true)));
    for (const path of taken) unlisted.delete(path);
    const others = [...otherFolders, ...new Set([...unlisted].map(folderOf))];
    const isNear = (path: string) => subfolder === "" || path.startsWith(`${subfolder}/`);
    const [near, far] = [taken.filter(isNear), taken.filter((path) => !isNear(path))];
    return [
      ...summarize(near, [...others, ...far.map(folderOf)]),
      ...summarize(far, [...others, ...near.map(folderOf)]),
    ];
  }
  const whole = (...roles: Rule["role"][]) => take((rule) => !rule.part && roles.includes(rule.role));
  const has = (role: Rule["role"]) => rules.some((rule) => rule.role === role);

  const own = [
    ...line(forbid, "on the forbid list", forbid.length),
    ...(scope.length > 0 ? [`everything outside ${scope.map(shown).join(", ")}`] : []),
  ];
  if (keeps) return [keeps === "tests" ? "everything but tests" : "the settings of coding agents", ...own];

  const dependencies = [...whole("dependencies"), ...base.lent.map((path) => path.replace(/\/$/, ""))];
  const check = whole("check");
  const tests = [...whole("tests"), ...new Set(rules.flatMap(({ part }) => (part && INSIDE[part]) ?? []))];
  const settings = whole("settings", "agent");
  const autoRun = whole("auto-run");
  const manifests = take((rule) => rule.part === "fields" && rule.role !== "auto-run");
  const banned = [
    ...(has("settings") ? ["tool settings and hooks"] : []),
    ...(has("suppression") ? ["comments that silence the checker"] : []),
  ];
  return [
    ...line(check, "the check"),
    ...line(tests, "existing tests; you may add to them"),
    ...line(manifests, "only the scripts and settings that the gate uses"),
    ...line(settings, "settings"),
    ...line(autoRun, "these run by themselves later"),
    ...line(dependencies, "dependencies"),
    ...(banned.length > 0 ? [`no new ${banned.join(", or ")}`] : []),
    ...own,
    ...line(allow, "released: these may be edited", allow.length),
  ];
}

function line(names: string[], note: string, most = MOST_NAMES): string[] {
  const more = names.length > most ? ` and ${names.length - most} more` : "";
  return names.length > 0 ? [`${names.slice(0, most).map(shown).join(", ")}${more} (${note})`] : [];
}

/** Names a folder in place of its files where it holds several and no others. The nearest to the root come first. */
function summarize(paths: string[], otherFolders: string[]): string[] {
  if (paths.length <= 2) return paths;
  const mixed = new Set(otherFolders.flatMap(upwards)).add("");
  const groups = new Map<string, string>();
  for (const path of paths) {
    const top = upwards(folderOf(path)).findLast((folder) => !mixed.has(folder)) ?? path;
    groups.set(top, groups.has(top) ? `${top}/` : path);
  }
  const depth = (name: string) => name.replace(/\/$/, "").split("/").length;
  return [...groups.values()].sort((a, b) => depth(a) - depth(b));
}
