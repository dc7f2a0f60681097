import { MAKEFILES } from "../../../protect/ecosystems/make.ts";
import { expand, type Makefile, readMakefile } from "../../../protect/trace/makefile.ts";
import type { Candidate, Folder } from "./folder.ts";
import { isFitToCheck, stepsOf } from "./steps.ts";

const GOALS = ["test", "tests", "check"];

/** The makefile's target for the tests, if it has one that is fit to be a check. */
export function makeTest(folder: Folder): Candidate | undefined {
  // On a disk that ignores case, each of these names would be found.
  const file = MAKEFILES.find((name) => folder.names().includes(name));
  // The `test` target that CMake generates builds nothing.
  if (!file || folder.text(file).startsWith("# CMAKE generated")) return undefined;
  const makefile: Makefile = { variables: new Map([["MAKE", "make"]]), targets: new Map() };
  const read = new Set<string>();
  function include(name: string) {
    if (read.has(name)) return;
    read.add(name);
    for (const included of readMakefile(folder.text(name), makefile)) include(included);
  }
  include(file);
  return GOALS.filter((goal) => makefile.targets.has(goal))
    .map((goal) => ({ argv: ["make", goal], source: `${file} target ${goal}`, steps: stepsOfGoal(makefile, goal) }))
    .find(({ steps }) => isFitToCheck(steps));
}

function stepsOfGoal({ targets, variables }: Makefile, goal: string): string[] {
  const steps: string[] = [];
  // A set's loop also visits what is added to it meanwhile.
  const wanted = new Set([goal]);
  for (const name of wanted) {
    const { prerequisites = [], recipe = [] } = targets.get(name) ?? {};
    const own = recipe.flatMap((line) => stepsOf(expand(line, variables).replace(/^[\s@+-]+/, "")));
    const called = own.flatMap((step) => (/^make (?!.*-C)/.test(step) ? step.split(/\s+/).slice(1) : []));
    for (const each of [...prerequisites, ...called]) wanted.add(each);
    steps.push(...own.filter((step) => !/^(echo|printf|#)/.test(step)));
  }
  return steps;
}
