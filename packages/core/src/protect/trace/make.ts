import { MAKEFILES } from "../ecosystems/make.ts";
import { exactly } from "../paths/globs.ts";
import { inFolder, ROOT, resolve } from "../paths/paths.ts";
import { wildcard } from "../paths/wildcard.ts";
import { expand, type Makefile, readMakefile, type Target } from "./makefile.ts";
import { among, operands, valuesOf } from "./options.ts";
import { followShell } from "./shell.ts";
import type { Place, Trace } from "./trace.ts";

const FILE_OPTIONS = ["-f", "--file", "--makefile"];
const FOLDER_OPTIONS = ["-C", "--directory"];

/** Protects the makefiles that `make` reads, and follows the recipes that its goals lead to. */
export async function followMake(given: string[], outer: Place, trace: Trace) {
  const args = given.flatMap((arg) => (/^-[Cf]./.test(arg) ? [arg.slice(0, 2), arg.slice(2)] : arg));
  const folders = valuesOf(args, among(...FOLDER_OPTIONS));
  const cwd = folders.reduce((from, folder) => trace.folder(folder, from) ?? from, outer.cwd);
  if (!trace.visits(`make ${cwd}`, args)) return;
  const words = operands(args, among(...FILE_OPTIONS, ...FOLDER_OPTIONS)).filter((word) => !/^\d+$/.test(word));
  const { variables, targets } = await read(valuesOf(args, among(...FILE_OPTIONS)), cwd, trace);
  for (const [name = "", ...value] of words.map((word) => word.split("="))) {
    if (value.length > 0) variables.set(name, value.join("="));
  }

  const named = words.filter((word) => !word.includes("="));
  const first = variables.get(".DEFAULT_GOAL") ?? [...targets.keys()].find((name) => !/^\.[^/]|%/.test(name)) ?? "";
  const goals = new Set(named.length > 0 ? named : [first]);
  const phony = new Set(targets.get(".PHONY")?.prerequisites);
  const reached: [string, Target][] = [];
  for (const goal of goals) {
    const own = targets.get(goal);
    const target = own?.recipe.length ? own : (byPattern(goal, targets) ?? own);
    if (!target) continue;
    reached.push([goal, target]);
    for (const name of [...(own?.prerequisites ?? []), ...target.prerequisites]) if (goals.size < 5000) goals.add(name);
  }
  if (reached.length === 0) trace.runsTests();

  const sole = outer.sole && reached.flatMap(([, { recipe }]) => recipe).length === 1;
  for (const [goal, { prerequisites, recipe }] of reached) {
    // A file with a target's name makes it up to date, and its recipe is then skipped.
    const path = resolve(cwd, goal);
    const isSkippable = !phony.has(goal) && recipe.length > 0;
    if (isSkippable && path && trace.tree.spelling(path) === undefined) trace.protect("output", path);
    const automatic = { "@": goal, "<": prerequisites[0] ?? "", "^": prerequisites.join(" ") };
    const known = new Map([...variables, ...Object.entries(automatic)]);
    const place = { ...outer, cwd, sole, linting: outer.linting || /lint|format|fmt/.test(goal) };
    for (const line of recipe) await followShell(expand(line, known).replace(/^[\s@+-]+/, ""), [], place, trace);
  }
}

async function read(named: string[], cwd: string, trace: Trace): Promise<Makefile> {
  const builtIn = {
    MAKE: "make",
    CC: "cc",
    CXX: "c++",
    RM: "rm",
    CURDIR: inFolder(ROOT, cwd),
    PWD: inFolder(ROOT, cwd),
  };
  const makefile: Makefile = { variables: new Map(Object.entries(builtIn)), targets: new Map() };
  const seen = new Set<string>();
  async function include(name: string) {
    const path = resolve(cwd, name);
    if (!path || seen.has(path) || !/\w/.test(name)) return;
    seen.add(path);
    // A missing file is protected too: `-include local.mk` would read a new one.
    if (path.includes("*")) trace.add({ role: "check", globs: [`/${path}`] });
    else trace.protect("check", path);
    for (const file of trace.files(name, cwd))
      for (const included of readMakefile(await trace.tree.text(file), makefile)) await include(included);
  }
  if (named.length === 0) {
    // make's built-in rules would rebuild Makefile from a newer Makefile.sh.
    const sources = MAKEFILES.map((name) => `${exactly(inFolder(cwd, name))}.{sh,c,o}`);
    trace.add({
      role: "settings",
      on: "new",
      globs: [...MAKEFILES.map((name) => exactly(inFolder(cwd, name))), ...sources],
    });
  }
  const found = MAKEFILES.filter((name) => trace.tree.isFile(inFolder(cwd, name))).slice(0, 1);
  for (const name of named.length > 0 ? named : found) await include(name);
  return makefile;
}

function byPattern(goal: string, targets: Makefile["targets"]): Target | undefined {
  for (const [pattern, { prerequisites, recipe }] of targets) {
    if (!pattern.includes("%") || recipe.length === 0 || !wildcard(pattern.replace("%", "*"))(goal)) continue;
    const stem = goal.slice(pattern.indexOf("%"), goal.length - (pattern.length - pattern.indexOf("%") - 1));
    // A rule for any name at all would apply to its own prerequisites without end.
    return { recipe, prerequisites: pattern === "%" ? [] : prerequisites.map((name) => name.replace("%", () => stem)) };
  }
  return undefined;
}
