// Where a case of a JUnit report is declared. Few tools say, but most name its class after the file.
import path from "node:path";
import type { GateContext, TestResult } from "@bounded-loops/core";
import type { TestCase } from "./report.ts";

const indexes = new WeakMap<object, Map<string, string[]>>();

/** The one file whose path, without its extension, ends in these parts. */
function fileEnding(parts: string[], extension: RegExp, { files }: GateContext): string | undefined {
  let index = indexes.get(files);
  if (!index) {
    index = new Map();
    for (const file of files) {
      const { name } = path.parse(file);
      if (!index.get(name)?.push(file)) index.set(name, [file]);
    }
    indexes.set(files, index);
  }
  const named = (index.get(parts.at(-1) ?? "") ?? []).filter((file) => extension.test(file));
  const found = named.filter((file) => `/${file.replace(extension, "")}`.endsWith(`/${parts.join("/")}`));
  return found.length === 1 ? found[0] : undefined;
}

/** The source of a class such as "com.example.Outer$Inner". */
export const classFile = (name: string, context: GateContext) =>
  fileEnding(name.replace(/\$.*/, "").split("."), /\.(?:java|kt|groovy|scala)$/, context);

export function placeOf(
  { name, classname, file }: TestCase,
  context: GateContext,
): Pick<TestResult, "file" | "titles"> {
  const parts = classname.split(".");
  const given = file && path.relative(context.cwd, path.resolve(context.cwd, file));
  // A method's name, and then perhaps its parameters. Anything else is a name for display.
  const [, method] = /^([\p{L}\p{N}_]+)(?:$|[([{]| with data set )/u.exec(name) ?? [];

  const ofClass = given?.endsWith(".php") ? given : classFile(classname, context);
  if (ofClass) return { file: ofClass, titles: method ? [...(parts.at(-1) ?? "").split("$"), method] : undefined };
  for (let length = parts.length; method && length > 0; length--) {
    const module = fileEnding(parts.slice(0, length), /\.py$/, context);
    if (module) return { file: module, titles: [...parts.slice(length), method] };
  }
  return given && !given.startsWith("..") ? { file: given, titles: [name] } : {};
}
