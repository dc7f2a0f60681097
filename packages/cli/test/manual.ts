// Reads the manual's commands, so that tests run what a reader would type.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { CommandLine } from "@bounded-loops/core";
import { BL, type Project, writeFiles } from "@bounded-loops/test-support";

export const ROOT = path.join(BL, "../../../..");

export const readPage = (page: string) => readFileSync(path.join(ROOT, page), "utf8");

export const blocksIn = (markdown: string, language = "sh") =>
  [...markdown.matchAll(/^```(\w+)\n(.*?)^```/gms)].filter(([, given]) => given === language).map(([, , code]) => code);

/** The code under one heading of docs/recipes.md. */
export function recipe(title: string, language = "sh") {
  const sections = readPage("docs/recipes.md").split(/^## /m);
  const section = sections.find((text) => text.startsWith(`${title}\n`));
  if (!section) throw new Error(`there is no recipe named ${title}`);
  return blocksIn(section, language).join("");
}

/** The gate and flags of a recipe that is one `bl until`. */
export function argumentsOf(title: string) {
  const [, , gate, ...flags] = CommandLine.parse(recipe(title).trim());
  return { gate, flags };
}

/** Runs the lines in a shell, and says yes to each preview. `exits` has each `bl` command with its exit code. */
export async function follow(repo: Project, lines: string) {
  const bin = writeFiles(path.join(repo.root, "bin"), {
    bl: `#!/bin/sh
case $1 in until | do | resume) set -- "$@" --yes ;; esac
"${process.execPath}" --no-opt "${BL}" "$@"
echo "$1 $?" >> "${repo.root}/exits"
`,
  });
  const env = { ...repo.env, PATH: `${bin}:${repo.env.PATH}`, npm_config_update_notifier: "false" };
  const shell = promisify(execFile)("sh", ["-c", `exec 2>&1 </dev/null\n${lines}`], { cwd: repo.dir, env });
  const { stdout: said } = await shell;
  return { said, exits: repo.read("../exits").trimEnd().split("\n") };
}
