// BUN_OPTIONS would reach every bun command, the tests' own children too. So a script named bun goes first on PATH,
// adds the reporter to `bun test` alone, and takes itself off PATH before the tests start.
import { mkdir, readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { type GateContext, showCommand } from "@bounded-loops/core";
import { commandsOf } from "../javascript/commands.ts";
import { withoutPasses } from "../javascript/quieten.ts";
import { realRoot } from "../javascript/report.ts";
import { filesOf, isFromTest, preloadOption } from "../javascript/reporter.ts";
import { Results } from "../javascript/results.ts";
import { openReport } from "../report-file.ts";
import { Tally } from "../tally.ts";
import type { Request, Run } from "../test-runner.ts";

const quoted = (word: string) => showCommand([word]);

const script = (bun: string, folder: string, flags: string) => `#!/bin/sh
bun=${quoted(bun)} folder=${quoted(folder)}
[ "$1" = test ] || exec "$bun" "$@"
shift
PATH=\${PATH%%"$folder/bun-shim:"*}\${PATH#*"$folder/bun-shim:"}
option=${quoted(preloadOption(folder))}
case $NODE_OPTIONS in *"$option"*) NODE_OPTIONS=\${NODE_OPTIONS%%"$option"*}\${NODE_OPTIONS#*"$option"} ;; esac
[ -n "$NODE_OPTIONS" ] || unset NODE_OPTIONS
case " $* " in *" --reporter"* | *" --dots "* | *" --help "*) exec "$bun" test "$@" ;; esac
pwd -P > "$folder/bun/$$"
exec "$bun" test --reporter=junit --reporter-outfile="$folder/bun/$$.xml" ${flags} "$@"
`;

/** Bun adds a file that is named on its command line to those that the user chose, so the others are emptied instead. */
const onlyLoading = (files: string[]) => {
  const names = files.map((file) => file.replace(/[^\w/]/g, (mark) => `[${/[\\\]^]/.test(mark) ? "\\" : ""}${mark}]`));
  const filter = String.raw`^(?!(?:${names.join("|")})$).*[._](?:test|spec)\.[cm]?[jt]sx?$`;
  return `Bun.plugin({ name: "narrow", setup(build) {
  build.onLoad({ filter: new RegExp(${JSON.stringify(filter)}) }, () => ({ contents: "", loader: "js" }));
} });`;
};

export async function askForJunit(run: Run, context: GateContext): Promise<Request | undefined> {
  const { argv, folder, only } = run;
  const isNested = async () => ((await isFromTest(/\bbun\b/, run, context)) ? new Tally() : undefined);
  const isLikely =
    /\bbun\b/.test(await commandsOf(argv, ["package.json", "Makefile"], context)) ||
    context.files.some((file) => /^bun\.lockb?$/.test(file));
  const found = isLikely ? await context.exec(["sh", "-c", "command -v bun && bun --version"]) : undefined;
  const [bun = "", version = ""] = found?.code === 0 ? found.output.split("\n") : [];
  const hasReporter = /^\d/.test(version) && !/^(?:0|1\.[01])\./.test(version);
  if (!hasReporter) return { report: async (_exit, printed) => printed && isNested() };

  const root = await realRoot(context);
  const wanted = filesOf(only);
  for (const name of ["bun-shim", "bun"]) await mkdir(path.join(folder, name));
  if (wanted) await writeFile(path.join(folder, "narrow.js"), onlyLoading(wanted.map((file) => path.join(root, file))));
  const flags = wanted ? '--preload="$folder/narrow.js"' : "";
  await writeFile(path.join(folder, "bun-shim/bun"), script(bun, folder, flags), { mode: 0o755 });
  return {
    prepend: { PATH: [`${folder}/bun-shim`, ":"] },
    narrows: wanted !== undefined,
    quieten: withoutPasses,
    report: async ({ code }, printed) =>
      (await readRuns(path.join(folder, "bun"), root, code === 0, printed)) ?? (printed && isNested()),
  };
}

async function readRuns(folder: string, root: string, succeeded: boolean, printed?: Tally): Promise<Tally | undefined> {
  const runs = (await readdir(folder).catch(() => [])).filter((name) => /^\d+$/.test(name));
  const all = new Results(root);
  let unreported = 0;
  for (const run of runs) {
    const results = new Results(root);
    const cwd = (await textOf(path.join(folder, run)))?.trimEnd() ?? root;
    const xml = await textOf(path.join(folder, `${run}.xml`));
    if (xml && (await readJunit(xml, cwd, results))) all.tally.absorb(results.tally);
    else unreported += 1;
  }
  // A run that --bail ends leaves only its text.
  if (unreported === runs.length && (unreported === 0 || !succeeded)) return undefined;
  // It writes no report when it finds no tests, and then its text has no more passes than the other runs' reports.
  const foundNone = printed && !printed.partial && printed.passed <= all.tally.passed;
  if (unreported > 0 && !foundNone) all.cutShort(succeeded);
  all.tally.runs = runs.length;
  // Its report leaves out a file that does not parse.
  all.tally.partial ||= printed?.partial === true;
  return all.tally;
}

async function textOf(file: string): Promise<string | undefined> {
  const handle = await openReport(file);
  return handle?.readFile("utf8").finally(() => handle.close());
}

/** Each file is a <testsuite>, and so is each describe block in it. False if the report is not whole. */
async function readJunit(xml: string, cwd: string, results: Results): Promise<boolean> {
  const { SaxesParser } = await import("saxes");
  const parser = new SaxesParser();
  const suites: string[] = [];
  let test: Parameters<Results["test"]>[0] | undefined;
  parser.on("opentag", ({ name: tag, attributes: { name = "", classname, message } }) => {
    if (tag === "testsuite") suites.push(name);
    const [file = "", ...titles] = suites;
    // Version 1.2 has no suites within a file, and gives their names as the class.
    if (titles.length === 0 && classname) titles.push(classname);
    if (tag === "testcase") test = { file: path.resolve(cwd, file), titles: [...titles, name], outcome: "passed" };
    if (test && tag === "skipped") test.outcome = "skipped";
    if (test && (tag === "failure" || tag === "error")) Object.assign(test, { outcome: "failed", error: message });
  });
  parser.on("text", (text) => {
    if (test?.outcome === "failed" && text.trim()) test.error = text;
  });
  parser.on("closetag", ({ name: tag }) => {
    if (tag === "testsuite") suites.pop();
    if (tag !== "testcase" || !test) return;
    // A hook that fails, or a file that throws as it loads, is reported as a test.
    if (test.outcome === "failed" && /^\((?:unnamed|unhandled error)\)$/.test(test.titles.at(-1) ?? ""))
      results.error({ file: test.file, error: test.error ?? "a hook failed" });
    else results.test(test);
    test = undefined;
  });
  try {
    parser.write(xml.replace(/[^\P{Cc}\t\n\r]|&#(?:[0-8]|1[124-9]|2\d|3[01]);/gu, "")).close();
    return true;
  } catch {
    return false;
  }
}
