// Runs the user's own TypeScript compiler on the base and on the repair, and compares the errors.
import path from "node:path/posix";
import { groupBy } from "../values/words.ts";
import type { TreeCopy } from "./copy.ts";
import type { CompilerRequest } from "./request.ts";
import type { RunResult } from "./run.ts";

const ALWAYS = ["--noEmit", "--pretty", "false", "--allowJs", "--checkJs", "--skipLibCheck"];
const WITHOUT_CONFIG = [
  ...["--strict", "--target", "esnext", "--module", "preserve"],
  ...["--jsx", "preserve", "--allowImportingTsExtensions"],
];
/** An import that the compiler cannot follow has the type `any`, so it checks nothing. */
const UNRESOLVED = /^TS(?:2307|2792|7016|2580|2591)/;

async function compile(copy: TreeCopy, folder: string, args: string[], version: "now" | "base") {
  await copy.become(version);
  const errors: { file: string; line: number; message: string }[] = [];
  const read = new Set<string>();
  const context = copy.contextIn(folder);
  await context.exec(["tsc", ...ALWAYS, "--listFiles", ...args], {
    onLine(text) {
      const [, file, line, message] = /^(.+?)\((\d+),\d+\): error (TS\d+: .*)/.exec(text) ?? [];
      if (file && message) errors.push({ file: path.join(folder, file), line: Number(line), message });
      else read.add(path.relative(copy.dir, path.resolve(context.cwd, text)));
    },
  });
  // After an error of syntax or in its options, it checks no types.
  return { errors, read: errors.some(({ message }) => /^TS[15]\d{3}:/.test(message)) ? new Set() : read };
}

export async function runCompiler(all: CompilerRequest[], copy: TreeCopy): Promise<RunResult> {
  const result: RunResult = { findings: [], unverified: [] };
  for (const [project, requests] of groupBy(all, ({ file }) => copy.folderWith("tsconfig.json", file))) {
    const folder = project ?? requests[0].file.split("/")[0] ?? "";
    const sources = copy.contextIn(folder).files.filter((file) => /\.[cm]?[jt]sx?$/.test(file));
    const args = project ? ["--project", "."] : [...WITHOUT_CONFIG, ...sources.map((file) => `./${file}`)];
    const now = await compile(copy, folder, args, "now");
    const base = now.errors.length > 0 ? (await compile(copy, folder, args, "base")).errors : [];
    const old = groupBy(base, ({ file, message }) => file + message);
    for (const { file, line, message } of now.errors.filter((each) => !old.get(each.file + each.message)?.pop()))
      result.findings.push({ id: `${file}:${line}:${message}`, file, line, message: `The compiler says: ${message}` });
    for (const { file, needs } of requests) {
      const isBlind = now.errors.some((each) => each.file === file && UNRESOLVED.test(each.message));
      if (now.read.has(file) && !isBlind) continue;
      const why = "No compiler could check it here, without tsc or what the file imports";
      result.unverified.push(...needs.map(({ message, line }) => ({ file, line, message: `${message}. ${why}` })));
    }
  }
  return result;
}
