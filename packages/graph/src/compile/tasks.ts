// The rules for `do` nodes and their reviews.
import { parentsOf, reach, type TaskKind } from "@bounded-loops/core/internal/model";
import { type Declared, MEASURE_KEYS, TASK_KEYS } from "../manifest/node.ts";
import { refuse, within } from "../manifest/problem.ts";
import type { Outlined } from "./outline.ts";

export function taskKindOf(declared: Declared): TaskKind {
  if (declared.tests_only) return "tests";
  return declared.implements ? "implement" : declared.refactor ? "refactor" : "change";
}

export function checkTask(node: Outlined, nodes: ReadonlyMap<string, Outlined>): void {
  const { id, kind, declared, place } = node;
  const isTask = declared.do !== undefined;
  const isMeasured = declared.improve !== undefined;
  const ofMeasure = MEASURE_KEYS.find((key) => key in declared && !isMeasured);
  if (ofMeasure) refuse("unknown_key", within(place, ofMeasure), "goes with improve", "Remove it.");
  if (isMeasured && "must_fail_first" in declared)
    refuse("unknown_key", within(place, "must_fail_first"), "goes with until", "Remove it.");
  if (isMeasured && !declared.better && declared.metric !== "time")
    refuse("invalid_value", place, "does not say which way is better", "Give it better: lower, or better: higher.");
  const ofTasks = TASK_KEYS.filter((key) => key !== "check" || !isMeasured);
  const stray = (isTask ? (["task", "must_fail_first"] as const) : ofTasks).find((key) => key in declared);
  if (stray) refuse("unknown_key", within(place, stray), `goes with ${isTask ? "until" : "do"}`, "Remove it.");
  if ([declared.refactor, declared.tests_only, declared.implements].filter(Boolean).length > 1)
    refuse("invalid_value", place, "has more than one of refactor, tests_only and implements", "Keep one.");

  const { implements: tests } = declared;
  const before = tests ? reach(id, (each) => parentsOf(nodes.get(each) ?? node)) : undefined;
  if (tests && !(before?.has(tests) && nodes.get(tests)?.declared.tests_only))
    refuse(
      "unknown_node",
      within(place, "implements"),
      "names no earlier node with tests_only",
      `Add ${tests} to its needs, with tests_only: true.`,
    );
  if (kind === "review" && !parentsOf(node).some((parent) => nodes.get(parent)?.declared.do))
    refuse("invalid_value", place, "has no task to review", "Give it needs: [A, B], each a node with do.");
}

/** A review shows only the tasks that it needs, so it needs each task that is left to it. New tests go with their code. */
export function withReviewedTasks(nodes: readonly Outlined[], reviewers: ReadonlyMap<string, string>): Outlined[] {
  return nodes.map((node) => {
    if (node.kind !== "review") return node;
    const needed = new Set(parentsOf(node));
    const missing = nodes.filter(
      ({ id, declared }) => reviewers.get(id) === node.id && !declared.tests_only && !needed.has(id),
    );
    return { ...node, needs: [...node.needs, ...missing.map(({ id }) => ({ from: id, when: null }))] };
  });
}

/**
 * The review that each task leaves its approval to. Nothing but tasks may come between the two, so that no command
 * or effect acts on work that no person has seen. Any other task waits for a person by itself.
 */
export function reviewersOf(nodes: readonly Outlined[]): Map<string, string> {
  const reviewers = new Map<string, string>();
  const leadsTo = new Map<string, Set<string | undefined>>();
  for (const node of nodes.toReversed()) {
    const [only, ...others] = leadsTo.get(node.id) ?? [];
    if (node.declared.do && only && others.length === 0) reviewers.set(node.id, only);
    const review = node.kind === "review" ? node.id : reviewers.get(node.id);
    for (const parent of parentsOf(node)) leadsTo.set(parent, (leadsTo.get(parent) ?? new Set()).add(review));
  }
  return reviewers;
}
