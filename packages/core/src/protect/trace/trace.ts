import type { Rule } from "../../model/protection.ts";
import { WHEN_TESTS_RUN } from "../ecosystems/common.ts";
import { exactly } from "../paths/globs.ts";
import { resolve } from "../paths/paths.ts";
import type { Tree } from "../paths/tree.ts";

/** Where and how a command runs. */
export interface Place {
  cwd: string;
  /** Shell and environment variables whose values are known. */
  variables: ReadonlyMap<string, string>;
  /** The gate does nothing but run this command, so its exit code is the verdict. */
  sole: boolean;
  /** Something else reads its output, or looks at its effects afterwards, so it may be the judged and not the judge. */
  judged: "output" | "effects" | undefined;
  /** It belongs to a script with a name like `lint`, so a program that is not known is taken to run no tests. */
  linting: boolean;
  depth: number;
}

/** Where a gate's own commands run. */
export const START: Place = { cwd: "", variables: new Map(), sole: true, judged: undefined, linting: false, depth: 0 };

type Follow = (argv: string[], place: Place, trace: Trace, stdin?: string) => Promise<void>;

const DEEPEST = 40;
const MOST_COMMANDS = 50_000;
const MOST_WORDS = 1000;
const MOST_VISITS = 20;

/** Collects what is learned while following a gate's commands. */
export class Trace {
  readonly tree: Tree;
  readonly rules: Rule[] = [];
  readonly hints = new Set<string>();
  /** Programs that the gate runs or loads in order to judge them. */
  readonly subjects = new Set<string>();
  /** Those subjects that a command runs itself, and that use other files. */
  readonly entryScripts = new Set<string>();
  /** Files that plain utilities such as grep read. */
  readonly read = new Set<string>();
  /** Files that a shell script reads with `.`. Their role is settled once the whole gate is known. */
  readonly sourced = new Set<string>();
  /** Folders of packages that are reached by running a script in every workspace. */
  readonly inWorkspace = new Set<string>();
  /** Whether the gate runs any of the tools in `ecosystems/`. */
  usesTools = false;
  testsRun = false;
  readonly #seen = new Set<string>();
  readonly #visits = new Map<string, number>();
  readonly #follow: Follow;
  #commands = 0;

  constructor(tree: Tree, follow: Follow) {
    this.tree = tree;
    this.#follow = follow;
  }

  async follow(argv: string[], place: Place, stdin?: string): Promise<void> {
    if (place.depth < DEEPEST && this.#commands++ < MOST_COMMANDS) {
      return this.#follow(argv.slice(0, MOST_WORDS), { ...place, depth: place.depth + 1 }, this, stdin);
    }
    this.giveUp("The gate's scripts go too deep to follow to the end");
  }

  /** Notes a part of the gate that cannot be followed, and so may run tests. */
  giveUp(reason: string) {
    this.runsTests();
    this.hints.add(`${reason}. Protect what is missing with --forbid.`);
  }

  /** True the first time that it is asked with this key. */
  first(...key: string[]): boolean {
    const size = this.#seen.size;
    return this.#seen.add(key.join("\0")).size > size;
  }

  /** Whether to read a script for these arguments. One that calls itself with ever new ones is let go. */
  visits(script: string, args: string[]): boolean {
    const count = this.#visits.get(script) ?? 0;
    if (count === MOST_VISITS || !this.first("visit", script, ...args)) return false;
    this.#visits.set(script, count + 1);
    return true;
  }

  add(...rules: Rule[]) {
    this.rules.push(...rules);
  }

  /** Protects one path, whether or not the base has it. */
  protect(role: Rule["role"], path: string) {
    if (path && this.first("protect", role, path)) this.add({ role, globs: [exactly(path)] });
  }

  /** Notes a folder on Python's module path, where a new file could hide another module. */
  modulePath(folder: string) {
    if (!this.first("module path", folder)) return;
    this.add({ role: "shadow", on: "new", globs: ["*"], part: "python-modules", names: [folder] });
  }

  runsTests() {
    if (!this.testsRun) this.add(...WHEN_TESTS_RUN);
    this.testsRun = true;
  }

  /** The files of the base that a word names, directly or as a shell pattern. */
  files(word: string, cwd: string): readonly string[] {
    const path = resolve(cwd, word);
    if (!path) return [];
    if (this.tree.isFile(path)) return [path];
    // A bare `*` is what a variable of unknown value becomes.
    return path.includes("*") && /[^*/]/.test(word) ? this.tree.matching([`/${path}`]) : [];
  }

  /** The folder of the base that a word names, if there is one. */
  folder(word: string, cwd: string): string | undefined {
    const path = resolve(cwd, word);
    return path !== undefined && this.tree.isFolder(path) ? path : undefined;
  }
}
