// Runs the gate on trees whose tests have been altered. Such a tree is never delivered.

import type { Examination } from "../../model/events.ts";
import { FILE, type FileTree } from "../../model/file-tree.ts";
import { isAmong, type NamedTest, passesIn, testsIn } from "../../model/outcomes.ts";
import type { Verdict } from "../../model/verdict.ts";
import { type TestFile, withoutTypeCheck } from "../../mutate/dialects.ts";
import { applyEdits, lineOf, type TextEdit } from "../../mutate/edits.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { groupBy } from "../../system/group-by.ts";
import type { Pass } from "./pass.ts";
import type { Subject } from "./subjects.ts";

/** Once whole runs have taken this long, only a suspicion is worth another. */
const WHOLE_RUNS_MS = 12_000;

export type Alteration = readonly [TestFile, readonly TextEdit[]];

export class AlteredRuns {
  readonly #pass: Pass;
  #wholeMs = 0;
  #lastWholeMs = 0;
  /** Whether a narrowed run of the unaltered result shows its tests. Undefined until that is in question. */
  #narrowingWorks: boolean | undefined;

  constructor(pass: Pass) {
    this.#pass = pass;
  }

  /** False where the gate cannot narrow and is slow. */
  get canAffordMore(): boolean {
    return this.#wholeMs + this.#lastWholeMs <= WHOLE_RUNS_MS;
  }

  withText(tree: FileTree, path: string, text: string): FileTree {
    const oid = this.#pass.workspace.store.put("blob", Buffer.from(text));
    return tree.with([[path, { mode: tree.leaf(path)?.mode ?? FILE, oid }]]);
  }

  altered(tree: FileTree, alterations: readonly Alteration[]): FileTree {
    let result = tree;
    for (const [file, all] of groupBy(alterations, ([file]) => file)) {
      const edits = all.flatMap(([, each]) => each);
      result = this.withText(result, file.path, withoutTypeCheck(file, applyEdits(file.root.source, edits)));
    }
    return result;
  }

  /** Runs these subjects' tests, or the whole gate if it cannot narrow. */
  async run(tree: FileTree, subjects: readonly Subject[]): Promise<Verdict> {
    const { runs, signal } = this.#pass;
    if (signal.aborted) return { status: "error", summary: "the run was stopped" };
    const tests = subjects.flatMap(({ tests }) => tests);
    const narrowed = this.#narrowingWorks === false ? undefined : await runs.only(tree, tests);
    if (narrowed && (outcomeOf(narrowed, tests) !== "unknown" || (await this.#canNarrowTo(tests)))) return narrowed;
    const began = performance.now();
    const { verdict } = await runs.whole(tree);
    this.#lastWholeMs = performance.now() - began;
    this.#wholeMs += this.#lastWholeMs;
    return verdict;
  }

  /** Tests that did not run may have been broken by the alteration, or by narrowing, as when the runner rejects it. */
  async #canNarrowTo(tests: readonly NamedTest[]): Promise<boolean> {
    const { runs, snapshot, narrowed } = this.#pass;
    if (narrowed) return true;
    if (this.#narrowingWorks === undefined) {
      const unaltered = await runs.only(snapshot, tests);
      this.#narrowingWorks = unaltered !== undefined && outcomeOf(unaltered, tests) !== "unknown";
    }
    return this.#narrowingWorks;
  }
}

/** `unknown` if the tests did not run, as when the altered file does not compile. */
export function outcomeOf(verdict: Verdict, tests: readonly NamedTest[]): "passed" | "failed" | "unknown" {
  if (verdict.status === "error") return "unknown";
  if (tests.length === 0) return verdict.status === "pass" ? "passed" : "failed";
  if (tests.some(isAmong(testsIn(verdict, "failed")))) return "failed";
  return tests.every(passesIn(verdict)) || (verdict.status === "pass" && !verdict.counts) ? "passed" : "unknown";
}

/** Where an examination points a person. */
export const placeOf = ({ path }: TestFile, node: SyntaxNode): Pick<Examination, "file" | "line" | "code"> => ({
  file: path,
  line: lineOf(node),
  code: node.text.slice(0, 300),
});

export const nameOf = ({ tests, file }: Subject): string => tests[0]?.name ?? file.path;
