import path from "node:path";
import { Refusal, showCommand } from "@bounded-loops/core";
import { suggest } from "@bounded-loops/core/internal/system";
import type { CommonOptions } from "../locate.ts";
import { createFolder, scaffoldName, typedPath } from "../scaffold/folder.ts";
import { render, TEMPLATES, type Template } from "../scaffold/templates.ts";
import { table } from "../terminal/layout.ts";
import { printResult } from "../terminal/print.ts";

export function list(options: CommonOptions): void {
  printResult(options, { templates: TEMPLATES }, () =>
    table(
      ["TEMPLATE", "MAKES"],
      TEMPLATES.map(({ name, description }) => [name, description]),
    ),
  );
}

export function fromTemplate(
  wanted: string | undefined,
  dest: string | undefined,
  options: CommonOptions & { name?: string },
): Promise<void> {
  if (!wanted || !dest)
    throw new Refusal("name a template and a new folder, as in: bl new pytest-basic my-loop. See bl new --list.");
  const template = TEMPLATES.find(({ name }) => [name, shortName(name)].includes(wanted.toLowerCase()));
  if (template) return scaffold(template, dest, options);
  const names = TEMPLATES.map(({ name }) => name);
  throw new Refusal(`there is no template named ${wanted}. ${suggest(wanted, names)}`);
}

export function loop(name: string, options: CommonOptions & { gate: string; dest?: string }): Promise<void> {
  const loops = TEMPLATES.filter(({ makes }) => makes === "loop");
  const template = loops.find((each) => shortName(each.name) === options.gate.toLowerCase());
  if (template) return scaffold(template, options.dest ?? name, { ...options, name });
  const gates = loops.map((each) => shortName(each.name));
  throw new Refusal(`there is no template for --gate ${options.gate}. ${suggest(options.gate, gates)}`);
}

const shortName = (template: string) => template.replace(/-basic$/, "");

async function scaffold(template: Template, dest: string, options: CommonOptions & { name?: string }): Promise<void> {
  const dir = path.resolve(dest);
  const name = scaffoldName(template, dir, options.name);
  if (template.makes === "plugin") await refuseBuiltInKind(name);
  const files = render(template, name);
  createFolder(dest, files);
  const shown = showCommand([typedPath(dest)]);
  const next = template.makes === "loop" ? `bl run ${shown}` : `cd ${shown} && npm install && npm test`;
  printResult(options, { template: template.name, name, path: dir, files: [...files.keys()].sort() }, () => [
    `Made ${name}, ${template.description}. Next: ${next}`,
  ]);
}

async function refuseBuiltInKind(name: string): Promise<void> {
  const { BUILT_IN } = await import("../plugins.ts");
  if (BUILT_IN.some(({ gates, runners }) => Object.hasOwn({ ...gates, ...runners }, name)))
    throw new Refusal(`${name} is a built-in kind, which no plugin can replace. Give another with --name.`);
}
