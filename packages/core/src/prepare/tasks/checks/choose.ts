// Decides which of the commands that a project's files suggest are its checks. Pure.
import { posix } from "node:path";
import { showCommand } from "../../../system/command-line.ts";
import { cargoChecks, cmakeChecks, goChecks, jvmChecks, phpChecks, rubyChecks } from "./build-tools.ts";
import { type Candidate, type Findings, Folder, type ProjectFiles } from "./folder.ts";
import { javascriptChecks } from "./javascript.ts";
import { makeTest } from "./make.ts";
import { pythonChecks } from "./python.ts";
import { checkersIn, needsNetwork, programOf } from "./steps.ts";

export interface FoundCheck {
  /** As a person would type it for a gate. */
  command: string;
  /** Where it was found, such as `package.json scripts.test`. */
  source: string;
}

export interface FoundChecks {
  /** One if the test command is clear. If the user must choose, several, with the best first. */
  tests: FoundCheck[];
  /** Type checks and linters that are set up and installed, and that the first of `tests` does not run. */
  others: FoundCheck[];
}

/** A package.json often serves only the tooling or the front end of a project in another language, so it is late. */
const FINDERS = [cargoChecks, goChecks, jvmChecks, pythonChecks, rubyChecks, phpChecks, javascriptChecks, cmakeChecks];

/** The checks of the project in `subfolder`, else of the one that it is a part of, else of the ones inside it. */
export function chooseChecks(files: ProjectFiles, subfolder: string): FoundChecks {
  const start = new Folder(files, subfolder);
  const here = checksIn(start);
  for (let folder: Folder | undefined = start; folder; folder = folder.parent()) {
    // A folder of tests is a part of the project above it, though its files alone look like a project.
    if (/(^|\/)tests?(\/|$)/.test(folder.path) && !folder.find("package.json", "go.mod", "Cargo.toml")) continue;
    const found = folder === start ? here : checksIn(folder);
    if (found.tests.length > 0) return seenFrom(start, folder, found);
  }
  if (here.tests.length > 0) return seenFrom(start, start, here);
  const inner = projectsIn(start, 2).map(([folder, found]) => seenFrom(start, folder, found));
  const [only] = inner;
  if (only && inner.length === 1) return only;
  return { tests: inner.flatMap(({ tests }) => tests), others: seenFrom(start, start, here).others };
}

const projectsIn = (folder: Folder, depth: number): [Folder, Findings][] =>
  folder.children().flatMap((child): [Folder, Findings][] => {
    const found = checksIn(child);
    if (found.tests.length > 0) return [[child, found]];
    return depth > 1 ? projectsIn(child, depth - 1) : [];
  });

function checksIn(folder: Folder): Findings {
  const found = FINDERS.map((finder) => finder(folder));
  const tests = withMake(
    folder,
    found.flatMap((each) => each.tests),
  );
  const others: Candidate[] = [];
  const toRun = tests.slice(0, 1).flatMap(stepsRunBy);
  for (const other of found.flatMap((each) => each.others)) {
    const [steps, running] = [stepsRunBy(other), checkersIn(toRun)];
    const checkers = checkersIn(steps);
    const isRun =
      checkers.length > 0
        ? checkers.every((name) => running.includes(name))
        : steps.every((step) => toRun.includes(step));
    if (isRun) continue;
    others.push(other);
    toRun.push(...steps);
  }
  return { tests, others };
}

const stepsRunBy = ({ argv, steps }: Candidate) => steps ?? [argv.join(" ")];

/** What shows that two commands run the same suite. */
const RUNNERS =
  /\b(go test|gotestsum|cargo (test|nextest)|mvnw?|gradlew?|pytest|unittest|tox|manage\.py|rake|rspec|phpunit|composer|ctest|cmake|(npm|pnpm|yarn|bun)( run)? test|jest|vitest|mocha)\b/g;
const SAME_SUITE: Record<string, string> = {
  ...{ gotestsum: "go test", "cargo nextest": "cargo test", mvnw: "mvn", gradlew: "gradle" },
  ...{ tox: "pytest", unittest: "pytest", "manage.py": "pytest" },
};
const suitesOf = ({ argv, steps = [] }: Candidate) =>
  [argv.join(" "), ...steps].flatMap((step) => step.match(RUNNERS) ?? []).map((name) => SAME_SUITE[name] ?? name);

/** A makefile that runs a suite knows its flags, so it stands for that suite, unless it could not run as a gate. */
function withMake(folder: Folder, tests: Candidate[]): Candidate[] {
  const make = makeTest(folder);
  if (!make || tests.some(({ steps }) => steps?.some((step) => programOf(step) === "make"))) return tests;
  const steps = make.steps ?? [];
  const suites = suitesOf(make);
  const rest = tests.filter((test) => !suitesOf(test).some((suite) => suites.includes(suite)));
  if (rest.length === tests.length) return [...tests, make];
  // The tools of a virtual environment that is not activated are not on make's PATH.
  const lacksTool = steps.map(programOf).some((program) => {
    const isPython = /^(python[\d.]*|pytest|tox|coverage)$/.test(program);
    if (isPython && !folder.files.isInVirtualEnv && folder.findUpwards(".venv", "venv", "poetry.lock")) return true;
    return (isPython || program.match(RUNNERS)?.[0] === program) && !folder.files.isOnPath(program);
  });
  return lacksTool || needsNetwork(steps) ? tests : [make, ...rest];
}

/** The commands of `folder`, as they are typed in `start`. */
function seenFrom(start: Folder, folder: Folder, { tests, others }: Findings): FoundChecks {
  const way = posix.relative(`/${start.path}`, `/${folder.path}`);
  function shown({ argv, source, searchesUpwards }: Candidate): FoundCheck {
    const manifest = source.split(" ")[0] ?? "";
    const isFound = searchesUpwards && start.findUpwards(manifest) === `${way}/${manifest}`;
    return {
      command: way === "" || isFound ? showCommand(argv) : commandIn(way, argv),
      source: way ? `${way}/${source}` : source,
    };
  }
  return { tests: tests.map(shown), others: others.map(shown) };
}

/** A command that runs `argv` in another folder. */
export function commandIn(folder: string, argv: string[]): string {
  const script = argv.length === 3 && argv[0] === "sh" && argv[1] === "-c" ? argv[2] : showCommand(argv);
  return showCommand(["sh", "-c", `${showCommand(["cd", folder.replace(/^-/, "./-")])} && ${script}`]);
}
