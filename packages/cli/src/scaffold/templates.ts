import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { installed } from "../installed.ts";

const TEMPLATES_DIR = installed("dist/templates");

export interface Template {
  name: string;
  /** Also the folder in templates/shared that its own files are laid over. */
  makes: "loop" | "plugin";
  description: string;
}

const loop = (name: string, gate: string): Template => ({
  name,
  makes: "loop",
  description: `a loop gated by ${gate}`,
});

export const TEMPLATES: readonly Template[] = [
  loop("cargo-test-basic", "cargo test"),
  loop("checker-basic", "a rule in TypeScript, on tables, data or documents"),
  loop("command-basic", "any command"),
  loop("go-test-basic", "go test"),
  loop("jest-basic", "Jest"),
  loop("jsonschema-basic", "a JSON Schema"),
  loop("junit-basic", "JUnit, run by Maven"),
  loop("node-test-basic", "node --test"),
  loop("pytest-basic", "pytest"),
  loop("release-summary", "exact checks, then a rubric, then a person"),
  loop("rspec-basic", "RSpec"),
  loop("vitest-basic", "Vitest"),
  { name: "gate-plugin", makes: "plugin", description: "an npm package that adds a kind of gate" },
  { name: "runner-plugin", makes: "plugin", description: "an npm package that adds a runner" },
];

export interface ScaffoldFile {
  content: string | Buffer;
  mode: number;
}

/**
 * A template's files by path. Packing drops some dotfiles and modes, so a leading `_` becomes a dot and `#!` makes
 * a file executable. `.in` hides a file from tools that would take it for one of ours.
 */
export function render(template: Template, name: string): Map<string, ScaffoldFile> {
  const files = new Map<string, ScaffoldFile>();
  for (const layer of [`shared/${template.makes}`, template.name]) {
    const folder = path.join(TEMPLATES_DIR, layer);
    for (const relative of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
      const file = path.join(folder, relative);
      if (!statSync(file).isFile()) continue;
      const bytes = readFileSync(file);
      files.set(relative.replace(/(?<=^|\/)_/g, ".").replace(/\.in$/, ""), {
        content: file.endsWith(".tgz") ? bytes : bytes.toString().replaceAll("{{name}}", name),
        mode: bytes.indexOf("#!") === 0 ? 0o777 : 0o666,
      });
    }
  }
  return files;
}
