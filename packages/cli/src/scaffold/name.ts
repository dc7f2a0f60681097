import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import type { Template } from "./templates.ts";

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
