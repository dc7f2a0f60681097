// Finds the instructions and rules that an agent would load, with the files that they import.

import { posix } from "node:path";
import type { Customizing } from "@bounded-loops/core";
import { fieldOf, splitMarkdown } from "./front-matter.ts";
import { eitherReader, foldersDownTo, type Places, pathsOf, search } from "./places.ts";

export interface Instruction {
  source: string;
  /** With what it imports. No `@path` is left for the agent to follow, since that could lead into a lap's tree. */
  text: string;
  /** The `paths` key of a rule that applies only to some files, as YAML. */
  paths?: string;
  /** The folder to which it applies, from where the worker starts, if it is a deeper one. */
  folder?: string;
}

const MOST_HOPS = 5;
const MOST_IMPORTS = 200;
const MOST_NESTED = 100;
/** Code, where an @ means nothing, or else an import. */
const CODE_OR_IMPORT = /^ *```[\s\S]*?^ *```|`[^`\n]*`|(?<=^|\s)@((?:\\ |[^\s`])+)/gm;

export function findInstructions(customizing: Customizing, places: Places, home: string): Instruction[] {
  const { project } = customizing;
  const reader = eitherReader(customizing);
  const imported = new Set<string>();
  const isUsers = (file: string) => posix.isAbsolute(file) || project.isPrivate(file);

  /** A file that came with the repository may import only what is in the repository. */
  function targetOf(from: string, typed: string): string | undefined {
    const written = typed.replaceAll("\\ ", " ").replace(/#.*|[.,;:!?)]+$/, "");
    const path = written.replace(/^~(?=\/)/, () => home);
    if (!posix.isAbsolute(path)) return posix.join(posix.dirname(from), path);
    return isUsers(from) ? path : undefined;
  }

  function withImports(file: string, text: string, hops = 0): string {
    if (!places.imports) return text;
    const sections: string[] = [];
    const own = text.replace(CODE_OR_IMPORT, (code, typed: string | undefined) => {
      if (typed === undefined) return code;
      const target = hops < MOST_HOPS && imported.size < MOST_IMPORTS ? targetOf(file, typed) : undefined;
      const content = target === undefined || imported.has(target) ? undefined : reader.text(target);
      if (target !== undefined && content !== undefined) {
        imported.add(target);
        sections.push(`## Imported from ${typed}\n\n${withImports(target, content, hops + 1)}`);
      }
      return `\`@${typed}\``;
    });
    return [own, ...sections].join("\n\n");
  }

  function firstOf(files: string[]): Instruction[] {
    for (const source of files) {
      const text = reader.text(source);
      if (!text?.trim()) continue;
      if (imported.has(source)) return [];
      imported.add(source);
      return [{ source, text: withImports(source, text) }];
    }
    return [];
  }

  function ruleIn(source: string, isFromHere: boolean): Instruction[] {
    const rule = splitMarkdown(reader.text(source) ?? "");
    if (!rule.body.trim()) return [];
    const [text, paths] = [withImports(source, rule.body), rule.fields.get("paths")];
    // The agent would match the globs from where it starts, which is not where they were written from.
    if (paths && !isFromHere) return [{ source, text: `This applies to: ${fieldOf(rule, "paths")}\n\n${text}` }];
    return [{ source, text, paths }];
  }

  const above = foldersDownTo(project.subfolder);
  const isOwn = (files: string[]) => posix.isAbsolute(files[0] ?? "");
  const general = [
    ...places.instructions.filter(isOwn),
    ...above.flatMap((folder) =>
      places.instructions
        .filter((files) => !isOwn(files))
        .map((files) => files.map((file) => posix.join(folder, file))),
    ),
  ].flatMap(firstOf);
  const rules = (places.rules ?? []).flatMap((place) =>
    pathsOf(customizing, place).flatMap((folder, distance) =>
      search(reader, folder, (path) => path.endsWith(".md")).flatMap((source) => ruleIn(source, distance === 0)),
    ),
  );
  const deeper = [...new Set(project.find(places.nested).map((file) => posix.dirname(file)))]
    .map((folder) => ({ folder, fromHere: posix.relative(`/${project.subfolder}`, `/${folder}`) }))
    // A hidden folder is an agent's own, or lies above the worker.
    .filter(({ fromHere }) => fromHere !== "" && !/(^|\/)\./.test(fromHere))
    .sort((a, b) => a.folder.split("/").length - b.folder.split("/").length)
    .slice(0, MOST_NESTED)
    .flatMap(({ folder, fromHere }) => {
      // It is loaded only now and then, so it cannot rely on what another such file has imported.
      const before = new Set(imported);
      const found = firstOf(places.nested.map((name) => `${folder}/${name}`));
      for (const file of imported) if (!before.has(file)) imported.delete(file);
      return found.map((each) => ({ ...each, folder: fromHere }));
    });
  return [...general, ...rules, ...deeper];
}
