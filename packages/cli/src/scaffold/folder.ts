import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { explain, orRefuse } from "@bounded-loops/core/internal/system";
import type { ScaffoldFile, Template } from "./templates.ts";

/** A folder as it has to be typed, so that it is not taken for the name of a catalog loop. */
export const typedPath = (dest: string): string => (/^[./]/.test(dest) ? dest : `./${dest}`);

export function refuseExisting(dir: string): void {
  const found = orRefuse(`cannot make ${dir}`, () => lstatSync(dir, { throwIfNoEntry: false }));
  if (found) throw new Refusal(`cannot make ${dir}: it exists already. Name a new folder.`);
}

/** Writes a new folder whole, or leaves none. */
export function createFolder(dir: string, files: Map<string, ScaffoldFile>): void {
  refuseExisting(dir);
  let made: string | undefined;
  try {
    made = mkdirSync(dir, { recursive: true });
    for (const [relative, { content, mode }] of files) {
      const file = path.join(dir, relative);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, content, { mode, flag: "wx" });
    }
  } catch (error) {
    if (made) rmSync(dir, { recursive: true, force: true });
    throw new Refusal(`cannot make ${dir}: ${explain(error)}`);
  }
}

/** A plugin's name is also that of its kind, and the end of its package's. */
const RULES = {
  loop: {
    pattern: /^[A-Za-z0-9][\w.-]{0,99}$/,
    words: "letters, digits, dots, - and _, starting with a letter or digit",
  },
  plugin: { pattern: /^[a-z][a-z0-9_-]{0,99}$/, words: "lower-case letters, digits, - and _, starting with a letter" },
};

export function scaffoldName({ makes }: Pick<Template, "makes">, dir: string, given: string | undefined): string {
  const { pattern, words } = RULES[makes];
  const folder = path.basename(dir);
  const whole = given ?? (pattern.test(folder) ? folder : slug(folder));
  const name = makes === "plugin" ? whole.replace(/^bounded-loops-plugin-/, "") : whole;
  if (pattern.test(name)) return name;
  const fix = given === undefined ? " Give one with --name." : "";
  throw new Refusal(`a ${makes}'s name is up to 100 ${words}; got ${JSON.stringify(given ?? folder)}.${fix}`);
}

const slug = (text: string): string =>
  (
    text
      .normalize("NFKD")
      .replace(/\p{Mark}/gu, "")
      .toLowerCase()
      .match(/\w+/g) ?? []
  ).join("-");
