import { posix } from "node:path";
import type { GateContext } from "@bounded-loops/core";
import type { Tally } from "../tally.ts";

/**
 * Go names a test by its package alone, so the file that declares it is looked for in the package's folder. Returns
 * the packages that declare a test which was not reported.
 */
export async function addGoFiles(tally: Tally, context: GateContext): Promise<Set<string>> {
  const unreported = new Set<string>();
  if (tally.tests.size === 0) return unreported;
  // Only now, since reading `files` lists the whole tree.
  const { files, read } = context;
  const text = async (file: string) => String((await read(file)) ?? "");
  const modules = new Map<string, string>();
  for (const file of files.filter((each) => posix.basename(each) === "go.mod")) {
    modules.set(posix.dirname(file), /^module\s+"?([^\s"]+)/m.exec(await text(file))?.[1] ?? "");
  }
  function packageIn(folder: string): string {
    const own = modules.get(folder);
    if (own !== undefined || folder === ".") return own ?? "";
    return `${packageIn(posix.dirname(folder))}/${posix.basename(folder)}`;
  }

  const reported = new Set([...tally.tests.keys()].map((name) => name.split(" ", 1)[0]));
  for (const file of files.filter((each) => each.endsWith("_test.go"))) {
    const name = packageIn(posix.dirname(file));
    if (!reported.has(name)) continue;
    for (const [, title = ""] of (await text(file)).matchAll(/^func ((?:Test|Example|Fuzz|Benchmark)[^\s(]*)\(/gm)) {
      const test = tally.tests.get(`${name} ${title}`);
      if (!test && /^Test(?!Main$)/.test(title)) unreported.add(name);
      if (!test) continue;
      tally.name(test.outcome, test.name, { file, titles: [title] });
      if (test.outcome === "failed") tally.report(test.name, { file });
    }
  }
  return unreported;
}
