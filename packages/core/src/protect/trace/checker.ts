import { readSource, type SourceFile } from "../../syntax/source-file.ts";
import { isExpectedResult, isTest } from "../ecosystems/common.ts";
import { folderOf, nameOf } from "../paths/paths.ts";
import { isKnownProgram } from "./known.ts";
import { localImports } from "./modules.ts";
import { isHelper, isNamedAsCheck, isPlainModule, isTooling } from "./roles.ts";
import { followShell } from "./shell.ts";
import type { Place, Trace } from "./trace.ts";

const STARTS_PROGRAMS = /\b(subprocess|os\.system|os\.exec|child_process|execa|zx|session\.run|system\(|exec\.Command)/;
const LOADS_CODE = /\b(runpy|importlib|__import__|exec\(|eval\(|(import|require)\([^"')]|vm\.)/;
const INPUT = /^(in|input|sample)s?\b/;
/** Test runners, by the module through which a script starts them. */
const RUNNERS = {
  pytest: /^pytest\b/,
  unittest: /^(unittest|django)\b/,
  doctest: /^doctest$/,
  "node --test": /^node:test$/,
  mocha: /^mocha$/,
  jest: /^jest(-cli)?$/,
  vitest: /^vitest\/node$/,
};

/** Follows a check that is not a shell script, by its imports and the strings in it. */
export async function followChecker(path: string, source: SourceFile, args: string[], place: Place, trace: Trace) {
  const { code, strings: runs } = source;
  const named = (word: string) =>
    word.includes("*") ? [] : [folderOf(path), place.cwd].flatMap((folder) => trace.files(word, folder));
  const mentioned = [...new Set(runs.flatMap((run) => [...run, run.join("/")]).flatMap(named))];
  const passed = args.filter((arg) => trace.files(arg, place.cwd).length > 0 || trace.folder(arg, place.cwd));

  for (const [runner, pattern] of Object.entries(RUNNERS)) {
    if (source.imports.some((name) => pattern.test(name))) await trace.follow(runner.split(" "), place);
  }
  if (STARTS_PROGRAMS.test(code)) await followCommandsIn(runs, mentioned, place, trace);
  const imports = localImports(path, source, place.cwd, trace.tree);

  const data = [...new Set([...mentioned, ...passed.flatMap(named)])].filter((file) => !imports.includes(file));
  const schemas = data.filter((file) => /schema\.(json|ya?ml)$|\.xsd$/.test(file));
  if (schemas.length < data.length) for (const schema of schemas) trace.protect("check", schema);

  const isJudged = (file: string) => !isExpectedResult(file) && !isTest(file) && !INPUT.test(nameOf(file));
  const judgesData = data.some(isJudged) || passed.some(isJudged);
  let runsCode = STARTS_PROGRAMS.test(code) || LOADS_CODE.test(code);
  for (const file of imports) {
    const isPassed = passed.some((arg) => trace.files(arg, place.cwd).includes(file));
    const isNear =
      folderOf(file.replace(/\/(index|__init__)\.\w+$/, "")) === folderOf(path) || isTooling(file) || isTest(file);
    const judgesCode = imports.some((other) => other !== file && isPlainModule(other));
    const others = judgesCode ? "code" : judgesData ? "data" : "nothing";
    if (isPassed || !isNear || !isHelper(file, await trace.tree.text(file), others)) {
      trace.subjects.add(file);
      runsCode = true;
    } else if (trace.first("helper", file)) {
      trace.protect("check", file);
      if (isTest(file)) trace.runsTests();
      await followChecker(
        file,
        await readSource(file, await trace.tree.text(file), trace.tree.base.parse),
        args,
        place,
        trace,
      );
    }
  }
  // A check that only reads files may be judging the tests themselves.
  if (runsCode && !place.linting) trace.runsTests();
}

async function followCommandsIn(runs: string[][], mentioned: string[], place: Place, trace: Trace) {
  const judged: Place = { ...place, judged: "output" };
  for (const run of runs) {
    const [first = ""] = run;
    if (!isKnownProgram(first.split(" ")[0] ?? "")) continue;
    if (first.includes(" ")) await followShell(first, [], judged, trace);
    else await trace.follow(run, judged);
  }
  for (const file of mentioned.filter((name) => /\.(sh|py|[cm]?[jt]s|rb)$/.test(name) && isNamedAsCheck(name))) {
    await trace.follow([`./${file}`], { ...place, cwd: "" });
  }
}
