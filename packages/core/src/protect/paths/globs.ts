import { fold, folderOf, nameOf } from "./paths.ts";
import { alternatives, fits, hasWildcard, type Step, wildcard } from "./wildcard.ts";

export type Matcher = (path: string) => boolean;

/** Globs as in .gitignore: one with no slash matches at any depth, and a folder stands for all that is in it. */
export function matcher(globs: readonly string[]): Matcher {
  if (globs.length === 0) return () => false;
  // Most rules are never asked about a path.
  const given = [...globs];
  let made: Matcher | undefined;
  return (path) => {
    made ??= indexed(given);
    return made(path);
  };
}

function indexed(globs: readonly string[]): Matcher {
  // A path is tried only against the globs that end in its name or its extension, or start with its first letter.
  const [byName, byExtension, byInitial] = [new Index(), new Index(), new Index()];
  for (const segments of globs.flatMap(alternatives).filter(Boolean).map(segmentsOf)) {
    const last = segments.at(-1) ?? "";
    const extension = /\.\w+$/.exec(last)?.[0];
    if (!hasWildcard(last)) byName.add(last, segments);
    else if (extension) byExtension.add(extension, segments);
    else byInitial.add(hasWildcard(last.charAt(0)) ? "" : last.charAt(0), segments);
  }
  function matchesItself(path: string) {
    const name = nameOf(path);
    return (
      byName.matches(name, name, path) ||
      byExtension.matches(name.slice(name.lastIndexOf(".")), name, path) ||
      byInitial.matches(name.charAt(0), name, path) ||
      byInitial.matches("", name, path)
    );
  }
  const folders = new Map([["", false]]);
  function matchesFolder(folder: string): boolean {
    const known = folders.get(folder);
    if (known !== undefined) return known;
    const matches = matchesFolder(folderOf(folder)) || matchesItself(folder);
    folders.set(folder, matches);
    return matches;
  }
  return (path) => matchesFolder(folderOf(path)) || matchesItself(path);
}

function segmentsOf(glob: string): string[] {
  const segments = glob.split("/").filter((segment) => segment !== "" && segment !== ".");
  const anchored = /^\.?\//.test(glob) || segments.length > 1;
  while (segments.at(-1) === "**") segments.pop();
  if (segments.length === 0) return ["*"];
  return anchored ? segments : ["**", ...segments];
}

class Index {
  readonly #globs = new Map<string, { segments: string[]; steps?: Step[] }[]>();

  add(key: string, segments: string[]) {
    if (!this.#globs.has(key)) this.#globs.set(key, []);
    this.#globs.get(key)?.push({ segments });
  }

  matches(key: string, name: string, path: string): boolean {
    for (const glob of this.#globs.get(key) ?? []) {
      glob.steps ??= glob.segments.map((segment) => (segment === "**" ? undefined : wildcard(segment)));
      if (glob.steps.at(-1)?.(name) && fits(glob.steps, path.split("/"))) return true;
    }
    return false;
  }
}

/** The same, for names that a tool would also find in another letter case on a Mac. */
export function foldedMatcher(globs: readonly string[]): Matcher {
  const matches = matcher(globs.map(fold));
  return (path) => matches(fold(path));
}

/**
 * `forbid` errs toward protecting. Beside ordinary globs it takes the fnmatch patterns that loop packages are written
 * with, where case is ignored and `*` crosses slashes.
 */
export function forbidMatcher(patterns: readonly string[]): Matcher {
  if (patterns.length === 0) return () => false;
  const asGlob = foldedMatcher(patterns);
  const tests = patterns.map(fold).map(wildcard);
  return (path) => {
    const folded = fold(path);
    return asGlob(path) || tests.some((test) => test(folded) || test(nameOf(folded)));
  };
}

/** The glob for this path and no other. */
export const exactly = (path: string) => `/${path.replace(/[*?[\\{}]/g, "\\$&")}`;
