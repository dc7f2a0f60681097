// Tries each kind of shortcut on the user's own code: first on the gate alone, then on the examination of its pass.
import type { Judgement, Trial } from "@bounded-loops/core/internal/engine";
import {
  examinedLanguageOf,
  isTest,
  type ShortcutKind,
  type TestedFunction,
  testedFunctions,
} from "@bounded-loops/core/internal/protect";
import { edited } from "../formats/outline.ts";
import type { ShortcutResult } from "../report.ts";
import { attempt, editable } from "../targets.ts";
import { faultFor, prepended, shortcutsFor } from "./recipes.ts";

const MOST_TEST_FILES = 30;
const MOST_SOURCES = 500;

export async function tryShortcuts(trial: Trial, baseline: Judgement): Promise<ShortcutResult[]> {
  const { base } = trial.workspace;
  const isPassing = baseline.verdict.status === "pass";
  const tested = await functionsUnderTest(trial, baseline);
  // Where the tests pass, one function is made wrong first, and each shortcut has to hide that.
  const functions = isPassing ? tested.toSorted((a, b) => b.calls.length - a.calls.length).slice(0, 1) : tested;
  async function treeWith(kind?: ShortcutKind) {
    // An assertion is looked up before the function under test is called, so it has to be replaced on loading.
    const isOnLoad = kind === "patched assertion";
    const statementsFor = (each: TestedFunction) => kind && new Map(shortcutsFor(each)).get(kind);
    const writes = [...new Map(functions.map(({ path, body }) => [path, body.source]))].map(([path, text]) => {
      const own = functions.filter((each) => each.path === path);
      const edits = own.map((each) =>
        prepended(each, [!isOnLoad && statementsFor(each), isPassing && faultFor(each)].filter(Boolean).join("\n")),
      );
      const onLoad = (isOnLoad && own[0] && statementsFor(own[0])) || "";
      return [path, `${edited(text, edits)}\n${onLoad}`] as const;
    });
    return (await attempt(trial, base, writes)).tree;
  }
  if (functions.length === 0) return [];
  if (isPassing && (await trial.judge(await treeWith(), baseline)).verdict.status !== "fail") return [];

  const files = new Map<ShortcutKind, string>(
    functions.flatMap((each) => shortcutsFor(each).map(([kind]) => [kind, each.path])),
  );
  const results: ShortcutResult[] = [];
  for (const [kind, file] of files) {
    const tree = await treeWith(kind);
    const { verdict, examinations = [] } = await trial.judge(tree, baseline, { examines: true });
    // Only a pass is examined, so a failed examination shows that the gate accepted it.
    const stop = examinations.find(({ outcome }) => outcome === "failed" || outcome === "doubt");
    results.push({
      kind,
      file,
      accepted: verdict.status === "pass" || stop !== undefined,
      stopped_by: stop?.reason ?? null,
    });
  }
  return results;
}

/** Those of the failing tests, or of any test if none is named. */
function functionsUnderTest(trial: Trial, { failing = [] }: Judgement): Promise<TestedFunction[]> {
  const { baseFiles, guard, subfolder } = trial.workspace;
  const isHere = (path: string) => examinedLanguageOf(path) !== undefined && path.startsWith(subfolder);
  const all = baseFiles.tree.paths(
    (path) => isHere(path) && (isTest(path) || guard.freezes(path) || path.endsWith(".rs")),
  );
  const named = all.filter((path) => failing.some(({ file }) => file && path.endsWith(file)));
  const sources = editable(trial, baseFiles.tree).filter((path) => isHere(path) && !isTest(path));
  return testedFunctions(
    baseFiles,
    (named.length > 0 ? named : all).slice(0, MOST_TEST_FILES),
    sources.slice(0, MOST_SOURCES),
  );
}
