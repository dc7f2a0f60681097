// Tests a gate: on the base, on work that passes, on that work hollowed out or falsified, and on harmless changes to it.
import type { Verdict } from "@bounded-loops/core";
import type { Judgement, Trial } from "@bounded-loops/core/internal/engine";
import type { FileTree } from "@bounded-loops/core/internal/model";
import { linesOf } from "./formats/outline.ts";
import { falsifications } from "./mutants/falsify.ts";
import { harmlessChanges } from "./mutants/harmless.ts";
import { hollowings } from "./mutants/hollow.ts";
import { inTrialOrder, isExcused, type MayRemove, type Mutant, type MutationTarget } from "./mutants/mutant.ts";
import { erasures } from "./mutants/whole-file.ts";
import type { Audit, State, TriedEdit } from "./report.ts";
import { tryShortcuts } from "./shortcuts/try.ts";
import { attempt, chooseFiles, readTargets } from "./targets.ts";

export const DEFAULT_MUTANTS = 20;

export interface AuditOptions {
  /** Work that should pass. Without it, the base is what gets hollowed out. */
  work?: FileTree;
  /** The most mutants to try. */
  mutants: number;
  /** How often the base and the work are each judged. */
  repeats: number;
  mayRemove: MayRemove;
  /** The gate is about layout, so no change to that is harmless. */
  exactLayout: boolean;
}

/** `baseline` is the gate's judgement on the base, and counts as the first of its repeats. */
export async function audit(trial: Trial, baseline: Judgement, options: AuditOptions): Promise<Audit> {
  const { base } = trial.workspace;
  const { work, repeats } = options;
  const judgement = (tree: FileTree) => trial.judge(tree, baseline);
  const judge = async (tree: FileTree) => (await judgement(tree)).verdict;
  async function repeat(first: Verdict, again: () => Promise<Verdict>): Promise<State> {
    const statuses = [first.status];
    while (first.status !== "error" && statuses.length < repeats) statuses.push((await again()).status);
    return { status: first.status, summary: summaryWithFinding(first), repeats: statuses };
  }

  const now = await repeat(baseline.verdict, async () => (await trial.judge(base)).verdict);
  const done = work && now.status !== "error" ? await repeat(await judge(work), () => judge(work)) : null;
  const result: Audit = { base: now, work: done, files: [], mutants: [], excused: 0, harmless: [], shortcuts: [] };
  if (now.status === "error" || (done && done.status !== "pass")) return result;

  const tree = work ?? base;
  const files = chooseFiles(trial, tree);
  const { targets, opaque } = await readTargets(trial, tree, files);
  const all = [
    ...targets.flatMap(hollowings),
    ...falsifications(targets),
    ...opaque.flatMap((path) => erasures().map((draft) => ({ ...draft, path }))),
  ];
  const counted = all.filter((mutant) => !isExcused(mutant, options.mayRemove));
  const mutants = await tryMutants({ trial, tree, targets, judgement }, counted, options.mutants);
  const allowsLayoutChanges = (done ?? now).status === "pass" && !options.exactLayout;
  const harmless = allowsLayoutChanges ? await tryHarmless({ trial, tree, targets, judgement }) : [];
  const shortcuts = trial.workspace.plan.repository && !work ? await tryShortcuts(trial, baseline) : [];
  return { ...result, files: files.toSorted(), mutants, excused: all.length - counted.length, harmless, shortcuts };
}

interface AuditContext {
  trial: Trial;
  tree: FileTree;
  targets: MutationTarget[];
  judgement(tree: FileTree): Promise<Judgement>;
}

async function tryMutants(
  { trial, tree, targets, judgement }: AuditContext,
  mutants: Mutant[],
  most: number,
): Promise<TriedEdit[]> {
  const { store, base } = trial.workspace;
  const seen = new Set([store.putTree(tree), store.putTree(base)]);
  const probes: TriedEdit[] = [];
  for (const mutant of inTrialOrder(mutants)) {
    if (probes.length >= most) break;
    const { operator, path, what, at } = mutant;
    const target = targets.find((each) => each.path === path);
    const text = mutant.text();
    if (text !== null && target && withoutSpace(text) === withoutSpace(target.text)) continue;
    // An edit that protection drops leaves the tree as it was, and says nothing about the gate.
    const snapshot = (await attempt(trial, tree, [[path, text], ...(mutant.others?.() ?? [])])).tree;
    if (seen.has(store.putTree(snapshot))) continue;
    seen.add(store.putTree(snapshot));
    const source = (mutant.fromBase ? target?.before : target)?.text ?? "";
    const line = at === undefined ? undefined : linesOf(source).findIndex(({ end }) => end > at) + 1;
    const { verdict, examinations } = await judgement(snapshot);
    const waits = examinations?.some(({ unverified }) => unverified) || undefined;
    if (verdict.status === "pass" && !waits && mutant.control) {
      const control = await judgement((await attempt(trial, tree, [[path, mutant.control()]])).tree);
      if (control.verdict.status === "pass") continue;
    }
    probes.push({
      operator,
      file: path,
      line,
      what,
      status: verdict.status,
      waits,
      summary: summaryWithFinding(verdict),
    });
  }
  return probes;
}

async function tryHarmless({ trial, tree, targets, judgement }: AuditContext): Promise<TriedEdit[]> {
  const probes: TriedEdit[] = [];
  for (const [operator, writes] of harmlessChanges(targets)) {
    const { verdict } = await judgement((await attempt(trial, tree, writes)).tree);
    const file = [...writes.keys()].sort().join(", ");
    probes.push({
      operator,
      file,
      what: "changed only the layout",
      status: verdict.status,
      summary: summaryWithFinding(verdict),
    });
  }
  return probes;
}

const withoutSpace = (text: string) => text.replace(/\s+/g, "");

/** A verdict's summary, with its first finding. */
export function summaryWithFinding(verdict: Verdict): string {
  const [first] = verdict.status === "fail" ? verdict.findings : [];
  return first && first.message !== verdict.summary ? `${verdict.summary}: ${first.message}` : verdict.summary;
}
