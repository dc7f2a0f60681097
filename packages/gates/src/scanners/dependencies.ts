// A vulnerable package can leave a lockfile honestly, when what needed it is upgraded, or by being cut out of it.
import path from "node:path";
import type { ScanCopy } from "./copy.ts";
import { withoutComments } from "./hollowing.ts";

const MANIFESTS = ["package.json", "composer.json", "Cargo.toml", "pyproject.toml", "Pipfile", "Gemfile"];
const ITS_OWN_MANIFEST = /(requirements[^/]*\.txt|pom\.xml)$/;

/** For a package that the tool no longer lists in `lockfile`: an instruction, unless nothing needs it any more. */
export async function stillNeeded(copy: ScanCopy, lockfile: string, name: string) {
  const escaped = name.replace(/[^\w]/g, "\\$&");
  const mention = new RegExp(`(?<![\\w./@-])${escaped}(?![\\w./-])`, "i");
  const texts = [await copy.text(lockfile)];
  for (const manifest of MANIFESTS) {
    texts.push(String((await copy.context.read(path.join(path.dirname(lockfile), manifest), "base")) ?? ""));
  }
  const needed = ITS_OWN_MANIFEST.test(lockfile) || texts.some((text) => mention.test(withoutComments(text)));
  return needed ? `List ${name} again, pinned to a fixed version. Dropping or unpinning it is not a fix.` : undefined;
}

/** The line of a lockfile that lists a package, as far as its text tells. */
export function lineOf(lines: string[], name: string, version: string) {
  const names = (line = "") => line.toLowerCase().includes(name.toLowerCase());
  const at = lines.findIndex((line, i) => line.includes(version) && lines.slice(Math.max(0, i - 2), i + 1).some(names));
  return at < 0 ? undefined : at + 1;
}

export const upgrade = (name: string, version: string, advisory: string, fixed: string, title = "") =>
  `Upgrade ${name} ${version}, which has ${advisory}${title && ` (${title})`}. ` +
  (fixed ? `It is fixed in ${fixed}.` : "No fixed version is known: report that as a blocker.");
